"""Resigning, handing a seat on, and moving a match whose channel is gone."""

import discord

from bot.errors import Refusal
from bot.limits import ANNOUNCEMENTS
from bot.service import questions
from bot.service.dispatch import reach
from bot.service.lifecycle import seating
from bot.service.lifecycle.seating import Aftermath, Consequence, Offer
from bot.service.matches.info import MatchInfo, look_up
from bot.values import Holder, Person
from cogs.panel.presses import open_panel
from cogs.ui import access, buttons, links, permissions, wording
from cogs.ui.asking import answering, new_question
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request, person
from cogs.ui.routing import handles, handles_match
from cogs.ui.screen import RISKY, Button, Screen

COMPUTER = 0
"""In place of the id of whoever is to take a seat."""

AFTERMATHS = {
    Aftermath.PLAYS_ON: "The computer has the seat until someone takes it.",
    Aftermath.LOST: "That side has lost the match.",
    Aftermath.CALLED_OFF: "Nobody is left at the table, so the match is called off.",
}


class Substitute(MatchControl, frozen=True, tag="substitute"):
    to: int
    seat: int
    """From 1, as people count them; 0 is the asker's own."""
    question: int = 0


def foretold(consequence: Consequence, reader: int) -> str:
    """What leaving a seat will do to the match, and to whose rating."""
    if consequence.aftermath is Aftermath.CALLED_OFF:
        return "Nobody would be left at the table, so the match will be called off."
    league = f" {_league_stakes(consequence.owner, reader)}" if consequence.in_league else ""
    if consequence.aftermath is Aftermath.LOST:
        rating = f"unrated ({wording.UNRATED[consequence.unrated]})" if consequence.unrated else "rated"
        who = _called(consequence.owner, reader)
        return f"That ends the match as a loss for {who}, {rating}.{league} It cannot be undone."
    return f"The match goes on, with the computer in the seat.{league}" + (
        "" if consequence.unrated else f" {_stakes(consequence.owner, reader)}"
    )


def _called(owner: Holder, reader: int) -> str:
    if not isinstance(owner, Person):
        return "whoever began in that seat"
    return "you" if owner.id == reader else wording.name(owner.name)


def _league_stakes(owner: Holder, reader: int) -> str:
    return f"In the league it is a loss for {_called(owner, reader)}."


def _stakes(owner: Holder, reader: int) -> str:
    who = _called(owner, reader)
    return f"If that side loses, it is a rated loss for {who}; if it wins, it counts as nothing for {who}."


def offered(match: MatchInfo, offer: Offer, reader: int) -> Screen:
    stakes = "" if match.unrated else _stakes(offer.owner, reader)
    text = f"I have asked them. Nothing changes until they accept. {stakes}"
    if match.league_id:
        text = f"{text.rstrip()} {_league_stakes(offer.owner, reader)}"
    return Screen(
        text, [[Button("Withdraw the offer", links.RefuseSeat(match.id, offer.seat, offer.number))]]
    )


def successor_id(to: discord.Member | None, computer: bool) -> int:
    if (to is not None) == computer:
        raise Refusal("Name someone with “to”, or set “computer”: one of the two.")
    return person(to).id if to else COMPUTER


async def successor(request: Request, match: MatchInfo, user_id: int) -> Person:
    member = await access.member(request, match.home.guild_id, user_id)
    if member is None:
        raise Refusal("That person is not in this server.")
    permissions.require_reader(member, match.home.parent_id or match.home.channel_id, "the match's channel")
    return person(member)


async def _has_left(request: Request, match: MatchInfo, seat: int | None) -> bool:
    """Whether the seat is held by someone else, who is no longer in the server."""
    holder = next((each.user_id for each in match.seats if each.number == seat), None)
    return holder not in (None, request.user_id) and not await access.member(
        request, match.home.guild_id, holder or 0
    )


@handles(links.Resign)
async def _resign(request: Request, control: links.Resign) -> None:
    """It needs only a seat, not the server, so that a player can always leave."""
    match = request.about = await request.app.read(look_up, control.match)
    title, who = f"**{wording.title(match)}**", request.person
    if control.question:
        async with answering(request):
            await request.app.write(
                questions.confirmed(control.question, who.id, match.id, seating.resign), match.id, who
            )
            await request.show(f"You have resigned from {title}.")
        return
    consequence = await request.app.read(seating.foresee_resigning, match.id, who)
    confirm = Button("Resign", links.Resign(match.id, await new_question(request, match.id)), RISKY)
    await request.show(
        Screen(
            f"Resign from {title}? {foretold(consequence, who.id)}",
            [[confirm, buttons.play(match.id, "Play on")]],
        )
    )


@handles_match(Substitute)
async def _substitute(request: Request, control: Substitute, match: MatchInfo) -> None:
    app, asker, seat = request.app, request.person, control.seat - 1 if control.seat else None
    gone = await _has_left(request, match, seat)
    if control.to != COMPUTER:
        app.spend(ANNOUNCEMENTS, request.user_id)
        taker = await successor(request, match, control.to)
        offer = await app.write(seating.substitute, match.id, asker, seat, taker, gone)
        await request.show(offered(match, offer, asker.id) if offer else "You have the seat.")
    elif control.question:
        app.spend(ANNOUNCEMENTS, request.user_id)
        async with answering(request):
            step_out = questions.confirmed(control.question, asker.id, match.id, seating.step_out)
            await request.show(AFTERMATHS[await app.write(step_out, match.id, asker, seat, gone)])
    else:
        consequence = await app.read(seating.foresee_stepping_out, match.id, asker, seat, gone)
        # The seat is fixed now, since which of their seats is awaited may change before they confirm.
        number = control.seat or match.held_seat(asker.id).number + 1
        confirm = Substitute(match.id, COMPUTER, number, await new_question(request, match.id))
        outlook = foretold(consequence, asker.id)
        text = f"Give up seat {number} of **{wording.title(match)}**? {outlook}"
        await request.show(
            Screen(text, [[Button("Give it up", confirm, RISKY), buttons.play(match.id, "Play on")]])
        )


@handles_match(links.TakeSeat)
async def _take_seat(request: Request, control: links.TakeSeat, match: MatchInfo) -> None:
    async with answering(request):
        gone = await _has_left(request, match, control.seat)
        if await request.app.write(
            seating.take, match.id, control.seat, control.question, request.person, gone
        ):
            await open_panel(request, match.id, control.seat)
        else:
            await request.show("Its player is back in the server, so that offer is no longer open.")


@handles_match(links.RefuseSeat)
async def _refuse_seat(request: Request, control: links.RefuseSeat, match: MatchInfo) -> None:
    async with answering(request):
        withdrawn = await request.app.write(
            seating.decline, match.id, control.seat, control.question, request.person
        )
        await request.show("You have withdrawn the offer." if withdrawn else "You have declined the seat.")


@handles_match(links.Rehome)
async def _rehome(request: Request, _: links.Rehome, match: MatchInfo) -> None:
    match.held_seat(request.user_id)
    if match.home.guild_id != request.guild_id:
        raise Refusal("Open the match in a channel of its own server, then press that again.")
    venue = request.venue
    if venue.private:
        raise Refusal("Move it to a channel that every player can see, not a private thread.")
    await access.require_readers(request, match.people)
    await request.app.write(reach.rehome, match.id, venue)
    await open_panel(request, match.id)
