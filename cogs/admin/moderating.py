"""Pausing a match, calling it off, and handing on its seats."""

from bot.service import moderation, questions
from bot.service.matches.info import MatchInfo
from cogs.match import seats
from cogs.ui import wording
from cogs.ui.access import require_moderator
from cogs.ui.asking import answering, new_question
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request
from cogs.ui.routing import handles_match
from cogs.ui.screen import RISKY, Button, Screen


class Pause(MatchControl, frozen=True, tag="admin-pause"):
    pass


class Resume(MatchControl, frozen=True, tag="admin-resume"):
    pass


class Abort(MatchControl, frozen=True, tag="admin-abort"):
    question: int = 0


class Reseat(MatchControl, frozen=True, tag="admin-substitute"):
    seat: int
    """From 1, as people count them."""
    to: int
    question: int = 0


@handles_match(Pause)
async def _pause(request: Request, _: Pause, match: MatchInfo) -> None:
    require_moderator(request, match)
    await request.app.write(moderation.set_paused, match.id, request.user_id, True)
    await request.show(f"**{wording.title(match)}** is paused.")


@handles_match(Resume)
async def _resume(request: Request, _: Resume, match: MatchInfo) -> None:
    require_moderator(request, match)
    await request.app.write(moderation.set_paused, match.id, request.user_id, False)
    await request.show(f"**{wording.title(match)}** is going on.")


@handles_match(Abort)
async def _abort(request: Request, control: Abort, match: MatchInfo) -> None:
    require_moderator(request, match)
    await request.app.read(moderation.check_impartial, match.id, request.user_id)
    if control.question:
        async with answering(request):
            abort = questions.confirmed(control.question, request.user_id, match.id, moderation.abort)
            await request.app.write(abort, match.id, request.user_id)
            await request.show(f"**{wording.title(match)}** is called off.")
        return
    button = Button("Call it off", Abort(match.id, await new_question(request, match.id)), RISKY)
    await request.show(
        Screen(f"Call off {wording.name(wording.label(match))}? It cannot be played on.", [[button]])
    )


@handles_match(Reseat)
async def _reseat(request: Request, control: Reseat, match: MatchInfo) -> None:
    require_moderator(request, match)
    app, arguments = request.app, (match.id, request.user_id, control.seat - 1)
    if control.to != seats.COMPUTER:
        offer = await app.write(
            moderation.offer_seat, *arguments, await seats.successor(request, match, control.to)
        )
        await request.show(seats.offered(match, offer, request.user_id))
    elif control.question:
        async with answering(request):
            remove = questions.confirmed(control.question, request.user_id, match.id, moderation.remove)
            await request.show(seats.AFTERMATHS[await app.write(remove, *arguments)])
    else:
        consequence = await app.read(moderation.foresee_removing, *arguments)
        holder = wording.name(match.names[control.seat - 1])
        outlook = seats.foretold(consequence, request.user_id)
        confirm = Reseat(match.id, control.seat, seats.COMPUTER, await new_question(request, match.id))
        text = f"Remove {holder} from **{wording.title(match)}**? {outlook}"
        await request.show(Screen(text, [[Button("Remove", confirm, RISKY)]]))
