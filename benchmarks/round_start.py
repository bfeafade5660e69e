"""How long another match's posts take while the largest league's round is paired and started beside it."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.offline import offline_bot, open_league, play_on, start_match
from bot.application import Application
from bot.limits import MAX_ENTRANTS
from bot.service.leagues import organising
from bot.service.matches.stored import load
from bot.service.posts import sending
from bot.service.transaction import Transaction
from bot.tournament import Format

GAME = "soul-gems"


def _pass_turn(tx: Transaction, match_id: int) -> None:
    stored = load(tx, match_id)
    play_on(tx, stored, stored.match.turn + 1, None)


async def _time_a_post(app: Application, match_id: int) -> float:
    """From the move to its post's delivery, in the league's own channel."""
    await asyncio.sleep(0.5)
    began = time.perf_counter()
    await app.write(_pass_turn, match_id)
    await app.outbox.finished(sending.table_lane(match_id))
    return time.perf_counter() - began


async def _run(folder: Path, players: int) -> None:
    app = (await offline_bot(folder / "round.db")).app
    match_id = (await app.write(start_match, GAME, 1)).id
    league_id = await app.write(open_league, GAME, Format.SWISS, players)
    await app.outbox.drain()
    before, during = [await _time_a_post(app, match_id) for _ in range(12)][2:], []
    began = time.perf_counter()
    await app.write(organising.start, league_id)
    while app.seasons.busy:
        during.append(await _time_a_post(app, match_id))
    print(f"{players} players paired, and their matches posted, in {time.perf_counter() - began:.0f} s")
    for name, times in (("before", before), ("meanwhile", during)):
        print(f"{len(times)} other posts {name}: median {median(times):.2f} s, slowest {max(times):.2f} s")
    await app.close()


def main(players: float = MAX_ENTRANTS) -> None:
    with TemporaryDirectory() as scratch:
        asyncio.run(_run(Path(scratch), int(players)))
