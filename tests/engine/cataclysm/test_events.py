"""Events: that they account for all HP, and how they are worded."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest

from engine import Match
from engine.cataclysm import GAME, events
from engine.simulation import play_as
from tests.engine.cataclysm.support import Skirmish, who
from tests.support import random_play


@cache
def matches():
    """Every position of a random match and of two fought ones."""
    played = [list(random_play("cataclysm", 1))]
    for picks in ("maren tova gorran fosfor", "davin nyx sefa baruka"):
        match, rng = Match.new("cataclysm", picks.encode()), Random(0)
        for seat, name in enumerate(picks.split()):
            match = match.play(seat, f"pick {name}")
        played.append([match])
        while not match.outcome:
            match = play_as("normal", match, match.waiting_on[0], rng)
            played[-1].append(match)
    return played


def test_every_change_of_hp_is_an_event():
    kinds = set()
    for before, after in (pair for match in matches() for pair in pairwise(match) if pair[0].turn):
        hp = [fighter.hp for fighter in before.state.battle.fighters]
        for event in after.last_entry.events:
            if hasattr(event, "hp"):
                change = event.gained if isinstance(event, events.Trained) else event.amount
                sign = -1 if isinstance(event, events.Hit | events.Hurt) else 1
                hp[event.who.seat] = max(0, hp[event.who.seat] + sign * change)
                assert event.hp == hp[event.who.seat]
                assert not change or str(change) in after.edition.rules.word(event)
                kinds.add(getattr(event, "cause", type(event).__name__))
        assert hp == [fighter.hp for fighter in after.state.battle.fighters]
    assert kinds == {"Trained", "Hit", "Healed", "Recovered", "burn", "bleed", "storm"}


def test_training_vitality_says_what_hp_it_adds():
    fight = Skirmish(who("davin", "a1", hp=30), phase="lock-in", rotation=3).play("train vitality 10")
    gained = round(GAME.content().characters[0].hp * 0.3)
    assert fight.log == [f"Davin trains Vitality +10, and gains {gained} HP ({30 + gained} HP)."]


@pytest.mark.parametrize(
    ("roll", "line"),
    [
        (7, "Zaphis takes 6, and a shield 2 (54 HP left); d20: 7."),
        (20, "Zaphis takes 10, and a shield 2 (50 HP left); d20: 20, a critical."),
    ],
)
def test_a_hit_tells_its_die_and_befalls_its_victim(roll, line):
    fight = Skirmish(who("davin", "a1", "heavy-blow", will=4), villain=who("zaphis", "c1", shield=2))
    assert fight.play("heavy-blow zaphis", roll).log == ["Davin uses Heavy Blow on Zaphis for 4 Will.", line]
    assert fight.events[-1].befalls() == (3,)
