"""How two contents of one game differ."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from engine.core.edition import standard_content
from engine.core.game import Game
from engine.core.packs.schema import Change, Section

_LONGEST_VALUE = 32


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
        elif item != old[key] and (details := tuple(_differences("", old[key], item, section.hidden))):
            yield Change(section.key, key, name, "changed", details)
    yield from (
        Change(section.key, key, item.name, "left out") for key, item in old.items() if key not in new
    )


def _differences(label: str, old: Any, new: Any, hidden: Sequence[str] = ()) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, Struct) and isinstance(new, Struct):
        # The outermost item is named already, and a field of a list's only item needs no more than its name.
        for field, value in asdict(new).items():
            if field not in hidden:
                yield from _differences(f"{label} {field.replace('_', ' ')}", getattr(old, field), value)
    elif isinstance(old, dict):
        for key in old | new:
            yield from _differences(f"{label} {key}", old.get(key, 0), new.get(key, 0))
    elif isinstance(old, tuple) and len(old) == len(new) and isinstance(old[0], Struct):
        for number, (was, now) in enumerate(zip(old, new, strict=True), 1):
            inner = getattr(was, "name", f"{label} {number}" if len(old) > 1 else "")
            yield from _differences(inner, was, now)
    else:
        was, now = _shown(old), _shown(new)
        yield f"{label} {was} → {now}".strip() if was and now else f"other {label.strip()}"


def _shown(value: Any) -> str:
    """ "" for what is too long or too deep for one line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, "", ()):
        return "none"
    parts = value if isinstance(value, tuple) else (value,)
    text = ", ".join(map(str, parts))
    return text if all(isinstance(part, str | int) for part in parts) and len(text) <= _LONGEST_VALUE else ""
