"""A process plays matches and leagues on one file, and is killed with SIGKILL at random, again and again."""

import asyncio
import json
import multiprocessing
import os
import signal
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from sqlmodel import col, select

from benchmarks import crash_leagues
from benchmarks.offline import GUILD, offline_bot, somebody, start_match
from benchmarks.positions import any_action
from bot.application import Application
from bot.doctor import replay_problem
from bot.service.dispatch.delivery import Receipt
from bot.service.dispatch.parcels import Parcel
from bot.service.matches.entries import read_entries
from bot.service.matches.stored import load
from bot.service.transaction import Transaction
from bot.service.turns import panel
from bot.store.tables import MatchRow
from bot.values import Stage
from engine.core.log import Entry
from engine.match import Match
from engine.registry import GAMES

KILLS, TABLES = 200, 9


class Witness:
    """Stands for Discord: a file outside the database, of what was pressed, acknowledged and posted."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "witness"
        self._file = os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT)

    def note(self, *fact: object) -> None:
        # Led by its line break, so that a line cut short by a kill cannot spoil the next.
        os.write(self._file, f"\n{json.dumps(fact)}".encode())

    def facts(self, kind: str) -> list[list[Any]]:
        found = []
        for line in self.path.read_text().splitlines():
            with suppress(ValueError):
                found.append(json.loads(line))
        return [fact[1:] for fact in found if fact[0] == kind]

    async def courier(self, parcel: Parcel) -> Receipt:
        await asyncio.sleep(0.005)
        if parcel.moment:
            self.note(
                "posted", parcel.match.id, parcel.moment.position.turn, bool(parcel.moment.position.outcome)
            )
        for fact in crash_leagues.what_it_says(parcel):
            self.note("league", *fact)
        return Receipt(1, parcel.id)


def match_ids(tx: Transaction) -> list[int]:
    return list(tx.db.exec(select(MatchRow.id)))


def _live_outside_leagues(tx: Transaction) -> list[int]:
    return list(
        tx.db.exec(select(MatchRow.id).where(MatchRow.stage == Stage.LIVE, col(MatchRow.league_id).is_(None)))
    )


async def _start(folder: Path) -> tuple[Application, Witness]:
    app, witness = (await offline_bot(folder / "crash.db")).app, Witness(folder)
    app.outbox.courier = witness.courier
    await app.tick()
    return app, witness


async def _press(app: Application, witness: Witness, *press: Any) -> None:
    match_id, _, user_id, seat, decision, words = press
    pressed = panel.Press(somebody(user_id), GUILD, match_id, seat, decision, " ".join(words))
    if not (await app.write(panel.act, pressed)).warning:
        witness.note("acknowledged", *press)


async def _table(app: Application, witness: Witness, match_id: int | None, rng: Random) -> None:
    while True:
        match_id = (
            match_id or (await app.write(start_match, rng.choice(list(GAMES)), rng.randrange(1, 10**9))).id
        )
        stored = await app.read(load, match_id)
        if stored.match.outcome:
            match_id = None
            continue
        seat, words = any_action(stored.match, rng)
        press = (
            match_id,
            stored.row.entries,
            stored.seats[seat].user_id,
            seat,
            stored.seats[seat].decision,
            words,
        )
        witness.note("pressed", *press)
        await _press(app, witness, *press)


async def _play(folder: Path, seed: int) -> None:
    app, witness = await _start(folder)
    # A player who saw no answer presses again, whether or not the first press was saved.
    for press in witness.facts("pressed")[-2 * TABLES :]:
        await _press(app, witness, *press)
    tables = [*await app.read(_live_outside_leagues), *[None] * TABLES][:TABLES]
    await asyncio.gather(
        crash_leagues.play_seasons(app, Random(seed)),
        *(_table(app, witness, each, Random(f"{seed} {n}")) for n, each in enumerate(tables)),
    )


def play_until_killed(folder: Path, seed: int) -> None:
    asyncio.run(_play(folder, seed))


def turns_to_post(match: Match, log: list[Entry]) -> set[tuple[int, bool]]:
    """Each turn, and whether it is the end; bar a turn that its own player led into, in one sitting."""
    due = {(0, False)}
    for entry in log[1:]:
        match = match.redo(entry)
        if match.outcome or (match.turn != entry.turn and match.waiting_on != (entry.seat,)):
            due.add((match.turn, bool(match.outcome)))
    return due


async def audit(folder: Path) -> tuple[Counter[str], list[str]]:
    """Start once more and deliver what is left. Gives what was checked, and every fault."""
    app, witness = await _start(folder)
    await app.seasons.drain()
    await app.outbox.drain()
    posted: defaultdict[int, set[tuple[int, bool]]] = defaultdict(set)
    for match_id, turn, over in witness.facts("posted"):
        posted[match_id].add((turn, over))
    pressed = {(fact[0], fact[1], " ".join(fact[5])) for fact in witness.facts("pressed")}
    acknowledged = Counter((fact[0], fact[1], " ".join(fact[5])) for fact in witness.facts("acknowledged"))
    saved, faults, totals = set(), [], Counter({"acknowledged actions": acknowledged.total()})
    for match_id in await app.read(match_ids):
        stored = await app.read(load, match_id)
        entries = await app.read(read_entries, stored)
        saved |= {(match_id, number, entry.action) for number, entry in enumerate(entries) if entry.action}
        if problem := await app.read(replay_problem, stored):
            faults.append(f"match {match_id}: {problem}")
        due = turns_to_post(Match.begin(stored.edition, stored.row.seed), entries) if not problem else set()
        faults += [f"match {match_id}: no post for turn {turn}" for turn, _ in due - posted[match_id]]
        totals.update({"matches": 1, "posts": len(due)})
    league_totals, league_faults = await app.read(crash_leagues.audit, witness.facts("league"))
    totals.update(league_totals)
    faults += league_faults
    await app.close()
    faults += [f"acknowledged but lost: {action}" for action in acknowledged.keys() - saved]
    faults += [f"played twice: {action}" for action, times in acknowledged.items() if times > 1]
    faults += [f"saved but never pressed there: {action}" for action in saved - pressed]
    return totals, faults


def trial(folder: Path, kills: int) -> tuple[Counter[str], list[str]]:
    # Forking from a server that has the imports loaded saves a second on each start.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["benchmarks.crash"])
    rng, witness = Random(0), Witness(folder)
    for number in range(kills):
        size = witness.path.stat().st_size
        process = context.Process(target=play_until_killed, args=(folder, number))
        process.start()
        # One kill in five comes during start-up; the rest wait until play is under way.
        while number % 5 and process.is_alive() and witness.path.stat().st_size < size + 1000:
            time.sleep(0.01)
        time.sleep(rng.uniform(0, 0.5))
        process.kill()
        process.join()
        if process.exitcode != -signal.SIGKILL:
            return Counter(), [f"run {number} ended by itself, with {process.exitcode}"]
    return asyncio.run(audit(folder))


def main() -> None:
    with TemporaryDirectory() as scratch:
        checked, found_faults = trial(Path(scratch), KILLS)
    print(f"{KILLS} kills; " + ", ".join(f"{count} {what}" for what, count in checked.items()))
    print(*found_faults[:20] or ["no faults"], sep="\n")
    raise SystemExit(bool(found_faults))
