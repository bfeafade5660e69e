"""A turn's post, and what the feed says of a start and a result."""

from dataclasses import replace

from bot.service.dispatch.parcels import Parcel
from bot.service.past.history import Moment
from bot.service.posts.letters import BareBoard, Board, Corrected, Finished, Started
from bot.values import Destination, Unrated
from cogs.posts import seeds
from cogs.posts.composing import composes, due, mentions, seat_names, stakes
from cogs.ui import buttons, links, wording
from cogs.ui.screen import MAX_CONTENT, Button, Screen, button_rows
from engine.core.events import Ended, Resigned
from images import Picture
from images.registry import painter, scene


@composes(Board)
def _board(parcel: Parcel, letter: Board) -> Screen:
    match, moment = parcel.match, _moment(parcel)
    over = moment.position.outcome is not None
    head = _result(parcel) if over else wording.stacked(_call_to_play(parcel, moment), stakes(parcel))
    foot = wording.stacked(
        _opening(parcel, moment) if letter.frame == 0 else "", seeds.revealed(parcel.seeds) if over else ""
    )
    # The result says how it ended, so the line of the log that does is left out.
    lines = [
        line
        for line in moment.passage.lines(None, condensed=True)
        if not (over and isinstance(line.event, Ended | Resigned))
        and (line.is_highlight or not parcel.highlights)
    ]
    kept, left_out = wording.weightiest(lines, wording.SUMMARY_LINES)
    told = [wording.seated(wording.escape(line.text), seat_names(parcel, line.holders)) for line in kept]
    summary = wording.quote(wording.bulleted(told), MAX_CONTENT - len(head) - len(foot) - 150, left_out)
    row = buttons.at_table(match, over=over, playing=parcel.to is Destination.TABLE)
    if parcel.to is Destination.MIRROR:
        row.append(buttons.inspect(match.id))
    return Screen(wording.stacked(head, summary, foot), button_rows(row), [_picture(parcel, moment)])


@composes(BareBoard)
def _bare_board(parcel: Parcel, letter: BareBoard) -> Screen:
    match = parcel.match
    if letter.frame == 0 or not match.is_over:
        return Screen(f"**{wording.title(match)}** has begun.\n{seeds.commitment(parcel.seeds[0])}")
    return Screen(
        wording.stacked(_result(parcel), seeds.revealed(parcel.seeds)), [[Button("Log", links.Log(match.id))]]
    )


@composes(Corrected)
def _corrected(parcel: Parcel, letter: Corrected) -> Screen:
    title = wording.title(parcel.match)
    return Screen(
        wording.stacked(
            f"{mentions(parcel)}The result of **{title}** was corrected by <@{letter.moderator}>.",
            _verdict(parcel),
        )
    )


@composes(Started)
def _started(parcel: Parcel, _: Started) -> Screen:
    return Screen(f"{_headline(parcel)}, has begun. <#{parcel.match.home.link_id}>")


@composes(Finished)
def _finished(parcel: Parcel, _: Finished) -> Screen:
    match = parcel.match
    text = wording.stacked(f"{_headline(parcel)}, is over. <#{match.home.link_id}>", _verdict(parcel))
    return Screen(text, [[Button("Replay", links.Replay(match.id))]], [_picture(parcel, _moment(parcel))])


def _moment(parcel: Parcel) -> Moment:
    if parcel.moment is None:
        raise LookupError("The parcel has no frame.")
    return parcel.moment


def _picture(parcel: Parcel, moment: Moment) -> Picture:
    view = moment.position.view(None)
    shown = scene(view, () if parcel.plain else wording.picture_names(moment.holders))
    return painter(view.game).board(replace(shown, zoomed=True))


def _headline(parcel: Parcel) -> str:
    return f"**{wording.title(parcel.match)}**, {wording.versus(parcel.match, seat_names(parcel))}"


def _call_to_play(parcel: Parcel, moment: Moment) -> str:
    status, title = moment.position.status, f"**{wording.title(parcel.match)}**"
    waiting, names = list(status.waiting_on), seat_names(parcel, moment.holders)
    awaited = {getattr(moment.holders[seat], "id", None) for seat in waiting}
    if parcel.match.paused:
        return f"{mentions(parcel)}{title} is paused."
    # While others are awaited too, "your turn" would be untrue as soon as these had played.
    if parcel.pings and awaited - {None} == set(parcel.pings):
        what = "your turn" if status.interrupted is None else "you may react"
        return f"{mentions(parcel)}{what} in {title}.{due(parcel, waiting)}"
    waiting_on = wording.listed(names[seat] for seat in waiting)
    return f"{mentions(parcel)}{title} is waiting on {waiting_on}.{due(parcel, waiting)}"


def _opening(parcel: Parcel, moment: Moment) -> str:
    return wording.stacked(
        f"{wording.versus(parcel.match, seat_names(parcel, moment.holders))} · {wording.terms(parcel.match)}",
        _fixture(parcel),
        "Press **Play** to take your turn in private. New here? **Rules** teaches a first turn.",
        seeds.commitment(parcel.seeds[0]),
    )


def _fixture(parcel: Parcel) -> str:
    fixture = parcel.fixture
    if fixture is None:
        return ""
    name = f"league #{fixture.league_id}" if parcel.plain else f"**{wording.name(fixture.name)}**"
    return f"Round {fixture.round} of {name}."


def _result(parcel: Parcel) -> str:
    return wording.stacked(f"{mentions(parcel)}**{wording.title(parcel.match)}** is over.", _verdict(parcel))


def _verdict(parcel: Parcel) -> str:
    match = parcel.match
    changes = [f"{wording.name(each.name)} {each.rating} ({each.change:+})" for each in parcel.ratings]
    return wording.stacked(
        wording.verdict(match, seat_names(parcel)),
        f"Ratings: {', '.join(changes)}" if changes and not parcel.plain else "",
        f"It is unrated: {wording.UNRATED[Unrated.TOO_SOON]}." if match.unrated is Unrated.TOO_SOON else "",
    )
