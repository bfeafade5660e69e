"""Puts a panel together, to fit one phone screen: a picture, a line or two, and the controls."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby

from bot.service.turns import lessons
from bot.service.turns.panel import PanelData
from bot.values import Trouble
from cogs.panel import notes
from cogs.panel.offers import Offer, sentence
from cogs.panel.options import LINES, SAVED, Bunch, OptionLayout
from cogs.panel.recap import recap
from cogs.panel.state import ROOT, ControlMaker, PanelState, Tap
from cogs.ui import buttons, links, wording
from cogs.ui.screen import (
    MAIN,
    MAX_CHOICES,
    MAX_LABEL,
    RISKY,
    Button,
    Choice,
    Menu,
    Row,
    Screen,
    Text,
    clip,
    phone_rows,
)
from engine import IllegalAction
from engine.core.contract import Option, Place, Step, Words
from engine.core.game import Advice, Lesson
from engine.play import walk
from images import Picture
from images.painter import Focus
from images.registry import painter, scene


@dataclass(frozen=True)
class Extras:
    hint: Advice | None = None
    trouble: str = ""
    """Why posts are not getting through, in Discord's markup."""


class Panel:
    def __init__(self, data: PanelData, state: PanelState, extras: Extras) -> None:
        self.data, self.extras, self.refusal = data, extras, data.warning
        self.match, self.seat = data.match, data.seat
        self.position, self.game = self.match.position, self.match.game
        self.view, self.rules = self.position.view(self.seat), self.position.edition.rules
        self.make = ControlMaker(self.match.id, self.seat, self.match.seats[self.seat].decision)
        self.deciding = self.match.seats[self.seat].awaited and not self.match.paused
        self.state, self.step = self._find_step(state)
        self.earlier = self.state.words if self.state.group is not None else self._back(self.state.words)
        """Where Back leads; None on the first screen."""
        self.layout = OptionLayout(self.make, self.state, self.match.names)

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
        # In a duel the picture says it.
        role = self.view.roles[self.seat] if self.data.text_boards or len(self.game.seats) > 2 else ""
        return " · ".join(filter(None, (f"**{wording.title(self.match)}**", role, due)))

    def dangers(self) -> str:
        found = self.rules.dangers(self.view.table, self.seat, self.state.words) if self.deciding else ()
        return (
            wording.stacked("-# Danger next turn", *(f"- {self.told(line)}" for line in found))
            if found
            else ""
        )

    def offers(self, *places: Place) -> list[Offer]:
        found = (option for option in self.step.options if option.place in places)
        return [self._offer(self.state.words, option) for option in found]

    @cached_property
    def bunches(self) -> list[Bunch]:
        """In the game's own order, which puts first what a turn is mostly made of."""
        step, words, title = self.step, self.state.words, self.step.title or "Choose"
        offers = self.offers(Place.FIRST, Place.UNFOLDED)
        groups = list(dict.fromkeys(option.group for option in step.options if option.group))
        grouped = [
            Bunch(name, step, members, self.layout.group_opener(name, number), number)
            for number, name in enumerate(groups)
            if (members := [offer for offer in offers if offer.option.group == name])
        ]
        if opened := [replace(each, opener=None) for each in grouped if each.group == self.state.group]:
            return opened
        found = (
            [Bunch(title, step, [self._offer(words, step.commit)])] if step.complete and step.commit else []
        )
        own, unfolded = [offer for offer in offers if not offer.option.group], list[Bunch]()
        for unfolds, run in groupby(own, lambda offer: offer.option.place is Place.UNFOLDED):
            members = list(run)
            unfolded += chain(*map(self._unfolded, members)) if unfolds else [Bunch(title, step, members)]
        if own and not self.layout.fits([*found, *unfolded, *grouped], self._lines):
            unfolded = [Bunch(title, step, own)]
        return [*found, *unfolded, *grouped]

    @property
    def _lines(self) -> int:
        """A later step has no recap, which leaves room for one more."""
        return LINES if self.earlier is None else LINES + 1

    def footer(self) -> list[Row]:
        """The same three places on every step. Back never lies where End turn will."""
        match, state, make = self.match, self.state, self.make
        if match.is_over:
            return [*phone_rows([*self._next_match(), *buttons.at_table(match, over=True)[:3]])]
        if state.more or self.earlier is not None:
            back = replace(state, more=False) if state.more else state.at(self.earlier or ())
            middle = [Button("‹ Back", make(Tap.BACK, back))]
        else:
            can_undo = self.position.can_undo(self.seat) and not match.paused
            undo = Button("Undo", make(Tap.UNDO, state.at(())), disabled=not can_undo)
            middle = [undo] if self.deciding or can_undo else []
        more = Button("More", make(Tap.MORE, replace(state, more=True)), disabled=state.more)
        return [[*self._first_in_footer(), *middle, more]]

    def told(self, text: str) -> str:
        return wording.told(text, self.match)

    def _offer(self, before: Words, option: Option) -> Offer:
        return Offer(self.view, self.seat, before, option)

    def _find_step(self, state: PanelState) -> tuple[PanelState, Step]:
        if self.match.paused:
            return replace(ROOT, more=state.more), Step()
        if self.data.asking:
            return state, Step()
        try:
            words, step = walk.onward(self.position, self.seat, state.words)
        except IllegalAction as refusal:
            self.refusal = self.refusal or str(refusal)
            words, step = walk.onward(self.position, self.seat, ())
        return state if words == state.words else state.at(words), step

    def _back(self, words: Words) -> Words | None:
        """An unfolded step was shown as part of the one before it, so Back leads there."""
        earlier = walk.back(self.position, self.seat, words)
        if earlier and walk.trail(self.position, self.seat, earlier)[-1].place is Place.UNFOLDED:
            before = walk.back(self.position, self.seat, earlier)
            return earlier if before is None else before
        return earlier

    def _unfolded(self, offer: Offer) -> list[Bunch]:
        """Its step's leading options stand in its place. If that has others, it stays, to lead to them."""
        inner = self.position.choices(self.seat, offer.words)
        leading = [each for each in inner.options if not each.group and each.place is not Place.MORE]
        if inner.saved or not 0 < len(leading) <= MAX_CHOICES:
            return [Bunch("", self.step, [offer])]
        offers = [self._offer(offer.words, option) for option in leading]
        title, opener = inner.title or offer.option.label, self.layout.button(offer)
        if len(leading) == len(inner.options) and not inner.refine:
            return [Bunch(title, inner, offers, opener)]
        rest = Offer(
            self.view, self.seat, offer.before, Option(offer.option.token, f"{offer.option.label} ›")
        )
        return [Bunch(title, inner, offers), Bunch("", self.step, [rest])]

    def _pictures(self) -> list[Picture]:
        art, state = painter(self.game.id), self.state
        if self.data.text_boards or self.data.has_finished:
            return []
        focus = Focus(state.words, self.step) if self.step.options or self.step.complete else None
        shown = replace(
            scene(self.view, wording.picture_names(self.match.holders), focus),
            pins=notes.pins(self.data),
            zoomed=art.zooms and not state.whole_board,
        )
        picture = (art.panel or art.board)(shown)
        return [picture] if picture else []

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
        # A button had no room for its forecast, so the step that it leads to gives it.
        forecast = self._action(words)[1].forecast if words else None
        foreseen = (sentence(forecast.warning), sentence(forecast.note)) if forecast else ()
        small = (*self.step.prompt.split("\n")[1:], " ".join(filter(None, foreseen)))
        question = self.told(self.step.prompt.partition("\n")[0])
        return wording.stacked(question, *(f"-# {self.told(line)}" for line in small if line))

    def _controls(self) -> list[Row]:
        rows: list[Row] = []
        if hint := self.extras.hint:
            rows.append([Button("Do it", self.make(Tap.HINTED, self.state.at(hint.words)), MAIN)])
        if self.match.trouble is Trouble.CHANNEL_GONE:
            rows.append([Button("Move it here", links.Rehome(self.match.id), MAIN)])
        if self.step.saved and self.data.saved:
            choices = [Choice(each.name, f"{SAVED}{each.id}") for each in self.data.saved]
            rows.append(Menu("One that you saved", self.make(Tap.PICK, self.state), choices))
        rows += replace(self.layout, likely=self._likely).rows(self.bunches, self._lines)
        if len(self.state.words) == 1 and self.game.is_aside(self.state.words):
            rows += phone_rows(buttons.other_seats(self.match, self.seat, links.OpenAside))
        return rows

    @cached_property
    def _likely(self) -> Words | None:
        """What a lesson is about, or else what the game or the order of its options suggests."""
        shown = [offer for bunch in self.bunches for offer in bunch.offers] + self.offers(Place.END)
        depth, step = len(self.state.words), self.step
        if self.extras.hint or not shown:
            return None
        for token in (*(self._lesson.verbs if self._lesson and not depth else ()), step.likely):
            if found := [offer for offer in shown if offer.words[depth : depth + 1] == (token,)]:
                return found[0].words
        return shown[0].words if self.earlier is None or (step.complete and step.commit) else None

    def _action(self, words: Words) -> tuple[str, Offer]:
        """The name of some choices, made of their labels, and the offer that prices them."""
        chosen = walk.trail(self.position, self.seat, words)
        commit = None if chosen[-1].final else self.position.choices(self.seat, words).commit
        priced = self._offer(words, commit) if commit else self._offer(words[:-1], chosen[-1])
        return " › ".join(option.label for option in chosen), priced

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
        root = self.position.choices(self.seat) if self.state.words else self.step
        enders = [self._offer((), option) for option in root.options if option.place is Place.END]
        layout, at_root = (
            replace(self.layout, likely=self._likely),
            self.earlier is None and not self.state.more,
        )
        return [replace(layout.button(offer), disabled=not at_root) for offer in enders]

    def _next_match(self) -> list[Button]:
        other = self.data.next_turn
        return [buttons.play(other.id, f"Next: {wording.title(other)}")] if other else []
