"""The style that `normal` plays in under each combination of options."""

import tomllib
from functools import cache

import msgspec

from engine.data import read_text
from engine.soul_gems.options import NO_LIMIT, Variant
from engine.soul_gems.planning.style import Style


def style_key(variant: Variant) -> str:
    new = "rest" if variant.rests else "wait" if variant.waits else "act"
    return f"{new}-{'any' if variant.summons == NO_LIMIT else variant.summons}"


@cache
def style_for(variant: Variant) -> Style:
    tuned = tomllib.loads(read_text("engine.soul_gems.players", "styles.toml"))
    key = style_key(variant)
    return msgspec.convert(tuned.get(key) or tuned.get(key.replace("rest", "wait"), {}), Style)
