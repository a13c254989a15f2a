"""Shows that long work is under way. Jobs in other processes have a progress bar and Cancel."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QProgressBar,
    QProgressDialog,
    QWidget,
)

from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import TerrainError

if TYPE_CHECKING:
    from terrain_editor.search.workers import Job

T = TypeVar("T")


@contextmanager
def show_busy(parent: QWidget, text: str) -> Iterator[QLabel]:
    """Shows `text` over `parent`, and a waiting cursor, during work that holds up the window.
    Yields the label.
    """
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
        yield note
    finally:
        QApplication.restoreOverrideCursor()
        note.hide()
        note.deleteLater()


def run_with_progress(parent: QWidget, text: str, jobs: Sequence["Job[T]"]) -> list[T] | None:
    """Runs jobs in worker processes behind a progress dialog, and returns their results in order.

    Returns `None` if the user cancels, or if a job raises `TerrainError`, whose message is then
    shown.
    """
    from terrain_editor.search.workers import Batch

    dialog = _make_progress_dialog(parent, text)
    batch = Batch(jobs)
    results: list[T] | None = None
    failure: Exception | None = None

    def poll() -> None:
        nonlocal results, failure
        try:
            results = batch.poll()
        except Exception as error:  # Told or raised below, once the workers are stopped.
            failure = error
        dialog.setMaximum(100 if batch.progress else 0)  # Until a job tells, the bar only moves.
        dialog.setValue(round(100 * batch.progress))
        if failure or results is not None:
            timer.stop()
            dialog.accept()

    timer = QTimer(dialog, interval=25)
    timer.timeout.connect(poll)
    timer.start()
    try:
        dialog.exec()
    finally:
        timer.stop()
        batch.close()
        dialog.deleteLater()
    if isinstance(failure, TerrainError):
        show_warning(parent, str(failure))
    elif failure:
        raise failure
    return results


def _make_progress_dialog(parent: QWidget, text: str) -> QProgressDialog:
    """Returns a dialog with `text`, a bar and Cancel, which stays open until it is closed."""
    dialog = QProgressDialog(parent, autoClose=False, autoReset=False, maximum=0)
    dialog.setWindowTitle("Working")
    dialog.setMinimumWidth(360)
    dialog.setLabel(PlainLabel(text))
    bar = dialog.findChild(QProgressBar)
    assert bar
    bar.setAccessibleName("Progress")
    return dialog
