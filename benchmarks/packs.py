"""A pack's check, its report, presses beside a trial, and how often a report's alarms are right.

python -m benchmarks packs [check | report | presses [PRESSES_A_SECOND]]
python -m benchmarks packs [alarms [GAME [TRIALS [SEED]]] | noise [REPORTS]]

With no part named it runs the first three. `alarms` takes about a minute for each of its 13 packs.
"""

import asyncio
import multiprocessing
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, product
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks import load
from benchmarks.made_packs import EXAMPLES, Case, cases, copies
from bot.application import Application
from bot.workers.trials import Progress, Trials
from engine.core.act import Tally
from engine.core.packs.problems import BadPack
from engine.core.packs.reading import MAX_PACK_BYTES, Pack
from engine.play.simulation import Plan
from engine.play.trial.judging import judge, suspects
from engine.play.trial.playing import (
    STANDARD_MATCHES,
    Result,
    Unfinished,
    attempt,
    plan_for,
    result_of,
    standard_plan,
)
from engine.play.trial.report import Report
from engine.play.trial.wording import ALARM, findings
from engine.registry import GAMES, find_game, read_pack

STAGE = 15
"""Matches between two choices of suspects, which is about what the worker plays."""

Attempts = Sequence[Result | Unfinished]
Play = Callable[[Plan, int], Result | Unfinished]


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _files() -> Iterator[tuple[str, bytes]]:
    yield from ((path.name, path.read_bytes()) for path in EXAMPLES)
    for game in GAMES:
        packs, full = find_game(game).packs, Case(game, "Full", copies(game)).text
        if packs and not packs.sections[0].single:
            yield f"{game}, the most of everything", full.encode()
            slips = full.replace('" = ', 'x" = ').replace('"namex"', '"name"')
            yield (
                f"{game}, that with every key misspelt",
                slips.encode()[:MAX_PACK_BYTES].rpartition(b"\n[[")[0],
            )


def check() -> None:
    command = [str(Path(sys.executable).with_name("longtable")), "pack", "check", "-"]
    for name, data in _files():
        inside, whole, verdict = [], [], "has problems"
        for _ in range(5):
            began, before = time.process_time(), _children_cpu()
            with suppress(BadPack):
                verdict = f"{len(read_pack(data).changes)} changes"
            inside.append(time.process_time() - began)
            subprocess.run(command, input=data, capture_output=True, check=False)
            whole.append(_children_cpu() - before)
        print(
            f"{name} ({len(data) / 1024:.0f} KiB, {verdict}): {1000 * median(inside):.0f} ms of CPU, "
            f"and {median(whole):.2f} s for the whole command"
        )


async def _ignore(_: Progress) -> None:
    pass


def report() -> None:
    for path in EXAMPLES:
        pack, began, before = read_pack(path.read_bytes()), time.monotonic(), _children_cpu()
        made = asyncio.run(Trials().run(pack, 1, _ignore))
        print(f"{path.name}: {time.monotonic() - began:.0f} s, and {_children_cpu() - before:.0f} s of CPU")
        print(*(f"  {line}" for line in findings(made)), sep="\n")


async def _try_packs(app: Application) -> None:
    for path in cycle(EXAMPLES):
        await app.trials.run(read_pack(path.read_bytes()), 1, _ignore)


def presses(rate: float = 20) -> None:
    """The load benchmark, alone and then with trials running from first to last."""
    for beside in (None, _try_packs):
        print("with a trial:" if beside else "alone:", flush=True)
        # A process each, so that the second does not find the caches full.
        process = multiprocessing.get_context("spawn").Process(target=load.main, args=(rate, 60, beside))
        process.start()
        process.join()


def _alarms(made: Report) -> list[str]:
    return [line for line in findings(made) if line.startswith(ALARM)]


def _trial(pack: Pack, seed: str, play: Play, standard: Attempts, goes_on: Callable[[int], bool]) -> Report:
    """As the worker plays one, for as long as `goes_on` holds of the number of matches."""
    plan, results = plan_for(pack.game.id, pack.content_json, seed), list[Result | Unfinished]()
    while goes_on(len(results)):
        results += [play(plan, number) for number in range(len(results), len(results) + STAGE)]
        plan = replace(plan, suspects=suspects(judge(pack.game, pack.changes, results, [])))
    return judge(pack.game, pack.changes, results, standard)


def _really(plan: Plan, number: int) -> Result | Unfinished:
    return result_of(attempt(plan, number))


def alarms(game: str = "", trials: float = 2, seed: str = "alarms") -> None:
    """Whole trials of each made pack, with the CPU time that a first trial has for the pack's matches."""
    standard: dict[str, Attempts] = {}
    for number, case in product(range(int(trials)), (each for each in cases() if game in ("", each.game))):
        pack = case.read()
        if case.game not in standard:
            usual = standard_plan(plan_for(case.game, pack.content_json, seed))
            standard[case.game] = [_really(usual, each) for each in range(STANDARD_MATCHES)]
        end = time.process_time() + 0.75 * Trials().seconds
        goes_on = partial(lambda end, _: time.process_time() < end, end)
        made = _trial(pack, f"{seed} {number}", _really, standard[case.game], goes_on)
        raised = any(all(part in line for part in case.alarm.split(": ")) for line in _alarms(made))
        verdicts = ("MISSED", "caught") if case.alarm else ("quiet", "FALSE ALARM")
        print(f"{case.game}, {case.name}: {verdicts[raised]}", *findings(made), sep="\n  ", flush=True)


def noise(reports: float = 200, matches: float = 250) -> None:
    """Trials of the harmless packs with their real line-ups, in which a coin decides each match."""
    rng = Random(0)

    def by_a_coin(plan: Plan, number: int) -> Result:
        game, lots = find_game(plan.game), plan.lineup(number).lots
        winners, seating = rng.choice(game.sides).seats, game.packs.seating if game.packs else None
        # The bias that is to be withstood: winners use their cards twice as often.
        uses = [lot for lot in lots if lot.used_as and rng.random() < (0.8 if lot.seat in winners else 0.4)]
        tallies = {Tally(lot.used_as, lot.name, lot.seat or 0) for lot in uses}
        tallies |= {Tally(seating.category, seating.subject, rng.randrange(2))} if seating else set()
        return Result(winners, "", rng.randint(6, 16), frozenset(tallies), lots, suspect=plan.suspect(number))

    for case in (each for each in cases() if not each.alarm):
        pack, raised = case.read(), 0
        for number in range(int(reports)):
            usual = standard_plan(plan_for(case.game, pack.content_json, str(number)))
            standard = [by_a_coin(usual, each) for each in range(STANDARD_MATCHES)]
            raised += bool(
                _alarms(_trial(pack, str(number), by_a_coin, standard, lambda done: done < matches))
            )
        print(f"{case.game}, {case.name}: an alarm in {raised} of {reports:g} reports", flush=True)


_USUAL: dict[str, Callable[..., None]] = {"check": check, "report": report, "presses": presses}
_PARTS: dict[str, Callable[..., None]] = {**_USUAL, "alarms": alarms, "noise": noise}


def main(part: str = "", *arguments: Any) -> None:
    for name in [part] if part else _USUAL:
        _PARTS[name](*arguments)
