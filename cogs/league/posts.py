"""A league's letters as messages, and getting them to its channel and its followers."""

from itertools import groupby
from typing import get_args

import discord

from bot.client import Longtable
from bot.service.dispatch.delivery import Receipt
from bot.service.dispatch.parcels import Parcel
from bot.service.leagues.info import LeagueInfo
from bot.service.leagues.letters import (
    AboutALeague,
    BlockMet,
    Crowned,
    Digest,
    HeldUp,
    LeagueNews,
    News,
    PlaceOffered,
    Redrawn,
    ResultIn,
    RoundPaired,
    StandingsChanged,
)
from bot.service.posts.letters import Letter
from bot.values import Destination, Hold, Trouble
from bot.workers.outbox import Blocked, TryLater
from cogs.league import following, screens
from cogs.league import wording as words
from cogs.league.controls import Join, Page, Redraw, Show, WhyHeld
from cogs.league.entering import offer_answers
from cogs.posts.composing import compose, composes, mentions
from cogs.posts.courier import delivers
from cogs.ui import permissions, rendering, wording
from cogs.ui.screen import GOOD, MAIN, Button, Screen

_UNKNOWN_MESSAGE, _ARCHIVED = 10008, 50083
_TABLES_IN_A_POST = 16


def _league(parcel: Parcel) -> LeagueInfo:
    if parcel.league is None:
        raise LookupError("The parcel has no league.")
    return parcel.league


def _notice(parcel: Parcel, text: str, *row: Button) -> Screen:
    """In a DM it has no buttons, since they work only in the league's server."""
    league, is_dm = _league(parcel), parcel.to is Destination.DM
    where = f" in <#{league.home.channel_id}>" if is_dm else ""
    return Screen(
        f"{mentions(parcel)}{words.title(league, parcel.plain)}{where}: {text}", [() if is_dm else row]
    )


@composes(StandingsChanged)
def _standings(parcel: Parcel, _: StandingsChanged) -> Screen:
    # The post of each round, which follows this one in the channel, gives the deadline.
    return screens.main_screen(_league(parcel), parcel.plain, deadline=False)


@composes(RoundPaired)
def _round(parcel: Parcel, letter: RoundPaired) -> Screen:
    league = _league(parcel)
    rounds = letter.rounds
    tables = [
        (number, line) for number in rounds for line in screens.round_lines(league, number, parcel.plain)
    ]
    shown = wording.pages([line for _, line in tables[:_TABLES_IN_A_POST]], 1500)[0].splitlines()
    lines = []
    for number, group in groupby(tables[: len(shown)], key=lambda table: table[0]):
        lines += [f"**Round {number}**" if len(rounds) > 1 else "", *(line for _, line in group)]
    more = len(tables) - len(shown)
    text = wording.stacked(
        f"rounds {rounds[0]}–{rounds[-1]} are paired."
        if len(rounds) > 1
        else f"round {rounds[0]} is paired.",
        words.rounds_cut(league) if letter.round == 1 else "",
        words.next_round(league) if rounds[-1] in league.open_rounds else "",
        *lines,
        f"-# {more} more under **Pairings**" if more else "",
    )
    pairings = Button("Pairings", Show(league.id, Page.ROUND, 0, letter.round))
    return _notice(parcel, text, Button("Standings", Show(league.id)), pairings)


@composes(Crowned)
def _crowned(parcel: Parcel, letter: Crowned) -> Screen:
    league = _league(parcel)
    names = words.players(league.champions, parcel.plain)
    is_over = all(table.pairing.is_over for table in league.tables)
    ending = "the season is over." if is_over else "no match that is still being played can change the title."
    verdict = (
        f"🏆 **{words.some(names, 600)}** {'is the champion' if len(names) == 1 else 'share the title'}!"
    )
    text = wording.stacked(
        "a corrected result has changed the title." if letter.corrected else ending,
        verdict if names else "It has no champion.",
    )
    screen = _notice(parcel, text, Button("As text", Show(league.id, Page.TEXT)))
    screen.pictures.append(screens.picture(league, parcel.plain))
    return screen


@composes(ResultIn)
def _result(parcel: Parcel, letter: ResultIn) -> Screen:
    return following.result(_league(parcel), parcel, letter)


@composes(Digest)
def _digest(parcel: Parcel, letter: Digest) -> Screen:
    return following.digest(_league(parcel), parcel, letter)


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
            return _notice(parcel, f"{organiser} gave this round more time. {words.next_round(league)}")
        case News.CANCELLED:
            return _notice(parcel, f"{organiser} cancelled it. Any live matches go on.")
        case News.LEFT:
            return _notice(parcel, f"{names[-1]} has left the server, and is dropped.")
        case News.REOPENED:
            return _notice(parcel, "after a corrected result, the title is open again.")
        case News.NEW_RULE:
            return _notice(
                parcel,
                "a rule has changed. Time used no longer decides a match. A round's deadline only starts the "
                "next round: an unfinished match goes on under its own clock, and counts when it ends. "
                "Results so far stand.",
                Button("Rules", Show(league.id, Page.RULES)),
            )


@composes(PlaceOffered)
def _place_offered(parcel: Parcel, letter: PlaceOffered) -> Screen:
    league = _league(parcel)
    text = words.place_offer(league, letter.entrant, letter.until, parcel.plain)
    return _notice(parcel, text, *offer_answers(league.id, letter.question))


@composes(HeldUp)
def _held_up(parcel: Parcel, letter: HeldUp) -> Screen:
    league, match = _league(parcel), f"match #{letter.match} of round {letter.round}"
    match letter.hold:
        case Hold.BLOCK:
            text = f"your match of round {letter.round} needs an answer from you before it can begin."
            return _notice(parcel, text, Button("See what", WhyHeld(league.id), MAIN))
        case Hold.SHUT_OUT:
            names = words.players((league.entrants[number] for number in letter.entrants), parcel.plain)
            return _notice(
                parcel,
                f"{wording.listed(names)} cannot see this channel, so a match of round {letter.round} waits. "
                "A moderator can let them in, or an organiser can /league replace or /league remove them.",
            )
        case Hold.PAUSED:
            return _notice(
                parcel,
                f"{match} is paused. A moderator can /admin resume it, "
                "or an organiser decide it with /league correct.",
            )
        case Hold.IDLE:
            return _notice(
                parcel,
                f"{match} has stood still for a round or more. An organiser can decide it with "
                "/league correct, or /league replace whoever it waits on.",
            )
        case Hold.RESULT_LOST:
            return _notice(
                parcel,
                f"{match} had ended, but its result was lost when I was restored from a backup. "
                "An organiser must enter it with /league correct. The match's own posts show who won.",
            )
        case Hold.UPSET:
            text = f"the bracket had gone on from {match} before it was corrected. It waits for an organiser."
            return _notice(parcel, text, Button("Choose", Redraw(league.id, letter.match), MAIN))


@composes(BlockMet)
def _block_met(parcel: Parcel, _: BlockMet) -> Screen:
    return _notice(parcel, f"{words.BLOCK_WARNING} You can also /league withdraw.")


@composes(Redrawn)
def _redrawn(parcel: Parcel, letter: Redrawn) -> Screen:
    text = f"match #{letter.match} was corrected. Its true winner goes through, and what followed is redrawn."
    return _notice(parcel, text, Button("Standings", Show(letter.league)))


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


for _kind in get_args(AboutALeague):
    delivers(_kind)(_deliver)
