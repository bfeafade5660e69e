"""What SimCord's browser preview needs to feel like Discord. It relies on the pinned version's insides."""

import asyncio
from collections.abc import Callable, Mapping
from contextvars import copy_context
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any

from discord.utils import time_snowflake
from simcord import Env
from simcord.backend import Backend
from simcord.backend.models import Interaction, Message
from simcord.components import walk_components
from simcord.enums import SELECT_TYPES
from simcord.preview import Preview

from bot.workers.trials import OnProgress, Progress, Trials
from engine.core.packs.reading import Pack
from engine.play.trial.report import Report


class DemoBackend(Backend):
    """Stamps messages with the demo's time, and notes when they last changed.

    SimCord's own clock is left alone: the bot's loops follow it, and would run every tick that was skipped.
    """

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._serials = count(1000)
        self.next_id: int | None = None
        """For whatever is made next, where a kept database must find it again."""
        self.changed_at = datetime.now(UTC)
        super().__init__()
        self.subscribers.append(self._note_event)

    def snowflake(self) -> int:
        chosen, self.next_id = self.next_id, None
        return chosen or time_snowflake(self._now()) + next(self._serials) % 2**22

    def now_iso(self) -> str:
        return self._now().isoformat()

    def iso_after(self, seconds: float) -> str:
        return (self._now() + timedelta(seconds=seconds)).isoformat()

    def new_interaction(self, type: int, channel_id: int, user_id: int, guild_id: int | None) -> Interaction:
        interaction = super().new_interaction(type, channel_id, user_id, guild_id)
        # Skipping a day must not make the press that skipped it late.
        interaction.initial_response_deadline = interaction.expires_at = None
        return interaction

    def edit_message(self, channel_id: int, message_id: int, fields: dict[str, Any]) -> Message:
        return self._with_fresh_menus(super().edit_message(channel_id, message_id, fields))

    def _note_event(self, event: str, payload: Mapping[str, Any]) -> None:
        self.changed_at = datetime.now(UTC)
        if event == "INTERACTION_CREATE" and (used := payload.get("message")):
            self._with_fresh_menus(self.get_message(int(used["channel_id"]), int(used["id"])))

    def _with_fresh_menus(self, message: Message) -> Message:
        """The page remembers a menu's ticks by the component's number, which means nothing to the bot."""
        for component in walk_components(message.components):
            if component["type"] in SELECT_TYPES:
                component["id"] = next(self._serials)
        self.changed_at = datetime.now(UTC)
        return message


def show_news(preview: Preview, backend: DemoBackend) -> None:
    """Bring up to date every open page that has missed something.

    `Preview.refresh` would refuse a press made meanwhile, and redraw pages that have missed nothing.
    """
    preview.capture_time = datetime.fromisoformat(backend.now_iso())
    if preview._active_action is None:
        for page in list(preview._pages.values()):
            is_open = page.id in preview._pages and page is not preview._python
            if (
                is_open
                and page.published_at
                and datetime.fromisoformat(page.published_at) < backend.changed_at
            ):
                preview._publish(page, reason="refresh")


def try_packs_unwaited(env: Env, trials: Trials) -> None:
    """The page takes no press and shows no edit while the bot is at work, so trials run as if outside it."""
    run, outside = trials.run, copy_context()

    async def unwaited(pack: Pack, guild_id: int, on_progress: OnProgress) -> Report:
        inside = copy_context()

        async def tell(progress: Progress) -> None:
            # Only the bot's own context leads to the simulated Discord.
            await inside.run(asyncio.ensure_future, on_progress(progress))

        trial = outside.run(asyncio.ensure_future, run(pack, guild_id, tell))
        report: Report = await env.external_wait(trial, reason="a pack's trial")
        return report

    trials.run = unwaited  # type: ignore[method-assign]
