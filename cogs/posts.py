"""The wording of what the outbox sends: turn posts, notices, mirrors, feed lines and DM copies."""

import images
from bot.service import ratings
from bot.service.delivery import Parcel
from bot.service.stored import Stored
from cogs import wording
from cogs.routes import control_id
from cogs.screen import GOOD, MAIN, MAX_CONTENT, Button, Screen, button_rows
from engine.contract import Outcome, Status
from engine.dice import seed_hash
from images.registry import painter


def compose(parcel: Parcel) -> Screen:
    stored, plain = parcel.stored, parcel.row.plain
    names = wording.anonymous(stored) if plain else wording.names(stored)
    if parcel.view is None:
        return _notice(parcel, names)
    status = parcel.view.status
    if status.outcome:
        head, foot = _result(parcel, status.outcome, names), f"-# Dice seed: `{stored.row.seed.hex()}`"
    else:
        head, foot = (
            _call_to_play(parcel, status, names),
            _opening(stored, names) if parcel.letter.frame == 0 else "",
        )
    lines = [wording.seated(wording.escape(line), names) for line in parcel.lines]
    text = wording.stacked(head, wording.quote(lines, MAX_CONTENT - len(head) - len(foot) - 150), foot)
    picture = images.board(parcel.view, () if plain else wording.picture_names(stored))
    buttons = table_buttons(stored, over=bool(status.outcome), playing=parcel.letter.to == "table")
    return Screen(text, button_rows(buttons), [picture], pings=parcel.pings)


def table_buttons(stored: Stored, *, over: bool, playing: bool = True) -> list[Button]:
    """Each holds only the match's id, and works on whatever its state is when pressed."""
    game, buttons = stored.game, []
    if playing and over:
        buttons.append(Button("Rematch", control_id("rematch", stored.id), MAIN))
    elif playing:
        buttons.append(play_button(stored))
        if painter(game.id).hand:
            buttons.append(Button("Hand", control_id("hand", stored.id)))
        if game.aside:
            buttons.append(Button(game.aside.label, control_id("aside", stored.id)))
    if over:
        buttons.append(Button("Replay", control_id("replay", stored.id)))
    return [
        *buttons,
        Button("Log", control_id("log", stored.id)),
        Button("Rules", control_id("rules-of", stored.id)),
    ]


def play_button(stored: Stored, label: str = "Play") -> Button:
    return Button(label, control_id("play", stored.id), MAIN)


def other_seat_buttons(stored: Stored, seat: int, route_name: str) -> list[Button]:
    """To the same screen, for the holder's other seats."""
    roles = stored.match.view(None).roles
    return [
        Button(f"{roles[held.seat]} (seat {held.seat + 1})", control_id(route_name, stored.id, held.seat))
        for held in stored.seats_of(stored.seats[seat].user_id or 0)
        if held.seat != seat
    ]


def terms(stored: Stored) -> str:
    row = stored.row
    pace = "No time limit" if row.pace == "none" else f"{wording.PACE_NAMES[row.pace]} a turn"
    unrated = ratings.why_unrated(stored)
    options = (f"{option.label}: {value.label}" for option, value in stored.game.chosen_values(row.options))
    return " · ".join((pace, f"Unrated ({unrated})" if unrated else "Rated", *options))


def _mentions(parcel: Parcel) -> str:
    return " ".join(f"<@{user_id}>" for user_id in parcel.pings)


def _due(parcel: Parcel, seats: list[int]) -> str:
    moments = [parcel.deadlines[seat] for seat in seats if seat in parcel.deadlines]
    return f" Due {wording.when(min(moments))}." if moments else ""


def _call_to_play(parcel: Parcel, status: Status, names: list[str]) -> str:
    """The ping comes first, since a phone's notification shows only the start."""
    stored, waiting = parcel.stored, list(status.waiting_on)
    title = f"**{wording.title(stored)}**"
    awaited = {stored.seats[seat].user_id for seat in waiting}
    if parcel.pings and awaited.issuperset(parcel.pings):
        what = "your turn" if status.interrupted is None else "you may react"
        return f"{_mentions(parcel)} {what} in {title}.{_due(parcel, waiting)}"
    waiting_on = wording.listed(names[seat] for seat in waiting)
    return f"{_mentions(parcel)} {title} is waiting on {waiting_on}.{_due(parcel, waiting)}".lstrip()


def _opening(stored: Stored, names: list[str]) -> str:
    return wording.stacked(
        f"{wording.versus(stored, names)} · {terms(stored)}",
        "Press **Play** to take your turn in private. New here? **Rules** teaches a first turn.",
        f"-# SHA-256 of the dice seed, which the last post reveals: `{seed_hash(stored.row.seed)}`",
    )


def _result(parcel: Parcel, outcome: Outcome, names: list[str]) -> str:
    stored = parcel.stored
    holders = {seat.user_id: names[seat.seat] for seat in stored.seats}
    changes = [f"{holders[user]} {now} ({change:+})" for user, (now, change) in parcel.ratings.items()]
    return wording.stacked(
        f"{_mentions(parcel)} **{wording.title(stored)}** is over.".lstrip(),
        wording.verdict(outcome.winners, outcome.reason, names),
        f"Ratings: {', '.join(changes)}" if changes else "",
    )


def _notice(parcel: Parcel, names: list[str]) -> Screen:
    stored, letter = parcel.stored, parcel.letter
    text, title = wording.seated(letter.text, names), f"**{wording.title(stored)}**"
    place = f"<#{stored.row.place_id or stored.row.channel_id}>"
    if letter.to == "feed":
        return Screen(f"{title}, {wording.versus(stored, names)}, {text} {place}")
    if letter.to == "dm":
        title += f" in {place}"
    theirs = [seat.seat for seat in stored.seats if seat.user_id in letter.called]
    due = _due(parcel, theirs) if letter.buttons == "play" else ""
    return Screen(
        f"{_mentions(parcel)} {title}: {text}{due}".lstrip(), [_notice_buttons(parcel)], pings=parcel.pings
    )


def _notice_buttons(parcel: Parcel) -> list[Button]:
    stored, seat = parcel.stored, parcel.letter.seat
    return {
        "": [],
        "play": [play_button(stored)],
        "draw": draw_buttons(stored),
        "offer": offer_buttons(stored, seat),
        "vacancy": offer_buttons(stored, seat)[:1],
        "terms": [Button("See the lobby", control_id("duty", stored.id, "lobby", 0), MAIN)],
        "lobby": [Button("Start", control_id("start", stored.id), MAIN)],
    }[parcel.letter.buttons]


def draw_buttons(stored: Stored) -> list[Button]:
    return [
        Button("Accept the draw", control_id("draw", stored.id, "accept"), GOOD),
        Button("Decline", control_id("draw", stored.id, "decline")),
    ]


def offer_buttons(stored: Stored, seat: int) -> list[Button]:
    return [
        Button("Take the seat", control_id("take", stored.id, seat), GOOD),
        Button("Decline", control_id("refuse", stored.id, seat)),
    ]
