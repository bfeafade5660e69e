"""Puts a panel together, to fit one phone screen: a picture, a line or two, and the controls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.service.turns import lessons
from bot.service.turns.panel import PanelData
from bot.values import Trouble
from cogs.panel import notes
from cogs.panel.offers import Offer
from cogs.panel.options import SAVED
from cogs.panel.recap import recap
from cogs.panel.state import ROOT, ControlMaker, PanelState, Tap
from cogs.panel.step_screen import StepScreen
from cogs.ui import buttons, links, wording
from cogs.ui.screen import (
    MAIN,
    MAX_LABEL,
    RISKY,
    Button,
    Choice,
    Menu,
    Row,
    Screen,
    Text,
    clip,
    length,
    phone_rows,
)
from engine.core.contract import Place, Step, Words
from engine.core.game import Advice, Lesson
from images import Picture


@dataclass(frozen=True)
class Extras:
    hint: Advice | None = None
    trouble: str = ""
    """Why posts are not getting through, in Discord's markup."""
    notice: str = ""
    """Shown in place of what has just happened, in Discord's markup."""


class Panel(StepScreen):
    def __init__(self, data: PanelData, state: PanelState, extras: Extras) -> None:
        self.data, self.extras, self.match = data, extras, data.match
        held = self.match.seats[data.seat]
        self.deciding = held.awaited and not self.match.paused
        make = ControlMaker(self.match.id, data.seat, held.decision)
        super().__init__(self.match.position, data.seat, state, make, self.match.names, data.warning)

    def screen(self) -> Screen:
        screen = Screen(wording.stacked(self.heading(), self._alarm()), pictures=self._pictures())
        if self.data.asking:
            screen.rows = self._question()
        else:
            screen.rows = [Text(self._news()), Text(self._words()), *self._controls(), *self.footer()]
        if self.data.text_boards and not self.data.has_finished:
            screen.long_text = wording.stacked(self.told(self.position.describe(self.seat)), self.dangers())
        return screen

    def heading(self) -> str:
        due = f"due {wording.when(self.data.deadline)}" if self.data.deadline else ""
        # The first side has no room for it, and the thread's name says it.
        pack = wording.pack_label(self.match.pack) if self.state.more else ""
        # In a duel the picture says it.
        role = self.view.roles[self.seat] if self.data.text_boards or len(self.game.seats) > 2 else ""
        return wording.dotted(f"**{wording.title(self.match)}**", wording.name(pack), wording.name(role), due)

    def dangers(self) -> str:
        found = self.rules.dangers(self.view.table, self.seat, self.state.words) if self.deciding else ()
        return (
            wording.stacked("-# Danger next turn", *(f"- {self.told(line)}" for line in found))
            if found
            else ""
        )

    def footer(self) -> list[Row]:
        """The same three places on every step. Back never lies where End turn will."""
        match, state, make = self.match, self.state, self.make
        if match.is_over:
            return [*phone_rows([*self._next_match(), *buttons.at_table(match, over=True)[:3]])]
        if back := self.back_button():
            middle = [back]
        else:
            can_undo = self.position.can_undo(self.seat) and not match.paused
            undo = Button("Undo", make(Tap.UNDO, state.at(())), disabled=not can_undo)
            middle = [undo] if self.deciding or can_undo else []
        return [[*self._first_in_footer(), *middle, self.more_button()]]

    def told(self, text: str) -> str:
        return wording.told(text, self.match)

    def _find_step(self, state: PanelState) -> tuple[PanelState, Step]:
        if self.match.paused:
            return replace(ROOT, more=state.more), Step()
        if self.data.asking:
            return state, Step()
        return super()._find_step(state)

    def _pictures(self) -> list[Picture]:
        if self.data.text_boards or self.data.has_finished:
            return []
        return self.pictures(wording.picture_names(self.match.holders), notes.pins(self.data))

    def _alarm(self) -> str:
        """One warning sign at most, so that it is never passed over."""
        alarm = self.rules.alarm(self.view.table, self.seat, self.state.words) if self.deciding else ""
        stake = wording.stake(self.data.stake)
        return wording.stacked(f"⚠ **{self.told(alarm)}**", stake.removeprefix("⚠ ")) if alarm else stake

    @cached_property
    def _lesson(self) -> Lesson | None:
        done = self.data.lessons_done
        if done is None or not self.deciding or self.extras.hint:
            return None
        return lessons.due(self.position, self.seat, self.state.words, done)

    def _news(self) -> str:
        if self.extras.notice:
            return self.extras.notice
        is_shown = (self.earlier is None or self.game.is_aside(self.state.words[:1])) and not self.extras.hint
        return recap(self.data.recent, self.seat, self.position.turn) if is_shown else ""

    def _words(self) -> str:
        is_first, trouble = self.earlier is None, self.extras.trouble
        return wording.stacked(
            notes.latest(self.data) if is_first else "",
            f"{trouble} Until posts get through, the clocks stand still." if trouble else "",
            f"**{self.told(self.refusal)}**" if self.refusal else "",
            f"📖 {self.told(self._lesson.text)}" if self._lesson else "",
            self._hint_text(),
            self._prompt(),
        )

    def _prompt(self) -> str:
        match, words = self.match, self.state.words
        if match.is_over:
            return wording.verdict(match, wording.names(match.holders))
        if match.paused:
            return "A moderator has paused this match."
        if not (self.deciding or words):
            awaited = wording.listed(wording.name(match.names[seat]) for seat in self.position.waiting_on)
            return f"Waiting on {awaited}. You will be pinged."
        return self.prompt()

    def _controls(self) -> list[Row]:
        rows: list[Row] = []
        if hint := self.extras.hint:
            rows.append([Button("Do it", self.make(Tap.HINTED, self.state.at(hint.words)), MAIN)])
        if self.match.trouble is Trouble.CHANNEL_GONE:
            rows.append([Button("Move it here", links.Rehome(self.match.id), MAIN)])
        if self.step.saved and self.data.saved:
            choices = [Choice(each.name, f"{SAVED}{each.id}") for each in self.data.saved]
            rows.append(Menu("One that you saved", self.make(Tap.PICK, self.state), choices))
        rows += replace(self.layout, likely=self._likely).rows(self.bunches, self.lines)
        if len(self.state.words) == 1 and self.game.is_aside(self.state.words):
            rows += phone_rows(buttons.other_seats(self.match, self.seat, links.OpenAside))
        return rows

    @cached_property
    def _likely(self) -> Words | None:
        """What a lesson is about, or else what the game or the order of its options suggests.

        It is one that asks a question first only where the game has named that very choice.
        """
        shown = [offer for bunch in self.bunches for offer in bunch.offers] + self.offers(Place.END)
        depth, step = len(self.state.words), self.step
        if self.extras.hint or not shown:
            return None
        likely = self.view.rules.likely(self.view.table, self.state.words, step)
        for token in (*(self._lesson.verbs if self._lesson and not depth else ()), likely):
            if found := [offer for offer in shown if offer.words[depth : depth + 1] == (token,)]:
                return found[0].words if depth else _first_unasked(found)
        if step.complete and step.commit:
            return _first_unasked(shown[:1])
        return _first_unasked(shown) if self.earlier is None else None

    def _hint_text(self) -> str:
        if (hint := self.extras.hint) is None:
            return ""
        label, priced = self._action(hint.words)
        advice = " · ".join(filter(None, (label, *priced.figures, priced.forecast.warning)))
        return f"💡 **{self.told(advice)}**\n{self.told(hint.why)}".rstrip()

    def _question(self) -> list[Row]:
        words = self.state.words
        offer = self._action(words)[1]
        yes = " · ".join((f"Yes: {wording.seated(offer.option.label, self.match.names)}", *offer.figures))
        if length(yes) > MAX_LABEL:
            yes = " · ".join(("Yes", *offer.figures))
        back = self.state.at(self._back(words) or ())
        # Back takes the place of the button that was pressed, so that a doubled tap does no harm.
        return [
            Text(f"**{self.told(offer.question or 'Go ahead?')}**"),
            [Button(clip(yes, MAX_LABEL), self.make(Tap.DO, self.state), RISKY)],
            [Button("‹ Back", self.make(Tap.BACK, back))],
        ]

    def _first_in_footer(self) -> list[Button]:
        if not self.deciding:
            board = [Button("Board", links.Play(self.match.id))] if self.data.has_finished else []
            return [] if self.state.words or self.state.more else [*self._next_match(), *board]
        return self.enders(self._likely)

    def _next_match(self) -> list[Button]:
        other = self.data.next_turn
        return [buttons.play(other.id, f"Next: {wording.title(other)}")] if other else []


def _first_unasked(offers: Sequence[Offer]) -> Words | None:
    return next((offer.words for offer in offers if not (offer.plays and offer.question)), None)
