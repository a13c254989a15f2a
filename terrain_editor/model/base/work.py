"""Lets long work say how far it has got, to whoever is watching, however deep in the calls it is.

With no watcher, all of this does nothing. A watcher stops the work by raising, so any of these calls
may raise, and work that makes them must change nothing until it is done.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float, str], None]
"""Takes the share of the work that is done, from 0 to 1, and a few words on what is under way."""


@dataclass
class _Watch:
    """A watcher, and the part of the whole work that the present stage makes up."""

    watcher: Watcher
    start: float = 0
    length: float = 1
    caption: str = ""
    last_told: tuple[float, str] = (0, "")


_watch = ContextVar[_Watch | None]("watch", default=None)


@contextmanager
def watch_work(watcher: Watcher | None) -> Iterator[None]:
    """Tells `watcher`, and no earlier one, of the work that is done in the block."""
    token = _watch.set(_Watch(watcher) if watcher else None)
    try:
        yield
    finally:
        _watch.reset(token)


def tell_progress(share: float = 0, caption: str = "") -> None:
    """Says what share of the present stage is done, and what is under way if the stage does not."""
    if watch := _watch.get():
        watch.last_told = watch.start + share * watch.length, caption or watch.caption
        allow_cancel()


def allow_cancel() -> None:
    """Gives the watcher a turn, with nothing new to tell."""
    if watch := _watch.get():
        with watch_work(None):  # A window may do other work before it returns.
            watch.watcher(*watch.last_told)


@contextmanager
def stage(start: float, end: float, caption: str = "") -> Iterator[None]:
    """Counts the block as the part of the present stage that lies between these shares."""
    if not (watch := _watch.get()):
        yield
        return
    outer = watch.start, watch.length, watch.caption
    watch.start += start * watch.length
    watch.length *= end - start
    watch.caption = caption or watch.caption
    try:
        tell_progress()
        yield
    finally:
        watch.start, watch.length, watch.caption = outer


def counted(items: Collection[T], noun: str = "") -> Iterator[T]:
    """Yields the items as equal parts of the present stage, told as in `Page 3 of 8` if given a `noun`."""
    for done, item in enumerate(items):
        tell_progress(done / len(items), noun and f"{noun} {done + 1} of {len(items)}")
        yield item
