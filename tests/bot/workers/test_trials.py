"""The worker that tries packs: its queue, its process and its limits."""

import asyncio
import os
import time
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.workers import trials as module
from bot.workers.trials import Progress, Trials
from engine.core.packs.reading import Pack
from engine.play.trial.wording import findings
from engine.registry import edition
from tests.wire.waiting import until


@pytest.fixture
def pack():
    pinned = edition("cataclysm")
    return Pack(pinned.game, "Plain", "", pinned.content, pinned.content_json, ())


async def ignore(_):
    pass


async def test_a_trial_plays_matches_and_bears_a_message_that_cannot_be_edited(pack, shortcuts):
    told = []

    async def fail(progress):
        told.append(progress)
        raise OSError

    trials = Trials()
    trials.most_matches = 1
    report = await trials.run(pack, 1, fail)
    assert told[0] == Progress(0) and report.matches == 1 and not report.failed


async def test_servers_take_turns_and_a_full_queue_refuses(monkeypatch):
    trials, order, go, places = Trials(), [], asyncio.Event(), {}

    async def play(name, _):
        order.append(name)
        await go.wait()

    def start(name, server):
        async def note(progress):
            places.setdefault(name, progress.ahead)

        return asyncio.create_task(trials.run(name, server, note))

    monkeypatch.setattr(trials, "_play", play)
    monkeypatch.setattr(module, "MOST_WAITING", 4)
    running = [start("a1", 1), start("a2", 1), start("b", 2)]
    with pytest.raises(Refusal, match="This server"):
        await start("a3", 1)
    running.append(start("c", 3))
    with pytest.raises(Refusal, match="Too many"):
        await start("d", 4)
    assert order == ["a1"] and places["a1"] == 0 and places["c"] > 0
    go.set()
    await asyncio.gather(*running)
    assert order == ["a1", "b", "c", "a2"]


def hang(*_):
    Path("worker").write_text(f"{os.getpid()} {os.nice(0)}")
    time.sleep(600)


async def test_a_trial_that_hangs_is_killed_at_its_limit_and_does_not_fail_the_pack(pack, monkeypatch):
    monkeypatch.setattr(module, "play_on", hang)
    trials = Trials()
    trials.seconds, trials.grace = 0.05, 0
    report = await trials.run(pack, 1, ignore)
    assert "cut short" in findings(report)[1] and not report.failed


async def test_a_trial_has_the_lowest_priority_and_ends_with_the_bot(pack, monkeypatch, tmp_path):
    monkeypatch.setattr(module, "play_on", hang)
    trials, worker = Trials(), tmp_path / "worker"
    trials.seconds = 600
    running = asyncio.create_task(trials.run(pack, 1, ignore))
    await until(lambda: worker.exists() and worker.read_text(), "the trial to begin")
    process_id, niceness = map(int, worker.read_text().split())
    trials.close()
    with pytest.raises(Refusal, match="restarting"):
        await running
    assert niceness == 19
    with pytest.raises(ProcessLookupError):
        os.kill(process_id, 0)
