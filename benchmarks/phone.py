"""The demo in a real browser at a phone's size: the height of panels and posts, taps, and calls to Discord.

python -m benchmarks phone [MATCHES [GAME [FOLDER]]]
It needs Chromium on the PATH. With a folder, it saves a screenshot of each panel and post that it measures.
"""

import asyncio
import shutil
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.async_api import Locator, Page, async_playwright
from simcord import ResponseMessage
from simcord.backend.models import Message
from simcord.preview import Preview

from benchmarks.thumb import Component, Thumb, controls_in, fixed_seeds
from bot.demo.serving import CHANNEL_ID, PLAYERS, SERVER_ID, Demo, open_demo
from bot.service.lifecycle import starting
from bot.service.matches.stored import StoredMatch
from bot.values import Person, Terms, Venue
from cogs.ui.links import Play
from engine.registry import GAMES, find_game

WIDTH, HEIGHT = 390, 844


class PhoneThumb(Thumb):
    def __init__(self, demo: Demo, preview: Preview, page: Page, shots: Path | None) -> None:
        super().__init__(demo.server.bot.app)
        self.demo, self.preview, self.page, self.shots = demo, preview, page, shots
        self.heights: dict[str, list[float]] = {"panel": [], "post": []}
        self.saved, self.player = 0, demo.players[0]

    async def open_panel(self, stored: StoredMatch, seat: int) -> None:
        self.player = self.demo.players[seat]
        await self.app.outbox.drain()
        # The page draws the whole channel again each time, so what has scrolled away is dropped.
        posts = [each for each in self._messages() if each.attachments and not each.is_ephemeral]
        for message in self._messages():
            if message is not posts[-1]:
                self.demo.backend.delete_message(CHANNEL_ID, message.id)
        await self.preview.refresh()
        await self.page.select_option("#viewer-picker", str(self.player.id))
        await self._settle()
        post, play = next(
            (message, control)
            for message in reversed(self._messages())
            for control in controls_in(message.components)
            if control["custom_id"] == Play(stored.id).id and not message.is_ephemeral
        )
        is_a_turn = stored.match.turn > 0 and stored.match.status.interrupted is None
        await self._look(post, "post", is_a_turn)
        await self._article(post).get_by_role("button", name=play["label"], exact=True).click()
        await self._settle()
        await self._look(self._panel(), "panel", is_a_turn)

    async def press(self, control: Component, values: list[str]) -> None:
        """As the page would, but without it: drawing every later step takes five times as long."""
        panel, custom_id = ResponseMessage(self.demo.server.env, self._panel()), control["custom_id"]
        if values:
            await self.player.select(panel, values, custom_id=custom_id)
        else:
            await self.player.click(panel, custom_id=custom_id)

    def shown(self) -> list[Component]:
        return list(controls_in(self._panel().components))

    def _messages(self) -> list[Message]:
        return list(self.demo.backend.messages[CHANNEL_ID].values())

    def _panel(self) -> Message:
        return next(message for message in reversed(self._messages()) if message.is_ephemeral)

    def _article(self, message: Message) -> Locator:
        return self.page.locator(f'article.channel-message[data-message-id="{message.id}"]')

    async def _settle(self) -> None:
        await self.page.wait_for_function("() => window.simcordPreview?.ready", polling=100, timeout=120_000)

    async def _look(self, message: Message, kind: str, measured: bool) -> None:
        article = self._article(message)
        if measured:
            self.heights[kind].append(await article.evaluate("(it) => it.getBoundingClientRect().height"))
        if self.shots:
            self.saved += 1
            await article.screenshot(path=self.shots / f"{self.saved:04}-{kind}.png")


async def measure(database: Path, game: str, matches: int, shots: Path | None) -> None:
    async with open_demo(database) as demo, async_playwright() as playwright:
        env, rules = demo.server.env, find_game(game)
        people = [Person(number, name, name) for name, number in PLAYERS.items()][: len(rules.seats)]
        terms = Terms(rules, Venue(SERVER_ID, CHANNEL_ID, in_place=True), dict(rules.recommended))
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        # A taller window changes no message's height, and lets a screenshot hold the whole of one.
        page = await browser.new_page(viewport={"width": WIDTH, "height": 2 * HEIGHT if shots else HEIGHT})
        page.set_default_timeout(120_000)
        async with env.preview(
            demo.server.channel, viewers=demo.players, layout="channel", width=WIDTH
        ) as preview:
            await page.goto(preview.url)
            thumb = PhoneThumb(demo, preview, page, shots)
            for _ in range(matches):
                await thumb.play((await thumb.app.write(starting.start_match, terms, people)).id)
        paths = [request.path.split("/") for request in env.http_requests]
    calls = Counter(path[3] for path in paths if path[1] in ("interactions", "webhooks"))
    print(f"{game}: {thumb.report()}; at most {max(calls.values())} calls to Discord for a press")
    for kind, heights in thumb.heights.items():
        print(
            f"  a turn's first {kind}: median {median(heights):.0f} px, tallest {max(heights):.0f} px",
            flush=True,
        )


def main(matches: float = 3, only: str = "", folder: str = "") -> None:
    for game in [only] if only else GAMES:
        shots = Path(folder, game) if folder else None
        with TemporaryDirectory() as temporary, fixed_seeds():
            asyncio.run(measure(Path(temporary, "phone.db"), game, int(matches), shots))
