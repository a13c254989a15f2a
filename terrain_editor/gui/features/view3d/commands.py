"""Opens the 3D view, beside the plan or in its place."""

from typing import TYPE_CHECKING

import shapely
from PySide6.QtCore import QObject, QPoint, QPointF
from PySide6.QtGui import QImage, QOpenGLContext
from PySide6.QtWidgets import QSplitter

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.canvas.analyst import Analyst
from terrain_editor.gui.canvas.tools.toolbox import Toolbox
from terrain_editor.model import Point

if TYPE_CHECKING:
    from terrain_editor.gui.features.view3d.pane import Pane

_NO_OPENGL = (
    "The 3D view needs OpenGL 2.1, which this computer does not offer. "
    "A newer graphics driver may help. Everything else works without it."
)

_ROOM_FOR_BOTH = 1000  # Pixels.


class SolidViewCommands(QObject):
    def __init__(
        self, views: QSplitter, toolbox: Toolbox, analyst: Analyst, actions: Actions
    ) -> None:
        super().__init__(views)
        self._views, self._analyst, self._action = views, analyst, actions["view-3d"]
        self._canvas, self._document = toolbox.canvas, analyst.document
        self._asked_at: Point | None = None
        self.pane: Pane | None = None
        actions.on("view-3d", lambda: self._show(self._action.isChecked()))
        actions.on("look-from-here", self._look)
        self._canvas.customContextMenuRequested.connect(self._note_place)
        toolbox.changed.connect(self._show_plan)
        self._document.refused.connect(self._show_plan)

    def picture(self) -> QImage | None:
        return self.pane.picture() if self.pane and self.pane.isVisible() else None

    def close(self) -> None:
        if self.pane:
            self.pane.view.let_go()

    def _show(self, is_wanted: bool) -> None:
        if is_wanted and not self.pane:
            self.pane = self._new_pane()
        self._action.setChecked(is_wanted and self.pane is not None)
        if self.pane:
            self.pane.setVisible(is_wanted)
            self._canvas.setVisible(self.pane.beside.isChecked() or not is_wanted)

    def _new_pane(self) -> "Pane | None":
        context = QOpenGLContext()
        if not context.create() or context.format().majorVersion() < 2:
            self._document.refused.emit(_NO_OPENGL)
            return None
        from terrain_editor.gui.features.view3d.pane import Pane

        pane, width = Pane(self._canvas, self._analyst), self._views.width()
        pane.beside.toggled.connect(self._canvas.setVisible)
        self._views.addWidget(pane)
        self._views.setSizes([width * 42 // 100, width * 58 // 100])
        pane.beside.setChecked(width >= _ROOM_FOR_BOTH)
        return pane

    def _show_plan(self) -> None:
        """Tools work on it, and messages show on it."""
        if self.pane:
            self.pane.beside.setChecked(True)

    def _note_place(self, position: QPoint) -> None:
        self._asked_at = self._canvas.view.to_table(QPointF(position))

    def _look(self) -> None:
        models, pointer = self._document.selected_models, self._canvas.pointer
        place, self._asked_at = pointer.at if pointer else self._asked_at, None
        if not (models or place):
            self._document.refused.emit("Select a model, or right-click the spot to look from.")
            return
        self._show(True)
        if self.pane and models:
            near = shapely.Point(place or (models[0].x, models[0].y))
            self.pane.look_from(min(models, key=lambda each: each.footprint.distance(near)).id)
        elif self.pane and place:
            self.pane.look_from(self._document.layout.table.clamp(place))
