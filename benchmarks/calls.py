"""Discord calls for each press and each post, counted over whole matches under SimCord."""

import asyncio
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.registry import GAMES
from tests.thumb import intention, play_by_panel
from tests.world import open_world


async def count(database: Path, game: str) -> None:
    async with open_world(database) as world:
        await (world.begin_four() if game == "cataclysm" else world.begin(game))
        start, posts = len(world.env.http_requests), len(await world.posts())
        taps = await play_by_panel(world, 1, choose=partial(intention, level="normal"))
        paths = [request.path.split("/") for request in world.env.http_requests[start:]]
        by_press = Counter(path[3] for path in paths if path[1] in ("interactions", "webhooks"))
        posts, others = len(await world.posts()) - posts, len(paths) - by_press.total()
    print(
        f"{game}: {len(by_press)} presses, at most {max(by_press.values())} calls each; "
        f"{posts} posts in {others} other calls; {sum(taps) / len(taps):.1f} taps an action"
    )


def main() -> None:
    for each in GAMES:
        with TemporaryDirectory() as folder:
            asyncio.run(count(Path(folder, "calls.db"), each))
