"""Delivers the outbox: in order within a lane, at least once, with no slow place holding up another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from bot.errors import Damaged
from bot.service.dispatch import delivery, parcels
from bot.service.dispatch.delivery import Receipt
from bot.service.dispatch.parcels import Parcel
from bot.service.transaction import Store
from bot.values import DAY, HOUR, Destination, Trouble
from bot.workers.keyed_tasks import KeyedTasks
from bot.workers.slots import unless_slow

log = logging.getLogger(__name__)

Courier = Callable[[Parcel], Awaitable[Receipt | None]]
"""Turns a parcel into a message, or raises one of the errors below. A new message has a receipt."""

_AT_ONCE, _TO_ONE_PLACE = 8, 2
_BAD_LUCK = 3
"""Attempts that may fail before it is taken that players cannot get through either."""


class TryLater(Exception):
    """Discord is busy or out of reach."""


class Blocked(Exception):
    """The place cannot be posted to until someone changes something."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


class Rejected(Exception):
    """Discord will never take this message."""


def back_off(attempts: int, first: float, longest: float) -> float:
    return min(first * 2.0 ** min(attempts, 20), longest)


class Outbox(KeyedTasks[str]):
    def __init__(self, store: Store) -> None:
        super().__init__(self._deliver_next)
        self._store = store
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._places: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self.courier: Courier | None = None

    async def _deliver_next(self, lane: str) -> bool:
        store = self._store
        async with self._slots:
            found = await store.read(parcels.next_in, lane)
        if found is None or self.courier is None:
            return False
        row_id, address = found
        place = self._places.setdefault(address, asyncio.Semaphore(_TO_ONE_PLACE))
        async with unless_slow(place, self._slots):
            try:
                parcel = await store.read(parcels.pack, row_id)
            except Damaged:
                await store.write(delivery.set_aside, row_id)
                return False
            if parcel is None or parcel.is_outdated:
                await store.write(delivery.drop_outdated, row_id)
                return True
            return await self._send(parcel, self.courier)

    async def _send(self, parcel: Parcel, courier: Courier) -> bool:
        store, what = self._store, f"A letter for match {parcel.about.id}" if parcel.about else "A letter"
        try:
            receipt = await courier(parcel)
        except TryLater as error:
            log.warning("%s will be tried again: %s", what, error)
            trouble = Trouble.DISCORD_DOWN if parcel.attempts >= _BAD_LUCK else None
            await store.write(delivery.postpone, parcel.id, back_off(parcel.attempts, 5, 300), trouble)
            return False
        except Blocked as error:
            log.info("%s (%s) is blocked: %s", what, parcel.to, error)
            if parcel.to is not Destination.TABLE and error.trouble is not Trouble.NO_SERVER:
                await store.write(delivery.unreachable, parcel)
                return True
            # Slowly: Discord bans an address that is refused too often. It says when a server is back.
            wait = DAY if error.trouble is Trouble.NO_SERVER else back_off(parcel.attempts, 60, HOUR)
            await store.write(delivery.postpone, parcel.id, wait, error.trouble)
            return False
        except Rejected as error:
            log.warning("%s was rejected: %s", what, error)
            await store.write(delivery.rejected, parcel)
        except Exception:
            log.exception("%s could not be made.", what)
            if parcel.attempts < 3:
                await store.write(delivery.postpone, parcel.id, back_off(parcel.attempts, 5, 300))
                return False
            await store.write(delivery.rejected, parcel)
        else:
            await store.write(delivery.delivered, parcel, receipt)
        return True
