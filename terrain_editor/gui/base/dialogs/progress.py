"""Shows that long work is under way. Jobs in other processes have a progress bar and Cancel."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.dialogs.messages import tell
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import TerrainError
from terrain_editor.search.workers import Batch, Job

T = TypeVar("T")


@contextmanager
def busy(parent: QWidget, text: str) -> Iterator[QLabel]:
    """For work that needs Qt, and so holds up the window."""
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


def wait_for(parent: QWidget, text: str, jobs: Sequence[Job[T]]) -> list[T] | None:
    """The results in order; `None` if the user cancels, or a job is refused and has said why."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Working")
    dialog.setMinimumWidth(360)
    bar = QProgressBar()
    bar.setAccessibleName("Progress")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    for widget in (PlainLabel(text), bar, buttons):
        column.addWidget(widget)
    batch = Batch(jobs)
    results: list[T] | None = None
    failure: Exception | None = None

    def poll() -> None:
        nonlocal results, failure
        try:
            results = batch.poll()
        except Exception as error:  # Told or raised below, once the workers are stopped.
            failure = error
        bar.setMaximum(100 if batch.progress else 0)  # Until a job tells, the bar only moves.
        bar.setValue(round(100 * batch.progress))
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
        tell(parent, str(failure))
    elif failure:
        raise failure
    return results
