"""Lays a step's options out in a few lines of a phone: as buttons where they fit, else in menus.

None is ever cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product

from cogs.panel.offers import Offer
from cogs.panel.state import Maker, PanelState, Tap
from cogs.ui.screen import (
    MAIN,
    MAX_CHOICES,
    MAX_LABEL,
    PLAIN,
    ROW_WIDTH,
    Button,
    Choice,
    Menu,
    Row,
    batches,
    clip,
    phone_rows,
)
from cogs.ui.wording import seated
from engine.core.contract import Step, Words

GROUP, SAVED = "group ", "saved "
"""Start the menu values that are not tokens."""

LINES = 4
"""Of controls, above the footer."""
_MOST_BUTTONS = ROW_WIDTH * LINES


class _Form(Enum):
    FOLDED = auto()
    MENU = auto()
    BUTTONS = auto()


@dataclass(frozen=True)
class Bunch:
    """Options that are shown together: some of the step's own, a group of them, or an unfolded step's."""

    title: str
    step: Step
    offers: Sequence[Offer]
    opener: Button | None = None
    """Leads to them, where there is no room for them here."""
    group: int | None = None

    @property
    def suits_buttons(self) -> bool:
        alone = len(self.offers) == 1
        return alone or not (self.step.many > 1 or self.step.as_menu or len(self.offers) > _MOST_BUTTONS)


@dataclass(frozen=True)
class OptionLayout:
    make: Maker
    state: PanelState
    names: Sequence[str]
    likely: Words | None = None
    """The words of the one blue button."""

    def rows(self, bunches: Sequence[Bunch], lines: int = LINES) -> list[Row]:
        """Every bunch starts as small as it can be. Then each in turn takes the handiest form that fits."""
        forms = [self._smallest(bunch) for bunch in bunches]
        rows = self._rows(bunches, forms)
        # What a game has put in a group has only the room that the rest leave.
        for grouped, form in product((False, True), (_Form.MENU, _Form.BUTTONS)):
            for place, bunch in enumerate(bunches):
                if grouped != (bunch.group is not None):
                    continue
                if form.value > forms[place].value and (form is _Form.MENU or bunch.suits_buttons):
                    tried = [*forms[:place], form, *forms[place + 1 :]]
                    if len(tried_rows := self._rows(bunches, tried)) <= max(lines, len(rows)):
                        forms, rows = tried, tried_rows
        return rows

    def fits(self, bunches: Sequence[Bunch], lines: int) -> bool:
        return len(self._rows(bunches, list(map(self._smallest, bunches)))) <= lines

    def button(self, offer: Offer) -> Button:
        plays = offer.plays and not (self.state.refining and offer.option.token)
        tap = Tap.GO if not plays else Tap.ASK if offer.question else Tap.DO
        style = MAIN if offer.words == self.likely else PLAIN
        label = clip(seated(offer.label, self.names), MAX_LABEL)
        return Button(label, self.make(tap, self.state.at(offer.words)), style)

    def group_opener(self, title: str, number: int) -> Button:
        opened = replace(self.state, group=number, page=0, more=False)
        return Button(clip(f"{seated(title, self.names)} ›", MAX_LABEL), self.make(Tap.OPEN, opened))

    def _smallest(self, bunch: Bunch) -> _Form:
        if len(bunch.offers) == 1:
            return _Form.BUTTONS
        if bunch.opener:
            return _Form.FOLDED
        fits_a_line = bunch.suits_buttons and len(phone_rows(map(self.button, bunch.offers))) == 1
        return _Form.BUTTONS if fits_a_line else _Form.MENU

    def _rows(self, bunches: Sequence[Bunch], forms: Sequence[_Form]) -> list[Row]:
        placed = list(zip(bunches, forms, strict=True))
        groups = [bunch for bunch, form in placed if form is _Form.FOLDED and bunch.group is not None]
        if len(groups) <= 2 * LINES:
            groups = []
        parts: list[Button | Row] = []
        for bunch, form in placed:
            if form is _Form.BUTTONS:
                parts += map(self.button, bunch.offers)
            elif form is _Form.MENU:
                parts += self._menus(bunch)
            elif bunch.opener and not (groups and bunch.group is not None):
                parts.append(bunch.opener)
        for some in batches(groups, MAX_CHOICES):
            choices = [Choice(f"{seated(each.title, self.names)} ›", f"{GROUP}{each.group}") for each in some]
            parts.append(Menu(some[0].step.title or "Choose", self.make(Tap.PICK, self.state), choices))
        return _flowed(parts)

    def _menus(self, bunch: Bunch) -> list[Row]:
        pages = batches(bunch.offers, MAX_CHOICES * (LINES - 1))
        page, before, many = min(self.state.page, len(pages) - 1), bunch.offers[0].before, bunch.step.many
        title = seated(bunch.title, self.names) + (f" (up to {many})" if many > 1 else "")
        control = self.make(Tap.PICK, self.state if before == self.state.words else self.state.at(before))
        parts = batches(list(map(self._choice, pages[page])), MAX_CHOICES)
        menus = [
            Menu(title if len(parts) == 1 else f"{title} ({number} of {len(parts)})", control, part, many)
            for number, part in enumerate(parts, 1)
        ]
        turners = [
            Button(label, self.make(Tap.TURN, replace(self.state, page=target)))
            for label, target in (("◀ Previous", page - 1), ("Next ▶", page + 1))
            if 0 <= target < len(pages)
        ]
        return [*menus, *phone_rows(turners)]

    def _choice(self, offer: Offer) -> Choice:
        label, detail = (seated(text, self.names) for text in (offer.option.label, offer.detail))
        return Choice(label, offer.option.token, detail)


def _flowed(parts: Sequence[Button | Row]) -> list[Row]:
    """Neighbouring buttons share lines."""
    rows: list[Row] = []
    waiting: list[Button] = []
    for part in parts:
        if isinstance(part, Button):
            waiting.append(part)
        else:
            rows += (*phone_rows(waiting), part)
            waiting = []
    return [*rows, *phone_rows(waiting)]
