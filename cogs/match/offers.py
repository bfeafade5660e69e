"""An offer of a draw or of a seat: its words and its answers."""

from collections.abc import Sequence

from bot.service.matches.info import MatchInfo
from cogs.ui import links
from cogs.ui.screen import GOOD, Button


def playing_as(match: MatchInfo, seat: int) -> str:
    """Such as " (Heroes, Davin)"; "" where there is nothing to say."""
    role, side = match.position.view(None).roles[seat], match.game.side_of(seat).name
    parts = [part for part in (side, role if role not in side else "") if part]
    return f" ({', '.join(parts)})" if parts else ""


def seat_offer(match: MatchInfo, seat: int, seat_names: Sequence[str]) -> str:
    return f"Will you take over the seat of {seat_names[seat]}{playing_as(match, seat)}?{seat_stakes(match)}"


def seat_stakes(match: MatchInfo) -> str:
    """For whoever may take a seat over, who may also have one of their own."""
    return (
        ""
        if match.unrated
        else " Taking it will not move your rating: its result stays with its first player."
    )


def draw_stakes(match: MatchInfo) -> str:
    early = not match.unrated and match.position.status.round <= 1
    return " A draw in the first round is unrated." if early else ""


def draw_answers(match_id: int, question: int) -> list[Button]:
    return [
        Button("Accept the draw", links.Draw(match_id, links.Answer.ACCEPT, question), GOOD),
        Button("Decline", links.Draw(match_id, links.Answer.DECLINE, question)),
    ]


def seat_answers(match_id: int, seat: int, question: int) -> list[Button]:
    return [
        Button("Take the seat", links.TakeSeat(match_id, seat, question), GOOD),
        Button("Decline", links.RefuseSeat(match_id, seat, question)),
    ]
