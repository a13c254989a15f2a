"""Runs jobs in other processes.

Threads are not used, because Python might garbage-collect a Qt object in one.
"""

import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from terrain_editor.model import TerrainError
from terrain_editor.model.base.interrupts import hold_interrupts
from terrain_editor.search.descent import Report

T = TypeVar("T")
Job = Callable[[Report], T]
"""Something that can be pickled, such as a `partial` of a module's function."""


_DIED = "The work stopped early. The computer may be short of memory."


def _count_cores() -> int:
    """Returns how many processor cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """Keeps Ctrl+C from any process that the block starts, which would print it while it loads."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Started later, it would lift the block.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _end_with_parent() -> None:
    """Runs in a worker's only other thread, and ends the worker as soon as its parent has gone."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(0)


def _serve(pipe: Any) -> None:
    """Runs in a worker process: does each job that comes down the pipe, and sends back its result."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides when to stop.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    told = 0.0

    def report(share: float) -> None:
        nonlocal told
        if time.monotonic() > told + 0.1:
            told = time.monotonic()
            pipe.send(("progress", share))

    with suppress(EOFError, OSError):  # The parent has gone.
        while job := pipe.recv():
            try:
                reply = "done", job(report)
            except TerrainError as error:
                reply = "refused", str(error)
            except Exception:
                reply = "failed", traceback.format_exc()
            pipe.send(reply)


class Worker:
    """One process that does one job at a time, and keeps its caches between them."""

    def __init__(self) -> None:
        import multiprocessing  # Not needed for the editor's first board.

        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with hold_interrupts(), _children_deaf_to_ctrl_c():
            self._process.start()
        far_end.close()
        self.is_busy = False
        self.progress = 0.0

    @property
    def is_ready(self) -> bool:
        """Tells whether it is alive and has no job."""
        return not self.is_busy and self._process.is_alive()

    def give(self, job: Job[Any]) -> None:
        """Sends the worker a job to do."""
        self.is_busy, self.progress = True, 0
        with suppress(OSError):  # If it has died, `results` says so.
            self.pipe.send(job)

    def results(self) -> Iterator[Any]:
        """Yields the job's result if it has come, or raises its error. It never waits."""
        while self.is_busy:
            try:
                # On Windows, one that dies as it starts never breaks the pipe.
                was_alive, has_word = self._process.is_alive(), self.pipe.poll()
                if was_alive and not has_word:
                    return
                if not has_word:
                    raise EOFError
                kind, value = self.pipe.recv()
            except (EOFError, OSError):
                kind, value = "refused", _DIED
            if kind == "progress":
                self.progress = value
                continue
            self.is_busy, self.progress = False, 0
            if kind != "done":
                raise TerrainError(value) if kind == "refused" else RuntimeError(value)
            yield value

    def close(self) -> None:
        """Ends the process at once, whatever it is doing."""
        self._process.kill()
        self._process.join()
        self.pipe.close()


class WarmWorkers:
    """Keeps idle workers from one batch for the next, which then need not wait for them to start."""

    def __init__(self, most: int | None = None) -> None:
        """Keeps at most so many, or else one for each core."""
        self._most = _count_cores() if most is None else most
        self._idle: list[Worker] = []

    def take(self) -> Worker:
        """Returns a worker that was kept, or else a new one."""
        while self._idle:
            if (worker := self._idle.pop()).is_ready:
                return worker
            worker.close()
        return Worker()

    def take_back(self, worker: Worker) -> None:
        """Keeps a worker if it is idle and there is room, and otherwise ends it."""
        if worker.is_ready and len(self._idle) < self._most:
            self._idle.append(worker)
        else:
            worker.close()

    def close(self) -> None:
        """Ends those that are kept. Otherwise they end with the program."""
        while self._idle:
            self._idle.pop().close()


class Batch(Generic[T]):
    """Jobs shared over all the cores."""

    def __init__(self, jobs: Sequence[Job[T]], warm: WarmWorkers | None = None) -> None:
        """Takes its workers from `warm` and returns them there, or else has its own."""
        self._warm = warm or WarmWorkers(most=0)
        self._waiting = list(enumerate(jobs))[::-1]
        self._count = len(jobs)
        self._workers: dict[Worker, int] = {
            self._warm.take(): -1 for _ in range(min(_count_cores(), len(jobs)))
        }
        self._results: dict[int, T] = {}

    @property
    def finished(self) -> int:
        """Returns how many of the jobs are done."""
        return len(self._results)

    @property
    def progress(self) -> float:
        """Returns the share of the work that is done, from 0 to 1."""
        done = self.finished + sum(worker.progress for worker in self._workers)
        return done / max(1, self._count)

    def poll(self) -> list[T] | None:
        """Keeps the workers busy. Returns the results in order, once all are in."""
        for worker, index in self._workers.items():
            for result in worker.results():
                self._results[index] = result
            if not worker.is_busy and self._waiting:
                self._workers[worker], job = self._waiting.pop()
                worker.give(job)
        if len(self._results) < self._count:
            return None
        return [self._results[index] for index in range(self._count)]

    def close(self) -> None:
        """Stops any job that is under way, and lets go of all the workers."""
        while self._workers:
            self._warm.take_back(self._workers.popitem()[0])


def run_all(
    jobs: Sequence[Job[T]], progress: Report = lambda _: None, warm: WarmWorkers | None = None
) -> list[T]:
    """Does the jobs on all the cores, and returns their results in order."""
    batch = Batch(jobs, warm)
    try:
        while (results := batch.poll()) is None:
            progress(batch.progress)
            time.sleep(0.02)
        return results
    finally:
        batch.close()
