"""A person's own settings."""

import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, bindparam
from sqlmodel import col, select

from bot.errors import Refusal
from bot.service.timeline import QuietHours
from bot.service.transaction import Transaction
from bot.store.tables import PersonRow
from bot.values import Reminders
from engine.core.words import quoted

MAX_QUIET_HOURS = 12

_ONE = select(PersonRow).where(col(PersonRow.user_id) == bindparam("user_id"))
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(am|pm)?"
_QUIET = re.compile(rf"{_TIME}(?:\s*(?:-|–|—|to|until|,)\s*|\s+){_TIME}")


@dataclass(frozen=True)
class Preferences:
    zone: str = "UTC"
    quiet: QuietHours | None = None
    dm: bool = False
    text_boards: bool = False
    reminders: Reminders = Reminders.EARLY


def of(tx: Transaction, user_id: int) -> Preferences:
    if user_id not in tx.people:
        row = tx.db.connection().execute(_ONE, {"user_id": user_id}).first()
        tx.people[user_id] = _read(row) if row else Preferences()
    found: Preferences = tx.people[user_id]
    return found


def change(tx: Transaction, user_id: int, /, **changes: object) -> None:
    row = (tx.db.get(PersonRow, user_id) or PersonRow(user_id=user_id)).sqlmodel_update(changes)
    tx.db.add(row)
    tx.people[user_id] = _read(row)


def _read(row: PersonRow | Row[Any]) -> Preferences:
    quiet = (
        None
        if row.quiet_from is None or row.quiet_to is None
        else QuietHours(row.zone, row.quiet_from, row.quiet_to)
    )
    return Preferences(row.zone, quiet, row.dm, row.text_boards, row.reminders)


def parse_quiet(typed: str) -> tuple[int, int] | tuple[None, None]:
    """ "22-7", "10pm to 7:30am" or "off", as minutes after midnight."""
    text = typed.strip().lower()
    if text in ("off", "none", "no"):
        return None, None
    found = _QUIET.fullmatch(text)
    if not found:
        raise Refusal(f"I cannot read {quoted(typed)} as quiet hours. Write them like 22:00-07:00, or “off”.")
    start, end = _minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])
    if not 0 < (end - start) % (24 * 60) <= MAX_QUIET_HOURS * 60:
        raise Refusal(
            f"Quiet hours last at most {MAX_QUIET_HOURS} hours. Use the 24-hour clock, or am and pm."
        )
    return start, end


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    if int(hour) > (12 if half else 24) or int(minute or 0) > 59:
        raise Refusal(f"{hour}:{minute or '00'}{half or ''} is not a time of day.")
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour) % 24
    return hours * 60 + int(minute or 0)
