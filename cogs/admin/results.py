"""Giving a match a result, or another. /admin decide, /admin correct and /league correct lead here."""

from enum import StrEnum

from bot.service import moderation, questions
from bot.service.matches.info import MatchInfo
from bot.values import Unrated
from cogs.ui import wording
from cogs.ui.access import require_moderator, require_organiser
from cogs.ui.asking import answering, new_question
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request
from cogs.ui.routing import handles_match
from cogs.ui.screen import MAX_LABEL, RISKY, Button, Screen, clip, phone_rows


class NoWinner(StrEnum):
    DRAW = "draw"
    VOID = "void"


class Decide(MatchControl, frozen=True, tag="admin-decide"):
    winner: int | NoWinner | None = None
    question: int = 0
    """It ends with the match, so an answer about a live match never replaces a result that was played."""


@handles_match(Decide)
async def _decide(request: Request, control: Decide, match: MatchInfo) -> None:
    if match.league_id and match.home.guild_id == request.guild_id:
        await require_organiser(request)
    else:
        require_moderator(request, match)
    await request.app.read(moderation.check_may_decide, match.id, request.user_id)
    if not control.question:
        await request.show(_question(match, await new_question(request, match.id)))
        return
    async with answering(request):
        decide = questions.confirmed(control.question, request.user_id, match.id, moderation.decide)
        winner = control.winner if isinstance(control.winner, int) else None
        await request.app.write(decide, match.id, request.user_id, winner, control.winner is NoWinner.VOID)
        done = "corrected" if match.is_over else "decided"
        await request.show(f"**{wording.title(match)}** is {done}, and the table has been told.")


def _question(match: MatchInfo, number: int) -> Screen:
    labels: dict[int | NoWinner, str] = {
        side.seats[0]: f"Win for {side.name or match.names[side.seats[0]]}" for side in match.game.sides
    }
    labels |= {NoWinner.DRAW: "Draw", NoWinner.VOID: "No result"}
    answers = (
        Button(clip(label, MAX_LABEL), Decide(match.id, winner, number), RISKY)
        for winner, label in labels.items()
    )
    names = wording.names(match.holders)
    text = wording.stacked(
        f"**{wording.title(match)}** · {wording.versus(match, names)}",
        f"It stands as: {wording.verdict(match, names)}"
        if match.is_over
        else "It is being played. Once decided, it cannot be played on.",
        f"What should its result be? {_stakes(match)}",
    )
    return Screen(text, [*phone_rows(answers)])


def _stakes(match: MatchInfo) -> str:
    if match.unrated not in (None, Unrated.TOO_SOON, Unrated.CALLED_OFF):
        return "It is unrated either way."
    return "A win or a draw is rated." + (" Later ratings are worked out again." if match.is_over else "")
