"""How the process asks glibc for memory. What that saves is measured by the load benchmark."""

import platform
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Other allocators are left alone.")


def heaps_after(set_up):
    program = f"""
import asyncio, ctypes
from bot import memory
{set_up}
asyncio.run(asyncio.to_thread(bytearray, 50_000))
asyncio.run(memory.give_back())
ctypes.CDLL(None).malloc_stats()
"""
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    return said.stderr.count("Arena ")


def test_threads_share_one_heap_once_asked_to(monkeypatch):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    assert heaps_after("") > 1
    assert heaps_after("memory.share_one_heap()") == 1
