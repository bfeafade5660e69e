"""How two contents of one game differ."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from engine.core.edition import standard_content
from engine.core.game import Game
from engine.core.packs.schema import Change, Section

_LONGEST_VALUE = 32
_CAPITALS = ("hp", "lp", "sp")
_NAMING_FIELDS = ("name", "kind", "do", "when")


def changes(game: Game, before: Any, after: Any) -> list[Change]:
    sections = game.packs.sections if game.packs else ()
    return [
        change
        for section in sections
        for change in _in_section(section, getattr(before, section.field), getattr(after, section.field))
    ]


def from_standard(game: Game, content: Any) -> tuple[Change, ...]:
    return tuple(changes(game, standard_content(game), content))


def _in_section(section: Section, before: Any, after: Any) -> Iterator[Change]:
    old, new = (
        {"": each} if section.single else {item.id: item for item in each} for each in (before, after)
    )
    for key, item in new.items():
        name = item.name if key else section.key.replace("_", " ").capitalize()
        if key not in old:
            yield Change(section.key, key, name, "added")
        elif item != old[key] and (details := tuple(_differences("", "", old[key], item, section.hidden))):
            yield Change(section.key, key, name, "changed", details)
    yield from (
        Change(section.key, key, item.name, "left out") for key, item in old.items() if key not in new
    )


def _differences(owner: str, part: str, old: Any, new: Any, hidden: Sequence[str] = ()) -> Iterator[str]:
    """Of one `part` of its `owner`. The outermost item is named already, so it is neither."""
    label = f"{owner} {part}".strip()
    if old == new:
        return
    if isinstance(old, Struct) and isinstance(new, Struct):
        for field, value in asdict(new).items():
            if field not in hidden:
                yield from _differences(label, _spelt(field), getattr(old, field), value)
    elif isinstance(old, dict):
        counts = ((key, old.get(key, 0), new.get(key, 0)) for key in old | new)
        found = ", ".join(each for count in counts for each in _differences("", *count))
        if found:
            yield f"{label} ({found})" if found.count("→") > 1 else f"{label} {found}"
    elif isinstance(old, tuple) and len(old) == len(new) and isinstance(old[0], Struct):
        for name, was, now in zip(_names(part, old), old, new, strict=True):
            yield from _differences(owner, name, was, now)
    else:
        was, now = _shown(old), _shown(new)
        yield f"{label} {was} → {now}" if was and now else f"{label} changed"


def _spelt(field: str) -> str:
    return " ".join(word.upper() if word in _CAPITALS else word for word in field.split("_"))


def _names(field: str, items: Sequence[Struct]) -> list[str]:
    """What tells a list's items apart. An only item needs no more than a name of its own."""
    for naming in _NAMING_FIELDS if len(items) > 1 else _NAMING_FIELDS[:1]:
        names = [getattr(item, naming, "") for item in items]
        if all(names) and len(set(names)) == len(names):
            return names
    return [f"{field} no. {number}" for number in range(1, len(items) + 1)] if len(items) > 1 else [""]


def _shown(value: Any) -> str:
    """ "" for what is too long or too deep for one line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, "", ()):
        return "none"
    parts = value if isinstance(value, tuple) else (value,)
    text = ", ".join(map(str, parts))
    return text if all(isinstance(part, str | int) for part in parts) and len(text) <= _LONGEST_VALUE else ""
