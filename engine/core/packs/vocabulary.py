"""All that a pack may say, as Markdown, made from the types that check it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec import inspect as types

from engine.core.edition import standard_content
from engine.core.game import Game
from engine.core.packs.schema import Section
from engine.core.packs.shapes import bare, limits, shape_of


def vocabulary(game: Game) -> str:
    parts, told = [f"## {game.name}"], set[type]()
    for section in game.packs.sections if game.packs else ():
        parts += _section(section, getattr(standard_content(game), section.field), told)
    return "\n\n".join(parts)


def _section(section: Section, standard: Any, told: set[type]) -> Iterator[str]:
    shape = shape_of(section.kind)
    if section.single:
        yield f"### `[{section.key}]`"
    else:
        yield f"### `[[{section.key}]]`"
        same = " It has the fields that are above." if shape.cls in told else ""
        yield f"Up to {section.most} in a pack.{same}"
    if shape.cls not in told:
        yield _fields(
            section,
            shape,
            standard if section.single else None,
            section.hidden,
            section.filled,
            section.needed,
        )
        yield from _inner(section, shape, told)
    for heading, meanings in section.words.items():
        yield _table((heading.lower(), "meaning"), ((f"`{word}`", text) for word, text in meanings.items()))


def _inner(section: Section, shape: types.StructType, told: set[type]) -> Iterator[str]:
    told.add(shape.cls)
    for field in shape.fields:
        inner = _struct_in(field.type)
        if inner and inner.cls not in told:
            yield f"In `{field.encode_name}`:"
            yield _fields(section, inner, None)
            yield from _inner(section, inner, told)


def _fields(
    section: Section,
    shape: types.StructType,
    standard: Any,
    hidden: Collection[str] = (),
    filled: Collection[str] = (),
    needed: Collection[str] = (),
) -> str:
    rows = []
    for field in shape.fields:
        if field.name not in (*hidden, "id"):
            usual = getattr(standard, field.name) if standard else field.default
            shown = str(usual).lower() if isinstance(usual, str | int) else ""
            if (field.required or field.name in needed) and field.name not in filled and not standard:
                shown = "**needed**"
            takes = _note(field.type, "title") or _takes(section, field.type)
            rows.append((f"`{field.encode_name}`", takes, shown, _note(field.type, "description")))
    return _table(("field", "takes", "standard" if standard else "default", "meaning"), rows)


def _note(shape: types.Type, key: str) -> str:
    """A field's `description`; or its `title`, which says what it takes where `prepare` changes that."""
    if isinstance(shape, types.Metadata):
        return str((shape.extra_json_schema or {}).get(key) or _note(shape.type, key))
    members = shape.types if isinstance(shape, types.UnionType) else ()
    return next(filter(None, (_note(each, key) for each in members)), "")


def _takes(section: Section, described: types.Type) -> str:
    match shape := bare(described):
        case types.UnionType():
            members = (each for each in shape.types if not isinstance(each, types.NoneType))
            return ", ".join(_takes(section, each) for each in members)
        case types.LiteralType():
            words = [word for word in shape.values if word != ""]
            tables = (heading for heading, meanings in section.words.items() if meanings.keys() == {*words})
            return next(
                (f"see *{each.lower()}*" for each in tables), ", ".join(f"`{word}`" for word in words)
            )
        case types.IntType():
            return "a number" if shape.le is None else _span(shape.ge, shape.le)
        case types.BoolType():
            return "true or false"
        case types.StrType():
            return f"up to {shape.max_length} letters" if shape.max_length else "text"
        case types.VarTupleType():
            count = f" of {_span(shape.min_length, shape.max_length)}" if shape.max_length else ""
            is_words = isinstance(bare(shape.item_type), types.LiteralType)
            return f"a list{count}: {_takes(section, shape.item_type)}" if is_words else f"a list{count}"
        case types.TupleType():
            return f"a list of {len(shape.item_types)}"
        case types.DictType():
            is_words = isinstance(bare(shape.key_type), types.LiteralType)
            return "`{ name = number }`" + (f": {_takes(section, shape.key_type)}" if is_words else "")
    return "`{ field = value }`"


def _span(least: float | None, most: float | None) -> str:
    return limits(least, most).removeprefix("from ")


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


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in (heads, ("---",) * len(heads), *rows))
