"""What the reducer does for every game, and the dice."""

import hashlib
import hmac
import json
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import IllegalAction, Match, recommended
from engine.core.dice import FairDice
from engine.registry import GAMES, find_game
from tests.support import match_at, random_play


def first_turn(game="soul-gems"):
    match = Match.new(game, b"seed", plain=True)
    while not match.turn:
        match = pass_once(match)
    return match, match.waiting_on[0]


def pass_once(match):
    return match.play(match.waiting_on[0], match.default_action(match.waiting_on[0]))


def test_a_roll_is_the_hmac_of_a_counter():
    digests = [
        hmac.new(b"seed", counter.to_bytes(8, "big"), hashlib.sha256).hexdigest() for counter in range(20)
    ]
    dice = FairDice(b"seed")
    assert [dice.roll(6) for _ in digests] == [int(digest, 16) % 6 + 1 for digest in digests]


def test_a_die_that_does_not_divide_the_range_is_still_even():
    # With plain modulo, the lowest third of this die's faces would come up half the time.
    sides, dice = 3 << 254, FairDice(b"seed")
    thirds = Counter((dice.roll(sides) - 1) >> 254 for _ in range(3000))
    assert all(900 < count < 1100 for count in thirds.values())


def test_undo_goes_back_one_action_at_a_time_and_is_logged():
    start, seat = first_turn()
    one = start.play(seat, "summon P a2")
    undone = one.play(seat, "summon P b2").undo(seat)
    assert undone.state == one.state and undone.undo(seat).state == start.state
    assert [entry.kind for entry in undone.log[-3:]] == ["play", "play", "undo"]
    with pytest.raises(IllegalAction, match="Undo cannot"):
        undone.undo(seat).undo(seat)


def test_undo_does_not_cross_a_draw():
    match = Match.new("whisperer", b"seed", plain=True).play(0, "deck fire").play(1, "deck fire")
    seat = match.waiting_on[0]
    step = match.choices(seat, ("mulligan",))
    with pytest.raises(IllegalAction, match=r"draw|shuffle"):
        match.play(seat, f"mulligan {step.options[0].token}").undo(seat)


def test_a_match_is_drawn_after_200_turns_a_seat():
    match, _ = first_turn()
    while not match.outcome:
        match = match.play(match.waiting_on[0], "end")
    assert (match.turn, match.outcome.winners) == (401, ())


def test_a_side_loses_when_its_last_seat_resigns():
    match = Match.new("cataclysm", b"seed", plain=True).resign(0).resign(2)
    assert match.outcome is None and match.resign(1).outcome.winners == (3,)
    assert match.resign(3).outcome.winners == (0, 1, 2)
    with pytest.raises(IllegalAction, match="over"):
        match.resign(3).resign(1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("chess", b""), "no game"),
        (("soul-gems", b"", {"dice": "on"}), "no option"),
        (("soul-gems", b"", {"attacks": "x"}), "once"),
    ],
)
def test_a_wrong_game_or_option_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Match.new(*arguments)


def test_names_forgive_case_and_separators():
    assert (
        Match.new("Soul Gems", b"", {"King_Damage": "LASTS"}, plain=True).edition.options["king-damage"]
        == "lasts"
    )


def test_loads_refuses_what_is_not_a_match_or_is_from_a_later_release():
    saved = json.loads(Match.new("soul-gems", b"", plain=True).dumps())
    for text, cause in (
        ("[]", "not a saved"),
        ("{", "not a saved"),
        (json.dumps(saved | {"format": saved["format"] + 1}), "newer"),
    ):
        with pytest.raises(ValueError, match=cause):
            Match.loads(text)


POSITIONS = [match for game in GAMES for match in islice(random_play(game, 0), 0, 60, 6) if not match.outcome]
WORDS = sorted({word for match in POSITIONS for entry in match.log for word in entry.action.split()})


@given(st.sampled_from(POSITIONS), st.lists(st.sampled_from(WORDS) | st.text(max_size=12), max_size=6))
def test_any_text_is_played_or_refused(match, words):
    for seat in match.seats:
        try:
            assert len(match.play(seat, " ".join(words)).log) == len(match.log) + 1
        except IllegalAction as refusal:
            assert str(refusal).strip()


@pytest.mark.parametrize("version", [0, 99])
def test_loads_refuses_a_rules_version_that_it_does_not_have(version):
    saved = json.loads(Match.new("soul-gems", b"", plain=True).dumps())
    with pytest.raises(ValueError, match=f"other rules: version {version} of Soul Gems"):
        Match.loads(json.dumps(saved | {"rules_version": version}))


def test_the_recommended_options_are_whole_and_leave_the_defaults_alone(monkeypatch):
    monkeypatch.setitem(vars(find_game("soul-gems")), "recommended", {"attacks": "once"})
    defaults = Match.new("soul-gems", b"", plain=True).edition.options
    assert defaults["attacks"] == "until-hit"
    assert recommended("Soul Gems") == {**defaults, "attacks": "once"}
    with pytest.raises(ValueError, match="no game"):
        recommended("chess")


@pytest.mark.parametrize("level", ["random", "easy", " Normal"])
def test_advice_is_legal_and_repeats_even_after_saving(level):
    for match in POSITIONS[::3]:
        seat = match.waiting_on[0]
        action = match.advise(seat, level)
        assert match.choices(seat, action.split()).complete
        assert action == match.advise(seat, level) == Match.loads(match.dumps()).advise(seat, level)


@pytest.mark.parametrize("level", ["random", "normal"])
def test_advice_is_blind_to_hidden_cards_and_to_the_dice(level):
    for match in islice(random_play("whisperer", 2), 10, 50, 5):
        seat = match.waiting_on[0]
        dealt_again = match.edition.rules.imagine(match.table(seat), Random(1))
        assert dealt_again != match.state
        other = match_at("whisperer", dealt_again, seed=b"other dice")
        assert other.advise(seat, level) == match.advise(seat, level)


def test_advice_is_refused_for_an_unknown_level_or_a_seat_that_is_not_awaited():
    match, seat = first_turn()
    with pytest.raises(ValueError, match="no level 'best'; choose from random, easy, normal, hard"):
        match.advise(seat, "best")
    with pytest.raises(IllegalAction, match="not your turn"):
        match.advise(1 - seat)
    with pytest.raises(IllegalAction, match="over"):
        match.resign(seat).advise(seat)
