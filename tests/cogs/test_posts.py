"""What a turn's post says, and how many posts there are."""

import re
from dataclasses import replace

import pytest

from benchmarks.offline import play_on, somebody, start_match
from bot.application import Application
from bot.service.dispatch.delivery import Receipt
from bot.service.lifecycle import seating
from bot.service.matches.info import look_up
from bot.service.matches.stored import load
from bot.service.past.history import LogLine
from bot.service.people import preferences
from bot.service.posts import watching
from bot.values import Destination
from cogs.posts import boards
from cogs.posts.composing import compose
from cogs.posts.summary import summary
from cogs.ui import buttons, wording
from cogs.ui.screen import phone_rows
from engine.core.dice import seed_hash
from engine.core.events import Event, Weight
from engine.registry import GAMES, find_game
from tests.mishaps.tables import seat
from tests.world import Clock, empty_database, labels

DETAIL, MINOR, MAJOR, HIGHLIGHT = Weight
LONG = " and so on" * 10
"""Takes a line to four rows of a phone."""


class Weighed(Event, frozen=True):
    heft: Weight

    def weight(self):
        return self.heft


def told(*turns):
    made = [[LogLine(text, (), Weighed(weight)) for text, weight in turn.items()] for turn in turns]
    text = summary(made, lambda line: line.text, 2000)
    return [line.removeprefix("> ").removeprefix("• ").replace(LONG, "") for line in text.splitlines()]


def test_a_post_has_the_four_weightiest_lines_in_order():
    turn = {"a": MAJOR, "b": MINOR, "c": DETAIL, "d": HIGHLIGHT, "e": MINOR, "f": MAJOR}
    assert told(turn) == ["a", "d", "e", "f"]
    assert told({"a": DETAIL}) == told() == []


def test_lines_are_budgeted_as_a_phone_wraps_them_and_no_trifle_stands_in_for_what_is_cut():
    turn = {f"a{LONG}": MAJOR, f"b{LONG}": MAJOR, "c": MINOR}
    assert told(turn) == ["b", "-# 2 more lines under **Log**"]


def test_highlights_run_past_the_rows_but_not_past_four_lines():
    turn = {f"{letter}{LONG}": HIGHLIGHT for letter in "abcde"}
    assert told(turn) == [*"bcde", "-# 1 more line under **Log**"]


def test_each_turn_of_a_round_keeps_a_line():
    assert told({"mine": MINOR}, dict.fromkeys("abcd", HIGHLIGHT))[:4] == ["mine", *"bcd"]
    assert told(*({f"{letter}{LONG}": MAJOR} for letter in "abcd")) == [*"abcd"]


def test_a_header_names_the_nearest_preset_and_only_what_differs_from_it():
    gems = find_game("soul-gems")
    assert wording.way_to_play(gems, gems.recommended) == ["Campaign"]
    name, change = wording.way_to_play(gems, {**gems.recommended, "attacks": "unlimited"})
    assert name == "Campaign" and change.startswith("Attacks: Unlimited")
    assert wording.way_to_play(replace(gems, presets=()), gems.recommended) == []


@pytest.mark.parametrize("game", [find_game(each) for each in GAMES], ids=GAMES)
def test_each_preset_goes_by_its_own_name_and_one_is_recommended(game):
    assert all(wording.way_to_play(game, each.options) == [each.name] for each in game.presets)
    assert sum("recommended" in wording.preset_name(game, each) for each in game.presets) == 1


class Table:
    """The service and its workers, with posts that are worded and kept."""

    def __init__(self, path):
        path.write_bytes(empty_database())
        self.path, self.posts = path, []
        self.start()

    def start(self):
        self.app = Application(self.path, Clock())
        self.app.database.open()
        self.app.outbox.courier = self._deliver

    async def _deliver(self, parcel):
        self.posts.append((parcel, compose(parcel)))
        return Receipt(parcel.address, parcel.id)

    async def settle(self):
        await self.app.computer.drain()
        await self.app.outbox.drain()

    async def do(self, operation, *arguments):
        result = await self.app.write(operation, *arguments)
        await self.settle()
        return result


@pytest.fixture
async def table(tmp_path, monkeypatch):
    monkeypatch.setattr(boards, "_picture", lambda *_: None)
    opened = Table(tmp_path / "longtable.db")
    yield opened
    await opened.app.close()


@pytest.mark.parametrize("crashes", [False, True])
async def test_a_round_against_the_computer_is_one_post_that_tells_of_both_turns(table, crashes):
    def reach_own_turn(tx):
        stored = start_match(tx, "soul-gems", 1, "easy")
        play_on(tx, stored, 1)
        play_on(tx, stored, 1 if stored.match.waiting_on == (0,) else 2)

    def take_turn(tx):
        stored = load(tx, 1)
        play_on(tx, stored, stored.row.turn + 1)
        if crashes:
            tx.computers.clear()

    await table.do(reach_own_turn)
    await table.do(watching.watch, 1, 7, False, False)
    table.posts.clear()
    frames = (await table.app.read(load, 1)).row.frames
    await table.do(take_turn)
    if crashes:
        assert not table.posts
        await table.app.close()
        table.start()
        await table.app.tick()
        await table.settle()
    posts = {parcel.to: screen for parcel, screen in table.posts}
    assert len(table.posts) == 2 and list(posts[Destination.TABLE].pings) == [1]
    for screen in posts.values():
        assert re.search(r"^> (• )?Person 1 .*^> (• )?Computer", screen.text, re.MULTILINE | re.DOTALL)
    assert (await table.app.read(load, 1)).row.frames == frames + 2, "A replay still shows each turn."


async def test_the_hash_and_the_seed_are_each_posted_once_in_small_print(table):
    await table.do(lambda tx: preferences.change(tx, 2, dm=True))
    await table.do(lambda tx: play_on(tx, start_match(tx, "soul-gems", 1), 3, None))
    await table.do(seating.resign, 1, somebody(1))
    seed = (await table.app.read(load, 1)).row.seed
    lines = [line for _, screen in table.posts for line in screen.text.splitlines()]
    hashed, revealed = ([line for line in lines if text in line] for text in (seed_hash(seed), seed.hex()))
    assert [line[:3] for line in (*hashed, *revealed)] == ["-# ", "-# "]
    assert lines.index(hashed[0]) < next(place for place, line in enumerate(lines) if " rolls " in line)
    parcel, copy = table.posts[-1]
    assert parcel.to is Destination.DM and "Person 2 wins" in copy.text


@pytest.mark.parametrize("game", GAMES)
async def test_a_posts_buttons_fit_one_row_of_a_phone(table, game):
    match = await table.app.write(lambda tx: look_up(tx, start_match(tx, game, 1).id))
    rows = buttons.at_table(match, over=False), buttons.at_table(match, over=True), buttons.to_watch(1)
    assert [len(phone_rows(row)) for row in rows] == [1, 1, 1]


async def test_a_posts_buttons_lead_a_spectator_to_inspect_and_replay(world):
    await seat(world, game="whisperer")
    post = await world.last_post()
    for label in ("Play", "Hand", "Log"):
        assert {"Inspect", "Replay"} <= set(labels(await world.press(world.carol, post, label)))
