"""What the players record: a structure's profile, and a marker's number and range."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from terrain_editor.drawing.looks.buildings import paint_opening_sign
from terrain_editor.gui.base.documents.subject import InspectedPieces
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.library.games import has_saves
from terrain_editor.library.pieces.parts.openings import with_ladders_to_climb, with_opening_count
from terrain_editor.model import Kind, Part, Profile
from terrain_editor.model.pieces.profile import MATERIALS, OPENINGS, OpeningSort
from terrain_editor.model.pieces.terrain import BUILT, DEVICES

_CLIMBS = [("", "Not walkable"), *((way, way.title()) for way in ("ladders", "stairs", "doors"))]
_COUNTS: dict[OpeningSort, str] = {
    "doors": "Doors",
    "fire_points": "Fire points",
    "ladders": "Ladders",
}


class _OpeningsLegend(QWidget):
    """The key to the signs on a building's walls, in as many lines as it needs."""

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._lay_out(width)[-1].bottom() + 1

    def sizeHint(self) -> QSize:
        return self._lay_out(self.width())[0].size()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draws the sign and the name of each sort of opening."""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (sort, name), cell in zip(
                OPENINGS.items(), self._lay_out(self.width()), strict=True
            ):
                side = cell.height()
                paint_opening_sign(painter, sort, QRectF(cell.x(), cell.y(), side * 0.9, side))
                beside = cell.adjusted(side, 0, 0, 0)
                painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, name.title())

    def _lay_out(self, width: int) -> list[QRect]:
        """Returns the place of each sign with its name, in lines of this width."""
        metrics, x, y, cells = self.fontMetrics(), 0, 0, []
        side = metrics.height() * 4 // 3
        for name in OPENINGS.values():
            length = side + metrics.horizontalAdvance(name.title()) + side // 2
            if x and x + length > width:
                x, y = 0, y + side
            cells.append(QRect(x, y, length, side))
            x += length
        return cells


def describe_profile(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds a fold with the profile, if structures are selected in a game that has use for one."""
    kinds = {part.kind for part in subject.parts}
    if kinds <= BUILT | {Kind.OBSTACLE} and has_saves(subject.layout):
        has_rooms = Kind.OBSTACLE not in kinds
        with form.fold("Doors and armour" if has_rooms else "Armour"):
            _describe_profile(form, subject, has_rooms)


def _describe_profile(form: LiveForm, subject: InspectedPieces, has_rooms: bool) -> None:
    """Adds rows for a structure's material and armour, and if it has rooms, its openings, capacity
    and levels.
    """
    profile = subject.parts[0].profile or Profile()

    def record(**changes: object) -> None:
        """Sets these fields in each inspected part's profile, giving it a profile if it has none."""

        def change(part: Part) -> Part:
            return part.but(profile=(part.profile or Profile()).but(**changes))

        subject.change_parts("change the profile", change)

    def set_opening_count(sort: OpeningSort, count: int) -> None:
        subject.change_parts(
            "change the profile", partial(with_opening_count, sort=sort, count=count)
        )

    def set_climb(way: str) -> None:
        """Sets how each inspected part is climbed, and gives it any ladders that this needs."""

        def change(part: Part) -> Part:
            climbed = (part.profile or Profile()).but(climb=way)
            return with_ladders_to_climb(part.but(profile=climbed))

        subject.change_parts("change the profile", change)

    def set_material(material: str) -> None:
        record(material=material, armour=MATERIALS.get(material, 0))

    if has_rooms:
        for sort, label in _COUNTS.items():
            form.number(
                label, len(profile.opening_places(sort)), 0, 12, partial(set_opening_count, sort)
            )
            form.set_row_tooltip(
                f"Drag each {OPENINGS[sort]} along the walls. Click it and Delete removes it."
            )
        form.row("signs", lambda _: _OpeningsLegend())
    materials = [(name, f"{name.capitalize()} ({armour})") for name, armour in MATERIALS.items()]
    form.choice("Material", [("", "Not stated"), *materials], profile.material, set_material)
    form.number("Armour value", profile.armour, 0, 20, lambda armour: record(armour=armour))
    if has_rooms:
        form.number("Capacity", profile.capacity, 0, 999, lambda count: record(capacity=count))
        form.number("Levels", profile.levels, 0, 20, lambda count: record(levels=count))
        form.choice("Walkable by", _CLIMBS, profile.climb, set_climb)


def describe_marker(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds rows for an objective's or a device's number, and any range that it has."""
    piece = subject.only_piece
    if not piece or not (piece.kind is Kind.OBJECTIVE or piece.kind in DEVICES):
        return
    form.number("Number", piece.number or 1, 1, 99, partial(subject.set, "number"))
    if piece.kind in (Kind.OBJECTIVE, Kind.GENERATOR):
        label = "Range" if piece.kind is Kind.OBJECTIVE else "Field radius"
        set_radius = partial(subject.set, "radius")
        form.length(label, piece.radius, subject.layout.units, set_radius, high=48)
