"""A pack's rows as designers write them, put in the shape of the content's types."""

import re
import unicodedata
from typing import Any

from msgspec import to_builtins

from engine.cataclysm.content.packs.problems import LIMITS
from engine.cataclysm.content.schema import POWERED, Ability, Character, Map, Special
from engine.core.packs.document import UNREADABLE
from engine.core.packs.names import id_from, key_of
from engine.core.packs.schema import Row, as_list
from engine.core.words import closest

_ID_LENGTH = 20
_NUMBER = r"-?[0-9][0-9.]*+"
_EFFECT = re.compile(
    rf"(?P<kind>[^0-9]+?)(?: ?(?P<amount>{_NUMBER})(?: ?(?:%|tiles?|hp|will))?)?"
    rf"(?: (?:for )?(?P<turns>{_NUMBER}) ?turns?)?\.?",
    re.IGNORECASE,
)
_AS_PRINTED = {"fallback": "retreat"}


def ability(row: Row, before: Ability | None) -> Row:
    """Inherited numbers are dropped once the new target or effects have no use for them."""
    row, unused = dict(row), dict[str, int]()
    if "effects" in row:
        row["effects"] = effects = [each for given in as_list(row["effects"]) for each in _effects(given)]
        said = (str(value) for each in effects if isinstance(each, dict) for value in each.values())
        if not any(closest(word, POWERED) for word in said):
            unused |= {"power": 0, "scaling": 0}
    if "target" in row:
        target = key_of(str(row["target"]))
        unused["radius"] = (before.radius if before else 0) or 1 if target == "area" else 0
        if target == "self":
            unused["reach"] = 0
    if row.get("trigger") == "":
        unused["threshold"] = 0
    return unused | row


def _effects(written: Any) -> list[Any]:
    if not isinstance(written, str) or written == UNREADABLE:
        return [written]
    return [_effect(part.strip()) for part in re.split(",| and ", " ".join(written.split()))]


def _effect(written: str) -> Row:
    """Reads "damage", "expose 15%" and "burn 3 for 2 turns". Anything else is left to be refused whole."""
    found = _EFFECT.fullmatch(written)
    if found is None:
        return {"kind": written}
    parts = {field: text for field, text in found.groupdict().items() if text}
    return parts | {"kind": _AS_PRINTED.get(key_of(parts["kind"]), parts["kind"])}


def character(row: Row, before: Character | None) -> Row:
    row = dict(row)
    if before and "hp" in row and str(row["hp"]) != str(before.hp):
        row.setdefault("flat_hp", "none")
    if isinstance(special := row.get("special"), dict):
        row["special"] = special = _spelt(special, Special)
        if "kind" in special and key_of(str(special["kind"])) not in LIMITS:
            special.setdefault("limit", 0)
    if "talents" in row:
        row["talents"] = _talents(as_list(row["talents"]), before.talents if before else ())
    return row


def _talents(given: list[Any], held: tuple[Ability, ...]) -> list[Any]:
    """Those written come first, so that a problem is placed on its line. Two that are written are the two."""
    rows, unnamed = [], list(held)
    for typed in given:
        if not isinstance(typed, dict):
            rows.append(typed)
            continue
        row = _spelt(typed, Ability)
        name = str(row.get("id", row.get("name", "")))
        before = next((each for each in held if key_of(name) in (key_of(each.name), key_of(each.id))), None)
        row = ability(row, before)
        if before:
            unnamed = [each for each in unnamed if each is not before]
            # Without an id, the name only says which is meant, however it is spelt.
            row = to_builtins(before) | row | ({"id": before.id} if "id" in row else {"name": before.name})
        rows.append({"id": id_from(name, _ID_LENGTH)} | row)
    return rows + [to_builtins(each) for each in unnamed] if len(given) < 2 else rows


def _spelt(row: Row, kind: type[Ability | Special]) -> Row:
    """With the keys that differ from a field's only in case or spacing spelt as that is."""
    fields = {key_of(name): name for name in kind.__struct_fields__}
    return {fields.get(key_of(key), key): value for key, value in row.items()}


def drawn_map(row: Row, _before: Map | None) -> Row:
    rows = row.get("rows")
    if isinstance(rows, str) and rows != UNREADABLE:
        rows = [line for line in rows.splitlines() if line.strip()]
    if not isinstance(rows, list):
        return row
    return row | {"rows": [_tiles(each) if isinstance(each, str) else each for each in rows]}


def _tiles(line: str) -> str:
    # Editors turn three full stops into an ellipsis, which NFKC turns back.
    return "".join(unicodedata.normalize("NFKC", line).split()).replace("0", ".")
