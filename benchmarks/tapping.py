"""Taps out `normal`'s choices on the real panel, and prints what that took as JSON.

It is run as a script, on today's code or on the first release's:
    tapping.py GAME MATCHES [pictures] [defaults]
With `defaults`, matches have the options that the first release had, rather than the recommended ones.
"""

import asyncio
import json
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

IS_RELEASE = find_spec("cogs.routes") is not None
offline, thumb, world = map(import_module, ("benchmarks.offline", "tests.thumb", "tests.world"))
advise = import_module("engine.play.players").advise
load = import_module("bot.service.stored" if IS_RELEASE else "bot.service.matches.stored").load


class Table:
    def __init__(self, bot: Any) -> None:
        self.bot, self.uploaded = bot, 0
        self.message: Any = None
        self.taps: Counter[tuple[int, int, int]] = Counter()

    async def press(self, user_id: int, custom_id: str, values: list[str]) -> None:
        if IS_RELEASE:
            screen = await offline.Press(self.bot, user_id, values).on(custom_id)
            view = screen.to_edit()["view"]
        else:
            press = offline.Press(self.bot, user_id, values, self.message.screen if self.message else None)
            screen = await press.on(import_module("cogs.ui.controls").read_control(custom_id))
            view = press.sent["view"]
        self.uploaded += sum(len(picture.data) for picture in screen.pictures)
        self.message = SimpleNamespace(components=view.to_components(), content=screen.text, screen=screen)

    async def play(self, game: str, options: dict[str, str]) -> None:
        match_id = (await self.bot.app.write(offline.start_match, game, 1, None, **options)).id
        rng, sitting = Random(match_id), -1
        while not (stored := await self.bot.app.read(load, match_id)).match.outcome:
            match = stored.match
            seat = sitting if sitting in match.waiting_on else match.waiting_on[0]
            if seat != sitting:
                sitting, self.message = seat, None
                await self.press(stored.seats[seat].user_id, f"play:{match_id}", [])
            advice = advise(match.edition, "normal", seat, match.view(seat).table, rng)
            for number, words in enumerate((advice.words, *advice.then)):
                if number and not stored.match.can_undo(seat):
                    break
                stored = await self.tap_out(stored, seat, _as_offered(stored.match, seat, words))

    async def tap_out(self, stored: Any, seat: int, words: tuple[str, ...]) -> Any:
        match, user_id = stored.match, stored.seats[seat].user_id
        for _ in range(30):
            shown = self.message if IS_RELEASE else world.controls(self.message)
            control, values = (thumb._next_tap if IS_RELEASE else thumb.next_tap)(shown, match, seat, words)
            await self.press(user_id, control["custom_id"], values or [])
            if match.turn and match.status.interrupted is None:
                self.taps[stored.id, match.turn, seat] += 1 + len(values or ())
            after = await self.bot.app.read(load, stored.id)
            if after.row.entries != stored.row.entries:
                if not after.match.outcome and after.game.is_aside(words):
                    await self.press(user_id, f"play:{stored.id}", [])
                    self.taps[stored.id, match.turn, seat] += bool(match.turn)
                return after
        raise AssertionError(f"{words} was not reached.")


def _as_offered(match: Any, seat: int, words: tuple[str, ...]) -> tuple[str, ...]:
    """A spending cap that can only be typed becomes the nearest that the panel offers."""
    name, _, amount = words[-1].partition("=")
    offered = [option.token for option in match.choices(seat, words[:-1]).options] if amount else []
    caps = [token for token in offered if token.startswith(f"{name}=")]
    if name != "max" or not caps:
        return words
    return (*words[:-1], min(caps, key=lambda token: abs(int(token[4:]) - int(amount))))


def _size(database: Path) -> int:
    """Of the pages in use."""
    with closing(sqlite3.connect(database)) as db:
        pages, free, size = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return int((pages - free) * size)


async def measure(database: Path, game: str, matches: int, pictures: bool, defaults: bool) -> dict[str, Any]:
    made = offline.offline_bot(database)
    table = Table(made if IS_RELEASE else await made)
    options = import_module("engine.registry").find_game(game).settle_options(None) if defaults else {}
    empty = _size(database)
    compose = import_module("cogs.posts" if IS_RELEASE else "cogs.posts.composing").compose

    async def courier(parcel: Any) -> None:
        has_board = parcel.view if IS_RELEASE else parcel.moment
        table.uploaded += (
            sum(len(picture.data) for picture in compose(parcel).pictures) if pictures and has_board else 0
        )

    table.bot.app.outbox.courier = courier
    try:
        for _ in range(matches):
            await table.play(game, options)
        await table.bot.app.outbox.drain()
        for number in range(0 if IS_RELEASE else matches):
            await table.bot.app.write(import_module("bot.service.matches.archive").pack, number + 1)
    finally:
        await table.bot.app.close()
    return {
        "taps": [taps for taps in table.taps.values() if taps],
        "uploaded": table.uploaded,
        "stored": _size(database) - empty,
    }


def main(game: str, matches: str, *flags: str) -> None:
    pictures, defaults = "pictures" in flags, "defaults" in flags
    seeds = (b"taps %d" % number for number in count())
    patch(
        f"bot.service.{'lobby' if IS_RELEASE else 'matches.starting'}.new_seed", lambda: next(seeds)
    ).start()
    if not pictures:
        blank, painter = (
            import_module("images").Picture(b"none", "Not drawn."),
            import_module("images.registry").painter(game),
        )
        for name in ("board", "hand") if painter.hand else ("board",):
            object.__setattr__(painter, name, lambda _: blank)
    with TemporaryDirectory() as folder:
        print(
            json.dumps(asyncio.run(measure(Path(folder, "taps.db"), game, int(matches), pictures, defaults)))
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
