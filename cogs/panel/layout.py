"""Puts a panel together: its words, its pictures and its controls."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import msgspec

import images
from bot.service import ratings
from bot.service.desk import Desk
from cogs import posts, wording
from cogs.panel import walk
from cogs.panel.controls import Controls
from cogs.panel.spot import ROOT, Ids, Spot
from cogs.routes import control_id
from cogs.screen import GOOD, MAX_CONTENT, MAX_ROWS, Button, Row, Screen, button_rows, clip
from engine import IllegalAction
from engine.contract import Option, Step
from engine.game import Advice, Lesson
from images.painter import Focus
from images.registry import painter, scene


@dataclass(frozen=True)
class News:
    """What a press came to."""

    lines: Sequence[str] = ()
    """Events, as plain text."""
    warning: str = ""
    """Plain text."""
    hint: Advice | None = None
    trouble: str = ""
    """Why posts are not getting through, in Discord's markup."""


@dataclass
class Panel:
    desk: Desk
    spot: Spot
    news: News
    ids: Ids = field(init=False)
    step: Step = field(init=False)
    lesson: Lesson | None = field(init=False)

    def __post_init__(self) -> None:
        self.stored, self.seat = self.desk.stored, self.desk.seat.seat
        self.match, self.game = self.stored.match, self.stored.game
        self.view = self.match.view(self.seat)
        self.ids = Ids(self.stored.id, self.seat, self.desk.seat.decision)
        self._find_step()
        self.lesson = self._next_lesson()

    @property
    def deciding(self) -> bool:
        return self.desk.seat.awaited and not self.stored.row.paused

    def screen(self) -> Screen:
        names, art = wording.picture_names(self.stored), painter(self.game.id)
        focus = Focus(self.spot.words, self.step) if self.step.options or self.step.complete else None
        # Whoever has just finished a turn gets a fresh look at their hand.
        wanted = self.spot.with_hand or not self.deciding or art.wants_hand(scene(self.view, names, focus))
        with_hand = bool(art.hand) and wanted
        footer = button_rows(self._footer(hand_hidden=bool(art.hand) and not with_hand))
        screen = Screen(self._text(), [*self._body(MAX_ROWS - len(footer)), *footer])
        if self.desk.text_boards:
            screen.long_text = wording.told(self.match.describe(self.seat), self.stored)
        else:
            screen.pictures.append(images.board(self.view, names, focus))
            if with_hand:
                # The first picture is shown the larger, and a hand has the smaller print.
                screen.pictures.insert(0, images.hand(self.view, names, focus))
        return screen

    def _find_step(self) -> None:
        if self.stored.row.paused:
            self.spot, self.step = ROOT, Step()
            return
        try:
            words, self.step = walk.onward(self.match, self.seat, self.spot.words)
        except IllegalAction as refusal:
            self.news = replace(self.news, warning=self.news.warning or str(refusal))
            words, self.step = walk.onward(self.match, self.seat, ())
        if words != self.spot.words:
            self.spot = Spot(words, with_hand=self.spot.with_hand)

    def _next_lesson(self) -> Lesson | None:
        given = self.stored.row.lessons
        if given is None or not self.deciding:
            return None
        lessons = self.game.lessons(self.match.edition.rules, self.view.table, self.spot.words)
        return next((lesson for lesson in lessons if lesson.key not in given), None)

    def _controls(self, step: Step) -> Controls:
        return Controls(self.ids, self.spot, step, self.stored.names, self.desk.saved)

    def _is_in_footer(self, option: Option) -> bool:
        """The control that ends a turn keeps one place, in the last row."""
        return option.ends_turn and not option.group and not self.spot.words

    def _body(self, room: int) -> list[Row]:
        options = tuple(option for option in self.step.options if not self._is_in_footer(option))
        step = msgspec.structs.replace(self.step, options=options)
        hinted: list[Row] = [[self._hint_button(self.news.hint)]] if self.news.hint else []
        return hinted + self._controls(step).rows(room - len(hinted))

    def _hint_button(self, hint: Advice) -> Button:
        chosen = walk.trail(self.match, self.seat, hint.words)
        priced = self.match.choices(self.seat, hint.words).commit or chosen[-1]
        label = clip(" › ".join(option.label for option in chosen), 78 - len(walk.caption("", priced)))
        return Button(
            wording.seated(walk.caption(label, priced), self.stored.names),
            self.ids("hinted", Spot(hint.words)),
            GOOD,
        )

    def _footer(self, *, hand_hidden: bool) -> list[Button]:
        stored, spot, ids = self.stored, self.spot, self.ids
        if self.match.outcome:
            return [*self._next_match(), *posts.table_buttons(stored, over=True)[:3]]
        buttons = []
        earlier = walk.back(self.match, self.seat, spot.words) if spot.group is None else spot.words
        if earlier is not None:
            buttons.append(Button("‹ Back", ids("back", Spot(earlier, with_hand=spot.with_hand))))
        if not self.deciding and not spot.words:
            buttons += [*self._next_match(), Button("Refresh", control_id("play", stored.id))]
        if self.match.can_undo(self.seat) and not stored.row.paused:
            buttons.append(Button("Undo", ids("undo")))
        if self.deciding and earlier is None and ratings.why_unrated(stored):
            buttons.append(Button("Hint", ids("hint")))
        if hand_hidden and not self.desk.text_boards:
            buttons.append(Button("Hand", ids("hand", replace(spot, with_hand=True))))
        if earlier is None:
            buttons += self._side_doors()
        elif len(spot.words) == 1 and self.game.is_aside(spot.words):
            buttons += posts.other_seat_buttons(stored, self.seat, "aside")
        enders = filter(self._is_in_footer, self.step.options) if spot.group is None else ()
        return buttons + [self._controls(self.step).button(option) for option in enders]

    def _side_doors(self) -> list[Button]:
        doors, aside = [], self.game.aside
        if aside and any(option.token == aside.verb for option in self.match.choices(self.seat).options):
            doors.append(Button(aside.label, self.ids("go", Spot((aside.verb,)))))
        if any(zone.lines for zone in self.game.zones(self.match.edition.rules, self.view.table)):
            doors.append(Button("Piles", control_id("piles", self.stored.id)))
        if self.stored.row.homeless:
            doors.append(Button("Move it here", control_id("rehome", self.stored.id), GOOD))
        return doors

    def _next_match(self) -> list[Button]:
        return [
            posts.play_button(duty.stored, f"Next: {wording.title(duty.stored)}")
            for duty in self.desk.elsewhere[:1]
        ]

    def _text(self) -> str:
        stored, news = self.stored, self.news
        deadline = self.desk.deadlines.get(self.seat)
        facts = (
            f"**{wording.title(stored)}**",
            self.view.roles[self.seat],
            f"due {wording.when(deadline)}" if deadline else "",
        )
        head = " · ".join(filter(None, facts))
        foot = wording.stacked(
            f"⚠ {news.trouble} Until posts get through, the clocks stand still." if news.trouble else "",
            f"⚠ {wording.told(news.warning, stored)}" if news.warning else "",
            f"📖 {wording.told(self.lesson.text, stored)}" if self.lesson else "",
            f"💡 {wording.told(news.hint.why or 'Try the green button.', stored)}" if news.hint else "",
            self._prompt(),
        )
        lines = [wording.told(line, stored) for line in news.lines]
        return wording.stacked(head, wording.quote(lines, MAX_CONTENT - len(head) - len(foot) - 100), foot)

    def _prompt(self) -> str:
        stored, outcome = self.stored, self.match.outcome
        if outcome:
            return wording.verdict(outcome.winners, outcome.reason, wording.names(stored))
        if stored.row.paused:
            return "A moderator has paused this match."
        if self.deciding or self.spot.words:
            return wording.told(self.step.prompt, stored)
        awaited = wording.listed(wording.names(stored)[seat] for seat in self.match.waiting_on)
        return f"Waiting on {awaited}. You will be pinged."
