"""The search that plays any game."""

import json
from functools import cache
from itertools import islice
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine import Match, recommended
from engine.core.game import Level
from engine.play import search
from engine.play.players import advise
from engine.play.simulation import Plan, play_out, summarise
from engine.registry import GAMES, find_game
from tests.example_game.hosting import registered
from tests.example_game.rules import TREES, State
from tests.support import match_at, random_play


@pytest.fixture(autouse=True)
def example_game():
    with registered():
        yield


def wins(first, second, matches):
    plan = Plan("orchard", (first, second), "test")
    return summarise(plan, [play_out(plan, number) for number in range(matches)])["wins"]


@cache
def margin(trees):
    """What the player to move gains over the other with best play, by exhaustive search."""
    return max((trees[at] - margin(picked(trees, at)) for at in range(len(trees)) if trees[at]), default=0)


def picked(trees, at):
    return tuple(
        0 if n == at or not apples else apples + 2 * (abs(n - at) == 1) for n, apples in enumerate(trees)
    )


def test_hard_finds_the_only_winning_pick():
    rng, tried = Random(0), 0
    while tried < 4:
        trees = (*(rng.randint(1, 6) for _ in range(5)), 0, 0, 0)
        state = State(trees, (0, margin(trees) - 1))
        best = [at for at in range(5) if trees[at] - margin(picked(trees, at)) == margin(trees)]
        if len(best) == 1 and trees[best[0]] < max(trees):
            assert match_at("orchard", state).advise(0, "hard") == f"pick {TREES[best[0]]}"
            tried += 1


@pytest.mark.parametrize(("stronger", "weaker"), [("easy", "random"), ("normal", "easy")])
def test_each_level_beats_the_one_below(stronger, weaker):
    won, lost = wins(stronger, weaker, 16)
    assert won > 2 * lost


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_every_game_legally_and_repeatably(game, monkeypatch):
    monkeypatch.setitem(search.EFFORT, Level.HARD, (3, 100))
    for match in islice(random_play(game, 0, recommended(game)), 0, 25, 12):
        seat = match.waiting_on[0]
        first, second = (advise(match.edition, "search", seat, match.table(seat), Random(0)) for _ in "12")
        assert first == second
        assert len(match.follow(seat, first).log) > len(match.log)


def test_search_is_for_simulations_and_is_not_a_level():
    with pytest.raises(ValueError, match="no level 'search'"):
        match_at("orchard", State((1,) * 8)).advise(0, "search")


def simulate(*arguments):
    return json.loads(CliRunner().invoke(app, ["simulate", *arguments, "--games", "1", "--json"]).stdout)


def test_simulate_takes_the_search_as_a_player(monkeypatch):
    monkeypatch.setitem(search.EFFORT, Level.HARD, (20, 200))
    assert simulate("orchard", "--players", "Search,random")["players"] == ["search", "random"]


def test_simulate_and_a_new_match_start_from_the_recommended_options(monkeypatch):
    monkeypatch.setitem(
        vars(find_game("soul-gems")), "recommended", {"attacks": "once", "king-damage": "lasts"}
    )
    options = simulate("soul-gems", "--recommended", "--option", "King_Damage=resets")["options"]
    assert (options["attacks"], options["king-damage"]) == ("once", "resets")
    assert simulate("soul-gems")["options"]["attacks"] == "once"
    assert simulate("soul-gems", "--plain")["options"]["attacks"] == "until-hit"
    assert Match.new("soul-gems", b"", {"King_Damage": "resets"}).edition.options == options
    assert Match.new("soul-gems", b"", plain=True).edition.options["attacks"] == "until-hit"
