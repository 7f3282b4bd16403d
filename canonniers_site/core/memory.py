import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

NEVER = 2**30
M_ARENA_MAX = -8  # from glibc's malloc.h

_usual = gc.get_threshold()[2]
_holders: set[object] = set()


@contextmanager
def holding_many_objects() -> Iterator[None]:
    """Put off full collections: one over a large file's rows stops every thread for too long."""
    _holders.add(holder := object())
    gc.set_threshold(*gc.get_threshold()[:2], NEVER)
    try:
        yield
    finally:
        _holders.discard(holder)
        if not _holders:
            gc.set_threshold(*gc.get_threshold()[:2], _usual)


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which keeps what a large file once took."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
