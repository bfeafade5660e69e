"""Controls as typed values, and the one codec that writes and reads their ids.

An id is a control's tag and its fields, joined by colons. Ids stay on old messages for good, so a control
gains fields only at its end, or else takes a new tag.
"""

import re
from functools import cache

import msgspec
from msgspec import Struct

MAX_ID = 96
"""Discord takes 100 characters. The rest is for telling apart two equal controls in one message."""

_MARK = re.compile(r"^\d+~")
_kinds: dict[str, type["Control"]] = {}


class UnknownControl(Exception):
    """The id is not that of any control of this release."""


class Control(Struct, frozen=True):
    """What a button, menu or form does. Only its last field may be text with a colon in it."""

    @property
    def id(self) -> str:
        fields = _fields(type(self))
        values = [getattr(self, field.name) for field in fields]
        while values and values[-1] == fields[len(values) - 1].default:
            values.pop()
        texts = (
            "" if value is None else str(int(value) if isinstance(value, bool) else value) for value in values
        )
        return ":".join((str(self.__struct_config__.tag), *texts))


class MatchControl(Control, frozen=True):
    match: int


@cache
def _fields(kind: type[Control]) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(kind)


def register(kind: type[Control]) -> None:
    _kinds[str(kind.__struct_config__.tag)] = kind


def read_control(custom_id: str) -> Control:
    tag, _, rest = _MARK.sub("", custom_id).partition(":")
    try:
        fields = _fields(_kinds[tag])
        texts = rest.split(":", len(fields) - 1 if fields and fields[-1].type is str else -1)
        given = {
            field.name: text for field, text in zip(fields, texts, strict=False) if text or field.type is str
        }
        return msgspec.convert(given, _kinds[tag], strict=False)
    except (KeyError, msgspec.ValidationError):
        raise UnknownControl from None


def distinct(custom_id: str, taken: set[str]) -> str:
    """The id, marked if need be so that it is not yet in `taken`, to which it is added."""
    marked = (f"{number}~{custom_id}" if number else custom_id for number in range(len(taken) + 1))
    found = next(each for each in marked if each not in taken)
    taken.add(found)
    return found
