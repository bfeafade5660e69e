import asyncio
import json
import re
import shutil
import signal
import sys
import threading
from pathlib import Path

import aiohttp
import pytest
from pytest import approx

from bot.demo.preview import show_news
from bot.demo.serving import open_demo, serve_demo
from bot.errors import SetupProblem
from bot.workers.trials import Progress, Trials
from engine.play.trial.report import Report
from tests.packs import gems
from tests.support import DATA
from tests.world import answer, menus

pytestmark = pytest.mark.usefixtures("shortcuts")


async def test_with_no_token_the_demo_serves_its_page_and_stops_cleanly():
    command = [sys.executable, "-u", "-c", "from bot.cli import main; main()", "run", "--or-demo"]
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        said = (await demo.stdout.readuntil(b"Ctrl+C")).decode()
        address = said.partition("The demo is at ")[2].split()[0]
        assert "Reset Token" in said and address.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession() as browser, browser.get(address) as page:
            assert page.status == 200
    finally:
        demo.send_signal(signal.SIGTERM)
    assert await demo.wait() == 0


async def start_a_match(demo):
    north, east, *_ = demo.players
    lobby = answer(await north.slash(demo.server.channel, "play", game="soul-gems", opponent=east, pace="1d"))
    await east.click(lobby, label="Accept")
    await north.click(lobby, label="Start")


def said(demo):
    return [message.content for message in demo.server.channel.history() if not message.flags.ephemeral]


async def skip(demo, span):
    buttons = answer(await demo.players[0].slash(demo.server.channel, "demo"))
    await demo.players[0].click(buttons, label=f"Skip {span}")


async def test_skipping_a_day_brings_the_reminder_and_then_the_timeout(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo:
        await start_a_match(demo)
        await skip(demo, "6 hours")
        assert not [text for text in said(demo) if "A reminder" in text]
        before = len(said(demo))
        await skip(demo, "a day")
        _, reminder, timeout, *_, skipped = said(demo)[before:]
        assert "A reminder" in reminder and "time" in timeout and "Skipped a day" in skipped


async def test_a_kept_match_carries_on_with_the_same_people_and_the_time_that_was_left(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo:
        await start_a_match(demo)
        due = int(re.search(r"<t:(\d+)", said(demo)[-1])[1])
        await skip(demo, "6 hours")
        first_ids = {message.id for message in demo.server.channel.history()}
    async with open_demo(tmp_path / "demo.db") as demo:
        channel = demo.server.channel
        assert not first_ids & {message.id for message in channel.history()}
        board = channel.history()[-1]
        assert board.attachments and int(re.search(r"<t:(\d+)", board.content)[1]) == approx(due, abs=600)
        assert (due - demo.server.clock().timestamp()) / 3600 == approx(18, abs=0.2)
        (awaited,) = [each for each in demo.players if f"waiting on {each.name}" in board.content]
        await awaited.click(answer(await awaited.click(board, label="Play")), label="White")
        await awaited.slash(channel, "move", action="king e1")
        assert "your turn" in said(demo)[-1]


def test_the_demo_leaves_a_real_database_alone(tmp_path):
    real = Path(shutil.copy(DATA / "release-0.1.db", tmp_path))
    before = real.read_bytes()
    with pytest.raises(SetupProblem, match="not a demo's database"):
        asyncio.run(serve_demo(0, real, print))
    assert real.read_bytes() == before


async def test_a_menu_that_has_been_used_is_a_new_one_to_the_page(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo:
        north = demo.players[0]
        screen, numbers = answer(await north.slash(demo.server.channel, "help")), set()
        for _ in range(3):
            (menu,) = menus(screen)
            numbers.add(menu["id"])
            screen = answer(await north.select(screen, [menu["options"][0]["value"]]))
        assert len(numbers) == 3


async def test_a_post_made_in_the_background_reaches_an_open_page(tmp_path):
    async with (
        open_demo(tmp_path / "demo.db") as demo,
        demo.server.env.preview(demo.server.channel, viewers=demo.players, layout="channel") as preview,
        aiohttp.ClientSession() as browser,
    ):
        origin, _, capability = preview.url.partition("/#")
        headers = {"X-Simcord-Capability": capability, "Origin": origin}
        opened = await (await browser.post(f"{origin}/api/pages", json={}, headers=headers)).json()
        headers["X-Simcord-Context"] = opened["context"]["id"]

        async def look():
            show_news(preview, demo.backend)
            return await (await browser.get(f"{origin}/api/state", headers=headers)).json()

        # A press is refused if the page was redrawn meanwhile, so one that has missed nothing is left alone.
        assert (await look())["publishedRevision"] == opened["publishedRevision"]
        await start_a_match(demo)
        assert "is waiting on" in json.dumps((await look())["messages"])


async def test_the_four_can_play_a_league_in_the_one_channel(tmp_path):
    async with open_demo(tmp_path / "demo.db") as demo:
        channel, players = demo.server.channel, demo.players
        terms = {"name": "Cup", "game": "cataclysm", "format": "swiss", "rounds": 1}
        post = answer(await players[1].slash(channel, "league create", **terms))
        for player in players:
            await player.click(post, label="Join")
        await players[1].click(post, label="Start")
        await players[0].click(answer(await players[0].slash(channel, "match resign")), label="Resign")
        assert "**East, South and West** share the title" in "".join(said(demo)) and not channel.threads


async def test_the_page_takes_presses_while_a_pack_is_being_tried(tmp_path, monkeypatch):
    may_end = threading.Event()

    async def run(self, pack, guild_id, on_progress):
        await on_progress(Progress(0, 7, 0.1))
        await asyncio.to_thread(may_end.wait, 20)
        return Report(300)

    monkeypatch.setattr(Trials, "run", run)
    async with open_demo(tmp_path / "demo.db") as demo:
        north, channel = demo.players[0], demo.server.channel
        reply = answer(await north.slash(channel, "pack upload", file=("quick.toml", gems(30))))
        assert "trying it now" in answer(await north.slash(channel, "pack show", pack="Quick")).content
        assert "7 matches" in reply.content
        may_end.set()
        async with asyncio.timeout(20):
            while "300 simulated" not in reply.content:  # noqa: ASYNC110 (nothing announces an edit)
                await asyncio.sleep(0.01)
