"""Asks Discord who can see a channel, which without the members intent no cache knows."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from bot.service.transaction import Store
from bot.service.turns import sight, timeouts
from bot.service.turns.sight import Moderators
from bot.values import Barrier
from bot.workers.keyed_tasks import KeyedTasks
from bot.workers.slots import unless_slow

Ask = Callable[[int, int, int, int], Awaitable[Barrier | None]]
"""Of a server, a channel, a person, and a private thread of that channel or 0. Raises `CannotTell`."""

_AT_ONCE = 4


class Lookout(KeyedTasks[int]):
    """Woken for a match, it checks on whoever is awaited, and only then lets their time run out."""

    def __init__(self, store: Store) -> None:
        super().__init__(self._check)
        self._store = store
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self.ask: Ask | None = None
        """None where there is no Discord, and so nothing to be shut out of."""
        self.moderators: Callable[[int], Moderators] = lambda _: Moderators()

    async def barriers(
        self, guild_id: int, channel_id: int, user_ids: Iterable[int], private_thread: int = 0
    ) -> dict[int, Barrier]:
        """Those of the people who cannot see the channel, and why."""
        found = {}
        for user_id in user_ids:
            async with unless_slow(self._slots):
                if self.ask and (barrier := await self.ask(guild_id, channel_id, user_id, private_thread)):
                    found[user_id] = barrier
        return found

    async def _check(self, match_id: int) -> bool:
        home, people = await self._store.read(sight.on_the_clock, match_id)
        barriers = await self.barriers(
            home.guild_id, home.parent_id or home.channel_id, people, home.link_id if home.private else 0
        )
        found = {user_id: barriers.get(user_id) for user_id in sorted(people)}
        await self._store.write(timeouts.settle, match_id, found, self.moderators(home.guild_id))
        return False
