"""/settings, as one transaction: all of it is saved, or none."""

from dataclasses import dataclass

from bot.service.clocks import running
from bot.service.leagues import clashes
from bot.service.lifecycle import listing
from bot.service.people import blocks, preferences
from bot.service.people.preferences import Preferences
from bot.service.transaction import Transaction
from bot.values import Reminders, Stage
from bot.zones import find_zone


@dataclass(frozen=True)
class Wishes:
    """None leaves a setting as it is."""

    zone: str | None = None
    quiet: str | None = None
    dm: bool | None = None
    text_boards: bool | None = None
    reminders: Reminders | None = None
    block: int | None = None
    unblock: int | None = None


def configure(tx: Transaction, user_id: int, wishes: Wishes) -> tuple[Preferences, list[int]]:
    """Gives the settings as they now are, and who is blocked."""
    changes: dict[str, object] = {
        "dm": wishes.dm,
        "text_boards": wishes.text_boards,
        "reminders": wishes.reminders,
    }
    changes = {name: value for name, value in changes.items() if value is not None}
    if wishes.zone is not None:
        changes["zone"] = find_zone(wishes.zone)
    if wishes.quiet is not None:
        changes["quiet_from"], changes["quiet_to"] = preferences.parse_quiet(wishes.quiet)
    if changes:
        preferences.change(tx, user_id, **changes)
    if wishes.block:
        blocks.block(tx, user_id, wishes.block)
        clashes.note_block(tx, user_id, wishes.block)
    if wishes.unblock:
        blocks.unblock(tx, user_id, wishes.unblock)
    for stored in listing.stored_matches_of(tx, user_id, Stage.LIVE) if wishes.reminders else ():
        for seat in stored.seats_of(user_id):
            running.keep(tx, seat, running.clock_of(seat))
    return preferences.of(tx, user_id), blocks.blocked_by(tx, user_id)
