"""Lays a step's options out as buttons where they fit, and as menus where they do not. None is ever cut."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.store.tables import SavedRow
from cogs.panel import walk
from cogs.panel.spot import Ids, Spot
from cogs.screen import GOOD, MAIN, MAX_CHOICES, PLAIN, RISKY, Button, Choice, Menu, Row, batches, button_rows
from cogs.wording import seated
from engine.contract import Option, Step

GROUP, SAVED = "group ", "saved "
"""Start the menu values that are not tokens."""

_MOST_BUTTONS = 15
_MOST_GROUP_MENUS = 3


@dataclass(frozen=True)
class Controls:
    ids: Ids
    spot: Spot
    step: Step
    names: Sequence[str]
    saved: Sequence[SavedRow] = ()

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(option.group for option in self.step.options if option.group))

    @property
    def open_group(self) -> str:
        number = self.spot.group
        return self.groups[number] if number is not None and number < len(self.groups) else ""

    def rows(self, room: int) -> list[Row]:
        """The first layout that fits in `room` rows, from the handiest to the most compact."""
        saved = self._saved_menu()
        room -= len(saved)
        fitting = next((rows for rows in self._layouts() if len(rows) <= room), None)
        return saved + (self._paged(room) if fitting is None else fitting)

    def button(self, option: Option, label: str = "") -> Button:
        words = (*self.spot.words, option.token) if option.token else self.spot.words
        plays = not option.token or (option.final and not self.spot.refining)
        style = GOOD if option.ends_turn or not option.token else MAIN
        if option.warning:
            style = RISKY if plays else PLAIN
        text = seated(walk.caption(label or option.label, option), self.names)
        return Button(text, self.ids("do" if plays else "go", self._at(words)), style)

    def _layouts(self) -> Iterator[list[Row]]:
        listed, groups = self._members(self.open_group), [] if self.open_group else self.groups
        shortcuts = [
            self.button(o, o.shortcut) for o in self.step.options if o.shortcut and o.group in groups
        ]
        as_buttons = self.step.many == 1 and len(listed) <= _MOST_BUTTONS and not any(o.note for o in listed)
        forms: list[tuple[list[Button], list[Row]]] = (
            [([self.button(o) for o in listed], [])] if as_buttons else []
        )
        forms.append(([], self._menus(self.open_group or "Choose", list(map(self._choice, listed)), "pick")))
        for buttons, menus in forms:
            first = [*self._commit(), *buttons, *shortcuts]
            if len(groups) <= _MOST_GROUP_MENUS:
                folded = [
                    menu
                    for number, group in enumerate(groups)
                    for menu in self._menus(
                        group, list(map(self._choice, self._members(group))), f"pick{number}-"
                    )
                ]
                yield [*button_rows([*first, *self._switch()]), *menus, *folded]
            openers = [
                Button(f"{seated(group, self.names)} ›", self._opener(number))
                for number, group in enumerate(groups)
            ]
            yield [*button_rows([*first, *openers, *self._switch()]), *menus]
            opener_menus = self._menus("More", self._group_choices(), "pick-group")
            yield [*button_rows([*first, *self._switch()]), *menus, *opener_menus]

    def _paged(self, room: int) -> list[Row]:
        choices = [*map(self._choice, self._members(self.open_group)), *self._group_choices()]
        pages = batches(choices, MAX_CHOICES * (room - 1))
        count = len(pages)
        page = min(self.spot.page, count - 1)
        turners = [
            Button(label, self.ids("turn", replace(self.spot, page=target)))
            for label, target in (("◀ Previous", page - 1), (f"More ({page + 2} of {count}) ▶", page + 1))
            if 0 <= target < count
        ]
        menus = self._menus("Choose", pages[page], "pick")
        return [*menus, *button_rows([*self._commit(), *turners, *self._switch()])]

    def _members(self, group: str) -> list[Option]:
        return [option for option in self.step.options if option.group == group]

    def _menus(self, title: str, choices: Sequence[Choice], move: str) -> list[Row]:
        parts = batches(choices, MAX_CHOICES)
        title = seated(title, self.names) + (f" (up to {self.step.many})" if self.step.many > 1 else "")
        return [
            Menu(
                title if len(parts) == 1 else f"{title}: {part[0].label} … {part[-1].label}",
                self.ids(f"{move}{number}", self.spot),
                part,
                self.step.many,
            )
            for number, part in enumerate(parts)
        ]

    def _choice(self, option: Option) -> Choice:
        # A phone cuts a long description short, so the price goes first.
        detail = " · ".join(filter(None, (*walk.details(option), option.note)))
        return Choice(seated(option.label, self.names), option.token, seated(detail, self.names))

    def _group_choices(self) -> list[Choice]:
        groups = () if self.open_group else enumerate(self.groups)
        return [Choice(f"{seated(group, self.names)} ›", f"{GROUP}{number}") for number, group in groups]

    def _opener(self, number: int) -> str:
        return self.ids("open", replace(self.spot, group=number, page=0))

    def _saved_menu(self) -> list[Row]:
        choices = [Choice(row.name, f"{SAVED}{row.id}") for row in self.saved if self.step.saved]
        return [Menu("One that you saved", self.ids("pick-saved", self.spot), choices)] if choices else []

    def _commit(self) -> list[Button]:
        return [self.button(self.step.commit)] if self.step.complete and self.step.commit else []

    def _switch(self) -> list[Button]:
        on = self.spot.refining
        target = self.ids("flip", replace(self.spot, refining=not on))
        return [Button(f"{'☑' if on else '☐'} {self.step.refine}", target, PLAIN)] if self.step.refine else []

    def _at(self, words: tuple[str, ...]) -> Spot:
        return Spot(words, with_hand=self.spot.with_hand)
