"""A pack, from the bytes of its file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.decoding import decode_text
from engine.core.edition import canonical_json, standard_content
from engine.core.game import Game
from engine.core.packs.changes import from_standard
from engine.core.packs.document import Document, read_document
from engine.core.packs.merging import Merger
from engine.core.packs.names import key_of
from engine.core.packs.problems import BadPack, Finding, unknown
from engine.core.packs.schema import Change
from engine.core.packs.shapes import Shaper, shape_of
from engine.core.words import closest, listed

MAX_PACK_BYTES = 100 * 1024
TOO_LARGE = f"A pack is at most {MAX_PACK_BYTES // 1024} KB, and this file is larger."
MAX_NAME_LENGTH = 32
NO_CHANCES = "Its matches show no win chances, since it is too far from the standard game."


class Header(Struct, frozen=True):
    """The lines at the top of a pack."""

    game: Annotated[str, Meta(description="The game that it is for.")]
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH, description="What players call it.")]
    about: Annotated[str, Meta(max_length=200, description="A line about it.")] = ""
    leave_out: Annotated[
        tuple[str, ...],
        Meta(max_length=400, description="The names of standard things that it does without."),
    ] = ()


_HEADER_KEYS = Header.__struct_fields__


@dataclass(frozen=True)
class Pack:
    game: Game
    name: str
    about: str
    content: Any
    """The whole content that a match with it is pinned to."""
    content_json: str
    changes: tuple[Change, ...]
    """From the standard content."""

    @property
    def keeps_chances(self) -> bool:
        return self.game.packs is None or self.game.packs.keeps_model(self.content)


def read_pack(data: bytes, games: Mapping[str, Callable[[], Game]]) -> Pack:
    """The pack, or BadPack with all that is wrong. `games` loads each game by its id."""
    document = read_document(pack_text(data))
    header, findings = _header(document)
    game_id = {key_of(each): each for each in games}.get(key_of(header.game))
    if game_id is None and header.game:
        findings.append(Finding(document.line_of(("game",)), "", unknown(header.game, "game", games)))
    game_id = game_id or closest(header.game, games)
    if not game_id:
        raise BadPack([*document.slips, *findings, *_no_game(header, games)])
    game = games[game_id]()
    if game.packs is None:
        raise BadPack([Finding(document.line_of(("game",)), "", f"{game.name} cannot have packs.")])
    merger = Merger(game.packs, replace(standard_content(game), pack=header.name or "?"))
    merger.findings += findings
    merger.add(document, others=_HEADER_KEYS)
    merger.leave_out(filter(None, header.leave_out), document.line_of(("leave_out",)))
    merger.content = content = game.packs.settle(merger.content)
    merger.check()
    if not (changed := from_standard(game, content)):
        raise BadPack([Finding(0, "", f"This pack changes nothing: all that it says is so in {game.name}.")])
    return Pack(game, header.name, header.about, content, canonical_json(content), changed)


def pack_text(data: bytes) -> str:
    """The text of a pack's file, or BadPack."""
    if len(data) > MAX_PACK_BYTES:
        cause = TOO_LARGE
    elif data.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):
        cause = "This is a word processor's document. Save it as plain text."
    else:
        try:
            # Some editors pad a file with zeros, or end it with Ctrl-Z.
            return decode_text(data).rstrip("\x00\x1a")
        except ValueError as error:
            cause = f"This file cannot be read: {error}."
    raise BadPack([Finding(0, "", cause)])


def _header(document: Document) -> tuple[Header, list[Finding]]:
    shaper, keys = Shaper(), {key_of(key) for key in _HEADER_KEYS}
    row = {key: value for key, value in document.tables.items() if key_of(key) in keys}
    spelt = {"game": "", "name": ""} | shaper.fields(row, _HEADER_KEYS, ())
    header: Header = shaper.struct(spelt, shape_of(Header), ())
    findings = [
        Finding(line, str(problem.path[0]), problem.cause)
        for problem in shaper.problems
        if (line := document.line_of(problem.path))
    ]
    if not key_of(header.name) and not findings and () not in shaper.guessed:
        cause = 'The pack needs a name, above the first heading: name = "My Pack"'
        findings.append(Finding(document.line_of(("name",)), "", cause))
    return header, findings


def _no_game(header: Header, games: Mapping[str, object]) -> list[Finding]:
    lines = listed((f'game = "{each}"' for each in games), "or")
    return [] if header.game else [Finding(0, "", f"The pack must start with {lines}.")]
