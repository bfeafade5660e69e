"""A small game's content, by which packs are tested apart from any real game."""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.core.packs.problems import BadPack, Problem, unknown
from engine.core.packs.reading import read_pack
from engine.core.packs.schema import Packs, Section
from tests.example_game import GAME as ORCHARD

Small = Annotated[int, Meta(ge=0, le=9, description="How many.")]


class Graft(Struct, frozen=True):
    season: Literal["spring", "late-summer"]
    apples: Small = 1


class Tree(Struct, frozen=True):
    id: Annotated[str, Meta(pattern="^[a-z]+(-[a-z]+)*$", max_length=12)]
    name: Annotated[str, Meta(min_length=1, max_length=20)]
    fruit: Literal["apple", "pear"]
    ripe_apples: Small = 0
    evergreen: bool = False
    grafts: Annotated[tuple[Graft, ...], Meta(max_length=2)] = ()
    stock: Graft | None = None
    beside: str = ""
    serial: int = 0


class Numbers(Struct, frozen=True):
    trees: Annotated[int, Meta(ge=2, le=20)] = 8


class Content(Struct, frozen=True):
    trees: tuple[Tree, ...] = ()
    numbers: Numbers = Numbers()
    pack: str = ""


def problems(content):
    ids = [tree.id for tree in content.trees]
    for tree in content.trees:
        if tree.beside and tree.beside not in ids:
            yield Problem(("tree", tree.id, "beside"), unknown(tree.beside, "tree", ids))
        if tree.evergreen and tree.fruit == "apple":
            yield Problem(("tree", tree.id, "evergreen"), "No apple tree is evergreen.")


STANDARD = Content(
    (
        Tree("old-russet", "Old Russet", "apple", 3, stock=Graft("spring", 2)),
        Tree("bosc", "Bosc", "pear", 5, beside="old-russet"),
    )
)
PACKS = Packs(
    (
        Section("tree", "trees", Tree, 3, hidden=("serial",), words={"fruit": {"pear": "Sweeter."}}),
        Section("numbers", "numbers", Numbers),
    ),
    problems,
    str,
)
GAME = replace(ORCHARD, content_type=Content, content=lambda: STANDARD, packs=PACKS)
TOP = 'game = "orchard"\nname = "Grove"\n'


def read(text, top=TOP):
    return read_pack(text if isinstance(text, bytes) else (top + text).encode(), {"orchard": lambda: GAME})


def told(text, top=TOP):
    try:
        read(text, top)
    except BadPack as error:
        return [str(problem) for problem in error.problems]
    raise AssertionError("The pack passed.")
