"""The log's turns and an empty turn's summary, in every game."""

from itertools import islice, pairwise

import pytest

from engine import Match
from engine.core.events import Weight
from engine.core.turns import turns
from engine.core.wording import word
from tests.support import random_play

GAMES = ["soul-gems", "whisperer", "cataclysm"]


@pytest.mark.parametrize("game", GAMES)
def test_m85_a_turns_first_lines_stand_under_its_own_heading(game):
    openings = 0
    starts = (after for before, after in pairwise(random_play(game, 0)) if before.turn != after.turn)
    for match in islice(starts, 0, 30, 2):
        found = turns(match.edition.game, match.log, None)
        assert [event for turn in found for _, event in turn.events] == [e.event for e in match.events(None)]
        assert found[0].mover is None and found[0].heading(match.edition.game, ()) == "Set-up"
        numbers = [turn.number for turn in found if turn.number is not None]
        assert numbers == sorted(set(numbers))
        for turn in found:
            assert {event.opens_turn() for _, event in turn.events} <= {None, turn.mover}
        if found[-1].number is None:
            assert (found[-1].mover,) == match.waiting_on
            openings += 1
    assert openings


@pytest.mark.parametrize("game", GAMES)
def test_m79_an_empty_turn_is_told_of(game):
    after, starts = Match.new(game, b"idle"), {}
    while after.turn < 6:
        seat = after.waiting_on[0]
        after = after.play(seat, after.default_action(seat))
        starts.setdefault(after.turn, after)
    before = starts[5]
    rules = after.edition.rules
    events = [event for entry in after.log[len(before.log) :] for event in entry.events_for(None)]
    told = " ".join(word(rules, each) for each in rules.condense(events) if each.weight() > Weight.DETAIL)
    assert "ends the turn" in told or "passes" in told
