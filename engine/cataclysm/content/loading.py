"""Reading the data files, through the checks that a pack gets."""

from functools import cache

from engine.cataclysm.content.packs import filling, problems, shorthand
from engine.cataclysm.content.schema import Ability, Character, Content, Map, Wilds
from engine.core.data import read_text
from engine.core.packs.merging import read_standard
from engine.core.packs.schema import Packs, Section

_PACKAGE = "engine.cataclysm.content"
FILES = ("abilities.toml", "characters.toml", "maps.toml")
DISCOUNTS_AT = (6, 18)
_WILDS = Wilds(summits=((3, 3), (2, 3), (2, 2), (2, 2), (2, 2), (1, 1)), spread=7)


@cache
def load_content() -> Content:
    return parse_content({name: read_text(_PACKAGE, name) for name in FILES})


def parse_content(files: dict[str, str]) -> Content:
    return read_standard(PACKS, Content((), (), (), DISCOUNTS_AT, wilds=_WILDS), files)


PACKS = Packs[Content](
    sections=(
        Section("ability", "abilities", Ability, most=80, prepare=shorthand.ability),
        Section("character", "characters", Character, most=30, prepare=shorthand.character),
        # With the standard maps, Rolled and Newly generated, they fill a lobby's menu.
        Section("map", "maps", Map, most=20, prepare=shorthand.drawn_map),
    ),
    problems=problems.find,
    named_together=problems.named,
    settle=lambda content: filling.settle(content, load_content()),
    sample=lambda: read_text(_PACKAGE, "packs/sample.toml"),
)
