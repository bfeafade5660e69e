"""The rules, as they stand with a match's content."""

import re

from engine.cataclysm.content.loading import load_content
from engine.cataclysm.content.schema import Content
from engine.core.data import read_text

_DAVIN = re.compile(r"^## Davin\n.*?(?=^## )", re.DOTALL | re.MULTILINE)


def guide(content: Content) -> str:
    """Davin's rules quote his numbers, so they give way to his card where a pack has changed those."""
    text = read_text("engine.cataclysm.text", "guide.md")
    return text if _davin(content) == _davin(load_content()) else _DAVIN.sub("", text)


def _davin(content: Content) -> object:
    return [(each.special, each.talents) for each in content.characters if each.id == "davin"]
