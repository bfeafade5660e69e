"""Playing `normal`'s choices by tapping the panel, as a person on a phone would."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count, takewhile
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

from bot.application import Application
from bot.service.lifecycle import starting
from bot.service.matches.stored import StoredMatch, load
from bot.service.turns.panel import draft_key
from cogs.panel.options import GROUP
from cogs.panel.state import PanelControl, PanelState, Tap
from cogs.puzzle.controls import PuzzleStep
from cogs.ui.controls import read_control
from engine import Match
from engine.core.contract import Place, Words
from engine.core.game import Level
from engine.play.players import advise

Component = Mapping[str, Any]
"""As it is sent to Discord."""


def controls_in(components: Sequence[Component]) -> Iterator[Component]:
    for each in components:
        if "custom_id" in each:
            yield each
        yield from controls_in([*each.get("components", ()), *filter(None, [each.get("accessory")])])


def next_tap(
    shown: Sequence[Component], match: Match, seat: int, words: Words
) -> tuple[Component, list[str]]:
    """The control that leads furthest towards the action, and for a menu the values to pick."""
    ways = [way for way in _read(shown, words) if way[1].words == words[: len(way[1].words)]]
    refining = any(state.refining for tap, state, _ in ways if tap is Tap.MORE)
    found: list[tuple[float, Component, list[str]]] = []
    for tap, state, control in ways:
        depth, rest = len(state.words), words[len(state.words) :]
        if tap in (Tap.DO, Tap.ASK) and not rest:
            return control, []
        if tap is Tap.GO and depth:
            found.append((depth, control, []))
        if not rest:
            continue
        options = match.choices(seat, state.words).options
        wanted = next((option for option in options if option.token == rest[0]), None)
        if wanted is None:
            continue
        groups = list(dict.fromkeys(option.group for option in options if option.group))
        group = groups.index(wanted.group) if wanted.group else None
        offered = [each["value"] for each in control.get("options", ())]
        must_refine = wanted.final and len(rest) > 1 and not refining
        if (tap is Tap.FLIP and must_refine) or (
            tap is Tap.MORE and (must_refine or wanted.place is Place.MORE)
        ):
            found.append((depth + (1.5 if must_refine else 0.2), control, []))
        elif rest[0] in offered:
            picks = list(dict.fromkeys(takewhile(offered.__contains__, rest[: control.get("max_values", 1)])))
            found.append((depth + len(picks) - 0.1, control, picks))
        elif f"{GROUP}{group}" in offered or (tap is Tap.OPEN and state.group == group):
            found.append((depth + 0.5, control, [f"{GROUP}{group}"] if offered else []))
        elif tap is Tap.TURN and "▶" in control["label"]:
            found.append((depth + 0.1, control, []))
    if not found:
        raise LookupError(f"Nothing leads to {words}: {shown}")
    return max(found, key=lambda each: each[0])[1:]


def _read(shown: Sequence[Component], words: Words) -> Iterator[tuple[Tap, PanelState, Component]]:
    drafts = {draft_key(words[:n]): " ".join(words[:n]) for n in range(len(words) + 1)}
    for control in shown:
        read = read_control(control["custom_id"])
        if isinstance(read, PanelControl | PuzzleStep) and not control.get("disabled"):
            path = tuple(drafts.get(read.path, read.path).split())
            yield read.tap, PanelState.parse(read.flags, path), control


@contextmanager
def fixed_seeds() -> Iterator[None]:
    seeds = (b"taps %d" % number for number in count())
    with patch.object(starting, "new_seed", lambda: next(seeds)):
        yield


class Thumb(ABC):
    def __init__(self, app: Application) -> None:
        self.app = app
        self.taps: Counter[tuple[int, int, int]] = Counter()
        """By match, turn and seat. A menu costs one to open, and one for each pick."""

    @abstractmethod
    async def open_panel(self, stored: StoredMatch, seat: int) -> None: ...

    @abstractmethod
    async def press(self, control: Component, values: list[str]) -> None: ...

    @abstractmethod
    def shown(self) -> list[Component]:
        """The open panel's controls."""

    async def play(self, match_id: int) -> None:
        rng, sitting = Random(match_id), (-1, -1)
        while not (stored := await self.app.read(load, match_id)).match.outcome:
            match = stored.match
            seat = sitting[0] if sitting[0] in match.waiting_on else match.waiting_on[0]
            if sitting != (seat, match.turn):
                await self.open_panel(stored, seat)
            sitting = seat, match.turn
            advice = advise(match.edition, Level.NORMAL, seat, match.table(seat), rng)
            for number, words in enumerate((advice.words, *advice.then)):
                if number and not stored.match.can_undo(seat):
                    break
                stored = await self._tap_out(stored, seat, _as_offered(stored.match, seat, words))

    def report(self) -> str:
        taps = [each for each in self.taps.values() if each]
        return f"taps in the median turn {median(taps):g}, in the longest {max(taps)}, over {len(taps)} turns"

    async def _tap_out(self, stored: StoredMatch, seat: int, words: Words) -> StoredMatch:
        match = stored.match
        is_in_a_turn = match.turn > 0 and match.status.interrupted is None
        for _ in range(30):
            control, values = next_tap(self.shown(), match, seat, words)
            await self.press(control, values)
            self.taps[stored.id, match.turn, seat] += 1 + len(values) if is_in_a_turn else 0
            after = await self.app.read(load, stored.id)
            if after.row.entries != stored.row.entries:
                if not after.match.outcome and after.game.is_aside(words):
                    back = next(each for each in self.shown() if each.get("label") == "‹ Back")
                    await self.press(back, [])
                    self.taps[stored.id, match.turn, seat] += is_in_a_turn
                return after
        raise LookupError(f"{words} was not reached.")


def _as_offered(match: Match, seat: int, words: Words) -> Words:
    """A spending cap that can only be typed becomes the nearest that the panel offers."""
    name, _, amount = words[-1].partition("=")
    offered = [option.token for option in match.choices(seat, words[:-1]).options] if amount else []
    caps = [token for token in offered if token.startswith(f"{name}=")]
    if name != "max" or not caps:
        return words
    return (*words[:-1], min(caps, key=lambda token: abs(int(token[4:]) - int(amount))))
