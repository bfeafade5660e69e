"""The application: settings, store, match service, outbox, clocks, client and command line."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Longtable

__all__ = ["create_bot"]


def create_bot(
    settings: Mapping[str, object] | None = None, clock: Callable[[], datetime] | None = None
) -> "Longtable":
    """The real bot, not yet connected.

    `settings` override the environment and `.env`. `clock` returns an aware datetime.
    """
    # Imported here so that worker processes and quick commands do not pay for discord.py.
    from bot.client import Longtable
    from bot.settings import load_settings

    return Longtable(load_settings(settings), clock)
