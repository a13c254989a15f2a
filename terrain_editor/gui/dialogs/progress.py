"""Waits for jobs in other processes, with a progress bar and Cancel."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QProgressBar, QVBoxLayout, QWidget

from terrain_editor.gui.dialogs.messages import tell
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.model.errors import TerrainError
from terrain_editor.planning.workers import Batch, Job

T = TypeVar("T")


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
        except (TerrainError, RuntimeError) as error:
            failure = error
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
