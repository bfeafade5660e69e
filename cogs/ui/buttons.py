"""Buttons that several features show."""

from collections.abc import Callable

from bot.service.matches.info import MatchInfo
from cogs.ui import links
from cogs.ui.controls import Control
from cogs.ui.screen import MAIN, Button
from images.registry import painter


def play(match_id: int, label: str = "Play") -> Button:
    return Button(label, links.Play(match_id), MAIN)


def inspect(match_id: int, seat: int | None = None) -> Button:
    return Button("Inspect", links.Inspect(match_id, seat))


def replay(match_id: int) -> Button:
    return Button("Replay", links.Replay(match_id))


def review(match: MatchInfo) -> list[Button]:
    """Empty for a game that cannot be reviewed."""
    return [Button("Review", links.Review(match.id))] if match.game.model else []


def pack_changes(match: MatchInfo) -> list[Button]:
    """For whoever is asked to play; empty without a pack."""
    return [Button("See the pack", links.RulesOf(match.id))] if match.pack else []


def at_table(match: MatchInfo, *, over: bool) -> list[Button]:
    """Each holds only the match's id, and works on whatever its state is when pressed."""
    game = match.game
    if over:
        log = Button("Log", links.Log(match.id))
        return [Button("Rematch", links.Rematch(match.id), MAIN), *review(match), replay(match.id), log]
    # A phone's row has room for one of these. The panel has both, under More.
    if painter(game.id).hand:
        own = [Button("Hand", links.Hand(match.id))]
    else:
        own = [Button(game.aside.label, links.OpenAside(match.id))] if game.aside else []
    return [play(match.id), *own, *_to_read(match.id)]


def to_watch(match_id: int) -> list[Button]:
    return [inspect(match_id), replay(match_id), *_to_read(match_id)]


def _to_read(match_id: int) -> list[Button]:
    return [Button("Log", links.Log(match_id)), Button("Rules", links.RulesOf(match_id))]


def other_seats(match: MatchInfo, seat: int, control_for: Callable[[int, int], Control]) -> list[Button]:
    """To the same screen, for the holder's other seats."""
    roles = match.position.edition.rules.roles(match.position.state)
    return [
        Button(f"{roles[held.number]} (seat {held.number + 1})", control_for(match.id, held.number))
        for held in match.seats_of(match.seats[seat].user_id or 0)
        if held.number != seat
    ]
