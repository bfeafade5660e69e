"""Playing on from what one seat could see, under made-up dice and cards."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random

from engine.core.contract import IllegalAction, Words
from engine.core.edition import Edition, canonical_json
from engine.core.game import Advice, Level
from engine.match import Match
from engine.play import chances
from engine.play.players import advise
from engine.play.playout import Playout


@lru_cache(maxsize=1024)
def yardstick(edition: Edition, seat: int, table: Hashable) -> Advice:
    """The player that choices are measured against, and that plays every line on.

    It never varies, so lines differ only by their choices and dice, and share what they have in common.
    """
    if quick := edition.game.quick_player:
        return quick(edition.rules, table, Random(0))
    return advise(edition, Level.NORMAL, seat, table, Random(0))


def chances_after(
    position: Match, viewer: int, actor: int, script: Sequence[Words], turns: int, guess: str
) -> list[float]:
    """The viewer's chance after each turn of `played_on`."""
    return [
        chances.prospects(position.edition, line.state, line.status)[viewer]
        for line in played_on(position, viewer, actor, script, turns, guess)
    ]


def played_on(
    position: Match, viewer: int, actor: int, script: Sequence[Words], turns: int, guess: str
) -> Iterator[Playout]:
    """The one line after each turn, if the actor plays the script and the yardstick all the rest.

    Two lines from one position and `guess` meet the same hidden cards, and mostly the same dice.
    """
    edition, table = position.edition, position.table(viewer)
    line = Playout.imagined(edition, table, Random(guess + canonical_json(table)))
    # What the viewer could not see, such as a standing order, may cut the script short.
    with suppress(IllegalAction):
        for words in script:
            if line.status.turn == position.turn and actor in line.status.waiting_on:
                line.play(actor, [words])
    for turn in range(position.turn, position.turn + turns):
        while (waiting := line.status.waiting_on) and line.status.turn <= turn:
            seat = viewer if viewer in waiting else waiting[0]
            advice = yardstick(edition, seat, edition.rules.table(line.state, seat))
            line.play(seat, (advice.words, *advice.then))
        yield line
