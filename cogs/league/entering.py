"""What a player does: joining, leaving, and answering the offer of a place."""

from bot.errors import Refusal
from bot.limits import ANNOUNCEMENTS
from bot.service.leagues import entrants
from bot.service.leagues.info import LeagueInfo
from bot.values import LeagueStage
from cogs.league.controls import AnswerOffer, Join, Withdraw
from cogs.league.finding import can_read, handles_league
from cogs.league.wording import title
from cogs.ui import wording
from cogs.ui.asking import answering
from cogs.ui.interaction import Request
from cogs.ui.screen import RISKY, Button, Screen


def forfeited(matches: list[int]) -> str:
    return (
        f" That loses {wording.listed(f'#{number}' for number in matches)}, which cannot be undone."
        * bool(matches)
    )


@handles_league(Join)
async def _join(request: Request, _: Join, league: LeagueInfo) -> None:
    if not can_read(request, league):
        raise Refusal("You cannot see the channel that that league is played in.")
    request.app.spend(ANNOUNCEMENTS, request.user_id)
    has_blocked = await request.app.write(entrants.join, league.id, request.person)
    when = "it starts" if league.stage is LeagueStage.SIGN_UP else "you are paired, from the next round"
    await request.show(
        wording.stacked(
            f"You are in {title(league)}. I will ping you when {when}.",
            "⚠ You have blocked someone who is in it. I will never seat you together: if you are paired, you "
            "forfeit that match." * has_blocked,
        )
    )


@handles_league(Withdraw)
async def _withdraw(request: Request, control: Withdraw, league: LeagueInfo) -> None:
    app, user_id, left = request.app, request.user_id, f"You have left {title(league)}."
    if league.stage is LeagueStage.SIGN_UP:
        await app.write(entrants.leave_sign_up, league.id, user_id)
        await request.show(left)
    elif control.question:
        async with answering(request):
            await app.write(entrants.leave, league.id, user_id, control.question)
            await request.show(left)
    else:
        question, matches = await app.write(entrants.ask_to_leave, league.id, user_id)
        after = (
            "You may join again until the last round is paired."
            if league.takes_entries
            else "You cannot come back."
        )
        confirm = Button("Withdraw", Withdraw(league.id, question), RISKY)
        await request.show(Screen(f"Withdraw from {title(league)}?{forfeited(matches)} {after}", [[confirm]]))


@handles_league(AnswerOffer)
async def _answer_offer(request: Request, control: AnswerOffer, league: LeagueInfo) -> None:
    async with answering(request):
        if control.accept:
            await request.app.write(entrants.take_place, control.question, request.person)
            await request.show(f"You have the place in {title(league)}. /turns shows what waits on you.")
        elif await request.app.write(entrants.decline_place, control.question, request.user_id):
            await request.show("You have withdrawn the offer.")
        else:
            await request.show("You have declined the place.")
