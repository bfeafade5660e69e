"""Delivers the outbox: in order within a lane, at least once, with no lane holding up another."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from bot.service import delivery
from bot.service.delivery import Parcel
from bot.service.stored import Damaged
from bot.tasks import KeyedTasks

if TYPE_CHECKING:
    from bot.application import Application

log = logging.getLogger(__name__)

Courier = Callable[[Parcel], Awaitable[None]]
"""Turns a parcel into a message, or raises one of the errors below."""


class TryLater(Exception):
    """Discord is busy or out of reach."""


class Blocked(Exception):
    """The place cannot be posted to until someone changes something. The message says what."""

    def __init__(self, trouble: str, *, gone: bool = False) -> None:
        super().__init__(trouble)
        self.gone = gone


class Rejected(Exception):
    """Discord will never take this message."""


def back_off(attempts: int, first: float, longest: float) -> float:
    return min(first * 2.0 ** min(attempts, 20), longest)


class Outbox(KeyedTasks[str]):
    def __init__(self, app: "Application") -> None:
        super().__init__(self._deliver_next, at_once=8)
        self._app = app
        self.courier: Courier | None = None

    async def _deliver_next(self, lane: str) -> bool:
        app = self._app
        row = await app.read(delivery.next_row, lane)
        if row is None or self.courier is None:
            return False
        try:
            parcel = await app.read(delivery.pack, row)
        except Damaged:
            await app.write(delivery.postpone, row.id, 3600)
            return False
        if parcel.is_outdated:
            await app.write(delivery.discard, row.id)
            return True
        return await self._send(parcel, self.courier)

    async def _send(self, parcel: Parcel, courier: Courier) -> bool:
        app, row = self._app, parcel.row
        try:
            await courier(parcel)
        except TryLater as error:
            log.warning("A post for match %d will be tried again: %s", row.match_id, error)
            await app.write(delivery.postpone, row.id, back_off(row.attempts, 5, 300))
            return False
        except Blocked as error:
            log.info("A post for match %d (%s) is blocked: %s", row.match_id, parcel.letter.to, error)
            if parcel.letter.to == "table":
                # Slowly: Discord bans an address that is refused too often.
                await app.write(
                    delivery.postpone, row.id, back_off(row.attempts, 60, 3600), str(error), error.gone
                )
            else:
                await app.write(delivery.unreachable, parcel)
            return False
        except Rejected as error:
            log.warning("Discord rejected a post for match %d: %s", row.match_id, error)
            await app.write(delivery.rejected, parcel)
        except Exception:
            log.exception("A post for match %d could not be made.", row.match_id)
            if row.attempts < 3:
                await app.write(delivery.postpone, row.id, back_off(row.attempts, 5, 300))
                return False
            await app.write(delivery.rejected, parcel)
        else:
            await app.write(delivery.delivered, parcel)
        return True
