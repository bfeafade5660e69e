"""Lays private screens out for any position, with no database and no Discord."""

from contextlib import suppress
from functools import cache
from random import Random

from bot.service.matches.info import Home, MatchInfo, Seat
from bot.service.past.history import Passage
from bot.service.past.holders import Succession
from bot.service.turns.panel import PanelData
from bot.values import Pace, Person, Stage, Unrated
from cogs.panel.layout import Extras, Panel
from cogs.panel.more import more
from cogs.panel.state import ROOT
from cogs.ui.rendering import to_edit
from engine import Match
from engine.core.events import Penalty
from engine.play.players import advise
from engine.registry import find_game
from tests.world import walk

NAMES = ("Ann", "Ben", "Cy", "Di")


@cache
def played(game, most=140):
    """The positions of a match between easy computers, as the game is first offered."""
    match, rng = Match.new(game, b"panels", find_game(game).presets[0].options), Random(0)
    found = [match]
    with suppress(IndexError):
        while len(found) < most:
            seat = match.waiting_on[0]
            match = match.play_words(seat, advise(match.edition, "easy", seat, match.table(seat), rng).words)
            found.append(match)
    return found


def info_of(match, names=NAMES):
    seats = tuple(
        Seat(n, Person(n + 1, names[n]), True, n in match.waiting_on, False, 0) for n in match.seats
    )
    return MatchInfo(
        id=1,
        game=match.edition.game,
        stage=Stage.OVER if match.outcome else Stage.LIVE,
        version=0,
        options=match.edition.options,
        pack=None,
        pace=Pace.NONE,
        friendly=True,
        unrated=Unrated.FRIENDLY,
        seats=seats,
        home=Home(1, 1, 1, 1, False),
        opener_id=1,
        lobby_channel_id=1,
        lobby_message_id=None,
        expires_at=None,
        paused=False,
        trouble=None,
        frames=1,
        result=match.outcome.reason if match.outcome else "",
        winners=match.outcome.winners if match.outcome else (),
        ending=match.outcome.ending if match.outcome else None,
        team_threads={},
        league_id=None,
        _position=lambda: match,
        _trend=list,
    )


def panel_of(match, seat, state=ROOT, *, names=NAMES, guided=False):
    info = info_of(match, names)
    data = PanelData(
        match=info,
        seat=seat,
        words=state.words,
        recent=Passage(match.edition, match.recent(seat), 0, Succession(info.holders, ())),
        deadline=None,
        stake=Penalty.NONE,
        text_boards=False,
        saved=(),
        next_turn=None,
        lessons_done=() if guided else None,
        lesson_texts={"A lesson": "Its text."} if guided else {},
        notes=(),
    )
    return Panel(data, state, Extras())


def screen_of(panel):
    return more(panel) if panel.state.more else panel.screen()


def parts_of(screen):
    """Every component that Discord is sent for a private screen, from the top."""
    return list(walk(to_edit(screen, {}, private=True)["view"].to_components()))


def text_of(screen):
    return "\n".join(part["content"] for part in parts_of(screen) if "content" in part)
