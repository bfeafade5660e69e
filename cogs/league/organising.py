"""What an organiser does. Every press checks that they still are one."""

from bot.errors import Refusal
from bot.limits import ANNOUNCEMENTS
from bot.service import questions
from bot.service.leagues import bracket, entrants, organising
from bot.service.leagues.info import LeagueInfo
from bot.service.leagues.organising import Change
from bot.service.packs import finding, pinning
from bot.values import Barrier, LeagueStage, Pace
from cogs.league import screens
from cogs.league.controls import (
    AnswerOffer,
    Cancel,
    Extend,
    MoveLeague,
    Options,
    Redraw,
    Remove,
    Replace,
    Start,
)
from cogs.league.entering import forfeited
from cogs.league.finding import handles_league
from cogs.league.wording import player, some, title
from cogs.ui import access, pack_option, permissions, wording
from cogs.ui.access import require_organiser
from cogs.ui.asking import answering, new_question
from cogs.ui.interaction import Request, person
from cogs.ui.screen import RISKY, Button, Screen


def check_can_post(request: Request) -> None:
    guild, venue = request.interaction.guild, request.venue
    channel = guild.get_channel_or_thread(venue.channel_id) if guild else None
    if channel and (lost := permissions.missing(channel, permissions.to_post_in(channel))):
        raise Refusal(f"I am missing {wording.listed(lost)} here. A moderator can grant it.")


@handles_league(Options)
async def _options(request: Request, _: Options, league: LeagueInfo) -> None:
    await require_organiser(request)
    wanted = dict(value.partition("=")[::2] for value in request.values if "=" in value)
    if wanted or league.stage is not LeagueStage.SIGN_UP:
        league = await request.app.write(organising.change, league.id, _read_change(league, wanted))
    packs = await request.app.read(finding.listed, league.home.guild_id, league.game.id)
    await request.show(screens.options_screen(league, packs))


def _read_change(league: LeagueInfo, wanted: dict[str, str]) -> Change:
    keys = screens.PRESET, screens.PACE, screens.RATED, screens.POINTS, screens.DAYS, screens.ROUNDS
    key, pace, rated, points, days, rounds = (wanted.pop(name, None) for name in keys)
    preset = next((preset for preset in league.game.presets if preset.key == key), None)
    return Change(
        pace=Pace(pace) if pace else None,
        friendly=None if rated is None else rated != "yes",
        pack=pack_option.take_choice(wanted),
        options=pinning.preset_options(league.game, preset, league.pack) if preset else wanted,
        points=organising.read_points(points) if points else None,
        round_days=int(days) if days else None,
        rounds=int(rounds) if rounds else None,
    )


@handles_league(Start)
async def _start(request: Request, _: Start, league: LeagueInfo) -> None:
    await require_organiser(request)
    await request.app.write(organising.start, league.id, request.user_id)
    await request.show(f"{title(league)} has started. From here on, it runs itself.")


@handles_league(Extend)
async def _extend(request: Request, control: Extend, league: LeagueInfo) -> None:
    await require_organiser(request)
    request.app.spend(ANNOUNCEMENTS, request.user_id)
    deadline = await request.app.write(organising.extend, league.id, request.user_id, control.days)
    await request.show(f"The next round of {title(league)} is now paired by {wording.when(deadline, 'f')}.")


@handles_league(Cancel)
async def _cancel(request: Request, control: Cancel, league: LeagueInfo) -> None:
    await require_organiser(request)
    if control.question:
        async with answering(request):
            cancel = questions.confirmed(control.question, request.user_id, None, organising.cancel)
            await request.app.write(cancel, league.id, request.user_id)
            await request.show(f"{title(league)} is cancelled.")
        return
    if not league.stage.is_open:
        raise Refusal(f"That league is {league.stage}.")
    confirm = Button("Cancel the league", Cancel(league.id, await new_question(request, None)), RISKY)
    text = (
        f"Cancel {title(league)}? It will have no champion, and any live matches go on. It cannot be undone."
    )
    await request.show(Screen(text, [[confirm]]))


@handles_league(MoveLeague)
async def _move(request: Request, _: MoveLeague, league: LeagueInfo) -> None:
    await require_organiser(request)
    check_can_post(request)
    if request.venue.private:
        raise Refusal("Move it to a channel that every player can see, not a private thread.")
    venue, players = request.venue, [league.entrants[number] for number in league.still_in]
    barriers = await request.app.lookout.barriers(
        venue.guild_id,
        venue.parent_id or venue.channel_id,
        (each.user_id for each in players if each.user_id),
    )
    if names := [player(each) for each in players if barriers.get(each.user_id or 0) is Barrier.SHUT_OUT]:
        raise Refusal(f"{some(names, 500)} cannot see this channel. Let them in, or choose another.")
    await request.app.write(organising.move, league.id, request.venue)
    await request.show(f"The posts and later matches of {title(league)} now go here.")


@handles_league(Redraw)
async def _redraw(request: Request, control: Redraw, league: LeagueInfo) -> None:
    await require_organiser(request)
    app, about = request.app, (league.id, control.match, request.user_id)
    async with answering(request):
        if control.question:
            await app.write(bracket.choose, *about, control.question, control.redraw)
            await request.show("The bracket is redrawn." if control.redraw else "The bracket stands.")
            return
        question, matches = await app.write(bracket.ask, *about)
        struck = some([f"#{number}" for number in matches], 500)
        text = wording.stacked(
            f"{title(league)} had gone on from #{control.match} before it was corrected.",
            f"- **Redraw** puts its true winner through, and strikes out {struck}. A live match is "
            "called off, and a finished one counts only for ratings.",
            "- **Let it stand** leaves the later rounds as they are, and its true winner out.",
        )
        row = [
            Button(label, Redraw(league.id, control.match, question, redraw), RISKY)
            for label, redraw in (("Redraw", True), ("Let it stand", False))
        ]
        await request.show(Screen(text, [row]))


@handles_league(Remove)
async def _remove(request: Request, control: Remove, league: LeagueInfo) -> None:
    await require_organiser(request)
    if control.question:
        async with answering(request):
            await request.app.write(
                entrants.leave, league.id, control.player, control.question, request.user_id
            )
            await request.show(f"<@{control.player}> is out of {title(league)}.")
        return
    question, matches = await request.app.write(
        entrants.ask_to_leave, league.id, control.player, request.user_id
    )
    confirm = Button("Remove", Remove(league.id, control.player, question), RISKY)
    text = f"Remove <@{control.player}> from {title(league)} for good?{forfeited(matches)}"
    await request.show(Screen(text, [[confirm]]))


@handles_league(Replace)
async def _replace(request: Request, control: Replace, league: LeagueInfo) -> None:
    await require_organiser(request)
    member = await access.member(request, league.home.guild_id, control.to)
    if member is None:
        raise Refusal("That person is not in this server.")
    permissions.require_reader(member, league.home.parent_id or 0, "the league's channel")
    request.app.spend(ANNOUNCEMENTS, request.user_id)
    number = await request.app.write(
        entrants.offer_place, league.id, request.user_id, control.player, person(member)
    )
    withdraw = Button("Withdraw the offer", AnswerOffer(league.id, number, False))
    await request.show(Screen("I have asked them. Nothing changes until they accept.", [[withdraw]]))
