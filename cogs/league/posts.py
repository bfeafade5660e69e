"""A league's letters as messages, and getting them to its channel and its followers."""

import discord

from bot.client import Longtable
from bot.service.leagues.info import LeagueInfo
from bot.service.leagues.letters import (
    Crowned,
    DeadlineNear,
    LeagueNews,
    News,
    PlaceOffered,
    RoundPaired,
    StandingsChanged,
)
from bot.service.posts.delivery import Receipt
from bot.service.posts.letters import Letter
from bot.service.posts.parcels import Parcel
from bot.values import HOUR, Destination, Trouble
from bot.workers.outbox import Blocked, TryLater
from cogs.league import screens
from cogs.league import wording as words
from cogs.league.controls import AnswerOffer, Join, Page, Show
from cogs.posts.composing import compose, composes, mentions, seat_names
from cogs.posts.courier import delivers
from cogs.ui import buttons, permissions, rendering, wording
from cogs.ui.screen import GOOD, Button, Screen

_UNKNOWN_MESSAGE, _ARCHIVED = 10008, 50083


def _league(parcel: Parcel) -> LeagueInfo:
    if parcel.league is None:
        raise LookupError("The parcel has no league.")
    return parcel.league


def _notice(parcel: Parcel, text: str, *row: Button) -> Screen:
    """In a DM it has no buttons, since they work only in the league's server."""
    league, is_dm = _league(parcel), parcel.to is Destination.DM
    where = f" in <#{league.home.channel_id}>" * is_dm
    return Screen(
        f"{mentions(parcel)}{words.title(league, parcel.plain)}{where}: {text}", [() if is_dm else row]
    )


@composes(StandingsChanged)
def _standings(parcel: Parcel, _: StandingsChanged) -> Screen:
    return screens.main_screen(_league(parcel), parcel.plain)


@composes(RoundPaired)
def _round(parcel: Parcel, letter: RoundPaired) -> Screen:
    league = _league(parcel)
    first, *others = screens.round_pages(league, letter.round, 1500, parcel.plain)
    more = sum(len(page.splitlines()) for page in others)
    text = wording.stacked(
        f"round {letter.round} is paired.",
        first,
        f"-# {more} more under **Pairings**" if more else "",
        wording.round_deadline(league.deadline) if letter.round in league.open_rounds else "",
    )
    pairings = Button("Pairings", Show(league.id, Page.ROUND, 0, letter.round))
    return _notice(parcel, text, Button("Standings", Show(league.id)), pairings)


@composes(Crowned)
def _crowned(parcel: Parcel, letter: Crowned) -> Screen:
    league = _league(parcel)
    names = words.players(league.champions, parcel.plain)
    verdict = (
        f"🏆 **{words.some(names, 600)}** {'is the champion' if len(names) == 1 else 'share the title'}!"
    )
    text = wording.stacked(
        "a corrected result has changed the title." if letter.corrected else "the season is over.",
        verdict if names else "It has no champion.",
    )
    screen = _notice(parcel, text, Button("As text", Show(league.id, Page.TEXT)))
    screen.pictures.append(screens.picture(league, parcel.plain))
    return screen


@composes(LeagueNews)
def _news(parcel: Parcel, letter: LeagueNews) -> Screen:
    league, organiser = _league(parcel), f"<@{letter.moderator}>"
    names = words.players((each for each in league.everyone if each.number == letter.entrant), parcel.plain)
    match letter.news:
        case News.DROPPED:
            rejoin = [Button("Join again", Join(league.id), GOOD)] if league.takes_entries else []
            return _notice(parcel, f"{names[-1]} missed a match, and is dropped.", *rejoin)
        case News.REMOVED:
            return _notice(parcel, f"{organiser} removed {names[-1]}.")
        case News.REPLACED:
            return _notice(parcel, f"{names[-1]} takes over the place of {names[-2]}.")
        case News.EXTENDED:
            deadline = wording.round_deadline(league.deadline)
            return _notice(parcel, f"{organiser} gave this round more time. {deadline}")
        case News.CANCELLED:
            return _notice(parcel, f"{organiser} cancelled it. Any live matches go on, with no deadline.")


@composes(PlaceOffered)
def _place_offered(parcel: Parcel, letter: PlaceOffered) -> Screen:
    league = _league(parcel)
    return _notice(
        parcel,
        f"will you take over the place of {words.player(league.entrants[letter.entrant], parcel.plain)}, "
        f"with its points and any live match? The offer ends {wording.when(letter.until)}.",
        Button("Take the place", AnswerOffer(league.id, letter.question, True), GOOD),
        Button("Decline", AnswerOffer(league.id, letter.question, False)),
    )


@composes(DeadlineNear)
def _deadline_near(parcel: Parcel, letter: DeadlineNear) -> Screen:
    match, names = parcel.match, seat_names(parcel)
    used = (
        f"{side.name or names[side.seats[0]]} {seconds / HOUR:.1f} hours"
        for side, seconds in zip(match.game.sides, letter.used, strict=True)
    )
    text = wording.stacked(
        f"{mentions(parcel)}**{wording.title(match)}**: its round ends {wording.when(letter.deadline)}.",
        f"If it is unfinished then, the side that has used less time wins. So far: {', '.join(used)}.",
    )
    return Screen(text, [[buttons.play(match.id)]])


async def _deliver(bot: Longtable, parcel: Parcel, letter: Letter) -> Receipt | None:
    league, guild = _league(parcel), bot.get_guild(parcel.guild_id)
    if parcel.to is Destination.CHANNEL:
        if permissions.trouble_at(bot, league.home) is Trouble.NO_PERMISSION:
            raise TryLater("a permission is missing in a league's channel")
    elif guild and not parcel.revealed:
        target = guild.get_channel_or_thread(parcel.address) or await guild.fetch_channel(parcel.address)
        if not permissions.readers_can_see(permissions.public_channel(guild, league.home), target):
            source = permissions.ruling_channel(guild, league.home)
            if source and permissions.is_hidden(source):
                return None  # Nothing is known of who can read it, so only this post is left out.
            raise Blocked(Trouble.REFUSED)
    screen, channel = (
        await bot.app.in_background(compose, parcel),
        bot.get_partial_messageable(parcel.address),
    )
    kept = league.followers.get(parcel.address, league).message_id
    if isinstance(letter, StandingsChanged) and kept:
        try:
            await channel.get_partial_message(kept).edit(
                **rendering.to_edit(screen, bot.command_ids, private=False)
            )
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _ARCHIVED):
                raise
        else:
            return None
    message = await channel.send(
        **rendering.to_send(screen, bot.command_ids, private=False), nonce=parcel.nonce
    )
    return Receipt(parcel.address, message.id)


for _kind in (StandingsChanged, RoundPaired, Crowned, LeagueNews, PlaceOffered):
    delivers(_kind)(_deliver)
