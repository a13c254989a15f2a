"""Shows the progress of slow work, in this process or in workers, and lets the user cancel it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.dialogs.focus import Dialog
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import TerrainError
from terrain_editor.model.base.work import tell_progress, watch_work

if TYPE_CHECKING:
    from terrain_editor.search.workers import Job, WarmWorkers

T = TypeVar("T")

PATIENCE = 1.0
"""Seconds. Work that looks like taking longer gets a dialog, once half of that time has gone."""
_NOTICED = 0.15  # Seconds, after which the pointer shows that the editor is busy.
FRAME = 0.03  # Seconds of work between two turns of the window.
_POLL = 0.005  # Seconds between two looks at the workers, or at the desktop.
_MOST_TO_APPEAR = 0.3  # Seconds to wait for the desktop to show the dialog.
_KEPT_WORKERS = 2  # Each holds up to 200 MB.


class CancelledError(TerrainError):
    """The user has cancelled the work."""


class _Stop(BaseException):
    """Unwinds cancelled work, past any code that would take a `TerrainError` for a failed try."""


class ProgressDialog(Dialog):
    """Says what is being done and how far it has got, over a button that cancels it."""

    def __init__(self, parent: QWidget | None, text: str, can_cancel: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Working")
        self.setModal(True)
        self.setMinimumWidth(400)
        self._can_cancel = can_cancel
        self.bar = QProgressBar(maximum=0, textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.caption = PlainLabel(wrap=False)
        cancel = QPushButton("Cancel", autoDefault=False)
        cancel.setEnabled(can_cancel)
        cancel.clicked.connect(self.reject)
        foot = QHBoxLayout()
        foot.addWidget(self.caption, 1)
        foot.addWidget(cancel)
        column = QVBoxLayout(self)
        column.addWidget(PlainLabel(text, wrap=False, bold=True))
        column.addWidget(self.bar)
        column.addLayout(foot)

    def show_share(self, share: float, caption: str) -> None:
        """Moves the bar on, but never back. Until some share is done, it only shows activity."""
        if share:
            self.bar.setMaximum(1000)
            self.bar.setValue(max(self.bar.value(), round(1000 * share)))
        self.caption.setText(caption)

    def show_at_once(self) -> None:
        """Returns once it is on the screen, since it would stay blank through the next step of work."""
        self.show()
        end = time.monotonic() + _MOST_TO_APPEAR
        while self.isVisible() and not self.windowHandle().isExposed() and time.monotonic() < end:
            QApplication.processEvents()
            time.sleep(_POLL)

    def reject(self) -> None:
        if self._can_cancel:
            super().reject()


class _Wait:
    """Watches some work. It opens the dialog once that is worth it, and then keeps the window alive.

    Until then no event is handled, so the user can never act on a window whose work is half done.
    """

    def __init__(self, parent: QWidget | None, text: str, can_cancel: bool) -> None:
        self._arguments = parent, text, can_cancel
        self._began, self._next_turn = time.monotonic(), 0.0
        self._dialog: ProgressDialog | None = None
        self._has_cursor = False

    def follow(self, share: float, caption: str) -> None:
        """Shows how far the work has got, and stops it if the user has cancelled."""
        now = time.monotonic()
        if not self._has_cursor and now - self._began > _NOTICED:
            self._has_cursor = True
            QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
        if not self._dialog and now - self._began >= PATIENCE * max(0.5, share):
            self._dialog = ProgressDialog(*self._arguments)
            self._dialog.show_share(share, caption)
            self._dialog.show_at_once()
        if self._dialog and now >= self._next_turn:
            self._dialog.show_share(share, caption)
            QApplication.processEvents()
            self._next_turn = time.monotonic() + FRAME
            self.stop_if_cancelled()

    def stop_if_cancelled(self) -> None:
        if self._dialog and not self._dialog.isVisible():
            raise _Stop

    def answer_last_click(self) -> None:
        """Honours a Cancel that was pressed during the last step of the work."""
        if self._dialog:
            QApplication.processEvents()
            self.stop_if_cancelled()

    def close(self) -> None:
        if self._has_cursor:
            QApplication.restoreOverrideCursor()
        if self._dialog:
            self._dialog.accept()
            self._dialog.deleteLater()


@contextmanager
def show_progress(parent: QWidget | None, text: str, can_cancel: bool = True) -> Iterator[None]:
    """Shows `text` and what the block tells of its progress, if it turns out to be slow.

    Raises `CancelledError` if the user cancels, so the block should only work out its result.
    """
    with closing(_Wait(parent, text, can_cancel)) as wait:
        try:
            with watch_work(wait.follow):
                yield
            wait.answer_last_click()
        except _Stop:
            raise CancelledError("Cancelled. Nothing has changed.") from None


@contextmanager
def warn_of_failure(parent: QWidget) -> Iterator[None]:
    """Ends the block at a `TerrainError`, and shows its message unless the user has cancelled."""
    try:
        yield
    except CancelledError:
        pass
    except TerrainError as error:
        show_warning(parent, str(error))


def run_with_progress(parent: QWidget, text: str, jobs: Sequence["Job[T]"]) -> list[T] | None:
    """Runs jobs in worker processes, as `show_progress` would, and returns their results in order.

    Returns `None` if the user cancels, or if a job raises `TerrainError`, whose message is then
    shown.
    """
    from terrain_editor.search.workers import Batch

    with (
        warn_of_failure(parent),
        show_progress(parent, text),
        closing(Batch(jobs, _warm_workers())) as batch,
    ):
        while (results := batch.poll()) is None:
            count = f"{batch.finished} of {len(jobs)} done" if len(jobs) > 1 else ""
            tell_progress(batch.progress, count)
            time.sleep(_POLL)
        return results
    return None


@cache
def _warm_workers() -> "WarmWorkers":
    """Returns the idle workers that all the windows share."""
    from terrain_editor.search.workers import WarmWorkers

    return WarmWorkers(_KEPT_WORKERS)


@contextmanager
def show_busy(parent: QWidget, text: str) -> Iterator[None]:
    """Shows `text` over `parent`, and a waiting cursor, during a short wait that has no steps."""
    note = PlainLabel(text, wrap=False, bold=True)
    note.setParent(parent)
    note.setAutoFillBackground(True)
    note.setMargin(14)
    note.adjustSize()
    note.move(parent.rect().center() - note.rect().center())
    note.show()
    note.repaint()
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
        note.hide()
        note.deleteLater()
