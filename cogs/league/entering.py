"""What a player does: joining, leaving, and answering the offer of a place."""

from bot.errors import Refusal
from bot.limits import ANNOUNCEMENTS
from bot.service.leagues import clashes, entrants
from bot.service.leagues.info import LeagueInfo
from bot.values import LeagueStage
from cogs.league.controls import AnswerOffer, Join, ShowOffer, WhyHeld, Withdraw
from cogs.league.finding import can_read, handles_league
from cogs.league.wording import BLOCK_WARNING, place_offer, title
from cogs.ui import wording
from cogs.ui.asking import answering
from cogs.ui.interaction import Request
from cogs.ui.screen import GOOD, MAIN, RISKY, Beside, Button, Row, Screen


def forfeited(matches: list[int]) -> str:
    numbers = wording.listed(f"#{number}" for number in matches)
    return f" That loses {numbers}, which cannot be undone." if matches else ""


def offer_answers(league_id: int, question: int) -> list[Button]:
    return [
        Button("Take the place", AnswerOffer(league_id, question, True), GOOD),
        Button("Decline", AnswerOffer(league_id, question, False)),
    ]


async def league_duties(request: Request) -> list[Row]:
    """For /turns."""
    return [
        Beside(
            f"{title(league)}\n-# a place on offer, until {wording.when(until, 'f')}",
            Button(f"League #{league.id}: offer", ShowOffer(league.id, number), MAIN),
        )
        for league, number, until in await request.app.read(entrants.offers_to, request.user_id)
    ]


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
            f"⚠ {BLOCK_WARNING}" if has_blocked else "",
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


@handles_league(WhyHeld)
async def _why_held(request: Request, _: WhyHeld, league: LeagueInfo) -> None:
    lines = [
        f"You have blocked <@{other}>, who is at your table. Unblock them with /settings, and the match "
        f"begins within the hour. Otherwise you forfeit it {wording.when(until)}. They are not told why."
        for other, until in await request.app.read(clashes.held_by, league.id, request.user_id)
    ]
    await request.tell(wording.stacked(*lines[:5]) or "Nothing there waits on you.")


@handles_league(ShowOffer)
async def _show_offer(request: Request, control: ShowOffer, league: LeagueInfo) -> None:
    async with answering(request):
        number, until = await request.app.read(entrants.offered_place, control.question, request.user_id)
        text = f"{title(league)}: {place_offer(league, number, until)}"
        await request.show(Screen(text, [offer_answers(league.id, control.question)]))


@handles_league(AnswerOffer)
async def _answer_offer(request: Request, control: AnswerOffer, league: LeagueInfo) -> None:
    async with answering(request):
        if control.accept:
            has_blocked = await request.app.write(entrants.take_place, control.question, request.person)
            taken = f"You have the place in {title(league)}. /turns shows what waits on you."
            await request.show(wording.stacked(taken, f"⚠ {BLOCK_WARNING}" if has_blocked else ""))
        elif await request.app.write(entrants.decline_place, control.question, request.user_id):
            await request.show("You have withdrawn the offer.")
        else:
            await request.show("You have declined the place.")
