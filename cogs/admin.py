"""/admin. A server can show it to anyone, so every use checks the permission again."""

from collections.abc import Callable
from enum import StrEnum

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.limits import EXPORTS
from bot.service import questions, servers
from bot.service.leagues.export import server_rows
from bot.service.matches import moderation
from bot.service.matches.info import MatchInfo
from bot.service.posts import reach
from bot.tournament import spreadsheet
from bot.values import Pace, Unrated
from cogs.match import seats
from cogs.ui import choices, permissions, wording
from cogs.ui.access import require_moderator, require_organiser
from cogs.ui.asking import answering, new_question
from cogs.ui.controls import Control, MatchControl
from cogs.ui.interaction import Request, answered
from cogs.ui.match_option import match_option, run_on_match
from cogs.ui.routing import handles_match
from cogs.ui.screen import MAX_LABEL, RISKY, Button, Screen, button_rows, clip


class Pause(MatchControl, frozen=True, tag="admin-pause"):
    pass


class Resume(MatchControl, frozen=True, tag="admin-resume"):
    pass


class Abort(MatchControl, frozen=True, tag="admin-abort"):
    question: int = 0


class NoWinner(StrEnum):
    DRAW = "draw"
    VOID = "void"


class Decide(MatchControl, frozen=True, tag="admin-decide"):
    winner: int | NoWinner | None = None
    question: int = 0


class Correct(MatchControl, frozen=True, tag="admin-correct"):
    winner: int | NoWinner | None = None
    question: int = 0


class Reseat(MatchControl, frozen=True, tag="admin-substitute"):
    seat: int
    """From 1, as people count them."""
    to: int
    question: int = 0


async def _check(request: Request, match: MatchInfo) -> None:
    require_moderator(request, match)
    await request.app.read(moderation.check_impartial, match.id, request.user_id)


async def _check_may_rule(request: Request, match: MatchInfo) -> None:
    """A league's results are its organisers' to settle too."""
    if match.league_id and match.home.guild_id == request.guild_id:
        await require_organiser(request)
        await request.app.read(moderation.check_impartial, match.id, request.user_id)
    else:
        await _check(request, match)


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
    await _check(request, match)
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


def _verdicts(match: MatchInfo, control_for: Callable[[int | NoWinner], Control]) -> list[Button]:
    labels: dict[int | NoWinner, str] = {
        side.seats[0]: f"Win for {side.name or match.names[side.seats[0]]}" for side in match.game.sides
    }
    return [
        Button(clip(label, MAX_LABEL), control_for(key), RISKY)
        for key, label in (labels | {NoWinner.DRAW: "Draw"}).items()
    ]


def _stakes(match: MatchInfo) -> str:
    if match.unrated not in (None, Unrated.TOO_SOON, Unrated.CALLED_OFF):
        return "It is unrated either way."
    return "A win or a draw is rated." + " Later ratings are worked out again." * match.is_over


@handles_match(Decide)
async def _decide(request: Request, control: Decide, match: MatchInfo) -> None:
    await _check_may_rule(request, match)
    if control.question:
        async with answering(request):
            decide = questions.confirmed(control.question, request.user_id, match.id, moderation.decide)
            winner = control.winner if isinstance(control.winner, int) else None
            await request.app.write(decide, match.id, request.user_id, winner)
            await request.show(f"**{wording.title(match)}** is decided.")
        return
    match.require_live()
    number = await new_question(request, match.id)
    verdicts = _verdicts(match, lambda winner: Decide(match.id, winner, number))
    await request.show(
        Screen(
            f"How does {wording.name(wording.label(match))} end? It cannot be played on. {_stakes(match)}",
            button_rows(verdicts),
        )
    )


@handles_match(Correct)
async def _correct(request: Request, control: Correct, match: MatchInfo) -> None:
    await _check_may_rule(request, match)
    if control.question:
        async with answering(request):
            correct = questions.confirmed(control.question, request.user_id, match.id, moderation.correct)
            winner = control.winner if isinstance(control.winner, int) else None
            await request.app.write(
                correct, match.id, request.user_id, winner, control.winner is NoWinner.VOID
            )
            await request.show(
                f"The result of **{wording.title(match)}** is corrected, and the table has been told."
            )
        return
    if not match.is_over:
        raise Refusal(f"Match #{match.id} has no result to correct. /admin decide ends a live match.")
    number = await new_question(request, match.id)
    verdicts = _verdicts(match, lambda winner: Correct(match.id, winner, number))
    void = Button("No result", Correct(match.id, NoWinner.VOID, number), RISKY)
    text = wording.stacked(
        f"**{wording.title(match)}** stands as: {wording.verdict(match, wording.names(match.holders))}",
        f"What should it be? {_stakes(match)}",
    )
    await request.show(Screen(text, button_rows([*verdicts, void])))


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


async def _configure(request: Request, **changes: object) -> None:
    require_moderator(request)
    await request.tell(
        wording.server_settings(await request.app.write(servers.configure, request.guild_id, **changes))
    )


async def _moderate(request: Request, typed: str | None, control_for: Callable[[int], MatchControl]) -> None:
    require_moderator(request)
    await run_on_match(request, typed, control_for)


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(
    commands.GroupCog, name="admin", description="Set Longtable up for this server, and moderate its matches."
):
    @app_commands.command(description="Choose where matches may be opened. With none listed, anywhere.")
    @app_commands.describe(
        allow="Add a channel to the list.", remove="Take one off it.", clear="Empty the list."
    )
    @answered
    async def channels(
        self,
        request: Request,
        allow: discord.TextChannel | discord.ForumChannel | None = None,
        remove: discord.TextChannel | discord.ForumChannel | None = None,
        clear: bool = False,
    ) -> None:
        require_moderator(request)
        added, removed = (channel.id if channel else None for channel in (allow, remove))
        settings = await request.app.write(servers.change_channels, request.guild_id, added, removed, clear)
        await request.tell(wording.server_settings(settings))

    @app_commands.command(description="Whether new matches get a thread, or play in the channel.")
    @app_commands.describe(enabled="Give each match a thread.")
    @answered
    async def threads(self, request: Request, enabled: bool) -> None:
        await _configure(request, threads=enabled)

    @app_commands.command(description="The pace of matches that do not choose one.")
    @app_commands.describe(pace="Time for each turn, or a bank for the whole match.")
    @app_commands.choices(pace=choices.PACES)
    @answered
    async def pace(self, request: Request, pace: str) -> None:
        await _configure(request, pace=Pace(pace))

    @app_commands.command(description="Name a channel for open lobbies, seeks, starts and results.")
    @app_commands.describe(channel="Leave it out to have none.")
    @answered
    async def feed(self, request: Request, channel: discord.TextChannel | None = None) -> None:
        require_moderator(request)
        if channel and (lost := permissions.missing(channel, permissions.IN_CHANNEL)):
            raise Refusal(f"I am missing {wording.listed(lost)} in that channel.")
        await _configure(request, feed_id=channel.id if channel else None)

    @app_commands.command(description="Name a role that a new seek pings, for members who opt in to it.")
    @app_commands.describe(
        role="Leave it out to have none.", hours="The least time between two pings. 6, unless you say."
    )
    @answered
    async def ping(
        self, request: Request, role: discord.Role | None = None, hours: app_commands.Range[int, 1, 168] = 6
    ) -> None:
        require_moderator(request)
        if role and role.is_default():
            raise Refusal("Everyone has that role. Name one that members choose to have.")
        if role and not (role.mentionable or request.interaction.app_permissions.mention_everyone):
            raise Refusal("I cannot ping that role. In its settings, allow anyone to mention it.")
        await _configure(request, ping_role_id=role.id if role else None, ping_hours=hours)

    @app_commands.command(description="Name a role whose holders may run leagues, as moderators may.")
    @app_commands.describe(role="Leave it out to have none.")
    @answered
    async def organisers(self, request: Request, role: discord.Role | None = None) -> None:
        await _configure(request, organiser_role_id=role.id if role else None)

    @app_commands.command(description="Download all of this server's results, for a spreadsheet.")
    @answered
    async def export(self, request: Request) -> None:
        require_moderator(request)
        request.app.spend(EXPORTS, request.user_id)
        rows = await request.app.read(server_rows, request.guild_id)
        files = await request.app.for_a_press(spreadsheet.as_file, "longtable-results", rows)
        await request.tell(Screen("A row for each seat of each finished match. Times are UTC.", files=files))

    @app_commands.command(description="Name any permission that I am missing.")
    @app_commands.describe(channel="Where. This channel, unless you say.")
    @answered
    async def check(self, request: Request, channel: discord.TextChannel | None = None) -> None:
        require_moderator(request)
        guild, venue = request.interaction.guild, request.venue
        target = channel or (guild.get_channel(venue.parent_id or venue.channel_id) if guild else None)
        if target is None:
            raise Refusal("I cannot see this channel: I am missing View Channel.")
        lost = permissions.missing(target, permissions.EVERYTHING)
        stuck = await request.app.write(reach.retry_server, request.guild_id)
        verdict = f"I am missing {wording.listed(lost)}" if lost else "I have every permission that I need"
        numbers = ", ".join(f"#{number}" for number in stuck[:50])
        retried = f"Posts are held up in {numbers}; I am trying them again." if stuck else ""
        optional = (
            ""
            if target.permissions_for(target.guild.me).create_private_threads
            else "Optional: with Create Private Threads, I give each team a thread of its own."
        )
        await request.tell(wording.stacked(f"{verdict} in {target.mention}.", optional, retried))

    @app_commands.command(description="Stop a match's clocks and play.")
    @match_option
    @answered
    async def pause(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Pause)

    @app_commands.command(description="Let a paused match go on.")
    @match_option
    @answered
    async def resume(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Resume)

    @app_commands.command(description="Call a match off, unrated. You are asked to confirm.")
    @match_option
    @answered
    async def abort(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Abort)

    @app_commands.command(description="End a match with a winner, or as a draw. You are asked which.")
    @match_option
    @answered
    async def decide(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Decide)

    @app_commands.command(description="Change a finished match's result, and put ratings right.")
    @match_option
    @answered
    async def correct(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Correct)

    @app_commands.command(description="Offer a seat to someone else, or hand it to the computer.")
    @app_commands.describe(
        seat="Its number, in the order that the match's first post names the players.",
        to="Who should take it. They must accept.",
        computer="Hand it to the computer instead. You are asked to confirm.",
    )
    @match_option
    @answered
    async def substitute(
        self,
        request: Request,
        seat: app_commands.Range[int, 1, 9],
        to: discord.Member | None = None,
        computer: bool = False,
        match: str | None = None,
    ) -> None:
        require_moderator(request)
        taker = seats.successor_id(to, computer)
        await run_on_match(request, match, lambda match_id: Reseat(match_id, seat, taker))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Admin())
