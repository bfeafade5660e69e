"""The style that `normal` plays in under each preset. Other options borrow the nearest."""

import tomllib
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from engine.core.data import read_text
from engine.soul_gems.content.board import coloured
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules.state import State

SITUATIONS = ("against_savers", "when_ahead")
"""The fields of a style that hold changes to the others."""


def nearest_preset(settings: Settings) -> str:
    if not settings.waits:
        return "ambush"
    return "duel" if settings.summons == 1 else "campaign"


@lru_cache(maxsize=64)
def style_for(settings: Settings) -> Style:
    tuned = tomllib.loads(read_text("engine.soul_gems.players", "styles.toml"))
    style = msgspec.convert(tuned[nearest_preset(settings)], Style)
    return replace(style, **{name: tuple(tuned[name].items()) for name in SITUATIONS if settings.waits})


def suited(state: State, style: Style) -> Style:
    """The style with the changes for this position made."""
    if state.turn > 2 and "Q" in state.foe.souls:
        changes = style.against_savers
    elif "Q" in state.me.captives and coloured("Q", state.mover) in state.board:
        changes = style.when_ahead
    else:
        changes = ()
    return replace(style, against_savers=(), when_ahead=(), **dict(changes))
