"""Python's own settings, for a process that answers many small requests from many threads."""

import ctypes
import gc
import platform
import sys

M_ARENA_MAX = -8  # from glibc's malloc.h


def tune_for_serving() -> None:
    """Call it once everything is loaded, and before any thread starts."""
    # What start-up loaded lives for ever. The thresholds keep a collection short, and a full one rare.
    gc.collect()
    gc.freeze()
    gc.set_threshold(3000, 3, 500)
    # A tap hands the interpreter over at each query, and by default may wait 5 ms to get it back.
    sys.setswitchinterval(0.0005)
    # glibc would give each thread a heap of its own, for 15 MB more, though only one runs at a time.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
