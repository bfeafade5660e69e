"""What a pack may change, and the standard numbers, which pass the same checks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from msgspec.structs import astuple

from engine.core.data import read_text
from engine.core.lineup import Seating
from engine.core.options import MatchOption
from engine.core.packs.merging import read_standard
from engine.core.packs.problems import Problem
from engine.core.packs.schema import Packs, Section
from engine.soul_gems.content.numbers import Content, Numbers
from engine.soul_gems.content.settings import OPTIONS

_read = partial(read_text, "engine.soul_gems.content")
_NEAR = 0.25


def _problems(content: Content) -> Iterator[Problem]:
    numbers = content.numbers
    start, gain, goal = numbers.starting_lp, numbers.least_pass, numbers.winning_lp
    if start + gain >= goal:
        # Blame a line that the designer wrote.
        usual = Numbers()
        names = ("winning_lp", "starting_lp", "least_pass")
        name = next(name for name in names if getattr(numbers, name) != getattr(usual, name))
        cause = f"White would win with a first Pass: starting_lp {start} and least_pass {gain} make"
        yield Problem(("numbers", name), f"{cause} {start + gain}, and winning_lp is {goal}.")


def _keeps_model(content: Content) -> bool:
    """The chances of winning were fitted to the designer's numbers."""
    pairs = zip(astuple(content.numbers), astuple(Numbers()), strict=True)
    return all(abs(now - usual) <= _NEAR * usual for now, usual in pairs)


def _options(_: Content) -> tuple[MatchOption, ...]:
    """The warning of unlimited attacks loses its figure, which holds for the designer's numbers."""
    attacks, *others = OPTIONS
    *limited, unlimited = attacks.values
    unlimited = replace(unlimited, warning="One piece alone can capture the King, perhaps on turn 2.")
    return replace(attacks, values=(*limited, unlimited)), *others


PACKS = Packs[Content](
    (Section("numbers", "numbers", Numbers),),
    _problems,
    partial(_read, "sample.toml"),
    keeps_model=_keeps_model,
    options=_options,
    seating=Seating("colour", "White", "White"),
    watched={"summon": "Summoning a {}", "feat": "{}"},
)


@cache
def standard() -> Content:
    return read_standard(PACKS, Content(), {"numbers.toml": _read("numbers.toml")})
