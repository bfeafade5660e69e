"""A match's replay: stepping through it, jumping about in it, and its animation."""

from collections.abc import Sequence
from typing import Any

import images
from bot.errors import Refusal
from bot.limits import ANIMATIONS
from bot.service.matches.info import MatchInfo
from bot.service.past import history, trends
from bot.service.past.history import Moment
from bot.service.past.trends import WholeTrend
from bot.workers.animation import MAX_FRAMES, animate_match
from cogs.match.tries import try_button
from cogs.posts.summary import summary
from cogs.ui import buttons, scoreline, wording
from cogs.ui.controls import MatchControl, distinct
from cogs.ui.interaction import Request
from cogs.ui.links import Log, Replay
from cogs.ui.routing import handles_match
from cogs.ui.screen import MAX_CHOICES, Button, Choice, Row, Screen, button_rows, link, link_menus, pager
from engine.core.view import View
from engine.play import trend
from engine.play.trend import Reading
from images import Picture, graph
from images.registry import painter, scene

_ROOM = 1500
_TALLEST = 1150


class Animate(MatchControl, frozen=True, tag="animate"):
    pass


@handles_match(Replay)
async def _show_replay(request: Request, control: Replay, match: MatchInfo) -> None:
    moment = await request.app.read(history.moment, match.id, control.frame or 0)
    whole = await request.app.read(trends.look_up, match.id)
    seat = control.seat if moment.match.is_over and control.seat in match.game.seats else None
    with_chances = moment.match.shows_chances_to(request.user_id)
    screen = await request.app.for_a_press(replay_screen, moment, whole, seat, with_chances)
    await (request.tell if control.frame is None else request.show)(screen)


def replay_screen(moment: Moment, whole: WholeTrend, seat: int | None, with_chances: bool) -> Screen:
    match, number, game = moment.match, moment.number, moment.match.game
    readings = whole.readings if with_chances else trend.without_chances(whole.readings)
    place = trend.at(readings, number)
    view, names = moment.position.view(seat), wording.picture_names(moment.holders)
    has_hands = painter(game.id).hand
    if seat is not None and has_hands:
        picture = _with_hand(view, names)
    elif trend.is_worth_a_graph(readings):
        sides, marks = scoreline.picture_names(game, moment.holders), trend.turning_points(readings)
        board, points = images.board(view, names), trend.points(readings)
        picture = graph.under(board, points, sides, marks, place, _TALLEST, game.round_word)
    else:
        picture = images.board(view, names)

    steps = pager(number, match.frames, lambda to: Replay(match.id, seat, to))
    rows: list[Row] = [[*steps, Button("Animate", Animate(match.id))]]
    rows += link_menus("Jump to…", _jumps(moment, readings, seat))
    if match.is_over and has_hands:
        hands = [
            link(f"{name} (seat {n + 1})", Replay(match.id, n, number)) for n, name in enumerate(match.names)
        ]
        rows += link_menus("Show a hand", [link("No hands", Replay(match.id, None, number)), *hands])
    review = buttons.review(match) if match.is_over else []
    rows += button_rows([*try_button(moment, seat), *review, Button("Log", Log(match.id))])

    reading = None if place is None else readings[place]
    turns = [turn.lines(None, condensed=True) for turn in moment.passage.turns()]
    text = wording.stacked(
        f"**{wording.title(match)}** · replay, {number + 1} of {match.frames}",
        f"-# {scoreline.of_position(moment.position, reading, scoreline.side_names(game, moment.holders))}",
        summary(turns, wording.log_line, _ROOM),
    )
    return Screen(text, rows, [picture])


def _with_hand(view: View[Any], names: Sequence[str]) -> Picture:
    """A phone has room for one picture: the panel's if the hand is in it, or else the hand alone."""
    art = painter(view.game)
    together = art.panel if art.panel_has_hand and not view.status.outcome else None
    return (together and together(scene(view, names))) or images.hand(view, names)


def _jumps(moment: Moment, readings: Sequence[Reading], seat: int | None) -> list[Choice]:
    """The turning points, numbered as on the graph, and then the start of each round."""
    match, game = moment.match, moment.match.game
    names = scoreline.side_names(game, match.holders)
    found = []
    for number, place in enumerate(trend.turning_points(readings), 1):
        before, after = readings[place - 1], readings[place]
        gain = scoreline.swing(before.chance or 0, after.chance or 0, names)
        found.append((f"Turning point {number} · {game.round_word} {before.round}", after.frame, gain))
    starts = {each.round: each for each in reversed(readings) if each.round and not each.is_result}
    for number in _thinned(sorted(starts), moment.position.status.round, MAX_CHOICES - len(found)):
        odds = scoreline.chances(game, starts[number], names)
        found.append((scoreline.turn(game, number), starts[number].frame, odds))
    taken: set[str] = set()
    return [
        Choice(label, distinct(Replay(match.id, seat, frame).id, taken), note) for label, frame, note in found
    ]


def _thinned(rounds: Sequence[int], current: int, most: int) -> list[int]:
    """Where a menu cannot hold them all: an even spread, and those nearest the current one."""
    if len(rounds) <= most:
        return list(rounds)
    spread = {rounds[round(step * (len(rounds) - 1) / (most // 2 - 1))] for step in range(most // 2)}
    nearest = sorted(set(rounds) - spread, key=lambda number: abs(number - current))
    return sorted({*spread, *nearest[: most - len(spread)]})


@handles_match(Animate)
async def _animate(request: Request, _: Animate, match: MatchInfo) -> None:
    request.app.spend(ANIMATIONS, request.user_id)
    views = await request.app.read(history.spectators_views, match.id, MAX_FRAMES)
    frames = [(snapshot, recent, wording.picture_names(holders)) for snapshot, recent, holders in views]
    try:
        data = await request.app.processes.run(animate_match, match.position.edition, frames)
    except TimeoutError:
        raise Refusal(
            "The animation took too long to make. The replay can still be stepped through."
        ) from None
    picture = Picture(data, f"An animation of {wording.title(match)}, turn by turn.")
    await request.tell(Screen(f"**{wording.title(match)}** from the start", pictures=[picture]))
