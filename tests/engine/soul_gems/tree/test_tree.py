"""The tree of choices: its order, prices, odds and warnings, and that it offers exactly what is legal."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from engine import IllegalAction
from engine.core.act import Act
from engine.core.contract import Place
from engine.soul_gems import GAME
from engine.soul_gems.content.board import NAMES
from engine.soul_gems.rules.state import BATTLE, END, MAIN_1, MAIN_2, UPKEEP, Guardian
from tests.engine.soul_gems.support import HIT, forecast, offered, play, position, step
from tests.support import random_play

BUSY = "Rd1 Ne5 Pe6 qd7"


def warnings(state, words="", options=None):
    return {
        token: forecast(state, words, token, options).warning
        for token in offered(state, words, options)
        if token not in GAME.compounds
    }


def test_upkeep_comes_first_and_all_else_says_that_it_forfeits_the_pass():
    assert list(warnings(position(BUSY)).items()) == [
        ("break", ""),
        ("summon", ""),
        ("pass", ""),
        ("move", "gives up this turn's summons and Pass"),
        ("steal", "gives up this turn's summons and Pass"),
        ("attack", "gives up this turn's summons, steals and Pass"),
        ("convert", "gives up this turn's summons, steals, attacks and Pass"),
        ("teleport", "gives up the rest of this turn, and its Pass"),
        ("end", "gives up this turn's Pass"),
    ]


@pytest.mark.parametrize(
    ("phase", "present", "later"),
    [
        (MAIN_1, ["move", "steal"], ["attack", "convert", "teleport", "end"]),
        (BATTLE, ["attack"], ["move", "convert", "teleport", "end"]),
        (MAIN_2, ["move", "convert"], ["teleport", "end"]),
        (END, ["teleport"], ["end"]),
    ],
)
def test_the_present_phase_comes_first_and_only_what_leaves_it_warns(phase, present, later):
    shown = warnings(position(BUSY, phase=phase))
    assert list(shown) == present + later
    # Ending the turn gives up nothing that is worth a question, once Battle has begun.
    assert [token for token, warning in shown.items() if warning] == (
        later if phase == MAIN_1 else later[:-1]
    )


def test_leaving_battle_warns_of_the_damage_down_to_the_button_that_commits():
    state = play(position(BUSY), "attack d1 d7", 10, 1)
    assert [token for token, text in warnings(state).items() if "wipes damage" not in text] == ["attack"]
    assert warnings(state, "move")["d1"] == "ends Battle, wipes damage"
    assert forecast(state, "teleport d1 a2").note == "skips to End, wipes damage"


def test_damage_that_lasts_is_not_said_to_be_wiped():
    lasts = {"king-damage": "lasts"}
    state = play(position("Qh4"), "attack h4 h8", *HIT, options=lasts)
    assert not any("wipes" in text for text in warnings(state, "", lasts).values())


def test_a_second_move_comes_last_and_says_that_it_skips_battle():
    state = play(position("Ra1"), "move a1 a2")
    assert list(warnings(state, "move").items()) == [("h1", ""), ("a2", "skips to Main 2")]


@pytest.mark.parametrize(("sp", "price"), [(30, "14 SP"), (6, "6 SP + 8 LP"), (0, "14 LP")])
def test_prices_name_their_pools(sp, price):
    state = position(white=Guardian(20, sp))
    assert offered(state, "summon Q")["d1"].price == price
    assert offered(state, "summon")["Q"].price == f"from {price}"


def test_only_what_can_be_paid_for_is_offered():
    state = position(white=Guardian(6, 0))
    assert list(offered(state, "summon")) == ["P"]
    assert set(offered(state, "summon P")) == {file + "2" for file in "abcdefgh"}
    assert "break" not in offered(state)


def test_the_split_switch_opens_other_ways_to_pay():
    state = position(white=Guardian(20, 6))
    assert step(state, "summon Q").refine
    assert step(state, "summon Q d1").commit.price == "6 SP + 8 LP"
    assert offered(state, "summon Q d1")["lp=14"].price == "14 LP"
    assert step(state, "summon Q d1 lp=10").commit.price == "4 SP + 10 LP"
    assert not step(position(white=Guardian(20, 0)), "summon Q").refine


def test_until_it_hits_shows_its_limit_and_its_odds():
    state = position("Ra1 ra8")
    assert not offered(state, "attack a1")["a8"].final
    assert step(state, "attack a1 a8").commit.price == "17 SP"
    thrice = offered(state, "attack a1 a8")["max=51"]
    assert (thrice.final, thrice.price, thrice.odds) == (True, "51 SP", 1 - Fraction(79, 100) ** 3)


def test_an_attack_that_cannot_be_repeated_is_played_at_once():
    assert offered(position("Ra1 ra8"), "attack a1", {"attacks": "once"})["a8"].final
    assert offered(position("Ra1 ra8", Guardian(33, 0)), "attack a1")["a8"].final


def leaves(match, seat, words=()):
    found = match.choices(seat, words)
    if found.complete:
        return {words}
    return set().union(
        *(
            leaves(match, seat, (*words, option.token))
            for option in found.options
            if option.token not in GAME.compounds
        )
    )


def every_action(state):
    standing = [NAMES[square] for square, piece in enumerate(state.board) if piece != "."]
    yield from ((verb,) for verb in ("break", "repair", "pass", "convert", "end"))
    for target in NAMES:
        yield "steal", target
        yield from (("summon", kind, target) for kind in "PNBRQ")
        for origin in standing:
            yield from ((verb, origin, target) for verb in ("move", "attack", "teleport"))
            if target[1] in "18":
                yield from (("move", origin, target, kind) for kind in "QRBN")


@pytest.mark.parametrize("attacks", ["until-hit", "once"])
def test_the_tree_holds_every_legal_action_and_no_other(attacks):
    for match in islice(random_play("soul-gems", 7, {"attacks": attacks}), 5, 300, 13):
        if match.outcome:
            break
        seat, legal, act = match.waiting_on[0], set(), Act.imagined(Random(0))
        for words in every_action(match.state):
            with suppress(IllegalAction):
                match.edition.rules.apply(match.state, seat, words, act)
                legal.add(words)
        assert leaves(match, seat) == legal


def placed(state, place):
    return [option.token for option in step(state).options if option.place is place]


def test_upkeeps_screen_has_what_most_turns_use_and_passing_is_how_it_ends():
    state = position("Rd1 pd7")
    assert placed(state, Place.FIRST) == ["break", "summon", "move", "assault"]
    assert placed(state, Place.END) == ["pass"] and placed(play(state, "move d1 d2"), Place.END) == ["end"]
    assert set(placed(state, Place.MORE)) == {
        "attack",
        "convert",
        "convert-end",
        "break-convert-end",
        "teleport",
        "end",
    }


@pytest.mark.parametrize(
    ("phase", "asks"), [(UPKEEP, True), (MAIN_1, True), (BATTLE, False), (MAIN_2, False)]
)
def test_converting_and_ending_is_neither_likely_nor_unasked_while_it_would_skip_battle(phase, asks):
    state = position("Rd1 pd7", phase=phase)
    assert bool(forecast(state, "", "convert-end").question) == asks
    assert not (asks and step(state).likely == "convert-end")


def test_a_queens_many_squares_are_grouped_by_direction():
    squares = offered(position("Qd4"), "move d4")
    assert (squares["d8"].group, squares["a4"].group, squares["a7"].group) == (
        "Straight",
        "Straight",
        "Diagonal",
    )
