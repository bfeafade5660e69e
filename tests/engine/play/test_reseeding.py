"""A match that goes on with a new seed."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from engine import IllegalAction, Match
from engine.core.dice import FairDice, seed_hash
from engine.core.game import Level
from engine.core.record import BadRecord
from engine.play.simulation import play_as
from engine.play.verification import verify
from engine.registry import GAMES
from tests.support import random_play

NEW = b"a new seed"


@cache
def under_way(game):
    return next(match for match in random_play(game, 1) if match.turn == 3)


def played_on(match, turns=6):
    last = match.turn + turns
    while match.turn < last and not match.outcome:
        match = match.play(match.waiting_on[0], match.advise(match.waiting_on[0], "easy"))
    return match


def finished(match):
    return match if match.outcome else match.resign(match.seats[-1])


@pytest.mark.parametrize("game", ["soul-gems", "whisperer"])
def test_every_later_roll_comes_from_the_new_seed_counted_from_0(game):
    before = under_way(game)
    after = Match.loads(before.reseed(NEW).dumps())
    rng = Random(0)
    while len(after.log) < len(before.log) + 80 and not after.outcome:
        after = play_as(Level.RANDOM, after, after.waiting_on[0], rng)
    rolls, dice = [roll for entry in after.log[len(before.log) :] for roll in entry.rolls], FairDice(NEW)
    assert len(rolls) > 5 and rolls == [(sides, dice.roll(sides)) for sides, _ in rolls]


def test_undrawn_cards_are_dealt_again_and_hands_stay():
    before = under_way("whisperer")
    for old, new in zip(before.state.sides, before.reseed(NEW).state.sides, strict=True):
        assert new.hand == old.hand and new.deck != old.deck and Counter(new.deck) == Counter(old.deck)


@pytest.mark.parametrize("game", GAMES)
def test_a_new_seed_changes_nothing_that_anyone_can_see_and_stays_secret(game):
    for before in (Match.new(game, b"seed"), under_way(game)):
        after = before.reseed(NEW)
        assert all(after.table(seat) == before.table(seat) for seat in (None, *before.seats))
        assert after.status == before.status
        assert NEW.hex() not in f"{after.export('abcd')}{after.events(None)}{after.view(None)}"


def test_undo_does_not_go_back_to_the_old_seed():
    match = next(match for match in random_play("soul-gems", 1) if match.can_undo(match.waiting_on[0]))
    with pytest.raises(IllegalAction, match="across a new seed"):
        match.reseed(NEW).undo(match.waiting_on[0])


def test_a_finished_match_takes_no_new_seed():
    with pytest.raises(IllegalAction, match="over"):
        finished(under_way("soul-gems")).reseed(NEW)


@pytest.mark.parametrize("game", GAMES)
def test_its_record_verifies_against_each_hash_and_no_other(game):
    match = finished(played_on(played_on(under_way(game).reseed(NEW), 1).reseed(b"third"), 1))
    hashes = [seed_hash(seed) for seed in (match.seed, NEW, b"third")]
    checked = verify(match.export("abcd"), *hashes)
    assert checked.match.snapshot() == match.snapshot()
    assert checked.seeds == tuple(zip((0, 3, 4), hashes, strict=True))
    with pytest.raises(BadRecord, match="hash that was posted"):
        verify(match.export("abcd"), hashes[0], seed_hash(b"what was really posted"))


@pytest.mark.parametrize(
    ("seed", "named"),
    [("00", "for the seed_hash"), ("", "cannot stand here"), ("no hex", "not a Longtable record")],
)
def test_an_altered_new_seed_is_refused(seed, named):
    data = json.loads(finished(under_way("soul-gems").reseed(NEW)).export("ab"))
    data["log"][-2]["seed"] = seed
    with pytest.raises(BadRecord, match=named):
        verify(json.dumps(data).encode())
