"""Lays a step's options out as buttons where they fit, and as menus where they do not. None is ever cut."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile
from math import ceil

from msgspec.structs import replace as replace_fields

from bot.service.people.saved import Saved
from cogs.panel.state import ControlMaker, Move, PanelState
from cogs.ui.screen import (
    GOOD,
    MAIN,
    MAX_CHOICES,
    MAX_LABEL,
    PLAIN,
    RISKY,
    Beside,
    Button,
    Choice,
    Item,
    Menu,
    Row,
    Text,
    batches,
    button_rows,
    clip,
    components,
)
from cogs.ui.wording import details, escape, name, seated
from engine.core.contract import Option, Step, Words

GROUP, SAVED = "group ", "saved "
"""Start the menu values that are not tokens."""

_MOST_BUTTONS = 15
_MOST_GROUPS_SHOWN = 4
_MOST_MENUS = 4
_MOST_ROOMY = 4
_SHARING_A_ROW = 4
_ONE_LINE = 46
_MOST_TEXT = 1700


@dataclass(frozen=True)
class _List:
    """Options that are shown together: the step's own, a group of them, or an unfolded step's."""

    title: str
    words: Words
    options: Sequence[Option]
    many: int = 1
    titled: bool = True

    @property
    def wants_heading(self) -> bool:
        """Not over a lone button whose first word is in it."""
        labels = [option.label for option in self.options]
        return self.titled and not (len(labels) == 1 and labels[0].split()[0] in self.title.split())

    @property
    def suits_buttons(self) -> bool:
        """A group is for what is chosen less often, so a long or a repetitive one stays a menu."""
        most = _MOST_BUTTONS // 2 if self.options[0].group and self.titled else _MOST_BUTTONS
        if self.options[0].group and len({(each.note, each.price) for each in self.options}) == 1:
            most = _SHARING_A_ROW if self.options[0].note else most
        return len(self.options) <= (most if self.many == 1 else 1)


@dataclass(frozen=True)
class OptionLayout:
    make: ControlMaker
    state: PanelState
    step: Step
    names: Sequence[str] = ()
    saved: Sequence[Saved] = ()
    unfolded: Mapping[str, Step] = field(default_factory=dict)
    """By token, the steps that are shown in their option's place."""
    remarks: Mapping[str, str] = field(default_factory=dict)
    """By token, words to stand above an option, in Discord's markup."""

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(option.group for option in self.step.options if option.group))

    @property
    def open_group(self) -> str:
        number = self.state.group
        return self.groups[number] if number is not None and number < len(self.groups) else ""

    def rows(self, room: int) -> list[Row]:
        """The handiest layout that takes at most `room` components."""
        fixed = self._saved_menu()
        room -= components(fixed)
        for with_groups in (True, False) if len(self.groups) <= _MOST_GROUPS_SHOWN else (False,):
            for with_shortcuts in (True, False):
                rows = self._arrange(room, with_groups, with_shortcuts)
                if rows is not None:
                    return fixed + rows
        return fixed + self._paged(room)

    def button(self, option: Option, words: Words | None = None) -> Button:
        words = self.state.words if words is None else words
        plays = not option.token or (option.final and not self.state.refining)
        style = GOOD if option.ends_turn or not option.token else MAIN
        if option.warning:
            style = RISKY if plays else PLAIN
        move = Move.GO if not plays else Move.ASK if option.confirm else Move.DO
        control = self.make(move, self.state.at((*words, option.token) if option.token else words))
        return Button(clip(seated(option.label, self.names), MAX_LABEL), control, style)

    def caption(self, option: Option) -> str:
        """What stands by an option's button, in Discord's markup. It has the label: phones stack them."""
        facts, remark = details(option), self.remarks.get(option.token, "")
        if not (facts or option.note):
            return remark
        # Text is never cut, so the warning can wait until after the price.
        facts = [*facts[1:], facts[0]] if option.warning else facts
        head = " · ".join((f"**{self._told(option.label)}**", *map(self._told, facts)))
        return "\n".join(filter(None, (remark, head, option.note and f"-# {self._told(option.note)}")))

    def _arrange(self, room: int, with_groups: bool, with_shortcuts: bool) -> list[Row] | None:
        """A list starts as menus. Given room it becomes buttons, and then a row for each."""
        lists = self._lists(with_groups)
        first = self._commit() + (self._shortcuts() if with_shortcuts else [])
        forms = [self._buttons(first, roomy=False), *map(self._menus, lists)]
        last = ([] if with_groups else self._openers()) + button_rows([*self._further(), *self._switch()])

        def whole() -> list[Row]:
            return _merged([*(row for form in forms for row in form), *last])

        def fits() -> bool:
            rows = whole()
            text = sum(len(row.text) for row in rows if isinstance(row, Text | Beside))
            return components(rows) <= room and text <= _MOST_TEXT

        def try_form(place: int, form: list[Row]) -> bool:
            was, forms[place] = forms[place], form
            if not fits():
                forms[place] = was
            return forms[place] is form

        if any(len(each.options) > _MOST_MENUS * MAX_CHOICES for each in lists) or not fits():
            return None
        as_buttons = [
            (place, each)
            for place, each in enumerate(lists, 1)
            if each.suits_buttons and try_form(place, self._list_as_buttons(each, roomy=False))
        ]
        if len(first) <= _MOST_ROOMY:
            try_form(0, self._buttons(first, roomy=True))
        for place, each in as_buttons:
            if sum(bool(self.caption(option)) for option in each.options) <= _MOST_ROOMY:
                try_form(place, self._list_as_buttons(each, roomy=True))
        return whole()

    def _list_as_buttons(self, each: _List, *, roomy: bool) -> list[Row]:
        heading = [Text(f"-# **{self._told(each.title.upper())}**")] if each.wants_heading else []
        options, warning = each.options, each.options[0].warning
        if warning and len(options) > 2 and all(option.warning == warning for option in options):
            heading.append(Text(f"⚠ Each one below: {self._told(warning)}"))
            options = [replace_fields(option.whole, warning="") for option in options]
        buttons = self._buttons([(each.words, option) for option in options], roomy=roomy)
        return [*self._remark_on(each), *heading, *buttons]

    def _lists(self, with_groups: bool) -> list[_List]:
        step, words = self.step, self.state.words
        title, lists = self.open_group or step.title or "Choose", list[_List]()
        # In the game's own order, which puts first what a turn is mostly made of.
        for is_unfolded, run in groupby(self._members(self.open_group), lambda o: o.token in self.unfolded):
            if not is_unfolded:
                lists.append(_List(title, words, list(run), step.many, titled=False))
                continue
            for option in run:
                inner = self.unfolded[option.token]
                lists.append(
                    _List(inner.title or option.label, (*words, option.token), leading(inner), inner.many)
                )
        if with_groups and not self.open_group:
            lists += [_List(group, words, self._members(group), step.many) for group in self.groups]
        return lists

    def _buttons(self, options: Sequence[tuple[Words, Option]], *, roomy: bool) -> list[Row]:
        """Those with something to read get a row each; or else a few share a row, under their words."""
        plain = [self.button(option, words) for words, option in options if not self.caption(option)]
        ahead = len(list(takewhile(lambda each: not self.caption(each[1]), options)))
        rows, plain = button_rows(plain[:ahead]), plain[ahead:]
        captioned = [
            (self.button(option, words), option) for words, option in options if self.caption(option)
        ]
        if roomy:
            return [
                *rows,
                *(Beside(self.caption(option), button) for button, option in captioned),
                *button_rows(plain),
            ]
        for part in _evenly(captioned, _SHARING_A_ROW):
            rows += [Text(self._legend([option for _, option in part])), [button for button, _ in part]]
        return [*rows, *button_rows(plain)]

    def _legend(self, options: Sequence[Option]) -> str:
        is_brief = not any(
            option.warning or option.note or option.token in self.remarks for option in options
        )
        if is_brief and len(options) > 1 and len({(option.price, option.odds) for option in options}) == 1:
            return f"{self._told(' · '.join(details(options[0])))} each"
        captions = list(map(self.caption, options))
        return (" \u2003" if is_brief and sum(map(len, captions)) < _ONE_LINE else "\n").join(captions)

    def _menus(self, each: _List) -> list[Row]:
        remarks = [
            Text(self.remarks[option.token]) for option in each.options if option.token in self.remarks
        ]
        choices = list(map(self._choice, each.options))
        return [*self._remark_on(each), *remarks, *self._menus_of(each.title, choices, each.words, each.many)]

    def _remark_on(self, each: _List) -> list[Row]:
        token = each.words[-1] if each.words != self.state.words else ""
        return [Text(self.remarks[token])] if token in self.remarks else []

    def _menus_of(self, title: str, choices: Sequence[Choice], words: Words, many: int = 1) -> list[Row]:
        parts = batches(choices, MAX_CHOICES)
        title = seated(title, self.names) + (f" (up to {many})" if many > 1 else "")
        control = self.make(Move.PICK, self.state if words == self.state.words else self.state.at(words))
        return [
            Menu(
                title if len(parts) == 1 else f"{title}: {part[0].label} … {part[-1].label}",
                control,
                part,
                many,
            )
            for part in parts
        ]

    def _paged(self, room: int) -> list[Row]:
        choices = [*map(self._choice, self._members(self.open_group)), *self._group_choices()]
        first = self._buttons(self._commit(), roomy=True)
        pages = batches(choices, MAX_CHOICES * max(1, min(_MOST_MENUS, (room - 4 - components(first)) // 2)))
        page = min(self.state.page, len(pages) - 1)
        turners = [
            Button(label, self.make(Move.TURN, replace(self.state, page=target)))
            for label, target in (
                ("◀ Previous", page - 1),
                (f"More ({page + 2} of {len(pages)}) ▶", page + 1),
            )
            if 0 <= target < len(pages)
        ]
        menus = self._menus_of(self.step.title or "Choose", pages[page], self.state.words, self.step.many)
        return [*first, *menus, *button_rows([*turners, *self._switch()])]

    def _further(self) -> list[Button]:
        """To the groups of the unfolded steps, which are not shown in place."""
        found = []
        for token, inner in self.unfolded.items():
            if len(leading(inner)) < len(inner.options):
                group = next(option.group for option in inner.options if option.group)
                label = clip(f"{self._option(token).label}: {group.lower()}", MAX_LABEL)
                found.append(Button(label, self.make(Move.GO, self.state.at((*self.state.words, token)))))
        return found

    def _members(self, group: str) -> list[Option]:
        return [option for option in self.step.options if option.group == group]

    def _option(self, token: str) -> Option:
        return next(option for option in self.step.options if option.token == token)

    def _shortcuts(self) -> list[tuple[Words, Option]]:
        words = self.state.words
        steps = [] if self.open_group else [(words, self.step)]
        steps += [((*words, token), step) for token, step in self.unfolded.items() if steps]
        return [
            (at, replace_fields(option, label=option.shortcut))
            for at, step in steps
            for option in step.options
            if option.shortcut
        ]

    def _commit(self) -> list[tuple[Words, Option]]:
        return [(self.state.words, self.step.commit)] if self.step.complete and self.step.commit else []

    def _choice(self, option: Option) -> Choice:
        # A phone cuts a long description short, so the warning goes first.
        detail = " · ".join(filter(None, (*details(option), option.note)))
        return Choice(seated(option.label, self.names), option.token, seated(detail, self.names))

    def _group_choices(self) -> list[Choice]:
        groups = () if self.open_group else enumerate(self.groups)
        return [Choice(f"{seated(group, self.names)} ›", f"{GROUP}{number}") for number, group in groups]

    def _openers(self) -> list[Row]:
        choices = self._group_choices()
        if len(choices) > 2 * _MOST_GROUPS_SHOWN:
            return self._menus_of(self.step.title or "More", choices, self.state.words)
        return button_rows(
            Button(
                clip(choice.label, MAX_LABEL), self.make(Move.OPEN, replace(self.state, group=number, page=0))
            )
            for number, choice in enumerate(choices)
        )

    def _saved_menu(self) -> list[Row]:
        choices = [Choice(each.name, f"{SAVED}{each.id}") for each in self.saved if self.step.saved]
        return [Menu("One that you saved", self.make(Move.PICK, self.state), choices)] if choices else []

    def _switch(self) -> list[Button]:
        on = self.state.refining
        target = self.make(Move.FLIP, replace(self.state, refining=not on))
        return [Button(f"{'☑' if on else '☐'} {self.step.refine}", target)] if self.step.refine else []

    def _told(self, text: str) -> str:
        return seated(escape(text), list(map(name, self.names)))


def leading(step: Step) -> Sequence[Option]:
    """What an unfolded step shows in its option's place."""
    return [option for option in step.options if not option.group] or step.options


def _evenly(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """Six make two threes, and not a four and a two."""
    return batches(items, ceil(len(items) / ceil(len(items) / most))) if items else []


def _merged(rows: Sequence[Row]) -> list[Row]:
    """Neighbouring words become one component."""
    merged: list[Row] = []
    for row in rows:
        last = merged[-1] if merged else None
        if isinstance(last, Text) and isinstance(row, Text):
            merged[-1] = Text(f"{last.text}\n{row.text}")
        else:
            merged.append(row)
    return merged
