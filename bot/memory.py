"""Keeping the process small: glibc holds on to freed pictures unless asked. Elsewhere this does nothing."""

import asyncio
import ctypes
import platform

_M_ARENA_MAX = -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call before threads start, or each keeps a heap as large as the most that it ever drew at once."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


async def give_back() -> None:
    """Return free pages from the middle of the heap to the system. It can take 20 ms, hence the thread."""
    if _glibc:
        await asyncio.to_thread(_glibc.malloc_trim, 0)
