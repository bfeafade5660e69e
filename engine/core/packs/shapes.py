"""Turning a file's values into a game's types, past every slip, so that all can be told at once."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec import inspect as types

from engine.core.packs.document import UNREADABLE
from engine.core.packs.names import key_of, plain_letters, reserved, undrawable
from engine.core.packs.problems import MOST_PROBLEMS, Path, Problem, unknown
from engine.core.packs.schema import as_list
from engine.core.words import closest, listed, quoted

_TRUTHS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_TOP_ONLY = ("game", "leaveout")
_NOTHING = ("", "none", "false", "no")
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}(\.0*)?")


@cache
def shape_of(kind: type[Struct]) -> types.StructType:
    shape = types.type_info(kind)
    assert isinstance(shape, types.StructType)
    return shape


def bare(shape: types.Type) -> types.Type:
    """Without its description."""
    return bare(shape.type) if isinstance(shape, types.Metadata) else shape


def limits(least: float | None, most: float | None) -> str:
    if least is None or most is None:
        return f"at most {most:g}" if most is not None else f"at least {least or 0:g}"
    return f"exactly {least:g}" if least == most else f"from {least:g} to {most:g}"


class Shaper:
    """Always gives a value of the right type. After a slip, that is the likeliest one."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.guessed: set[Path] = set()
        """What holds a mere guess, and so cannot be checked any further."""
        self.misspelt: dict[Path, str] = {}
        """How each field that was recognised in spite of its spelling was typed."""

    def fields(self, row: Mapping[str, Any], known: Collection[str], path: Path) -> dict[str, Any]:
        """The row, with its keys spelt as the known ones are."""
        by_key, spelt = {key_of(name): name for name in known}, {}
        for typed, value in row.items():
            name = by_key.get(key_of(typed))
            if name is None:
                if path and key_of(typed) in _TOP_ONLY:
                    self.problems.append(
                        Problem((*path, typed), "This line belongs at the top, above every heading.")
                    )
                    continue
                self.problems.append(Problem((*path, typed), unknown(typed, "field", known)))
                name = closest(typed, (each for each in known if each not in row))
                if not name:
                    self.guessed.add(path)
                    continue
                self.misspelt[*path, name] = typed
            elif name in spelt:
                self.problems.append(Problem((*path, typed), "It is given twice."))
            spelt[name] = value
        return spelt

    def struct(
        self,
        row: Mapping[str, Any],
        shape: types.StructType,
        path: Path,
        before: Any = None,
        needed: Collection[str] = (),
    ) -> Any:
        """From a row with rightly spelt keys. Fields that it lacks are as they were `before`."""
        values, missing = {}, []
        for field in shape.fields:
            old = getattr(before, field.name, None)
            if field.encode_name in row:
                values[field.name] = self.value(
                    row[field.encode_name], field.type, (*path, field.encode_name), old
                )
            elif before is not None:
                values[field.name] = old
            elif field.required or field.name in needed:
                values[field.name] = _placeholder(field.type)
                missing.append(field.encode_name)
        if missing and path not in self.guessed:
            self.problems.append(Problem(path, f"It needs {listed(missing)}."))
            self.guessed.add(path)
        return shape.cls(**values)

    def value(self, raw: Any, described: types.Type, path: Path, before: Any = None) -> Any:
        shape = bare(described)
        if raw == UNREADABLE or len(self.problems) > MOST_PROBLEMS:
            return self._guess(shape, path)
        match shape:
            case types.UnionType():
                return self._either(raw, shape, path, before)
            case types.StructType():
                row = raw[0] if isinstance(raw, list) and len(raw) == 1 else raw
                if not isinstance(row, dict):
                    example = f"{{ {shape.fields[0].encode_name} = … }}"
                    return self._guess(shape, path, f"It must be one group of fields, such as {example}.")
                known = [field.encode_name for field in shape.fields]
                return self.struct(self.fields(row, known, path), shape, path, before)
            case types.VarTupleType() | types.TupleType():
                return self._list(raw, shape, path)
            case types.DictType():
                return self._pairs(raw, shape, path)
        if isinstance(raw, list | dict):
            return self._guess(shape, path, "It must be one value, with no [ ] or { }.")
        return self._scalar(raw, shape, path)

    def _either(self, raw: Any, shape: types.UnionType, path: Path, before: Any) -> Any:
        members = [bare(each) for each in shape.types if not isinstance(each, types.NoneType)]
        if shape.includes_none and (raw in ({}, []) or str(raw).strip().lower() in _NOTHING):
            return None
        words = [each for each in members if isinstance(each, types.LiteralType)]
        if len(words) == len(members):
            return self._word(raw, [value for each in words for value in each.values], path)
        return self.value(raw, members[0], path, before)

    def _list(self, raw: Any, shape: types.VarTupleType | types.TupleType, path: Path) -> Any:
        items = as_list(raw)
        least: int | None
        most: int | None
        if isinstance(shape, types.TupleType):
            shapes, least, most = shape.item_types, len(shape.item_types), len(shape.item_types)
        else:
            shapes, least, most = (shape.item_type,) * len(items), shape.min_length, shape.max_length
        pairs = enumerate(zip(items[:most], shapes, strict=False))
        values = tuple(self.value(item, each, (*path, index)) for index, (item, each) in pairs)
        if not (least or 0) <= len(items) <= (len(items) if most is None else most):
            return self._guess(shape, path, f"It must have {limits(least, most)}, and has {len(items)}.")
        return values

    def _pairs(self, raw: Any, shape: types.DictType, path: Path) -> Any:
        if not isinstance(raw, dict):
            return self._guess(shape, path, "It must be pairs, such as { name = 1, other = 2 }.")
        if shape.max_length is not None and len(raw) > shape.max_length:
            return self._guess(shape, path, f"It must have at most {shape.max_length}, and has {len(raw)}.")
        return {
            self.value(key, shape.key_type, (*path, key)): self.value(value, shape.value_type, (*path, key))
            for key, value in raw.items()
        }

    def _scalar(self, raw: Any, shape: types.Type, path: Path) -> Any:
        typed = " ".join(plain_letters(str(raw)).split())
        match shape:
            case types.LiteralType():
                return self._word(typed, shape.values, path)
            case types.BoolType():
                if typed.lower() not in _TRUTHS:
                    return self._guess(shape, path, f"It must be true or false, not {quoted(typed)}.")
                return _TRUTHS[typed.lower()]
            case types.IntType():
                return self._number(typed, shape, path)
            case types.StrType():
                return self._text(typed, shape, path)
        raise TypeError(f"A pack cannot hold {shape}.")

    def _word(self, raw: Any, words: Sequence[Any], path: Path) -> Any:
        by_key = {key_of(word) if isinstance(word, str) else str(word): word for word in words}
        typed = str(raw) if isinstance(words[0], int) else key_of(str(raw))
        if typed in by_key:
            return by_key[typed]
        names = [str(word) for word in words if word != ""]
        self.problems.append(Problem(path, unknown(str(raw), "choice", names)))
        if near := closest(str(raw), names):
            return by_key[key_of(near)]
        self.guessed.add(path[:-1])
        return words[0]

    def _number(self, typed: str, shape: types.IntType, path: Path) -> int:
        span = "" if shape.ge is None and shape.le is None else f" {limits(shape.ge, shape.le)}"
        if not _NUMBER.fullmatch(typed):
            return int(self._guess(shape, path, f"It must be a whole number{span}, not {quoted(typed)}."))
        number = int(typed.partition(".")[0])
        allowed = number if shape.ge is None else max(number, shape.ge)
        allowed = allowed if shape.le is None else min(allowed, shape.le)
        if allowed != number:
            self.problems.append(Problem(path, f"It must be{span}, not {number}."))
        return allowed

    def _text(self, typed: str, shape: types.StrType, path: Path) -> str:
        if shape.max_length is not None and len(typed) > shape.max_length:
            cause = f"It has {len(typed)} characters, and may have {shape.max_length}."
        elif len(typed) < (shape.min_length or 0):
            cause = "It is too short." if typed else "It cannot be empty."
        elif odd := undrawable(typed):
            named = unicodedata.name(odd, f"U+{ord(odd):04X}").lower()
            cause = (
                f"Pictures cannot show one of its characters ({named}). Use Latin, Greek or Cyrillic letters."
            )
        elif taken := reserved(typed):
            cause = f"{quoted(taken)} would be shown as a command or a player's name. Write it otherwise."
        elif shape.pattern and not re.search(shape.pattern, typed):
            wanted = (
                "lower-case letters and hyphens, such as ash-hound" if path[-1] == "id" else "other words"
            )
            cause = f"{quoted(typed)} is not allowed here. Use {wanted}."
        else:
            return typed
        self.problems.append(Problem(path, cause))
        return typed

    def _guess(self, shape: types.Type, path: Path, cause: str = "") -> Any:
        if cause:
            self.problems.append(Problem(path, cause))
        self.guessed.add(path[:-1])
        return _placeholder(shape)


def _placeholder(described: types.Type) -> Any:
    match shape := bare(described):
        case types.StructType():
            return shape.cls(
                **{field.name: _placeholder(field.type) for field in shape.fields if field.required}
            )
        case types.VarTupleType():
            return (_placeholder(shape.item_type),) * (shape.min_length or 0)
        case types.TupleType():
            return tuple(map(_placeholder, shape.item_types))
        case types.UnionType():
            return None if shape.includes_none else _placeholder(shape.types[0])
        case types.LiteralType():
            return shape.values[0]
        case types.IntType():
            return max(0, shape.ge or 0)
        case types.DictType():
            return {}
        case types.BoolType():
            return False
    return ""
