"""Kinds of column and index that several tables use."""

from enum import StrEnum
from typing import Any

from sqlalchemy import Dialect, Index, String, TypeDecorator, text
from sqlmodel import Field


class _EnumText(TypeDecorator[StrEnum]):
    """An enum, stored as its value."""

    impl, cache_ok = String, True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return None if value is None else self.kind(value)


def enum_field(kind: type[StrEnum], **options: Any) -> Any:
    return Field(sa_type=_EnumText(kind), **options)


def sparse_index(table: str, column: str) -> Index:
    return Index(f"ix_{table}_{column}", column, sqlite_where=text(f"{column} IS NOT NULL"))
