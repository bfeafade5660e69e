"""The style that `normal` plays in under each combination of options."""

import tomllib
from functools import cache

import msgspec
from msgspec.structs import replace

from engine.core.data import read_text
from engine.soul_gems.board import coloured
from engine.soul_gems.options import NO_LIMIT, Variant
from engine.soul_gems.planning.style import Style
from engine.soul_gems.state import State

SITUATIONS = ("against_savers", "when_ahead")
"""The fields of a style that hold changes to the others."""


def style_key(variant: Variant) -> str:
    new = "rest" if variant.rests else "wait" if variant.waits else "act"
    return f"{new}-{'any' if variant.summons == NO_LIMIT else variant.summons}"


@cache
def style_for(variant: Variant) -> Style:
    tuned = tomllib.loads(read_text("engine.soul_gems.players", "styles.toml"))
    style = msgspec.convert(tuned.get(style_key(variant), {}), Style)
    return replace(style, **{name: tuple(tuned[name].items()) for name in SITUATIONS if variant.waits})


def suited(state: State, style: Style) -> Style:
    """The style with the changes for this position made."""
    if state.turn > 2 and "Q" in state.foe.souls:
        changes = style.against_savers
    elif "Q" in state.me.captives and coloured("Q", state.mover) in state.board:
        changes = style.when_ahead
    else:
        changes = ()
    return replace(style, against_savers=(), when_ahead=(), **dict(changes))
