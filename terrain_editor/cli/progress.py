"""Shows on a terminal that a long command is getting on."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_PATIENCE, _TICK = 2.0, 0.25  # Seconds.
_WIDTH = 22
_shares: list[float] = []


def report(share: float) -> None:
    """For work that knows how far on it is, from 0 to 1."""
    _shares[:] = [share]


@contextmanager
def shown() -> Iterator[None]:
    """The cursor stays at the start of the line, so that a message takes its place."""
    is_done, began = threading.Event(), time.monotonic()

    def write(text: str) -> None:
        print(text.ljust(_WIDTH), end="\r", file=sys.stderr, flush=True)

    def tick() -> None:
        if not is_done.wait(_PATIENCE):
            while not is_done.wait(_TICK):
                done = "".join(f", {share:.0%}" for share in _shares)
                write(f"Working: {time.monotonic() - began:.0f} s{done}")
            write("")

    # A thread, since most of the work has no steps at which it could report.
    clock = threading.Thread(target=tick if sys.stderr and sys.stderr.isatty() else None)
    clock.start()
    try:
        yield
    finally:
        is_done.set()
        clock.join()
