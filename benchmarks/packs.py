"""A pack's check, its report, presses beside a trial, and how often a report's alarms are right.

python -m benchmarks packs [check | report | presses [PRESSES_A_SECOND] | alarms [GAME [MATCHES]]]

With no part named it runs the first three. `alarms` takes about ten minutes a game.
"""

import asyncio
import multiprocessing
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks import load
from benchmarks.made_packs import EXAMPLES, Case, cases, copies
from bot.application import Application
from bot.workers.trials import Progress, Trials
from engine.core.packs.problems import BadPack
from engine.core.packs.reading import MAX_PACK_BYTES
from engine.play.simulation import Plan
from engine.play.trial.judging import judge
from engine.play.trial.playing import (
    STANDARD_MATCHES,
    Result,
    Unfinished,
    attempt,
    plan_for,
    result_of,
    standard_plan,
)
from engine.play.trial.wording import ALARM, findings
from engine.registry import GAMES, find_game, read_pack

IN_A_REPORT = 250
"""Matches: about as many as a trial manages."""
REPORTS = 200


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


def played(plan: Plan, matches: int) -> list[Result | Unfinished]:
    return [result_of(attempt(plan, number)) for number in range(matches)]


def score(case: Case, pool: Sequence[Result | Unfinished], standard: Sequence[Result | Unfinished]) -> None:
    """Reports on samples of the pool. Its own luck adds to theirs, so false alarms are overstated."""
    pack, rng, right, seen = case.read(), Random(0), 0, Counter[str]()
    for _ in range(REPORTS):
        samples = rng.choices(pool, k=IN_A_REPORT), rng.choices(standard, k=STANDARD_MATCHES)
        alarms = [line for line in findings(judge(pack.game, pack.changes, *samples)) if ALARM in line]
        right += any(case.alarm in line for line in alarms)
        seen.update(" ".join(line.split()[1:3]) for line in alarms)
    what = "caught" if case.alarm else "a false alarm"
    print(f"{case.game}, {case.name}: {what} in {right / REPORTS:.1%} of reports. Alarms: {dict(seen)}")


def alarms(game: str = "", matches: float = 400) -> None:
    standard: dict[str, list[Result | Unfinished]] = {}
    for case in (each for each in cases() if game in ("", each.game)):
        plan = plan_for(case.game, case.read().content_json, "alarms")
        if case.game not in standard:
            standard[case.game] = played(standard_plan(plan), int(matches))
        score(case, played(plan, int(matches) * (1 if case.alarm else 2)), standard[case.game])


def main(part: str = "", *arguments: Any) -> None:
    parts: dict[str, Callable[..., None]] = {"check": check, "report": report, "presses": presses}
    for each in [(parts | {"alarms": alarms})[part]] if part else parts.values():
        each(*arguments)
