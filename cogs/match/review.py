"""A finished match's review: its graph, each side's choices and luck, and its mistakes one by one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.limits import REVIEWS
from bot.service.matches.info import MatchInfo
from bot.service.past import reviews, trends
from cogs.match.tries import TryFrom
from cogs.ui import links, scoreline, wording
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request
from cogs.ui.routing import handles_match
from cogs.ui.screen import MAIN, MAX_CHOICES, Button, Row, Screen, Text, clip, link, link_menus, phone_rows
from engine.core.events import Weight
from engine.core.game import Side
from engine.core.wording import word
from engine.core.words import counted
from engine.match import Match
from engine.play import trend
from engine.play.review.report import Mistake, Review
from engine.play.trend import Reading
from images import Picture, graph
from images.registry import painter, scene

_LINES, _LONGEST_STORY, _NAME = 2, 170, 14
_NO_CHANCES = (
    "This match's pack changes too much for chances to be told. "
    "So I looked only for a win that was missed, or a defeat that could have been put off."
)


class Shown(StrEnum):
    BEFORE = "before"
    PLAYED = "played"
    BETTER = "better"


class ShowMistake(MatchControl, frozen=True, tag="mistake"):
    side: int
    place: int
    """Among that side's, in the order played."""
    shown: Shown = Shown.BETTER


@dataclass(frozen=True)
class Reviewed:
    match: MatchInfo
    review: Review
    readings: Sequence[Reading]

    def mistakes(self, side: int) -> list[Mistake]:
        seats = self.match.game.sides[side].seats
        return sorted((each for each in self.review.mistakes if each.seat in seats), key=lambda m: m.turn)

    def place(self, turn: int) -> int:
        """Of the reading that was taken as the turn began."""
        return max(
            (n for n, each in enumerate(self.readings) if each.turn <= turn and not each.is_result), default=0
        )


@handles_match(links.Review)
async def _show_review(request: Request, control: links.Review, match: MatchInfo) -> None:
    reviewed, sides = await _reviewed(request, match), match.game.sides
    # Whoever did not play is shown the loser's side first.
    own = match.viewpoint(request.user_id)
    usual = min(sides, key=lambda side: (own not in side.seats, side.seats[0] in match.winners))
    side = control.side if control.side in range(len(sides)) else sides.index(usual)
    screen = await request.app.for_a_press(overview, reviewed, side or 0)
    await (request.tell if control.side is None else request.show)(screen)


@handles_match(ShowMistake)
async def _show_mistake(request: Request, control: ShowMistake, match: MatchInfo) -> None:
    reviewed = await _reviewed(request, match)
    side = control.side % len(match.game.sides)
    if control.place in range(len(reviewed.mistakes(side))):
        await request.show_drawn(lambda: mistake_screen(reviewed, side, control.place, control.shown))
    else:
        await request.show_drawn(lambda: overview(reviewed, side))


async def _reviewed(request: Request, match: MatchInfo) -> Reviewed:
    app = request.app
    review = await app.read(reviews.kept, match.id)
    if review is None:
        app.spend(REVIEWS, request.user_id)
        review = await app.reviewer.review(match.id)
    whole = await app.read(trends.look_up, match.id)
    return Reviewed(match, review, await app.for_a_press(lambda: whole.readings))


def overview(reviewed: Reviewed, side: int) -> Screen:
    match, review, game = reviewed.match, reviewed.review, reviewed.match.game
    heading, replay = f"**{wording.title(match)}** · review", Button("Replay", links.Replay(match.id))
    names, mistakes = scoreline.side_names(game, match.holders), reviewed.mistakes(side)
    if not match.position.edition.has_model:
        pictures, figures = [], _NO_CHANCES
    elif review.turns:
        pictures = [_graph(reviewed, mistakes)]
        figures = wording.stacked(
            *(_figures(reviewed, each, name) for each, name in zip(game.sides, names, strict=True)),
            "-# Points are of the chance of winning. Choices are set against the normal computer's. "
            "It is all fitted to simulated play.",
        )
    else:
        return Screen(f"{heading}\nNo turn was played to its end, so there is nothing to review.", [[replay]])
    buttons = [
        Button(
            f"{place + 1} · {scoreline.turn(game, mistake.round)} {_cost(mistake)}".rstrip(),
            ShowMistake(match.id, side, place),
        )
        for place, mistake in enumerate(mistakes)
    ]
    name = clip(names[side], _NAME)
    if review.threshold is None:
        verdict = f"Reviews of {game.name} are not yet reliable, so no mistakes are shown."
    else:
        verdict = f"**{wording.name(name)}**: {'the worst mistakes' if mistakes else 'no clear mistake.'}"
    other = Button(f"Review {clip(names[1 - side], _NAME)}", links.Review(match.id, 1 - side))
    rows: list[Row] = [
        Text(verdict),
        *phone_rows(buttons),
        *_turns_menu(reviewed, side, name),
        [other, replay],
    ]
    return Screen(heading, rows, pictures, figures)


def _graph(reviewed: Reviewed, mistakes: Sequence[Mistake]) -> Picture:
    match = reviewed.match
    return graph.chances_graph(
        trend.points(reviewed.readings),
        scoreline.picture_names(match.game, match.holders),
        [reviewed.place(mistake.turn) for mistake in mistakes],
        unit=match.game.round_word,
    )


def _cost(mistake: Mistake) -> str:
    return "" if mistake.lost is None else f"lost {_points(mistake.lost)} points"


def _figures(reviewed: Reviewed, side: Side, name: str) -> str:
    lost, luck = reviewed.review.squandered(side.seats), _points(reviewed.review.luck(side.seats))
    fortune = f"{'gave' if luck > 0 else 'took'} {counted(abs(luck), 'point')} in all" if luck else "was even"
    return f"**{wording.name(name)}**\nChoices lost {lost:.0%} of their chances a turn. Luck {fortune}."


def _turns_menu(reviewed: Reviewed, side: int, name: str) -> list[Row]:
    """Each leads to the replay as that turn began. Where they do not all fit, the quietest are left out."""
    match, game = reviewed.match, reviewed.match.game
    seats, roles = game.sides[side].seats, match.position.view(None).roles
    own = [turn for turn in reviewed.review.turns if turn.seat in seats]
    kept = sorted(own, key=lambda turn: -turn.lost - abs(turn.luck))[:MAX_CHOICES]
    art, choices = painter(game.id), []
    hand_hides_board = art.hand and not art.panel_has_hand
    for turn in sorted(kept, key=lambda turn: turn.turn):
        reading = reviewed.readings[reviewed.place(turn.turn)]
        label = scoreline.turn(game, reading.round) + (f" · {roles[turn.seat]}" if len(seats) > 1 else "")
        note = f"{scoreline.win_chance(turn.chance)} · lost {_points(turn.lost)} · luck {_signed(turn.luck)}"
        seat = None if hand_hides_board else turn.seat
        choices.append(link(label, links.Replay(match.id, seat, reading.frame), note))
    return link_menus(f"{name}, turn by turn…", choices)


def mistake_screen(reviewed: Reviewed, side: int, place: int, shown: Shown) -> Screen:
    match, game, mistakes = reviewed.match, reviewed.match.game, reviewed.mistakes(side)
    mistake = mistakes[place]
    diagrams = {Shown.BEFORE: mistake.before, Shown.PLAYED: mistake.played, Shown.BETTER: mistake.better}
    position = diagrams[shown].position(match.position.edition)
    art, view = painter(game.id), position.view(mistake.seat)
    drawn = replace(scene(view, wording.picture_names(match.holders)), zoomed=True)
    who = wording.names(match.holders)[mistake.seat]
    heading = wording.stacked(
        f"**{scoreline.turn(game, mistake.round)}: {who} {_cost(mistake) or 'slipped'}**",
        wording.told(mistake.why, match),
    )
    captions = {
        Shown.BEFORE: "The position before the choice.",
        Shown.PLAYED: "What was played:",
        Shown.BETTER: "Better, with made-up luck:",
    }
    story = "" if shown is Shown.BEFORE else _story(position, match)
    tabs = [
        Button(each.capitalize(), ShowMistake(match.id, side, place, each), disabled=each is shown)
        for each in Shown
    ]
    frame = reviewed.readings[reviewed.place(mistake.turn)].frame
    onward = [Button("Try from here", TryFrom(match.id, frame, mistake.seat), MAIN)]
    if len(mistakes) > 1:
        onward.append(Button("Next", ShowMistake(match.id, side, (place + 1) % len(mistakes))))
    onward.append(Button("Back", links.Review(match.id, side)))
    picture = (art.panel and art.panel(drawn)) or art.board(drawn)
    return Screen(heading, [tabs, Text(wording.stacked(f"-# {captions[shown]}", story)), onward], [picture])


def _story(position: Match, match: MatchInfo) -> str:
    """What came of the turn. The picture shows what is left out."""
    rules, told_of = position.edition.rules, [entry.events_for(None) for entry in position.log]
    if not position.outcome:
        # The rest of what the last action brings is the opening of the next turn.
        told_of[-1] = told_of[-1][:1]
    condensed = rules.condense([event for events in told_of for event in events])
    told = [event for event in condensed if event.weight() > Weight.DETAIL] or condensed
    # The first line is where the two ways part.
    told = [*told[:1], *sorted(told[1:], key=lambda event: event.weight() is not Weight.HIGHLIGHT)][:_LINES]
    lines = [clip(wording.seated(word(rules, event), match.names), _LONGEST_STORY) for event in told]
    lines = lines if sum(map(len, lines)) <= _LONGEST_STORY else lines[:1]
    return wording.stacked(*(f"> {wording.name(line)}" for line in lines)) or "> Nothing more that turn."


def _points(share: float) -> int:
    return round(100 * share)


def _signed(share: float) -> str:
    return f"{_points(share):+}".replace("-", "−") if _points(share) else "0"
