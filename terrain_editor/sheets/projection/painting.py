"""Paints a stage in light: bright lines and words on black. The painter's unit is the inch of table."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import path_of, pen, saved_painter_state
from terrain_editor.model import Kind
from terrain_editor.model.base.geometry import Shape
from terrain_editor.sheets.content.captions import LabelKind
from terrain_editor.sheets.content.labels import RIM, MapLabel, MapLabeller
from terrain_editor.sheets.projection.patches import size_of
from terrain_editor.sheets.projection.stage import Beam, LightStage

RIM_COLOUR = "#5a5a5a"
_LINES_ACROSS = 600  # The length of a patch, in widths of a line: 1/8 in on a 6 ft table.
_LEAST_PIXELS = 2  # A thinner line goes dim where it falls between two pixels.
_LETTERS_ACROSS = 64  # The length of a patch, in heights of the largest letters.
_LETTER = 9  # Labels are placed in the unit in which that height is this, as on paper.
_OVER_A_LINE, _ON_A_PIECE = 70, 1.5  # What a place costs a label.
_SPILL = (
    6  # Inches. So far beyond its corners, an alignment is still good for a piece that runs over.
)


class _BeamStyle(NamedTuple):
    """How a beam is painted. Its lengths are in widths of a plain line."""

    colour: str
    width: float = 1
    dashes: tuple[float, ...] = ()


# They differ in pattern or in width too, since a printed mat changes every colour.
_BEAM_STYLES = {
    Beam.FAINT: _BeamStyle("#707070", 0.7),
    Beam.GUIDE: _BeamStyle("#c0c0c0", 0.7, (2, 4)),
    Beam.DIVIDER: _BeamStyle("#c0c0c0", 0.7, (12, 4, 2, 4)),
    Beam.FIRST_ZONE: _BeamStyle("#58b0ff", 1.4),
    Beam.SECOND_ZONE: _BeamStyle("#ff9440", 1.4),
    Beam.RANGE: _BeamStyle("#ffe100", 0.7, (4, 4)),
    Beam.OBJECTIVE: _BeamStyle("#ffe100"),
    Beam.LEAVING: _BeamStyle("#ff6ec7", 1, (6, 4)),
    Beam.ARROW: _BeamStyle("#ff6ec7"),
    Beam.FEATURE: _BeamStyle("#00e5ff", 0.7),
    Beam.OUTLINE: _BeamStyle("#ffffff"),
}
_INKS = {
    LabelKind.PIECE: "#8dff5a",
    LabelKind.FEATURE: "#00e5ff",
    LabelKind.OBJECTIVE: "#ffe100",
    LabelKind.NOTE: "#c0c0c0",
}


def line_width(patch: Bounds, pixel: float) -> float:
    """Returns the width of a plain line on a patch, where a pixel covers `pixel` inches."""
    return max(max(size_of(patch)) / _LINES_ACROSS, _LEAST_PIXELS * pixel)


def letter_height(patch: Bounds) -> float:
    """Returns the height of the largest letters on a patch, in inches."""
    return max(size_of(patch)) / _LETTERS_ACROSS


@dataclass(frozen=True)
class StagePicture:
    """A stage on a patch of the table. Its labels are placed once, however often it is painted."""

    stage: LightStage
    patch: Bounds

    def paint(self, painter: QPainter, pixel: float) -> None:
        """Paints the patch's rim, the labels and the lines, where a pixel covers `pixel` inches."""
        width, ground = line_width(self.patch, pixel), shapely.box(*self.patch)
        painter.strokePath(path_of(ground), pen(RIM_COLOUR, width))
        with saved_painter_state(painter):
            painter.scale(1 / self._scale, 1 / self._scale)
            for label in self.labels:
                _paint_label(painter, label)
        reach = ground.buffer(_SPILL, join_style="mitre")
        for beam, shape in sorted(self.stage.shapes, key=lambda lit: lit.beam.value):
            style = _BEAM_STYLES[beam]
            line = pen(style.colour, style.width * width, [dash * width for dash in style.dashes])
            shown = shape if reach.covers(shape) else _edges_of(shape) & reach
            painter.strokePath(path_of(shown), line)

    @cached_property
    def labels(self) -> list[MapLabel]:
        """Gives the labels in their places, which are on the patch and off the lines if there is room."""
        stage = self.stage
        # On paper a label hides what it lies over. Here only the lit lines count.
        bare = stage.layout.but(pieces=tuple(stage.layout.of_kind(Kind.OBJECTIVE)))
        labeller = MapLabeller(
            bare, self._scale, _LETTER, lambda text, size: Lettering(size, True).width(text)
        )
        for strip in self._list_unlit_strips():
            labeller.reserve(strip)
        for beam, shape in stage.shapes:
            if beam is not Beam.FAINT:
                labeller.avoid(_edges_of(shape).buffer(1.5 / self._scale, 2), _OVER_A_LINE)
            if beam is Beam.OUTLINE:
                labeller.avoid(shape, _ON_A_PIECE)
        return [
            *labeller.label_pieces(stage.placements),
            *map(labeller.label_caption, stage.captions),
        ]

    @property
    def _scale(self) -> float:
        """Gives the number of the labels' units to an inch."""
        return _LETTER / letter_height(self.patch)

    def _list_unlit_strips(self) -> list[Bounds]:
        """Returns the ground on each side of the patch, in the labels' unit."""
        table = self.stage.layout.table
        left, top, right, bottom = (side * self._scale for side in self.patch)
        far = table.length * self._scale + RIM
        return [
            Bounds(-RIM, -RIM, left, far),
            Bounds(-RIM, -RIM, far, top),
            Bounds(right, -RIM, far, far),
            Bounds(-RIM, bottom, far, far),
        ]


def _edges_of(shape: Shape) -> Shape:
    """Returns the lines that draw a shape."""
    parts = shapely.get_parts(shape)
    return shapely.GeometryCollection([part.boundary if part.area else part for part in parts])


def _paint_label(painter: QPainter, label: MapLabel) -> None:
    """Paints a label's number and words, and a line to its subject if it stands apart from that."""
    ink = _INKS[label.kind]
    if label.subject:
        leader = shapely.shortest_line(shapely.box(*label.box), label.subject)
        if leader.length > label.size / 2:
            painter.strokePath(path_of(leader), pen(ink, label.size / 16))
    words = [label.number, label.text]
    # Beside its piece, a label has its number at the nearer end, to tell whose it is.
    if label.is_number_last and not shapely.contains_xy(label.subject, *label.box.centre):
        words.reverse()
    text = " ".join(filter(None, words))
    Lettering(label.size, True, ink).draw_centred(painter, QPointF(*label.box.centre), text)
