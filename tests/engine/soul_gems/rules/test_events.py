"""Events: that they account for the position, and how they are weighed."""

import pytest

from engine.core.events import Weight
from engine.soul_gems import GAME
from engine.soul_gems.rules import events
from tests.engine.soul_gems.support import HIT, MISS, perform, position, rules
from tests.support import random_play


def pools_by_events(log):
    pools = [[20, 0], [20, 0]]
    for event in (event for entry in log for event in entry.events if hasattr(event, "seat")):
        fact = lambda name, event=event: getattr(event, name, 0)  # noqa: E731
        converted = fact("gain") if isinstance(event, events.Converted) else 0
        pools[event.seat][0] += fact("gain") - fact("lp") - fact("each")
        pools[event.seat][1] += (
            fact("income") + fact("reward") - fact("sp") - fact("each") - fact("fee") - converted
        )
    return pools


def test_events_account_for_every_point_and_each_kind_has_words():
    seen = set()
    for seed in range(3):
        *_, last = random_play("soul-gems", seed)
        guardians = [last.state.guardians[last.state.colour_of(seat)] for seat in last.seats]
        assert pools_by_events(last.log) == [[guardian.lp, guardian.sp] for guardian in guardians]
        seen |= {type(line.event) for line in last.events(None) if line.text[-1] in ".!"}
    assert seen == set(GAME.events)


@pytest.mark.parametrize(
    ("action", "dice", "weight", "befalls"),
    [
        ("attack a1 a8", HIT, Weight.HIGHLIGHT, (1,)),
        ("attack a1 a8", MISS, Weight.MINOR, (1,)),
        ("steal b2", HIT, Weight.HIGHLIGHT, (1,)),
        ("break", (6, 1, 1), Weight.MAJOR, (1,)),
        ("break", (5, 1, 1), Weight.MINOR, ()),
        ("move a1 a2", (), Weight.MINOR, ()),
    ],
)
def test_captures_are_never_cut_and_befall_their_victim(action, dice, weight, befalls):
    (event,) = perform(position("Ra1 ra8 nb2"), action, dice, None)[1]
    assert (event.weight(), event.befalls()) == (weight, befalls)


def test_a_lucky_ten_is_named():
    (event,) = perform(position("Ra1 qa8"), "attack a1 a8", (10, 4), None)[1]
    assert "needs a lucky 10 and rolls a lucky 10: a hit! Damage 5 of 9." in rules().word(event)
