"""Which events a view holds, and which a summary keeps."""

from functools import reduce

import pytest

from engine import Match
from engine.core import wording
from engine.core.events import Event, Resigned, TimedOut, Undone, Weight
from engine.core.log import Entry, recent, story
from engine.registry import find_game
from tests.example_game.hosting import registered


class Happened(Event, frozen=True):
    how_much: Weight = Weight.MINOR

    def weight(self):
        return self.how_much


def four_seats(*seats):
    """A Cataclysm log in which these seats take turns 1, 2, …"""
    return [Entry("play", turn, seat, "end") for turn, seat in enumerate(seats, 1)]


def recent_turns(log, turn, seat):
    return [entry.turn for entry in recent(find_game("cataclysm"), reversed(log), turn, seat)]


@pytest.mark.parametrize(
    ("seat", "turns"), [(None, [8]), (3, [8]), (2, [8]), (1, [7, 8]), (0, [6, 7, 8])], ids=str
)
def test_a_seat_is_told_all_since_its_own_turn_and_a_spectator_the_last_turn(seat, turns):
    assert recent_turns(four_seats(0, 1, 2, 3, 0, 1, 2, 3), 9, seat) == turns


def test_neither_this_turns_actions_nor_a_standing_order_count_as_having_looked():
    log = [*four_seats(0, 1, 2), Entry("play", 3, 0, "orders x"), Entry("play", 4, 3, "end")]
    assert recent_turns([*log, Entry("play", 5, 0, "move a1")], 5, 0) == [2, 3, 3, 4, 5]


def test_a_defeated_seat_is_told_of_two_rounds_at_most():
    assert recent_turns(four_seats(0, *[1, 2, 3] * 6), 20, 0) == list(range(12, 20))


def test_a_story_leaves_out_what_was_taken_back_and_what_is_secret():
    kept, undone, secret = Happened(), Happened(Weight.MAJOR), Happened(seats=(1,))
    log = [
        Entry("play", 1, 0, "move a1", events=(kept,)),
        Entry("play", 1, 0, "move a2", events=(undone,)),
        Entry("play", 1, 1, "orders x", events=(secret,)),
        Entry("undo", 1, 0, events=(Undone(0),)),
    ]
    game = find_game("cataclysm")
    assert story(game, log, 0) == story(game, log, None) == [kept]
    assert story(game, log, 1) == [kept, secret]


def test_a_view_holds_the_recent_events_even_when_restored_from_a_snapshot():
    with registered():
        start = Match.new("orchard", b"seed")
        match = reduce(lambda match, tree: match.play(match.waiting_on[0], f"pick {tree}"), "cad", start)
        assert [event.tree for event in match.view(1).events] == ["d"]
        restored = Match.restore(match.edition, match.seed, match.snapshot(), match.recent(1))
        assert restored.view(1) == match.view(1)


def test_a_summary_keeps_the_weightiest_in_order_and_the_later_of_equals():
    events = [Happened(Weight(weight)) for weight in (1, 2, 0, 1, 2, 1)]
    assert wording.weightiest(events, 2) == [1, 4]
    assert wording.weightiest(events, 3) == [1, 4, 5]
    assert wording.weightiest(events, 9) == [0, 1, 3, 4, 5]


def test_a_summary_never_cuts_a_highlight():
    events = [TimedOut(0), Happened(Weight.MAJOR), Resigned(1)]
    assert wording.weightiest(events, 0) == wording.weightiest(events, 1) == [0, 2]
