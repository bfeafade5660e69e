"""What a post tells and marks when it covers more than it has room for."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

import images
from bot.service.past.history import LogLine, Moment, Passage
from bot.service.past.holders import Succession
from cogs.posts import boards
from cogs.posts.summary import summary
from engine.cataclysm.rules.events import TurnEnded
from engine.core.events import Ended, Ending
from engine.core.summary import Summary
from engine.core.wording import weightiest
from engine.whisperer.rules.event_bases import Who
from engine.whisperer.rules.events import Hit, Played
from tests.engine.cataclysm.support import Skirmish, who
from tests.panels import info_of, played


def hit(amount):
    return Hit(1, amount, 20, Who("ash-hound", 0, 1))


def told(*turns):
    lines = [[LogLine(text, (), event) for text, event in turn.items()] for turn in turns]
    return summary(lines, lambda line: line.text, 2000)


def test_the_biggest_hit_is_told_however_much_follows_it():
    turn = {"raid": Summary((hit(3), hit(3))), "jab": hit(5), **dict.fromkeys("abcd", Played(0, "spark", 1))}
    assert "raid" in told(turn) and "raid" in told(turn, turn | {"raid": hit(1)})
    assert weightiest(list(turn.values()), 1) == [0]


def test_the_biggest_hit_is_told_though_a_highlight_has_filled_the_rows():
    assert "raid" in told({"raid": hit(9), "the end " * 30: Ended(Ending.DECISION, (0,))})


def round_of(game):
    """The moment at which the first seat's third turn comes, with all since its second began."""
    matches = played(game)
    starts = [m for n, m in enumerate(matches) if m.turn != matches[n - 1].turn and m.waiting_on == (0,)]
    before, match = [each for each in starts if each.turn][1:3]
    info, first = info_of(match), len(before.log)
    passage = Passage(match.edition, match.log[first:], first, Succession(info.holders, ()))
    return Moment(info, 1, match, info.holders, passage)


def test_a_rounds_picture_marks_the_three_turns_since_the_players_own_and_no_secret():
    moment = round_of("cataclysm")
    view = moment.public_view()
    assert sorted(event.who.seat for event in view.events if isinstance(event, TurnEnded)) == [1, 2, 3]
    assert view.seat is None and all(event.seats is None for event in view.events)
    parcel = SimpleNamespace(plain=False, match=moment.match, trend=None)
    last_turn = SimpleNamespace(holders=moment.holders, public_view=lambda: moment.position.view(None))
    assert boards._picture(parcel, moment).data != boards._picture(parcel, last_turn).data


@pytest.mark.parametrize("game", ["whisperer", "soul-gems"])
def test_a_duels_picture_marks_the_opponents_one_turn(game):
    moment = round_of(game)
    assert moment.public_view() == moment.position.view(None)


def test_moves_are_marked_while_a_reaction_is_awaited():
    fight = Skirmish(who("nyx", "i5", will=2), villain=who("zaphis", "c3", "fireball", will=20), mover=3)
    fight.play("orders smoke ask", seat=0).play("move e5").play("fireball i5")
    view = fight.view(None)
    assert view.status.interrupted == 3
    assert images.board(view).data != images.board(replace(view, events=())).data
