"""/play, its lobby, and rematches."""

from collections.abc import Awaitable, Callable, Iterable

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.limits import CHALLENGES, NEW_MATCHES
from bot.service.lobbies import lobby
from bot.service.matches.info import MatchInfo, look_up
from bot.service.packs import finding, pinning
from bot.values import Pace, Stage, Terms
from cogs.play import posts, screens  # noqa: F401 (importing registers its letters)
from cogs.play.screens import Accept, ChangeLobby, Join, Leave, lobby_screen
from cogs.ui import access, choices, links, pack_option, permissions
from cogs.ui.interaction import Request, answered, person
from cogs.ui.routing import handles, handles_match
from engine.core.game import Level
from engine.registry import find_game


def spend_on_a_match(request: Request, guests: Iterable[int] = ()) -> None:
    request.app.spend(NEW_MATCHES, request.user_id)
    for guest in guests:
        request.app.spend(CHALLENGES, (request.user_id, guest))


async def publish(request: Request, match: MatchInfo) -> None:
    screen = lobby_screen(match)
    screen.pings = sorted({seat.user_id for seat in match.seats if seat.user_id and not seat.accepted})
    if trouble := permissions.trouble_text(request.bot, match):
        screen.text += f"\n⚠ {trouble} I cannot post turns until that is put right."
    sent = await request.publish(screen)
    await request.app.write(lobby.anchor, match.id, sent.message_id, () if sent.is_new else screen.pings)


async def challenge(
    request: Request, terms: Terms, opponent: discord.Member | None, computer: Level | None
) -> None:
    guest = person(opponent) if opponent else None
    if opponent:
        permissions.require_reader(opponent, terms.venue.parent_id or terms.venue.channel_id, "this channel")
    spend_on_a_match(request, [guest.id] if guest else [])
    await publish(request, await request.app.write(lobby.open_lobby, terms, request.person, guest, computer))


@handles(links.PlayPack)
async def _play_pack(request: Request, control: links.PlayPack) -> None:
    pack = await request.app.read(finding.find_by_id, request.guild_id, control.version)
    await challenge(request, Terms(find_game(pack.game), request.venue, pack=pack), None, None)


@handles_match(links.Rematch)
async def _rematch(request: Request, _: links.Rematch, old: MatchInfo) -> None:
    if old.home.guild_id != request.guild_id:
        raise Refusal("Ask for a rematch in the match's own server.")
    old.held_seat(request.user_id)
    await access.require_readers(request, old.people)
    spend_on_a_match(request, old.people - {request.user_id})
    match, is_new = await request.app.write(lobby.rematch, old.id, request.venue, request.person)
    if is_new:
        await publish(request, match)
    else:
        await request.app.write(lobby.refresh, match.id)
        await request.tell(lobby_screen(match))


@handles_match(links.ShowLobby)
async def _show_lobby(request: Request, _: links.ShowLobby, match: MatchInfo) -> None:
    await request.show(lobby_screen(match))


async def _apply(request: Request, match: MatchInfo, change: Callable[[], Awaitable[MatchInfo]]) -> None:
    """Show the lobby as it now is, both where the press was and in its first message."""
    warning = ""
    try:
        match = await change() if match.stage is Stage.LOBBY else match
    except lobby.TermsChanged as changed:
        match, warning = await request.app.read(look_up, match.id), f"\n⚠ {changed}"
    screen, pressed = lobby_screen(match), request.interaction.message
    screen.text += warning
    if pressed is None or pressed.id != match.lobby_message_id:
        await request.app.write(lobby.refresh, match.id)
    # A list that only offers the lobby stays as it is.
    is_lobby = pressed is not None and (
        request.is_in_private or f"#{match.id}**" in pressed.content.partition("\n")[0]
    )
    await (request.update if is_lobby else request.tell)(screen)


@handles_match(Join)
async def _join(request: Request, join: Join, match: MatchInfo) -> None:
    arguments = match.id, join.version, request.person, join.side, join.all_free
    await _apply(request, match, lambda: request.app.write(lobby.join, *arguments))


@handles_match(Accept)
async def _accept(request: Request, accept: Accept, match: MatchInfo) -> None:
    await _apply(
        request, match, lambda: request.app.write(lobby.accept, match.id, accept.version, request.person)
    )


@handles_match(Leave)
async def _leave(request: Request, _: Leave, match: MatchInfo) -> None:
    await _apply(request, match, lambda: request.app.write(lobby.leave, match.id, request.person))


@handles_match(links.Start)
async def _start(request: Request, _: links.Start, match: MatchInfo) -> None:
    pressed = request.interaction.message.id if request.interaction.message else None
    await _apply(request, match, lambda: request.app.write(lobby.start, match.id, request.person, pressed))


@handles_match(ChangeLobby)
async def _change(request: Request, _: ChangeLobby, match: MatchInfo) -> None:
    picked = request.values or [value for values in request.fields.values() for value in values if value]
    wanted = screens.switches_off(match, request.fields) if request.fields else {}
    # Where two values of one option are ticked, the new one is meant.
    pairs = sorted(
        (each.partition("=")[::2] for each in picked), key=lambda pair: pair not in match.options.items()
    )
    wanted |= {key: value for key, value in pairs if value}
    if not wanted and match.stage is Stage.LOBBY:
        if match.opener_id != request.user_id:
            raise Refusal("Only whoever opened the lobby can change it.")
        packs = await request.app.read(finding.listed, match.home.guild_id, match.game.id)
        await request.ask(screens.terms_form(match, packs))
    elif screens.COMPUTER in wanted:
        level, _space, side = wanted[screens.COMPUTER].partition(" ")
        seating = None if level == "none" else Level(level), int(side) if side else None
        await _apply(
            request, match, lambda: request.app.write(lobby.seat_computer, match.id, request.person, *seating)
        )
    else:
        change = _read_change(match, wanted)
        await _apply(
            request, match, lambda: request.app.write(lobby.change, match.id, request.person, change)
        )


def _read_change(match: MatchInfo, wanted: dict[str, str]) -> lobby.Change:
    pace, rated, key = (wanted.pop(name, None) for name in (screens.PACE, screens.RATED, screens.PRESET))
    preset = next((preset for preset in match.game.presets if preset.key == key), None)
    pack = pack_option.take_choice(wanted)
    options = pinning.preset_options(match.game, preset, match.pack) if preset else wanted
    return lobby.Change(
        Pace(pace) if pace else None, None if rated is None else rated != "yes", options, pack
    )


class Play(commands.Cog):
    @app_commands.command(name="play", description="Open a lobby, challenge someone, or play the computer.")
    @app_commands.guild_only()
    @app_commands.describe(
        game="What to play.",
        opponent="Someone to challenge. Leave it out to let anyone join.",
        computer="Fill the other seats with the computer, and start at once.",
        pace="Time for each turn, or a bank for the whole match.",
        rated="Whether it counts for ratings. Yes, unless you say no.",
        pack="One of this server's packs of changes to the game. The match is then unrated.",
    )
    @app_commands.autocomplete(pack=pack_option.suggest_packs)
    @app_commands.choices(game=choices.GAMES, computer=choices.LEVELS, pace=choices.PACES)
    @answered
    async def play(
        self,
        request: Request,
        game: str,
        opponent: discord.Member | None = None,
        computer: str | None = None,
        pace: str | None = None,
        rated: bool | None = None,
        pack: str | None = None,
    ) -> None:
        terms = await pack_option.typed_terms(request, game, pace, rated, pack)
        request.public = True
        await challenge(request, terms, opponent, Level(computer) if computer else None)


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Play())
