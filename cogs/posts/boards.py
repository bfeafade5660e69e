"""A turn's post, and what the feed says of a start and a result."""

from dataclasses import replace

from bot.service.dispatch.parcels import Parcel
from bot.service.past.history import LogLine, Moment
from bot.service.posts.letters import BareBoard, Board, Corrected, Finished, MatchOver, Started
from bot.values import Destination, Unrated
from cogs.posts import seeds
from cogs.posts.composing import composes, due, hides_pack, mentions, seat_names, stakes
from cogs.posts.summary import summary
from cogs.ui import buttons, links, scoreline, wording
from cogs.ui.screen import MAX_CONTENT, Button, Screen, length
from engine.core.events import Ended, Resigned
from engine.play import trend
from images import Picture, graph
from images.registry import painter, scene
from images.theme import WIDTH


@composes(Board)
def _board(parcel: Parcel, letter: Board) -> Screen:
    match, moment = parcel.match, _moment(parcel)
    over = moment.position.outcome is not None
    head = wording.stacked(
        _result(parcel) if over else wording.stacked(_call_to_play(parcel, moment), stakes(parcel)),
        _opening(parcel, moment) if letter.frame == 0 else "",
        _standing(parcel, letter, moment) if parcel.to is Destination.MIRROR and not over else "",
    )
    foot = seeds.revealed(parcel.seeds) if over else ""
    only_highlights = parcel.highlights and letter.swing is None
    room = MAX_CONTENT - length(head + foot) - 150
    told = "" if hides_pack(parcel) else _summary(parcel, moment, room, only_highlights)
    row = buttons.at_table(match, over=over) if parcel.to is Destination.TABLE else buttons.to_watch(match.id)
    return Screen(wording.stacked(head, told, foot), [row], [_picture(parcel, moment)])


@composes(BareBoard)
def _bare_board(parcel: Parcel, letter: BareBoard) -> Screen:
    match = parcel.match
    if letter.frame == 0 or not match.is_over:
        return Screen(f"**{wording.title(match)}** has begun.\n{seeds.commitment(parcel.seeds[0])}")
    return Screen(
        wording.stacked(_result(parcel), seeds.revealed(parcel.seeds)), [[Button("Log", links.Log(match.id))]]
    )


@composes(MatchOver)
def _match_over(parcel: Parcel, _: MatchOver) -> Screen:
    return Screen(_result(parcel), [[Button("Log", links.Log(parcel.match.id))]])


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
    return Screen(text, [[buttons.replay(match.id)]], [_picture(parcel, _moment(parcel))])


def _summary(parcel: Parcel, moment: Moment, room: int, only_highlights: bool) -> str:
    def is_told(line: LogLine) -> bool:
        # The result says how it ended.
        if moment.position.outcome and isinstance(line.event, Ended | Resigned):
            return False
        return line.is_highlight or not only_highlights

    return summary(
        [list(filter(is_told, turn.lines(None, condensed=True))) for turn in moment.passage.turns()],
        lambda line: wording.seated(wording.escape(line.text), seat_names(parcel, line.holders)),
        room,
    )


def _standing(parcel: Parcel, letter: Board, moment: Moment) -> str:
    """For spectators alone: the turn, the score, and the chances or their swing."""
    game, position, readings = parcel.match.game, moment.position, parcel.match.trend
    names, place = (
        scoreline.side_names(game, () if parcel.plain else moment.holders),
        trend.at(readings, letter.frame),
    )
    if letter.swing:
        gain = wording.name(scoreline.swing(*letter.swing, names))
        return f"📈 **{gain}**\n-# {scoreline.of_position(position, None, names)}"
    reading = None if place is None else readings[place]
    return f"-# {scoreline.of_position(position, reading, names)}" if position.turn else ""


def _moment(parcel: Parcel) -> Moment:
    if parcel.moment is None:
        raise LookupError("The parcel has no frame.")
    return parcel.moment


def _picture(parcel: Parcel, moment: Moment) -> Picture:
    view = moment.public_view()
    shown = scene(view, () if parcel.plain else wording.picture_names(moment.holders))
    board, game = painter(view.game).board(replace(shown, zoomed=True)), parcel.match.game
    if hides_pack(parcel):
        board = replace(board, alt="The board.")
    readings = parcel.trend.readings if parcel.trend else []
    if not trend.is_worth_a_graph(readings):
        return board
    # Square at most, so that a result is no taller than any other post.
    names = scoreline.picture_names(game, () if parcel.plain else moment.holders)
    return graph.under(board, trend.points(readings), names, tallest=WIDTH, unit=game.round_word)


def _headline(parcel: Parcel) -> str:
    match = parcel.match
    pack = f" ({wording.name(wording.pack_label(match.pack))})" if match.pack and not parcel.plain else ""
    return f"**{wording.title(match)}**{pack}, {wording.versus(match, seat_names(parcel))}"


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
    is_table = parcel.to is Destination.TABLE
    rules = (
        "**Rules** has what the pack changes."
        if parcel.match.pack
        else "New here? **Rules** teaches a first turn."
    )
    return wording.stacked(
        wording.versus(parcel.match, seat_names(parcel, moment.holders)),
        _fixture(parcel),
        f"-# {wording.terms(parcel.match, parcel.plain)}",
        f"-# **Play** is private. {rules}" if is_table else "",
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
    match = replace(parcel.match, result="") if hides_pack(parcel) else parcel.match
    changes = [f"{wording.name(each.name)} {each.rating} ({each.change:+})" for each in parcel.ratings]
    return wording.stacked(
        wording.verdict(match, seat_names(parcel)),
        f"Ratings: {', '.join(changes)}" if changes and not parcel.plain else "",
        f"It is unrated: {wording.UNRATED[Unrated.TOO_SOON]}." if match.unrated is Unrated.TOO_SOON else "",
    )
