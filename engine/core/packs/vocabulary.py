"""All that a pack may say, as Markdown, made from the types that check it."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as types

from engine.core.edition import standard_content
from engine.core.game import Game
from engine.core.packs.reading import Header
from engine.core.packs.schema import Section
from engine.core.packs.shapes import bare, limits, shape_of

_MOST_WORDS = 8
"""More than this are left to the tables of words."""


def header_table() -> str:
    return _fields(shape_of(Header), None, (), ())


def vocabulary(game: Game) -> str:
    parts = [f"## {game.name}"]
    told: set[type] = set()
    for section in game.packs.sections if game.packs else ():
        parts += _section(section, getattr(standard_content(game), section.field), told)
    return "\n\n".join(parts)


def _section(section: Section, standard: Any, told: set[type]) -> Iterator[str]:
    shape = shape_of(section.kind)
    yield f"### `[{section.key}]`" if section.single else f"### `[[{section.key}]]`"
    if not section.single:
        yield f"Up to {section.most} in a pack." + (
            " Its fields are those above." if shape.cls in told else ""
        )
    if shape.cls not in told:
        told.add(shape.cls)
        yield _fields(shape, standard if section.single else None, (*section.hidden, "id"), section.filled)
        yield from _inner(shape, section.hidden, told)
    for heading, meanings in section.words.items():
        yield _table((heading, "means"), ((f"`{word}`", meaning) for word, meaning in meanings.items()))


def _inner(shape: types.StructType, hidden: Collection[str], told: set[type]) -> Iterator[str]:
    for field in shape.fields:
        inner = _struct_in(field.type)
        if inner and field.name not in hidden and inner.cls not in told:
            told.add(inner.cls)
            yield f"Inside `{field.encode_name}`:"
            yield _fields(inner, None, ("id",), ())
            yield from _inner(inner, (), told)


def _fields(shape: types.StructType, standard: Any, hidden: Collection[str], filled: Collection[str]) -> str:
    rows = (
        (
            f"`{field.encode_name}`",
            _takes(field.type),
            _usual(getattr(standard, field.name)) if standard else _if_left_out(field, filled),
            _description(field.type),
        )
        for field in shape.fields
        if field.name not in hidden
    )
    return _table(("field", "takes", "standard" if standard else "if left out", "means"), rows)


def _if_left_out(field: types.Field, filled: Collection[str]) -> str:
    if field.name in filled:
        return "filled in"
    return "**needed**" if field.required else _usual(None if field.default is NODEFAULT else field.default)


def _usual(value: Any) -> str:
    return str(value).lower() if isinstance(value, str | int) else ""


def _description(shape: types.Type) -> str:
    if isinstance(shape, types.Metadata):
        return str((shape.extra_json_schema or {}).get("description") or _description(shape.type))
    return (
        next(filter(None, map(_description, shape.types)), "") if isinstance(shape, types.UnionType) else ""
    )


def _takes(described: types.Type) -> str:
    match shape := bare(described):
        case types.UnionType():
            return ", ".join(_takes(each) for each in shape.types if not isinstance(each, types.NoneType))
        case types.LiteralType():
            words = [f"`{word}`" for word in shape.values if word != ""]
            return ", ".join(words) if len(words) <= _MOST_WORDS else "a word from below"
        case types.IntType():
            return limits(shape.ge, shape.le).removeprefix("from ") if shape.le is not None else "a number"
        case types.BoolType():
            return "true or false"
        case types.StrType():
            return f"text, up to {shape.max_length}" if shape.max_length else "text"
        case types.VarTupleType():
            count = (
                f"{limits(shape.min_length, shape.max_length).removeprefix('from ')} "
                if shape.max_length
                else ""
            )
            return f"a list of {count}({_takes(shape.item_type)})".replace("(fields)", "groups")
        case types.TupleType():
            return f"a list of {len(shape.item_types)} ({_takes(shape.item_types[0])})".replace(
                "(fields)", "groups"
            )
        case types.DictType():
            return "`{ name = number }`"
    return "fields"


def _struct_in(described: types.Type) -> types.StructType | None:
    match shape := bare(described):
        case types.StructType():
            return shape
        case types.VarTupleType():
            return _struct_in(shape.item_type)
        case types.TupleType():
            return _struct_in(shape.item_types[0])
        case types.UnionType():
            return next(filter(None, map(_struct_in, shape.types)), None)
    return None


def _table(heads: tuple[str, ...], rows: Iterator[tuple[str, ...]]) -> str:
    lines = (heads, ("---",) * len(heads), *rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
