"""Paints a whole board: mat, grid, zones, guides and pieces. The painter's unit is the inch."""

from collections.abc import Iterable, Iterator
from enum import Flag, auto
from functools import cached_property, lru_cache

import shapely
from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.grid import fine_grid_step, grid_step, list_grid_lines
from terrain_editor.drawing.images.photos import paint_mat_photo
from terrain_editor.drawing.labels.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.labels.markings import (
    label_point,
    list_drawn_marks,
    name_markers,
    name_marks,
    seam_points,
    zone_label,
)
from terrain_editor.drawing.labels.tags import Tag, TagPosition, paint_tags
from terrain_editor.drawing.lines import (
    GUIDE_STYLES,
    OBJECTIVE_STYLE,
    LineStyle,
    paint_marks,
    paint_shape,
    style_of_mark,
)
from terrain_editor.drawing.mat import paint_mat
from terrain_editor.drawing.paths import (
    mix_colours,
    path_of,
    pen,
    saved_painter_state,
    with_opacity,
)
from terrain_editor.drawing.pieces import (
    in_painting_order,
    lies_flat,
    needs_number_tag,
    paint_overhanging_features,
    paint_piece,
)
from terrain_editor.drawing.sketch import Style, disc
from terrain_editor.library.missions.known import MissionMark
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece, Point, Value
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.value import PLAYER_COLOURS, PLAYERS
from terrain_editor.model.base.work import allow_cancel
from terrain_editor.model.pieces.areas import TOUCHING
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rulesets import registry

_NUMBER_PIXELS = 13
# Each sort is numbered from 1, so a number's colour says whose it is.
_NUMBER_PAPER = {Kind.GATE: "#e3d0ff", Kind.GENERATOR: "#b5f0fa", Kind.OBJECTIVE: "#ffd84a"}
_FINE_GRID_BELOW = 1 / 22  # Inches to a pixel. Any further out, a line at each inch is clutter.


class Layer(Flag):
    """The markings on the table that can be shown or hidden."""

    GRID = auto()
    HALVES = auto()
    GUIDES = auto()
    ZONES = auto()
    ALL = GRID | HALVES | GUIDES | ZONES


@lru_cache(maxsize=64)
def _simple_outline(area: Shape) -> Shape:
    """Returns an area's shape without the cracks between its pieces, and with few points to draw."""
    return area.simplify(0.03).buffer(TOUCHING / 2, join_style="bevel").simplify(0.03)


class BoardPainter(Value, frozen=True, dict=True):
    """Paints one layout with a painter whose unit is the inch, whole or a layer at a time."""

    painter: QPainter
    layout: Layout
    style: Style
    pixel: float
    """The size of a screen pixel in inches, for lines that keep their width at any zoom."""
    layers: Layer = Layer.ALL
    tags: bool = True
    """Whether to paint labels. A sheet finds room for them among its own."""

    @cached_property
    def guides(self) -> list[Guide]:
        """Returns the lines and areas that the board's rules want drawn."""
        return registry.list_guides(self.layout)

    @cached_property
    def marks(self) -> list[MissionMark]:
        """Returns what the board's mission marks on the table. It is shown and hidden with the zones."""
        return list_drawn_marks(self.layout) if Layer.ZONES in self.layers else []

    def paint(self) -> None:
        """Paints the whole board, from the mat up to the labels."""
        pieces = self.layout.pieces
        self.paint_mat()
        self.paint_pieces(filter(lies_flat, pieces))
        self.paint_markings()
        self.paint_pieces(piece for piece in pieces if not lies_flat(piece))
        self.paint_guides(on_top=True)
        if self.tags:
            self.paint_labels(clear_of=pieces)

    def paint_pieces(self, pieces: Iterable[Piece]) -> None:
        """Paints the pieces, each over whatever it stands on."""
        for piece in in_painting_order(pieces):
            allow_cancel()
            paint_piece(self.painter, piece, self.style, self.pixel if self.tags else 0)

    def paint_mat(self) -> None:
        """Paints the mat's photo or the theme's cloth. On paper there is no mat."""
        painter, layout = self.painter, self.layout
        if self.style is Style.SCREEN and not paint_mat_photo(painter, layout.table, layout.mat):
            paint_mat(painter, layout.table, theme_of(layout).mat)

    def paint_markings(self) -> None:
        """Paints what lies under the terrain: zones, grid, marks, low guides and the table's edge."""
        table = self.layout.table
        on_screen = self.style is Style.SCREEN
        if Layer.ZONES in self.layers:
            for player in PLAYERS:
                line = LineStyle(
                    PLAYER_COLOURS[player], 1.6, (8, 4), wash=0.12 if on_screen else 0.06
                )
                self._paint_shape(self.layout.zone_of(player), line)
        if Layer.GRID in self.layers:
            if on_screen and self.pixel < _FINE_GRID_BELOW:
                self._paint_grid(step=fine_grid_step(self.layout.units), opacity=0.07)
            self._paint_grid(step=grid_step(self.layout.units), opacity=0.2 if on_screen else 0.3)
        self.paint_guides(on_top=False)
        if self.marks:
            paint_marks(self.painter, self.marks, table.shape, self.pixel)
        self.painter.strokePath(path_of(table.shape), pen("#2b2620", 2 * self.pixel))

    def paint_guides(self, on_top: bool) -> None:
        """Paints either the rules' guides that lie over the terrain, or those that lie under it."""
        for guide in self.guides:
            if guide.on_top == on_top and self._is_shown(guide):
                self._paint_shape(guide.shape, GUIDE_STYLES[guide.mark])
        if on_top:
            self._paint_areas()

    def _paint_areas(self) -> None:
        """Outlines the objective areas, marks the joins between areas, and draws the divider."""
        for area in self.layout.areas:
            if area.role:
                self._paint_shape(_simple_outline(area.shape), OBJECTIVE_STYLE)
            if len(area.pieces) > 1:  # A wall may run across the seam.
                for piece in area.pieces:
                    paint_overhanging_features(self.painter, piece, self.style)
            for at in seam_points(area.pieces):
                self._paint_link(at)
        if len(self.layout.divider) > 1 and Layer.HALVES in self.layers:
            self._paint_shape(
                shapely.LineString(self.layout.divider), GUIDE_STYLES[GuideKind.CENTRE_LINE]
            )

    def _paint_link(self, at: Point) -> None:
        """Paints a small chain symbol, which shows that two areas are joined at this point."""
        size = min(0.9, 9 * self.pixel) if self.style is Style.SCREEN else 0.9
        self.painter.fillPath(disc(at, size), QColor("white"))
        for side in (-1, 1):
            ring = disc((at[0] + side * 0.27 * size, at[1]), 0.43 * size)
            self.painter.strokePath(ring, pen("#15130e", 0.15 * size))

    def paint_labels(self, clear_of: tuple[Piece, ...]) -> None:
        """Paints all of the board's labels, keeping them off the pieces in `clear_of` where it can."""
        paint_tags(self.painter, self.labels(), self.layout.table, clear_of)

    def labels(self) -> list[Tag]:
        """Returns the labels of numbered pieces, objectives, guides and zones, not yet placed."""
        return [*self.moving_labels(), *self.area_labels()]

    def moving_labels(self) -> list[Tag]:
        """Returns the labels that go with pieces, and with the guides that lie over them."""
        return [*self._number_tags(), *self._objective_tags(), *self._guide_tags()]

    def _ground_labels(self) -> list[tuple[str, Shape, str]]:
        """Returns the text, shape and colour for labelling each zone, mark and guide on the ground."""
        layout = self.layout
        names: list[tuple[str, Shape, str]] = []
        if Layer.ZONES in self.layers:
            for player in PLAYERS:
                text = zone_label(layout, player)
                names.append((text, layout.zone_of(player), PLAYER_COLOURS[player]))
        for mark, text, ground in name_marks(layout, self.marks):
            names.append((text, ground, style_of_mark(mark).colour))
        for guide in self.guides:
            if guide.label and self._is_shown(guide) and not guide.on_top:
                names.append((guide.label, guide.shape, GUIDE_STYLES[guide.mark].colour))
        return [(text, shape, colour) for text, shape, colour in names if shape.area]

    def _is_shown(self, guide: Guide) -> bool:
        """Returns whether a guide is on a visible layer. A divider replaces the centre line."""
        if guide.mark is GuideKind.CENTRE_LINE and self.layout.divider:
            return False
        layer = Layer.HALVES if guide.mark is GuideKind.CENTRE_LINE else Layer.GUIDES
        return layer in self.layers

    def _number_tags(self) -> Iterator[Tag]:
        """Yields a label for each numbered piece that is too small to carry its own number."""
        lettering = Lettering(_NUMBER_PIXELS * self.pixel, bold=True, colour="#15130e")
        for piece in self.layout.pieces:
            if needs_number_tag(piece, self.pixel):
                # An objective is only a numbered disc, so its tag hides nothing.
                stands = TagPosition.ON if piece.kind is Kind.OBJECTIVE else TagPosition.BESIDE
                paper = QColor(_NUMBER_PAPER.get(piece.kind, "white"))
                yield Tag(str(piece.number), piece.footprint, stands, lettering, paper)

    def _objective_tags(self) -> Iterator[Tag]:
        """Yields a label, such as "Home", for each objective area, and for each marker of a special sort."""
        lettering = Lettering(TAG_PIXELS * self.pixel, bold=True, colour="#15130e")
        for area in self.layout.areas:
            if area.role:
                paper = QColor(_NUMBER_PAPER[Kind.OBJECTIVE])
                yield Tag(area.role.title(), label_point(area), TagPosition.ON, lettering, paper)
        for marker, text in name_markers(self.layout):
            paper = with_opacity("#fff3b0", 0.85)
            yield Tag(text, marker.footprint, TagPosition.BESIDE, lettering.but(bold=False), paper)

    def _guide_tags(self) -> Iterator[Tag]:
        """Yields a label for each named guide that lies over the terrain."""
        lettering = Lettering(TAG_PIXELS * self.pixel, bold=True, colour="#ffffff")
        for guide in self.guides:
            if guide.on_top and guide.label and self._is_shown(guide):
                stands = TagPosition.ON if guide.mark is GuideKind.MARKER else TagPosition.BESIDE
                paper = with_opacity(GUIDE_STYLES[guide.mark].colour, 0.9)
                yield Tag(guide.label, guide.shape, stands, lettering, paper)

    def area_labels(self) -> Iterator[Tag]:
        """Yields a label for each deployment zone, mission's mark and named guide on the ground."""
        for text, shape, colour in self._ground_labels():
            ink = mix_colours(colour, "black", 0.3).name()
            lettering = Lettering(TAG_PIXELS * self.pixel, bold=True, colour=ink)
            yield Tag(text, shape, TagPosition.WITHIN, lettering, with_opacity("white", 0.55))

    def _paint_shape(self, shape: Shape, line: LineStyle) -> None:
        paint_shape(self.painter, shape, line, self.pixel)

    def _paint_grid(self, step: float, opacity: float) -> None:
        """Paints lines across the table both ways, `step` inches apart."""
        lines = [QLineF(*start, *end) for start, end in list_grid_lines(self.layout, step)]
        with saved_painter_state(self.painter):
            self.painter.setPen(pen(with_opacity("black", opacity), self.pixel))
            self.painter.drawLines(lines)
