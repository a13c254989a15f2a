"""Shows a long command's progress on a terminal."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from terrain_editor.model.base.work import watch_work

_PATIENCE = 2.0  # Seconds before the line first appears.
_TICK = 0.25  # Seconds between its updates.
_WIDTH = 22
_shares: list[float] = []  # The share that was last reported, if any was.


def report(share: float) -> None:
    """Records how much of the work is done, from 0 to 1, for the progress line to show."""
    _shares[:] = [share]


def report_steps() -> AbstractContextManager[None]:
    """Returns a context whose work, such as the pages of one PDF, is what the progress line shows."""
    return watch_work(lambda share, _: report(share))


@contextmanager
def show_progress() -> Iterator[None]:
    """Keeps a line of progress on standard error while the block runs, if that is a terminal.

    The cursor stays at the start of the line, so that a message takes its place.
    """
    is_done, began = threading.Event(), time.monotonic()

    def overwrite_line(text: str) -> None:
        print(text.ljust(_WIDTH), end="\r", file=sys.stderr, flush=True)

    def update_until_done() -> None:
        """Waits a little, then shows the time and the share done until the work ends."""
        if not is_done.wait(_PATIENCE):
            while not is_done.wait(_TICK):
                done = "".join(f", {share:.0%}" for share in _shares)
                overwrite_line(f"Working: {time.monotonic() - began:.0f} s{done}")
            overwrite_line("")

    is_terminal = sys.stderr and sys.stderr.isatty()
    # A thread, since most of the work has no steps at which it could report.
    clock = threading.Thread(target=update_until_done if is_terminal else None)
    clock.start()
    try:
        yield
    finally:
        is_done.set()
        clock.join()
