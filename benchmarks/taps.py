"""Whole matches on the real panel: the taps for a turn, the CPU for a press, and bytes uploaded and stored.

python -m benchmarks taps [MATCHES [GAME]]
"""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.offline import Press, offline_bot, start_match
from benchmarks.thumb import Component, Thumb, controls_in, fixed_seeds
from bot.client import Longtable
from bot.service.dispatch.delivery import Receipt
from bot.service.dispatch.parcels import Parcel
from bot.service.matches import archive
from bot.service.matches.stored import StoredMatch
from cogs.posts.composing import compose
from cogs.posts.courier import is_errand
from cogs.ui.controls import Control, read_control
from cogs.ui.links import Play
from engine.registry import GAMES


class OfflineThumb(Thumb):
    def __init__(self, bot: Longtable) -> None:
        super().__init__(bot.app)
        self.last = Press(bot, 0)
        self.uploaded, self.presses, self.seconds = 0, 0, 0.0
        bot.app.outbox.courier = self._post

    async def open_panel(self, stored: StoredMatch, seat: int) -> None:
        await self._make(Press(self.last.bot, stored.seats[seat].user_id or 0), Play(stored.id))

    async def press(self, control: Component, values: list[str]) -> None:
        press = Press(self.last.bot, self.last.user_id, values, self.last.screen)
        await self._make(press, read_control(control["custom_id"]))

    def shown(self) -> list[Component]:
        return list(controls_in(self.last.sent["view"].to_components()))

    async def _make(self, press: Press, control: Control) -> None:
        kept, began = press.pictures_on_show, time.process_time()
        screen = await press.on(control)
        await self.app.outbox.drain()
        self.last, self.presses = press, self.presses + 1
        self.seconds += time.process_time() - began
        self.uploaded += sum(len(each.data) for each in screen.pictures if each.fingerprint not in kept)

    async def _post(self, parcel: Parcel) -> Receipt:
        if not is_errand(parcel.letter):
            self.uploaded += sum(len(picture.data) for picture in compose(parcel).pictures)
        return Receipt(1, parcel.id)


def _size(database: Path) -> int:
    """Of the pages in use."""
    with closing(sqlite3.connect(database)) as db:
        names = ("page_count", "freelist_count", "page_size")
        pages, free, size = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
    return int((pages - free) * size)


async def measure(database: Path, game: str, matches: int) -> None:
    thumb = OfflineThumb(await offline_bot(database))
    empty = _size(database)
    try:
        for _ in range(matches):
            match_id = (await thumb.app.write(start_match, game, 1)).id
            await thumb.play(match_id)
            await thumb.app.write(archive.pack, match_id)
    finally:
        await thumb.app.close()
    print(
        f"{game}: {thumb.report()}; {1000 * thumb.seconds / thumb.presses:.1f} ms of CPU a press, "
        f"with its posts; a match has {thumb.presses / matches:.0f} presses, "
        f"uploads {thumb.uploaded / matches / 1e6:.1f} MB "
        f"and stores {(_size(database) - empty) / matches / 1e3:.0f} KB",
        flush=True,
    )


def main(matches: float = 10, only: str = "") -> None:
    for game in [only] if only else GAMES:
        with TemporaryDirectory() as folder, fixed_seeds():
            asyncio.run(measure(Path(folder, "taps.db"), game, int(matches)))
