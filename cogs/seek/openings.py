"""Seeks and open lobbies, each as a few words with its Join buttons."""

from collections.abc import Sequence

import discord

from bot.service.lobbies.openings import Opening
from bot.service.lobbies.seeks import Seek, Seeker
from bot.service.matches.info import Home, MatchInfo
from bot.values import Pace
from cogs.play.screens import join_buttons
from cogs.ui import permissions, wording
from cogs.ui.controls import Control
from cogs.ui.screen import GOOD, Button, Row, Text
from engine.core.words import counted


class JoinSeek(Control, frozen=True, tag="seek-join"):
    seek: int
    pace: Pace | None = None
    """As it was shown, so that nobody is seated at a pace that they did not see."""
    side: int | None = None


class CancelSeek(Control, frozen=True, tag="seek-cancel"):
    seek: int


class MySeeks(Control, frozen=True, tag="seeks"):
    pass


def can_play_in(member: discord.User | discord.Member, home: Home, here: int | None = None) -> bool:
    """Whether they can read the place. A private thread's members are known only by their being `here`."""
    if not isinstance(member, discord.Member) or member.guild.id != home.guild_id:
        return False
    channel = permissions.ruling_channel(member.guild, home)
    is_let_in = not home.private or here == home.channel_id
    return is_let_in and channel is not None and channel.permissions_for(member).view_channel


def describe(opening: Opening, *, named: bool = True) -> str:
    if isinstance(opening, MatchInfo):
        return _lobby(opening, named)
    who = ", ".join(_seeker(opening, seeker) for seeker in opening.seekers) if named else "Someone"
    pace = wording.pace_terms(opening.pace) if opening.pace else "Any pace"
    return (
        f"**{opening.game.name}** in <#{opening.venue.channel_id}> · {who} · "
        f"{counted(opening.wanted, 'more player')} wanted\n"
        f"-# {pace} · Starts when full · Expires {wording.when(opening.expires_at)}"
    )


def buttons_for(opening: Opening) -> list[Button]:
    if isinstance(opening, MatchInfo):
        return join_buttons(opening)
    sides = [
        Button(f"Join {side.name}", JoinSeek(opening.id, opening.pace, number), GOOD)
        for number, side in enumerate(opening.game.sides)
        if side.name and opening.has_room_on(number)
    ]
    either = Button("Join either side" if sides else "Join", JoinSeek(opening.id, opening.pace), GOOD)
    return sides if len(sides) == 1 else [*sides, either]


def cancel(seek: Seek) -> Button:
    return Button("Cancel my seek", CancelSeek(seek.id))


def rows(openings: Sequence[Opening], user_id: int) -> list[Row]:
    """For a private screen."""
    found: list[Row] = []
    for opening in openings:
        row = (
            [cancel(opening)]
            if isinstance(opening, Seek) and opening.wish_of(user_id)
            else buttons_for(opening)
        )
        found += [Text(describe(opening)), row]
    return found


def _seeker(seek: Seek, seeker: Seeker) -> str:
    name, side = wording.name(seeker.person.name), seeker.wish.side
    if not seek.game.sides[0].name:
        return name
    return f"{name} ({'either side' if side is None else seek.game.sides[side].name})"


def _lobby(match: MatchInfo, named: bool) -> str:
    free = sum(seat.holder is None for seat in match.seats)
    names = (wording.name(match.names[seat.number]) for seat in match.seats if seat.holder)
    return (
        f"**{match.game.name}** lobby #{match.id} in <#{match.lobby_channel_id}> · "
        f"{wording.listed(names) if named else 'Someone'} · {counted(free, 'free seat')}\n"
        f"-# {wording.terms(match, plain=not named)}"
    )
