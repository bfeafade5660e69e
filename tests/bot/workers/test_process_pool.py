"""Workers that die, and workers that must."""

import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from bot.workers import process_pool
from tests.wire.waiting import until


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(process_pool, "WORKERS", 1)
    made = process_pool.ProcessPool()
    yield made
    made.close()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_the_pool_outlives_a_worker_that_is_killed_at_rest_or_at_work(pool, tmp_path):
    resting = psutil.Process(await pool.run(os.getpid))
    resting.kill()
    assert await pool.run(os.getpid) != resting.pid

    dies_once = "tries.open('a').write('x'); tries.read_text() == 'xx' or __import__('os')._exit(9)"
    await pool.run(exec, dies_once, {"tries": tmp_path / "tries"})
    assert (tmp_path / "tries").read_text() == "xx"


async def test_closing_ends_a_job_and_its_worker(pool, tmp_path):
    worker, begun = psutil.Process(await pool.run(os.getpid)), tmp_path / "begun"
    job = asyncio.create_task(pool.run(exec, f"open({str(begun)!r}, 'w'); import time; time.sleep(600)"))
    await until(begun.exists, "the job to begin")
    pool.close()
    await until(lambda: is_gone(worker) and job.done(), "the job and its worker to end")


async def test_a_worker_does_not_outlive_a_bot_that_is_killed():
    program = """
import asyncio, os, time
from bot.workers.process_pool import ProcessPool
print(asyncio.run(ProcessPool().run(os.getpid)), flush=True)
time.sleep(600)
"""
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", program, stdout=subprocess.PIPE)
    worker = psutil.Process(int(await bot.stdout.readline()))
    bot.kill()
    await until(lambda: is_gone(worker), "the worker to end")
    await bot.communicate()
