"""The letters that are a line of text, with perhaps a button or two."""

from bot.service.posts import letters
from bot.service.posts.letters import LobbyNews, ModeratorsAct, Occasion, Secrecy
from bot.service.posts.parcels import Parcel
from bot.values import Destination, Topic
from cogs.posts import seeds
from cogs.posts.composing import composes, due, mentions, seat_names, stakes
from cogs.ui import buttons, links, wording
from cogs.ui.screen import MAIN, Button, Screen, button_rows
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
_LOBBY_NEWS = {
    LobbyNews.INVITED: "You are invited to play.",
    LobbyNews.DECLINED: "Your invitation was declined, so a seat is open.",
    LobbyNews.CHANGED: "The lobby has changed, so please accept it again.",
    LobbyNews.READY: "Everyone is ready to start.",
    LobbyNews.EXPIRED: "Your lobby has expired, since it was idle. /play opens another.",
}
_QUESTIONS = {
    Topic.DRAW: "This offer of a draw",
    Topic.SEAT: "This offer of seat {seat}",
    Topic.VACANCY: "This offer of seat {seat}",
    Topic.PLACE: "This offer of a place in a league",
    Topic.START: "This lobby",
}


def _notice(parcel: Parcel, text: str, *row: Button) -> Screen:
    """`text` is in Discord's markup, with seats named as in events."""
    return Screen(f"{mentions(parcel)}{_title(parcel)}: {wording.seated(text, seat_names(parcel))}", [row])


def _personal(parcel: Parcel, text: str) -> Screen:
    """It says "you", so it names its reader even while their ping waits for the morning."""
    screen = _notice(parcel, text)
    screen.text = "".join(f"<@{user_id}> " for user_id in parcel.asleep) + screen.text
    return screen


def _title(parcel: Parcel, linked: bool = False) -> str:
    where = f" in <#{parcel.match.home.link_id}>" if linked or parcel.to is Destination.DM else ""
    return f"**{wording.title(parcel.match)}**{where}"


def _due(parcel: Parcel) -> str:
    return due(parcel, [seat.number for seat in parcel.match.seats if seat.user_id in parcel.called])


@composes(letters.YourTurn)
def _your_turn(parcel: Parcel, letter: letters.YourTurn) -> Screen:
    screen = _notice(parcel, _OCCASIONS[letter.occasion] + _due(parcel), buttons.play(parcel.match.id))
    also = (
        f"Also {_title(other, linked=True)}.{_due(other)} {stakes(other)}".rstrip() for other in parcel.others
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
    return f"{_title(parcel)}: {text}" if parcel.about else text


@composes(letters.DrawOffered)
def _draw_offered(parcel: Parcel, letter: letters.DrawOffered) -> Screen:
    text = f"{player(letter.seat)} offers a draw. It stands until the end of the next round."
    text += wording.draw_stakes(parcel.match)
    return _notice(parcel, text, *buttons.draw_answers(parcel.match.id, letter.question))


@composes(letters.DrawOff)
def _draw_off(parcel: Parcel, letter: letters.DrawOff) -> Screen:
    return _notice(
        parcel, f"{player(letter.seat)} {'withdraws from' if letter.withdrawn else 'declines'} the draw."
    )


@composes(letters.SeatOffered)
def _seat_offered(parcel: Parcel, letter: letters.SeatOffered) -> Screen:
    match = parcel.match
    offer = wording.seat_offer(match, letter.seat, [player(seat) for seat in match.game.seats])
    text = f"{offer} The offer ends {wording.when(letter.until)}."
    return _notice(parcel, text, *buttons.seat_answers(match.id, letter.seat, letter.question))


@composes(letters.SeatOpen)
def _seat_open(parcel: Parcel, letter: letters.SeatOpen) -> Screen:
    match = parcel.match
    text = f"Seat {letter.seat + 1}{wording.playing_as(match, letter.seat)} is open to anyone."
    text += wording.seat_stakes(match)
    return _notice(parcel, text, buttons.seat_answers(match.id, letter.seat, letter.question)[0])


@composes(letters.SeatOfferOff)
def _seat_offer_off(parcel: Parcel, letter: letters.SeatOfferOff) -> Screen:
    return _notice(
        parcel,
        f"The offer of the seat of {player(letter.seat)} was "
        f"{'withdrawn' if letter.withdrawn else 'declined'}.",
    )


@composes(letters.TimeGiven)
def _time_given(parcel: Parcel, letter: letters.TimeGiven) -> Screen:
    until = f", until {wording.when(letter.until, 'f')}" if letter.until else ""
    takers = {parcel.match.seats[seat].user_id: player(seat) for seat in letter.seats}.values()
    time = words.counted(letter.hours, "more hour")
    return _notice(parcel, f"{player(letter.giver)} gives {wording.listed(takers)} {time}{until}.")


@composes(letters.Away)
def _away(parcel: Parcel, letter: letters.Away) -> Screen:
    news = (
        f"is away until {wording.when(letter.until, 'f')}, with their clock stopped"
        if letter.until
        else "is back"
    )
    return _notice(parcel, f"{player(letter.seat)} {news}.")


@composes(letters.OutOfSight)
def _out_of_sight(parcel: Parcel, letter: letters.OutOfSight) -> Screen:
    who, by_dm = player(letter.seat), parcel.to is Destination.DM
    if letter.until:
        text = (
            f"{who} has left the server, so their clock is stopped. "
            f"They give up the seat {wording.when(letter.until)} unless they are back."
        )
    else:
        text = (
            f"{who} cannot see this match's channel, so their clock is stopped. "
            "A moderator can let them in, or hand the seat on with /admin substitute."
        )
    screen = _notice(parcel, text)
    screen.roles = () if by_dm else letter.roles
    screen.text = "".join(f"<@&{role}> " for role in screen.roles) + screen.text
    return screen


@composes(letters.Moderated)
def _moderated(parcel: Parcel, letter: letters.Moderated) -> Screen:
    return _notice(parcel, f"<@{letter.moderator}> {_MODERATED[letter.act].format(seat=letter.seat + 1)}")


@composes(letters.LobbyCall)
def _lobby_call(parcel: Parcel, letter: letters.LobbyCall) -> Screen:
    match_id, text = parcel.match.id, _LOBBY_NEWS[letter.news]
    if letter.news is LobbyNews.EXPIRED:
        return _notice(parcel, text)
    if letter.news is LobbyNews.READY:
        return _notice(parcel, text, Button("Start", links.Start(match_id), MAIN))
    return _notice(parcel, text, Button("See the lobby", links.ShowLobby(match_id), MAIN))


@composes(letters.DmsClosed)
def _dms_closed(parcel: Parcel, _: letters.DmsClosed) -> Screen:
    return _notice(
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
    return _notice(parcel, f"My data was restored from a backup. {then}")


@composes(letters.Verbatim)
def _verbatim(parcel: Parcel, letter: letters.Verbatim) -> Screen:
    return _notice(parcel, letter.text)
