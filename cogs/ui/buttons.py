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


def at_table(match: MatchInfo, *, over: bool, playing: bool = True) -> list[Button]:
    """Each holds only the match's id, and works on whatever its state is when pressed."""
    game, buttons = match.game, []
    if playing and over:
        buttons.append(Button("Rematch", links.Rematch(match.id), MAIN))
    elif playing:
        buttons.append(play(match.id))
        if painter(game.id).hand:
            buttons.append(Button("Hand", links.Hand(match.id)))
        if game.aside:
            buttons.append(Button(game.aside.label, links.OpenAside(match.id)))
    if over:
        buttons.append(Button("Replay", links.Replay(match.id)))
    return [*buttons, Button("Log", links.Log(match.id)), Button("Rules", links.RulesOf(match.id))]


def other_seats(match: MatchInfo, seat: int, control_for: Callable[[int, int], Control]) -> list[Button]:
    """To the same screen, for the holder's other seats."""
    roles = match.position.edition.rules.roles(match.position.state)
    return [
        Button(f"{roles[held.number]} (seat {held.number + 1})", control_for(match.id, held.number))
        for held in match.seats_of(match.seats[seat].user_id or 0)
        if held.number != seat
    ]
