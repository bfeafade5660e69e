"""An offer of a draw or of a seat: its words and its answers."""

from collections.abc import Sequence

from bot.service.matches.info import MatchInfo
from cogs.ui import links, wording
from cogs.ui.screen import GOOD, Button


def playing_as(match: MatchInfo, seat: int, plain: bool = False) -> str:
    """Such as " (Heroes, Davin)"; "" where there is nothing to say."""
    role, side = match.position.view(None).roles[seat], match.game.side_of(seat).name
    is_told = role not in side and not (plain and match.pack)
    parts = [part for part in (side, wording.name(role) if is_told else "") if part]
    return f" ({', '.join(parts)})" if parts else ""


def seat_offer(match: MatchInfo, seat: int, seat_names: Sequence[str], plain: bool = False) -> str:
    whose = f"{seat_names[seat]}{playing_as(match, seat, plain)}"
    return f"Will you take over the seat of {whose}?{seat_stakes(match, plain)}"


def seat_stakes(match: MatchInfo, plain: bool = False) -> str:
    """For whoever may take a seat over, who may also have one of their own."""
    if match.pack:
        named = "a pack" if plain else f"the pack {wording.name(wording.pack_label(match.pack))}"
        return f" It is played with {named}."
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
