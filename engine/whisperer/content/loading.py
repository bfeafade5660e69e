"""The standard content, which is read and checked as a pack is."""

from collections.abc import Callable
from functools import cache, partial

from engine.core.data import read_text
from engine.core.packs.merging import read_standard
from engine.core.packs.schema import Packs
from engine.whisperer.content.cards import ELEMENTS, Content
from engine.whisperer.content.checks import problems
from engine.whisperer.content.sections import SECTIONS, bodies

FORMAT = Packs(SECTIONS, problems, partial(read_text, "engine.whisperer.content", "data/sample.toml"), bodies)


@cache
def current_content() -> Content:
    """Today's cards, tokens and starter decks."""
    return load_content(lambda name: read_text("engine.whisperer.content", f"data/{name}"))


def load_content(read: Callable[[str], str]) -> Content:
    """The content of the files that `read` gives by name, or BadPack."""
    files = [f"{name}.toml" for name in ("tokens", *ELEMENTS, "starters")]
    return read_standard(FORMAT, Content((), (), ()), {name: read(name) for name in files})
