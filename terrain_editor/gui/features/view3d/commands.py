"""Opens the 3D view, beside the plan or in its place."""

from typing import TYPE_CHECKING

import shapely
from PySide6.QtCore import QObject
from PySide6.QtGui import QImage, QOpenGLContext

from terrain_editor.gui.base.dialogs.progress import show_busy
from terrain_editor.gui.canvas.editor import Editor

if TYPE_CHECKING:
    from terrain_editor.gui.features.view3d.pane import View3dPane

_NO_OPENGL = (
    "The 3D view needs OpenGL 2.1, which this computer does not offer. "
    "A newer graphics driver may help. Everything else works without it."
)

_ROOM_FOR_BOTH = 1000  # Pixels.


class View3dCommands(QObject):
    """Owns the 3D view's pane, which is made when it is first shown."""

    def __init__(self, editor: Editor) -> None:
        """Arranges for the flat view to come back whenever the tool changes or an edit is refused."""
        super().__init__(editor)
        self._editor = editor
        self._action = editor.actions["view-3d"]
        self.pane: View3dPane | None = None
        editor.toolbox.changed.connect(self._show_flat_view)
        editor.document.refused.connect(self._show_flat_view)

    def toggle_view(self) -> None:
        """Shows or hides the 3D view, as its action has just been switched."""
        self._set_shown(self._action.isChecked())

    def look_from_here(self) -> None:
        """Shows the 3D view from the selected model, or else from the spot that was pointed at."""
        document, canvas = self._editor.document, self._editor.canvas
        models = document.selected_models
        place = canvas.pointer.at if canvas.pointer else canvas.menu_point
        canvas.menu_point = None
        if not (models or place):
            document.refused.emit("Select a model, or right-click the spot to look from.")
            return
        self._set_shown(True)
        if self.pane and models:
            spot = shapely.Point(place or (models[0].x, models[0].y))
            self.pane.look_from(min(models, key=lambda model: model.footprint.distance(spot)).id)
        elif self.pane and place:
            self.pane.look_from(document.layout.table.clamp(place))

    def take_picture(self) -> QImage | None:
        """Returns a picture of the 3D view, or `None` if that is not on show."""
        return self.pane.render_picture() if self.pane and self.pane.isVisible() else None

    def _set_shown(self, is_shown: bool) -> None:
        """Shows or hides the 3D view, making it first if need be, and keeps its action and the
        canvas in step.
        """
        if is_shown and not self.pane:
            with show_busy(self._editor.window, "Starting the 3D view…"):
                self.pane = self._make_pane()
        self._action.setChecked(is_shown and self.pane is not None)
        if self.pane:
            self.pane.setVisible(is_shown)
            self._editor.canvas.setVisible(self.pane.beside.isChecked() or not is_shown)

    def _make_pane(self) -> "View3dPane | None":
        """Adds the 3D view beside the canvas. Without OpenGL, says so and returns `None`."""
        editor = self._editor
        context = QOpenGLContext()
        if not context.create() or context.format().majorVersion() < 2:
            editor.document.refused.emit(_NO_OPENGL)
            return None
        from terrain_editor.gui.features.view3d.pane import View3dPane

        pane, width = View3dPane(editor.canvas, editor.analyst), editor.views.width()
        pane.beside.toggled.connect(editor.canvas.setVisible)
        editor.closed.connect(pane.view.free_graphics)
        editor.views.addWidget(pane)
        editor.views.setSizes([width * 42 // 100, width * 58 // 100])
        pane.beside.setChecked(width >= _ROOM_FOR_BOTH)
        return pane

    def _show_flat_view(self) -> None:
        """Brings back the flat view beside the 3D one, since tools and messages appear on it."""
        if self.pane:
            self.pane.beside.setChecked(True)
