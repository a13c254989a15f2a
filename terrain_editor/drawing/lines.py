"""How the lines and areas that are marked on the mat look: the rules' guides, and a mission's marks."""

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from terrain_editor.drawing.paths import path_of, pen, saved_painter_state, with_opacity
from terrain_editor.library.missions.known import MissionMark
from terrain_editor.model import Value
from terrain_editor.model.base.geometry import Shape, polygons_in
from terrain_editor.model.base.value import PLAYER_COLOURS
from terrain_editor.rules.guides import GuideKind


class LineStyle(Value, frozen=True):
    """How a marking is drawn. Its `width`, `dashes` and `band` are in screen pixels."""

    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    wash: float = 0
    """The opacity with which its inside is tinted."""
    band: float = 0
    """The width of a tinted band inside its outline, which shows which side of the line counts."""


OBJECTIVE_STYLE = LineStyle("#d99400", 3, wash=0.1)
GUIDE_STYLES = {
    GuideKind.CENTRE_LINE: LineStyle("#22261c", 1.2, (12, 4, 2, 4)),
    GuideKind.BATTLE_ZONE: LineStyle("#5b2a86", 1.6, (2, 4)),
    GuideKind.SECTION: LineStyle("#22261c", 1.8, (9, 5)),
    GuideKind.MARKER: LineStyle("#1d1b16", 2, wash=0.9),
    GuideKind.ARROW: LineStyle("#1d1b16", 2),
    GuideKind.FACING: LineStyle("#7a1616", 2),
    GuideKind.EXCLUSION: LineStyle("#a31515", 2, (7, 4), 0.18),
    GuideKind.SAVE: LineStyle("#1f3b57", 1),
    GuideKind.STATE: LineStyle("#6b1d1d", 1),
    GuideKind.FIELD: LineStyle("#087f94", 1.8, wash=0.2),
    GuideKind.CORRIDOR: LineStyle("#087f94", 0.7, (2, 4), 0.05),
    GuideKind.LINK: LineStyle("#7a4b00", 1.3, (6, 3, 1, 3)),
    GuideKind.HIT: LineStyle("#d12c00", 2.4, wash=0.38),
}
# They differ in pattern as well as in colour, for a printer that has none.
_MARK_STYLES = {
    "territory": LineStyle("#22261c", 2.2, wash=0.04),
    "scoring": LineStyle("#6a2c91", 1.6, band=6),
    "plain": LineStyle("#22261c", 2.2, (2.2, 3.5)),
    "closed-edge": LineStyle("#7a1616", 16, (3, 4)),
}
_BAND_OPACITY = 0.2


def style_of_mark(mark: MissionMark) -> LineStyle:
    """Returns how one of a mission's marks is drawn. A territory has its player's colour."""
    style = _MARK_STYLES[mark.role]
    return style.but(colour=PLAYER_COLOURS[mark.player]) if mark.player else style


def paint_marks(painter: QPainter, marks: list[MissionMark], table: Shape, pixel: float) -> None:
    """Paints a mission's marks, and nothing beyond the `table`. A `pixel` is given in inches."""
    with saved_painter_state(painter):
        painter.setClipPath(path_of(table), Qt.ClipOperation.IntersectClip)
        for mark in marks:
            paint_shape(painter, mark.shape, style_of_mark(mark), pixel)


def paint_shape(painter: QPainter, shape: Shape, line: LineStyle, pixel: float) -> None:
    """Outlines a shape in a line style, and tints its inside if the style asks for that."""
    if line.wash:
        for area in polygons_in(shape):
            painter.fillPath(path_of(area), with_opacity(line.colour, line.wash))
    if line.band:
        band = shapely.difference(shape, shape.buffer(-line.band * pixel))
        painter.fillPath(path_of(band), with_opacity(line.colour, _BAND_OPACITY))
    dashes = [dash * pixel for dash in line.dashes]
    outline = pen(with_opacity(line.colour, 0.8), line.width * pixel, dashes)
    painter.strokePath(path_of(shape), outline)
