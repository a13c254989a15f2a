"""The command that starts building by light."""

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.projector.controls import LightControls


class ProjectorCommands:
    """Owns the one projection that goes with an editor, while that is open."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.controls: LightControls | None = None
        editor.closed.connect(self._close)

    def open(self) -> None:
        """Lights the table, unless it is lit, and brings the controls to the front."""
        if not self.controls:
            self.controls = LightControls(self._editor)
            self.controls.finished.connect(self._forget)
        self.controls.come_forward()

    def _close(self) -> None:
        if self.controls:
            self.controls.close()

    def _forget(self) -> None:
        if self.controls:
            self.controls.deleteLater()
        self.controls = None
