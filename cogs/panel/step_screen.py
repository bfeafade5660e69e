"""One step of the tree of choices, as any panel shows it: a match's or a puzzle's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby

from cogs.panel.offers import Offer, sentence
from cogs.panel.options import LINES, Bunch, OptionLayout
from cogs.panel.state import Maker, PanelState, Tap
from cogs.ui import wording
from cogs.ui.screen import MAX_CHOICES, Button
from engine import IllegalAction, Match
from engine.core.contract import Option, Place, Step, Words
from engine.play import walk
from images import Picture
from images.painter import Focus
from images.registry import painter, scene


class StepScreen(ABC):
    def __init__(
        self, position: Match, seat: int, state: PanelState, make: Maker, names: Sequence[str], refusal: str
    ) -> None:
        self.position, self.seat, self.make, self.refusal = position, seat, make, refusal
        self.game, self.rules, self.view = position.edition.game, position.edition.rules, position.view(seat)
        self.state, self.step = self._find_step(state)
        self.earlier = self.state.words if self.state.group is not None else self._back(self.state.words)
        """Where Back leads; None on the first screen."""
        self.layout = OptionLayout(make, self.state, names)

    @abstractmethod
    def told(self, text: str) -> str:
        """A game's plain text, ready for a message."""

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
        found += self._shortcut(words, step)
        own, unfolded = [offer for offer in offers if not offer.option.group], list[Bunch]()
        for unfolds, run in groupby(own, lambda offer: offer.option.place is Place.UNFOLDED):
            members = list(run)
            unfolded += chain(*map(self._unfolded, members)) if unfolds else [Bunch(title, step, members)]
        if own and not self.layout.fits([*found, *unfolded, *grouped], self.lines):
            unfolded = [Bunch(title, step, own)]
        return [*found, *unfolded, *grouped]

    @property
    def lines(self) -> int:
        """A later step has no recap, which leaves room for one more."""
        return LINES if self.earlier is None else LINES + 1

    def prompt(self) -> str:
        words = self.state.words
        # A button had no room for its forecast, so the step that it leads to gives it.
        forecast = self._action(words)[1].forecast if words else None
        foreseen = (sentence(forecast.warning), sentence(forecast.note)) if forecast else ()
        small = (*self.step.prompt.split("\n")[1:], " ".join(filter(None, foreseen)))
        question = self.told(self.step.prompt.partition("\n")[0])
        return wording.stacked(question, *(f"-# {self.told(line)}" for line in small if line))

    def pictures(
        self, names: Sequence[str], pins: tuple[str, ...] = (), *, warns: bool = True
    ) -> list[Picture]:
        art, state = painter(self.game.id), self.state
        focus = Focus(state.words, self.step, warns) if self.step.options or self.step.complete else None
        shown = replace(scene(self.view, names, focus), pins=pins, zoomed=art.zooms and not state.whole_board)
        picture = (art.panel or art.board)(shown)
        return [picture] if picture else []

    def enders(self, likely: Words | None = None) -> list[Button]:
        """They keep their place on every step, and work on the first."""
        root = self.position.choices(self.seat) if self.state.words else self.step
        enders = [self._offer((), option) for option in root.options if option.place is Place.END]
        layout, at_root = replace(self.layout, likely=likely), self.earlier is None and not self.state.more
        return [replace(layout.button(offer), disabled=not at_root) for offer in enders]

    def back_button(self) -> Button | None:
        state = self.state
        if not state.more and self.earlier is None:
            return None
        back = replace(state, more=False) if state.more else state.at(self.earlier or ())
        return Button("‹ Back", self.make(Tap.BACK, back))

    def more_button(self) -> Button:
        return Button("More", self.make(Tap.MORE, replace(self.state, more=True)), disabled=self.state.more)

    def _find_step(self, state: PanelState) -> tuple[PanelState, Step]:
        try:
            words, step = walk.onward(self.position, self.seat, state.words)
        except IllegalAction as refusal:
            self.refusal = self.refusal or str(refusal)
            words, step = walk.onward(self.position, self.seat, ())
        return state if words == state.words else state.at(words), step

    def _offer(self, before: Words, option: Option) -> Offer:
        return Offer(self.view, self.seat, before, option)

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
        shortcut = self._shortcut(offer.words, inner)
        if len(leading) == len(inner.options) and not inner.refine:
            return [*shortcut, Bunch(title, inner, offers, opener)]
        # Where all that is left is one group, its name says what the button is for.
        groups = {each.group for each in inner.options if each not in leading}
        name = groups.pop() if len(groups) == 1 and not inner.refine else ""
        rest = self._offer(offer.before, Option(offer.option.token, f"{name or offer.option.label} ›"))
        return [*shortcut, Bunch(title, inner, offers), Bunch("", self.step, [rest])]

    def _shortcut(self, words: Words, step: Step) -> list[Bunch]:
        if step.shortcut is None:
            return []
        commit = Option("", step.shortcut.label, final=True)
        return [Bunch("", step, [self._offer((*words, *step.shortcut.tokens), commit)])]

    def _action(self, words: Words) -> tuple[str, Offer]:
        """The name of some choices, made of their labels, and the offer that prices them."""
        chosen = walk.trail(self.position, self.seat, words)
        commit = None if chosen[-1].final else self.position.choices(self.seat, words).commit
        priced = self._offer(words, commit) if commit else self._offer(words[:-1], chosen[-1])
        return " › ".join(option.label for option in chosen), priced
