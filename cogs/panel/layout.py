"""Puts a panel together: its words, its pictures and its controls."""

from dataclasses import dataclass, replace

import msgspec

from bot.service.matches import lessons
from bot.service.matches.panel import PanelData
from bot.values import Trouble
from cogs.panel import notes
from cogs.panel.options import OptionLayout, leading
from cogs.panel.recap import recap
from cogs.panel.state import ROOT, ControlMaker, Move, PanelState
from cogs.ui import buttons, links, wording
from cogs.ui.screen import (
    GOOD,
    MAX_CHOICES,
    MAX_COMPONENTS,
    MAX_LABEL,
    RISKY,
    Beside,
    Button,
    Row,
    Screen,
    Text,
    button_rows,
    clip,
    components,
    phone_rows,
)
from engine import IllegalAction
from engine.core.contract import Option, Step, Words
from engine.core.game import Advice, Lesson
from engine.play import walk
from images import Picture
from images.painter import Focus
from images.registry import painter, scene

_MOST_UNFOLDED = 2 * MAX_CHOICES


@dataclass(frozen=True)
class Extras:
    hint: Advice | None = None
    trouble: str = ""
    """Why posts are not getting through, in Discord's markup."""


class Panel:
    def __init__(self, data: PanelData, state: PanelState, extras: Extras) -> None:
        self.data, self.extras, self.warning = data, extras, data.warning
        self.match, self.seat = data.match, data.seat
        self.position, self.game = self.match.position, self.match.game
        self.view, self.rules = self.position.view(self.seat), self.position.edition.rules
        self.make = ControlMaker(self.match.id, self.seat, self.match.seats[self.seat].decision)
        self.deciding = self.match.seats[self.seat].awaited and not self.match.paused
        self.state, self.step = self._find_step(state)
        self.earlier = self.state.words if self.state.group is not None else self._back(self.state.words)
        """Where Back leads; None on the first screen."""

    def screen(self) -> Screen:
        pictures, hand_hidden = self._pictures()
        screen = Screen(self._head(), pictures=pictures)
        if self.data.text_boards:
            screen.long_text = wording.told(self.position.describe(self.seat), self.match)
        if self.data.asking:
            screen.rows = self._question()
            return screen
        remarks, opening = self._place_lessons(self._lessons())
        top = [Text(self._guidance(opening)), *self._hint()]
        footer = self._footer(hand_hidden, remarks)
        # The head, each picture, and with text boards the long text and its file.
        room = MAX_COMPONENTS - 1 - (len(pictures) or 2) - components((*top, *footer))
        screen.rows = [*top, *self._options(remarks).rows(room), *footer]
        return screen

    def _find_step(self, state: PanelState) -> tuple[PanelState, Step]:
        if self.match.paused:
            return ROOT, Step()
        if self.data.asking:
            return state, Step()
        try:
            words, step = walk.onward(self.position, self.seat, state.words)
        except IllegalAction as refusal:
            self.warning = self.warning or str(refusal)
            words, step = walk.onward(self.position, self.seat, ())
        return state if words == state.words else state.at(words), step

    def _back(self, words: Words) -> Words | None:
        """An unfolded step was shown as part of the one before it, so Back leads there."""
        earlier = walk.back(self.position, self.seat, words)
        if earlier and walk.trail(self.position, self.seat, earlier)[-1].unfold:
            before = walk.back(self.position, self.seat, earlier)
            return earlier if before is None else before
        return earlier

    def _pictures(self) -> tuple[list[Picture], bool]:
        """The board, and the hand under it; and whether there is a hand that is not shown."""
        art, state = painter(self.game.id), self.state
        if self.data.text_boards:
            return [], False
        focus = Focus(state.words, self.step) if self.step.options or self.step.complete else None
        shown = replace(
            scene(self.view, wording.picture_names(self.match.holders), focus),
            pins=notes.pins(self.data),
            zoomed=art.zooms and not state.whole_board,
        )
        # Whoever has just finished a turn gets a fresh look at their hand.
        if art.hand and (state.with_hand or not self.deciding or art.wants_hand(shown)):
            return [art.board(shown), art.hand(shown)], False
        return [art.board(shown)], art.hand is not None

    def _lessons(self) -> list[Lesson]:
        done = self.data.lessons_done
        if done is None or not self.deciding:
            return []
        return lessons.due(self.position, self.seat, self.state.words, done)

    def _place_lessons(self, due: list[Lesson]) -> tuple[dict[str, str], list[str]]:
        """By token, those that stand over the option that they explain; and those that lead the step."""
        remarks, opening = dict[str, str](), list[str]()
        offered = [] if self.state.words else [each.token for each in self.step.options if not each.group]
        for lesson in due:
            text = f"📖 {self._told(lesson.text)}"
            free = [verb for verb in lesson.verbs if verb in offered and verb not in remarks]
            if opening and free:
                remarks[free[0]] = text
            else:
                opening.append(text)
        return remarks, opening

    def _is_in_footer(self, option: Option) -> bool:
        """The control that ends a turn keeps one place, under the other options."""
        return option.ends_turn and not option.group and not self.state.words

    def _options(self, remarks: dict[str, str]) -> OptionLayout:
        options = tuple(option for option in self.step.options if not self._is_in_footer(option))
        inner = {
            option.token: walk.foreseen(self.position, self.seat, (*self.state.words, option.token))
            for option in options
            if option.unfold and not option.final and not option.group and self.state.group is None
        }
        unfolded = {
            token: step
            for token, step in inner.items()
            if len(leading(step)) <= _MOST_UNFOLDED and not step.saved
        }
        step = msgspec.structs.replace(self.step, options=options)
        return OptionLayout(self.make, self.state, step, self.match.names, self.data.saved, unfolded, remarks)

    def _action(self, words: tuple[str, ...]) -> tuple[str, Option]:
        """A whole action's name, made of the labels that lead to it, and the option that prices it."""
        chosen = walk.trail(self.position, self.seat, words)
        priced = (
            chosen[-1]
            if chosen[-1].final
            else walk.foreseen(self.position, self.seat, words).commit or chosen[-1]
        )
        return " › ".join(option.label for option in chosen), priced

    def _hint(self) -> list[Row]:
        hint = self.extras.hint
        if hint is None:
            return []
        label, priced = self._action(hint.words)
        text = wording.stacked(
            f"💡 **{self._told(' · '.join((label, *wording.details(priced))))}**", self._told(hint.why)
        ).replace("\n\n", "\n")
        return [Beside(text, Button("Do it", self.make(Move.HINTED, self.state.at(hint.words)), GOOD))]

    def _question(self) -> list[Row]:
        words = self.state.words
        option = self._action(words)[1]
        label = clip(wording.seated(f"Yes: {option.label}", self.match.names), MAX_LABEL)
        back = self.state.at(self._back(words) or ())
        return [
            Text(wording.stacked(f"⚠ **{self._told(option.confirm)}**", self._told(option.price))),
            [
                Button("‹ Back", self.make(Move.BACK, back)),
                Button(label, self.make(Move.DO, self.state), RISKY),
            ],
        ]

    def _footer(self, hand_hidden: bool, remarks: dict[str, str]) -> list[Row]:
        match, state, make = self.match, self.state, self.make
        if match.is_over:
            return button_rows([*self._next_match(), *buttons.at_table(match, over=True)[:3]])
        layout = OptionLayout(make, state, self.step, match.names, remarks=remarks)
        enders = [
            option for option in self.step.options if self._is_in_footer(option) and state.group is None
        ]
        doing = [*self._turn_buttons(), *map(layout.button, enders)]
        looking = self._picture_buttons(hand_hidden)
        if self.earlier is None:
            looking += self._other_screens()
        elif len(state.words) == 1 and self.game.is_aside(state.words):
            looking += buttons.other_seats(match, self.seat, links.OpenAside)
        # Nothing that only looks stands next to the button that ends a turn.
        rows = [*phone_rows(doing), *phone_rows(looking)] if enders else phone_rows([*doing, *looking])
        return [Text("\n".join(filter(None, map(layout.caption, enders)))), *rows]

    def _turn_buttons(self) -> list[Button]:
        match, state, make, found = self.match, self.state, self.make, []
        if self.earlier is not None:
            found.append(Button("‹ Back", make(Move.BACK, state.at(self.earlier))))
        if not self.deciding and not state.words:
            found += [*self._next_match(), Button("Refresh", links.Play(match.id))]
        if self.position.can_undo(self.seat) and not match.paused:
            found.append(Button("Undo", make(Move.UNDO, state.at(()))))
        if self.deciding and self.earlier is None and match.allows_hints and not self.extras.hint:
            found.append(Button("Hint", make(Move.HINT, state.at(()))))
        return found

    def _picture_buttons(self, hand_hidden: bool) -> list[Button]:
        state, found = self.state, []
        if hand_hidden:
            found.append(Button("Hand", self.make(Move.HAND, replace(state, with_hand=True))))
        elif state.with_hand and self.deciding:
            found.append(Button("Hide hand", self.make(Move.HAND, replace(state, with_hand=False))))
        if painter(self.game.id).zooms and self.position.turn and not self.data.text_boards:
            label = "Zoom in" if state.whole_board else "Whole map"
            found.append(
                Button(label, self.make(Move.ZOOM, replace(state, whole_board=not state.whole_board)))
            )
        return found

    def _other_screens(self) -> list[Button]:
        match, aside, found = self.match, self.game.aside, []
        if self.rules.subjects(self.view.table) or self.game.zones(self.rules, self.view.table):
            found.append(buttons.inspect(match.id, self.seat))
        if aside and any(option.token == aside.verb for option in self.position.choices(self.seat).options):
            found.append(Button(aside.label, self.make(Move.GO, self.state.at((aside.verb,)))))
        found.append(notes.button(self.data))
        if self.data.lesson_texts:
            found.append(Button("Lessons", self.make(Move.LESSONS)))
        if match.trouble is Trouble.CHANNEL_GONE:
            found.append(Button("Move it here", links.Rehome(match.id), GOOD))
        return found

    def _next_match(self) -> list[Button]:
        other = self.data.next_turn
        return [buttons.play(other.id, f"Next: {wording.title(other)}")] if other else []

    def _head(self) -> str:
        deadline = self.data.deadline
        facts = (
            f"**{wording.title(self.match)}**",
            self.view.roles[self.seat],
            f"due {wording.when(deadline)}" if deadline else "",
        )
        is_first = self.earlier is None or self.game.is_aside(self.state.words[:1])
        news = (
            recap(self.data.recent, self.seat, self.position.turn)
            if is_first and not self.data.asking
            else ""
        )
        return wording.stacked(" · ".join(filter(None, facts)), wording.stake(self.data.stake), news)

    def _guidance(self, opening: list[str]) -> str:
        trouble = self.extras.trouble
        dangers = self.rules.dangers(self.view.table, self.seat, self.state.words) if self.deciding else ()
        return wording.stacked(
            notes.text(self.data) if self.earlier is None else "",
            f"⚠ {trouble} Until posts get through, the clocks stand still." if trouble else "",
            f"⚠ {self._told(self.warning)}" if self.warning else "",
            "\n".join(("-# Danger, as estimates", *(f"- {self._told(line)}" for line in dangers))) + "\n"
            if dangers
            else "",
            *opening,
            self._prompt(),
        )

    def _prompt(self) -> str:
        match = self.match
        if match.is_over:
            return wording.verdict(match, wording.names(match.holders))
        if match.paused:
            return "A moderator has paused this match."
        if self.deciding or self.state.words:
            # What is asked comes first, and the rest is small print.
            return self._told(self.step.prompt).replace("\n", "\n-# ")
        awaited = wording.listed(wording.name(match.names[seat]) for seat in self.position.waiting_on)
        return f"Waiting on {awaited}. You will be pinged."

    def _told(self, text: str) -> str:
        return wording.told(text, self.match)
