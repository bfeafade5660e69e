"""The letters that are a line of text, with perhaps a button or two."""

from bot.service.dispatch.parcels import Parcel
from bot.service.posts import letters
from bot.service.posts.letters import ModeratorsAct, Occasion, Secrecy
from bot.values import Destination, Topic
from cogs.match import offers
from cogs.posts import seeds
from cogs.posts.composing import composes, due, notice, stakes, titled
from cogs.ui import buttons, wording
from cogs.ui.screen import Screen, button_rows
from engine.core import words
from engine.core.contract import player

_OCCASIONS = {
    Occasion.TURN: "It is your turn.",
    Occasion.REMINDER: "A reminder: the table is waiting for you.",
    Occasion.BACK: "Your time away is over, and it is your turn.",
}
_MODERATED = {
    ModeratorsAct.PAUSED: "paused the match. Its clocks are stopped.",
    ModeratorsAct.RESUMED: "resumed the match.",
    ModeratorsAct.OFFERED_SEAT: "is handing on seat {seat}.",
    ModeratorsAct.REMOVED: "removed the player in seat {seat}.",
    ModeratorsAct.ENDED: "ended the match.",
    ModeratorsAct.ABANDONED: "called the match off, as its saved data is damaged.",
}
_QUESTIONS = {
    Topic.DRAW: "This offer of a draw",
    Topic.SEAT: "This offer of seat {seat}",
    Topic.VACANCY: "This offer of seat {seat}",
    Topic.PLACE: "This offer of a place in a league",
    Topic.START: "This lobby",
}


def _personal(parcel: Parcel, text: str) -> Screen:
    """It says "you", so it names its reader even while their ping waits for the morning."""
    screen = notice(parcel, text)
    screen.text = "".join(f"<@{user_id}> " for user_id in parcel.asleep) + screen.text
    return screen


def _due(parcel: Parcel) -> str:
    return due(parcel, [seat.number for seat in parcel.match.seats if seat.user_id in parcel.called])


@composes(letters.YourTurn)
def _your_turn(parcel: Parcel, letter: letters.YourTurn) -> Screen:
    screen = notice(parcel, _OCCASIONS[letter.occasion] + _due(parcel), buttons.play(parcel.match.id))
    also = (
        f"Also {titled(other, linked=True)}.{_due(other)} {stakes(other)}".rstrip() for other in parcel.others
    )
    screen.text = wording.stacked(screen.text, stakes(parcel), *also)
    if parcel.others:
        matches = [each.match for each in (parcel, *parcel.others)]
        screen.rows = button_rows(buttons.play(match.id, f"Play {wording.title(match)}") for match in matches)
    return screen


@composes(letters.Missed)
def _missed(parcel: Parcel, _: letters.Missed) -> Screen:
    warnings = (wording.stake(penalty, "your next turn too") for penalty in parcel.stakes.values())
    return _personal(parcel, wording.stacked("Your time ran out, so your turn was passed.", *warnings))


@composes(letters.SeatLost)
def _seat_lost(parcel: Parcel, letter: letters.SeatLost) -> Screen:
    return _personal(
        parcel, f"Your time ran out, so the computer has your {'seats' if letter.count > 1 else 'seat'}."
    )


def settled(parcel: Parcel, letter: letters.Settled) -> str:
    """What a question's message says once its buttons have gone; "" to leave it as it is."""
    if letter.topic not in _QUESTIONS:
        return ""
    question = _QUESTIONS[letter.topic].format(seat=(letter.seat or 0) + 1)
    text = f"{question} {'is repeated below' if letter.renewed else 'is no longer open'}."
    return f"{titled(parcel)}: {text}" if parcel.about else text


@composes(letters.DrawOffered)
def _draw_offered(parcel: Parcel, letter: letters.DrawOffered) -> Screen:
    text = f"{player(letter.seat)} offers a draw. It stands until the end of the next round."
    text += offers.draw_stakes(parcel.match)
    return notice(parcel, text, *offers.draw_answers(parcel.match.id, letter.question))


@composes(letters.DrawOff)
def _draw_off(parcel: Parcel, letter: letters.DrawOff) -> Screen:
    return notice(
        parcel, f"{player(letter.seat)} {'withdraws from' if letter.withdrawn else 'declines'} the draw."
    )


@composes(letters.SeatOffered)
def _seat_offered(parcel: Parcel, letter: letters.SeatOffered) -> Screen:
    match = parcel.match
    offer = offers.seat_offer(match, letter.seat, [player(seat) for seat in match.game.seats], parcel.plain)
    text = f"{offer} The offer ends {wording.when(letter.until)}."
    return notice(parcel, text, *offers.seat_answers(match.id, letter.seat, letter.question))


@composes(letters.SeatOpen)
def _seat_open(parcel: Parcel, letter: letters.SeatOpen) -> Screen:
    match = parcel.match
    text = f"Seat {letter.seat + 1}{offers.playing_as(match, letter.seat, parcel.plain)} is open to anyone."
    text += offers.seat_stakes(match, parcel.plain)
    return notice(parcel, text, offers.seat_answers(match.id, letter.seat, letter.question)[0])


@composes(letters.SeatOfferOff)
def _seat_offer_off(parcel: Parcel, letter: letters.SeatOfferOff) -> Screen:
    return notice(
        parcel,
        f"The offer of the seat of {player(letter.seat)} was "
        f"{'withdrawn' if letter.withdrawn else 'declined'}.",
    )


@composes(letters.TimeGiven)
def _time_given(parcel: Parcel, letter: letters.TimeGiven) -> Screen:
    until = f", until {wording.when(letter.until, 'f')}" if letter.until else ""
    takers = {parcel.match.seats[seat].user_id: player(seat) for seat in letter.seats}.values()
    time = words.counted(letter.hours, "more hour")
    return notice(parcel, f"{player(letter.giver)} gives {wording.listed(takers)} {time}{until}.")


@composes(letters.Away)
def _away(parcel: Parcel, letter: letters.Away) -> Screen:
    news = (
        f"is away until {wording.when(letter.until, 'f')}, with their clock stopped"
        if letter.until
        else "is back"
    )
    return notice(parcel, f"{player(letter.seat)} {news}.")


@composes(letters.OutOfSight)
def _out_of_sight(parcel: Parcel, letter: letters.OutOfSight) -> Screen:
    who, by_dm = player(letter.seat), parcel.to is Destination.DM
    if letter.until:
        text = (
            f"{who} has left the server, so their clock is stopped. "
            f"They give up the seat {wording.when(letter.until)} unless they are back."
        )
    else:
        what = "play in this server just now" if letter.muted else "see this match's channel"
        text = (
            f"{who} cannot {what}, so their clock is stopped. "
            "A moderator can let them in, or hand the seat on with /admin substitute."
        )
    screen = notice(parcel, text)
    screen.roles = () if by_dm else letter.roles
    screen.text = "".join(f"<@&{role}> " for role in screen.roles) + screen.text
    return screen


@composes(letters.Moderated)
def _moderated(parcel: Parcel, letter: letters.Moderated) -> Screen:
    return notice(parcel, f"<@{letter.moderator}> {_MODERATED[letter.act].format(seat=letter.seat + 1)}")


@composes(letters.DmsClosed)
def _dms_closed(parcel: Parcel, _: letters.DmsClosed) -> Screen:
    return notice(
        parcel,
        "I cannot send you DMs, so I have stopped trying. Once they are open, /settings turns them on again.",
    )


@composes(letters.Restored)
def _restored(parcel: Parcel, letter: letters.Restored) -> Screen:
    if letter.secrecy is Secrecy.REVEALED:
        then = "This match had ended since then. " + (
            "The league's organiser will enter its result."
            if parcel.match.league_id
            else "A moderator can set its result with /admin correct."
        )
    else:
        unknown = letter.secrecy is Secrecy.UNKNOWN
        then = wording.stacked(
            "Play goes on from the board below, with full clocks and new luck. Anything after it was lost.",
            "I cannot tell whether the match had ended since, so it is now unrated." if unknown else "",
            seeds.commitment(parcel.seeds[-1], new=True),
        )
    return notice(parcel, f"My data was restored from a backup. {then}")


@composes(letters.Verbatim)
def _verbatim(parcel: Parcel, letter: letters.Verbatim) -> Screen:
    return notice(parcel, letter.text)
