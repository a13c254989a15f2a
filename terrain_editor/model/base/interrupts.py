"""Holds back Ctrl+C for the few moments in which the program must not stop.

At any other time it ends the process at once, and runs no Python. An exception could arrive within
an import or a call from Qt, where it would be printed or lost.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = ("SIGINT", "SIGHUP", "SIGTERM", "SIGBREAK")  # Each system has three of them.


@contextmanager
def hold_interrupts() -> Iterator[Callable[[], bool]]:
    """Lets Ctrl+C, or a closing terminal, take effect only once the block has ended.

    Yields a function that tells whether one is waiting, so that the block may give up early.
    """
    waiting: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
    usual = {
        number: signal.signal(number, lambda caught, _: waiting.append(caught))
        for number in numbers
        # Under nohup one is ignored, and a program that uses the API may have its own handlers.
        if is_main and signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler)
    }
    try:
        yield lambda: bool(waiting)
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if waiting:
            signal.raise_signal(waiting[0])
