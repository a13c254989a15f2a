"""Pictures of the table: one to trace a board from, and a photo of the mat."""

import math

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from terrain_editor.drawing.underlay import quarter_turned, read_picture
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.dialogs.files import PICTURES, file_to_open
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import tell
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.gui.canvas.tools.toolbox import Toolbox
from terrain_editor.gui.features.terrain.tools.picture import PictureTool
from terrain_editor.model import Layout, Point, TerrainError

_MAT_PIXELS = 2000


class TracingCommands(QObject):
    def __init__(self, window: QWidget, toolbox: Toolbox, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._toolbox, self._actions = window, toolbox, actions
        self._document = document = toolbox.canvas.document
        actions.on("picture-open", self._open)
        actions.on("picture-scale", self._scale)
        actions.on("picture-turn", self._turn)
        actions.on("picture-remove", self._remove)
        actions.on("mat-open", self._open_mat)
        actions.on("mat-remove", lambda: self._use_mat(""))
        document.settled.connect(self._show)
        self._show()

    def _show(self) -> None:
        has_picture = self._document.committed.underlay is not None
        self._actions.enable(has_picture, "picture-scale", "picture-turn", "picture-remove")
        self._actions["mat-remove"].setVisible(bool(self._document.committed.mat))

    def _open_mat(self) -> None:
        from terrain_editor.gui.base.dialogs.photo import ask_for_photo

        table = self._document.committed.table.shape
        if photo := ask_for_photo(self._window, "A photo of your mat", table, _MAT_PIXELS):
            self._use_mat(photo)

    def _use_mat(self, photo: str) -> None:
        self._document.edit("change the mat", self._document.committed.but(mat=photo))

    def _open(self) -> None:
        if not (path := file_to_open(self._window, "Lay a picture under the table", PICTURES)):
            return
        layout = self._document.committed
        try:
            picture = read_picture(path, layout.table)
        except TerrainError as error:
            tell(self._window, str(error))
            return
        self._document.edit("lay a picture", layout.but(underlay=picture))
        self._scale()

    def _turn(self) -> None:
        layout = self._document.committed
        if picture := layout.underlay:
            self._document.attempt(
                "turn the picture",
                lambda: layout.but(underlay=quarter_turned(picture, layout.table)),
            )

    def _remove(self) -> None:
        self._document.edit("remove the picture", self._document.committed.but(underlay=None))

    def _scale(self) -> None:
        self._toolbox.use(PictureTool(self._document, self._ask_distance, self._toolbox.rest))
        self._document.remarked.emit(
            "Click two points of the picture, such as opposite corners of its table."
        )

    def _ask_distance(self, first: Point, second: Point) -> None:
        layout = self._document.committed
        dialog = FormDialog(self._window, "Scale the picture")
        distance = LengthField("Distance", low=1).show_length(12, layout.units)
        distance.setEnabled(False)
        options = [(True, "Opposite corners of the table"), (False, "A known distance apart")]
        corners = Chooser[bool]("The two points are", distance.setDisabled).offer(options, True)
        dialog.add("The two points are", corners)
        dialog.add("Distance", distance)

        def scaled() -> Layout:
            distance.take_text()
            if not layout.underlay or (distance.problem and not corners.value):
                raise TerrainError(distance.problem)
            table, apart = layout.table, math.dist(first, second)
            if corners.value:
                middle = ((first[0] + second[0]) / 2, (first[1] + second[1]) / 2)
                factor = math.hypot(table.width, table.depth) / apart
                picture = layout.underlay.scaled(factor, middle, table.centre)
            else:
                picture = layout.underlay.scaled((distance.inches or 12) / apart, first, first)
            return layout.but(underlay=picture)

        if result := dialog.answer(scaled):
            self._document.edit("scale the picture", result)
            self._toolbox.rest()
