"""Drawing a few made-up turns, so that no player waits while fonts load and sprites are first made."""

from random import Random

from engine.core.game import Level
from engine.match import Match
from engine.play.simulation import play_as
from images.painter import Focus
from images.registry import PAINTERS, painter, scene

_MATCHES, _TURNS = 3, 8


def rehearse() -> None:
    for game in PAINTERS:
        for number in range(_MATCHES):
            match = Match.new(game, seed=bytes([number]))
            rng, drawn = Random(number), 0
            while match.waiting_on and match.turn <= _TURNS:
                seat = match.waiting_on[0]
                if match.turn > drawn:
                    _draw(match, seat)
                    drawn = match.turn
                match = play_as(Level.EASY, match, seat, rng)


def _draw(match: Match, seat: int) -> None:
    view = match.view(seat)
    art, shown = painter(view.game), scene(view, focus=Focus((), match.choices(seat)))
    for draw in filter(None, (art.board, art.hand)):
        draw(shown)
