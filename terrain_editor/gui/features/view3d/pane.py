"""The 3D view under its buttons. It follows the document."""

from dataclasses import replace
from functools import partial

import shapely
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QImage, QShowEvent
from PySide6.QtWidgets import QToolBar, QVBoxLayout, QWidget

from terrain_editor.analysis.overlays import FROM_THE_POINTER
from terrain_editor.analysis.sight.scene import (
    find_hilltops,
    ground_height_under,
    usual_height,
)
from terrain_editor.drawing.images.photos import image_bytes
from terrain_editor.drawing.pieces import in_painting_order, lies_flat
from terrain_editor.drawing.solids.props import Prop, blocking_mesh, props_of
from terrain_editor.files.disk import write_atomically
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text
from terrain_editor.gui.canvas.analyst import Analyst
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.features.view3d.renderer import SceneContents
from terrain_editor.gui.features.view3d.view import View3d
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Model, Player, Point, TerrainError
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.geometry import Shape, bearing, centre_of
from terrain_editor.model.base.value import PLAYERS, opponent

_CIRCLING = "Drag to circle, right-drag to pan. Double-click a spot or a model to look from it."
_STANDING = "From {}, {} up. Drag to look round. Red is what the rules take to block sight."
_PICTURE_SIZE = QSize(1920, 1920)


class View3dPane(QWidget):
    """Holds the 3D view with its toolbar and hint, and keeps it showing the document."""

    def __init__(self, canvas: Canvas, analyst: Analyst) -> None:
        """Builds the 3D view with its toolbar and hint, and keeps it up with the board and the overlay."""
        super().__init__()
        self._canvas, self._analyst, self._document = canvas, analyst, canvas.document
        self._eye: str | Point | None = None
        """The id of the model or the place that the view is from; `None` while it circles."""
        self._stood_at: object = None
        layout = self._document.layout
        self.view = View3d(SceneContents(layout, layout, []))
        self._hint = PlainLabel()
        self._hint.setMargin(4)
        bar = QToolBar()
        bar.addAction("Whole table", self.show_whole_table)
        self._sides = {
            player: bar.addAction("", partial(self.look_from_side, player)) for player in PLAYERS
        }
        self.beside = QAction("Beside the plan", self, checkable=True, checked=True)
        bar.addSeparator()
        bar.addAction(icon("camera-outline"), "Save a picture", self._save_picture)
        bar.addAction(self.beside)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (bar, self.view, self._hint):
            column.addWidget(widget, widget is self.view)
        self.view.clicked.connect(self._select)
        self.view.double_clicked.connect(self._look_from_prop)
        self._document.changed.connect(self._rebuild_scene)
        self._document.selection_changed.connect(self._follow_marks)
        self._document.replaced.connect(self.show_whole_table)
        canvas.layers_changed.connect(self._follow_marks)
        analyst.answered.connect(self._follow_marks)
        analyst.question_changed.connect(self._follow_overlay_request)
        canvas.pointed.connect(self._follow_pointer)
        self.show_whole_table()

    def show_whole_table(self) -> None:
        """Shows the whole table from above, at the usual angle."""
        self._orbit(-72, 42)

    def look_from_side(self, player: Player) -> None:
        """Shows the table from a player's edge, as they would see it standing there."""
        layout = self._document.layout
        if layout.has_both_zones:
            ends = (centre_of(layout.zone_of(side)) for side in (opponent(player), player))
            way = bearing(*ends)
            if abs(way % 90 - 45) < 30:  # In a corner, and so on the edge that the players take.
                across = 0 if layout.faces_west_east else 90
                way = across + 180 * round((way - across) / 180)
        else:
            way = (180 if layout.faces_west_east else -90) + 180 * (player - 1)
        self._orbit(-90 * round(way / 90), 27)

    def look_from(self, eye: str | Point) -> None:
        """Shows what is seen by the model with the id `eye`, or from the point `eye` on the table."""
        self._eye, self._stood_at = eye, None
        self._rebuild_scene()

    def render_picture(self) -> QImage:
        """Returns a large picture of the view, with nothing shown as selected."""
        board, was = self.view.board, self.view.board.showing
        board.showing = replace(was, selection=())
        image = self.view.render_picture(_PICTURE_SIZE)
        board.showing = was
        return image

    def showEvent(self, event: QShowEvent) -> None:
        self._rebuild_scene()

    def _orbit(self, azimuth: float, elevation: float) -> None:
        """Leaves any model's point of view, and shows the whole table from these angles, in degrees."""
        self._eye = None
        self._rebuild_scene()
        self.view.orbit(azimuth, elevation)

    def _rebuild_scene(self) -> None:
        """Builds the scene again from the document, and moves the eye with its model. It waits
        while hidden.
        """
        if not self.isVisible():
            return
        layout, was = self._document.layout, self.view.board.showing
        for player, action in self._sides.items():
            action.setText(button_text(shorten(layout.player_name(player), 12)))
            action.setToolTip(f"Look from player {player}'s edge")
        viewer = next((model for model in layout.models if model.id == self._eye), None)
        place = (viewer.x, viewer.y) if viewer else self._eye
        if isinstance(place, str) or (layout.table != was.layout.table):
            self.view.board.showing = replace(was, layout=layout)
            self.show_whole_table()
            return
        shown, haze = layout.but(pieces=tuple(in_painting_order(layout.pieces))), None
        self._hint.setText(_CIRCLING)
        if place:  # Scenery would hide what the rules let it see.
            in_the_way = [
                piece.id for piece in shown.of_kind(Kind.DECORATION) if not lies_flat(piece)
            ]
            shown = shown.without_pieces(in_the_way)
            haze = blocking_mesh(layout, *self._place_eye(layout, place, viewer))
        props = [prop for prop in props_of(shown) if prop.thing is not viewer]
        self.view.board.showing = replace(was, layout=layout, props=props, haze=haze)
        self._follow_marks()

    def _place_eye(self, layout: Layout, place: Point, viewer: Model | None) -> tuple[float, Shape]:
        """Puts the eye at `place`, as high as `viewer` or a usual model, and returns that height
        and its base.

        The view turns to the table's centre only for a new viewer, and not when the same one moves.
        """
        base = viewer.footprint if viewer else shapely.Point(place)
        usual = self._analyst.question.models.height or usual_height(game_of(layout))
        height = viewer.height if viewer else usual
        eye = (
            *place,
            height + ground_height_under(find_hilltops(layout), base),
        )
        if eye != self._stood_at:
            self.view.stand_at(eye, None if self._stood_at else layout.table.centre)
            self._stood_at = eye
        name = shorten(viewer.name) if viewer else "this spot"
        self._hint.setText(_STANDING.format(name, layout.units.text(eye[2])))
        return height, base

    def _follow_overlay_request(self) -> None:
        """Shows a new overlay, and brings back the flat view if the overlay is seen from the pointer."""
        if self._analyst.question.name in FROM_THE_POINTER:  # Which must be on the plan.
            self.beside.setChecked(True)
        self._follow_marks()

    def _follow_pointer(self) -> None:
        """Updates the overlay as the pointer moves, if it is one that is seen from there."""
        if self._analyst.question.name in FROM_THE_POINTER:
            self._follow_marks()

    def _follow_marks(self) -> None:
        """Updates the selection, the layers and the overlay in the view, and repaints it."""
        if not self.isVisible():
            return
        document, board = self._document, self.view.board
        board.showing = replace(
            board.showing,
            settled=document.committed,
            selection=document.selection,
            layers=self._canvas.layers,
            overlay=self._analyst.current_overlay(),
        )
        self.view.update()

    def _select(self, prop: Prop | None) -> None:
        """Selects the piece or model that was clicked, or with `None` nothing."""
        self._document.select([prop.thing.id] if prop else ())

    def _look_from_prop(self, prop: Prop | None, place: Point) -> None:
        """Looks from the model that was double-clicked, or else from the place."""
        is_model = prop and isinstance(prop.thing, Model)
        self.look_from(
            prop.thing.id if prop and is_model else self._document.layout.table.clamp(place)
        )

    def _save_picture(self) -> None:
        """Asks for a file, and writes a picture of the view to it."""
        kinds = {"png": "PNG picture", "jpg": "JPEG picture"}
        if path := ask_for_file_to_save(
            self, "Save a picture", f"{self._document.file_stem}-3d", kinds
        ):
            form = "JPEG" if path.suffix.lower() in (".jpg", ".jpeg") else "PNG"
            try:
                write_atomically(path, image_bytes(self.render_picture(), form))
            except TerrainError as error:
                show_warning(self, str(error))
