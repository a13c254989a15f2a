"""Writes the numbers and words on a map, so that none covers another.

A zoomed map shrinks each about its own middle, so what is apart on the whole table stays apart.
"""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element

import shapely

from terrain_editor.drawing.labels.label_placer import (
    Bounds,
    LabelPlacer,
    boxes_around,
    points_near,
)
from terrain_editor.model import Edge, Layout, Note, Point
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import centre_of, points_of
from terrain_editor.sheets.content.captions import Caption, LabelKind
from terrain_editor.sheets.content.labels import MapLabel, MapLabeller
from terrain_editor.sheets.content.sheet import MapContent
from terrain_editor.sheets.phone_page.figures import with_units
from terrain_editor.sheets.phone_page.map.frame import (
    MARGIN,
    MapFrame,
    to_units,
    trace_dot,
    trace_line,
)
from terrain_editor.sheets.phone_page.markup import tag
from terrain_editor.sheets.phone_page.rows import Row
from terrain_editor.sheets.wording import name_edge

# Sizes are in pixels.
_CAPTION_SIZES = (10.5, 9.5, 8, 6)
_NUMBER_SIZES = (3, 10)
_EDGE_SIZE = 9
_BADGE = 1.5  # Its height, in letters.
_HIDDEN_BY_A_BADGE = (
    2.2  # Its heights. Beside a thing that is less across, and not on it, is better.
)
_DOT = 5
_OVER_A_MODEL = 15  # What that costs a caption.
_LONGEST_NOTE = 40  # Letters. The list under the map has the whole of a longer one.
# The widths of bold letters as shares of their size, a little over those of the usual fonts.
_WIDTHS = {
    **dict.fromkeys("iljtfrI.,:;'!|()/ \N{NO-BREAK SPACE}", 0.4),
    **dict.fromkeys("mwMW@%¼½¾⅛⅜⅝⅞…", 0.96),
    **dict.fromkeys("0123456789″", 0.64),
}


def measure_text(text: str, size: float) -> float:
    """Returns a generous width for some bold text, since the phone's font is not known."""

    def measure(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.25
        return _WIDTHS.get(letter, 0.78 if letter.isupper() else 0.64)

    return size * sum(map(measure, text))


def write_at(name: str, words: str, pixel: Point) -> Element:
    """Returns an SVG text element with its middle at a pixel of the map."""
    return tag(name, words, x=to_units(pixel[0]), y=to_units(pixel[1]))


class MapLabels:
    """The labels of one map: its rows' numbers, its captions and the names of its edges."""

    def __init__(self, frame: MapFrame, shown: MapContent, rows: Sequence[Row]) -> None:
        self._frame, self._layout, self._rows = frame, shown.layout, rows
        room_for_each = math.prod(frame.size) / max(1, len(rows))
        least, most = _NUMBER_SIZES
        self._number_size = min(max(math.sqrt(room_for_each) / 4.2, least), most)
        self._badges = list(self._place_numbers())
        for size in _CAPTION_SIZES:
            self._captions = list(self._place_captions(shown, size))
            if self._are_captions_clear():
                break

    def list_boxes_beside(self, row: Row) -> list[Bounds]:
        """Returns the boxes of the labels that stay on show while a row is chosen."""
        own = (label.box for label, owner in self._captions if owner is row)
        return [*self._badges, *own]

    def draw(self) -> Iterator[Element]:
        """Yields all the labels."""
        yield tag("g.edges", self._name_edges(), style=f"--size:{to_units(_EDGE_SIZE)}px")
        places = {row.key: index for index, row in enumerate(self._rows)}
        for kind, size in dict.fromkeys((label.kind, label.size) for label, _ in self._captions):
            alike = [pair for pair in self._captions if pair[0].kind is kind]
            leaders = "".join(_trace_leader(label) for label, _ in alike)
            texts = (
                write_at(
                    f"text.t{places[row.key]}" if row else "text", label.text, label.box.centre
                )
                for label, row in alike
            )
            lines = tag("path", d=leaders) if leaders else None
            yield tag(f"g.captions.of-{kind}", lines, texts, style=f"--size:{to_units(size)}px")
        badges = map(self._draw_number, self._rows, self._badges)
        yield tag("g.numbers", badges, style=f"--size:{to_units(self._number_size)}px")

    def _place_numbers(self) -> Iterator[Bounds]:
        """Yields a box for each row's number, near the middle of its thing and off all measured points."""
        frame, height = self._frame, _BADGE * self._number_size
        placer = LabelPlacer(Bounds(-3, -3, frame.size[0] + 3, frame.size[1] + 3), 0.3)
        dot = min(_DOT, height / 3)
        for row in self._rows:
            for spot in row.all_spots:
                placer.reserve(Bounds.around(frame.to_pixels(spot.point), dot, dot))
            extent = Bounds(*(inches * frame.scale for inches in row.shape.bounds))
            if math.dist(extent[:2], extent[2:]) < _HIDDEN_BY_A_BADGE * height:
                placer.reserve(extent)
        for row in self._rows:
            width = max(height, measure_text(row.number, self._number_size) + height / 5)
            centres, _ = points_near(frame.to_pixels(row.middle), 4 * height)
            yield placer.place_anyway(boxes_around(centres, (width, height)))

    def _place_captions(
        self, shown: MapContent, size: float
    ) -> Iterator[tuple[MapLabel, Row | None]]:
        """Yields each note and caption where there is room for it, with its row if it names a feature."""
        layout, (width, depth) = self._layout, self._frame.size
        labeller = MapLabeller(layout, self._frame.scale, size, measure_text)
        rim = shapely.box(-MARGIN, -MARGIN, width + MARGIN, depth + MARGIN).exterior
        for ends in pairwise(rim.coords):  # The edges' names are there.
            side = shapely.LineString(ends).buffer(MARGIN - 2, cap_style="square")
            labeller.reserve(Bounds(*side.bounds))
        for box in self._badges:
            labeller.reserve(box)
        for spot in (spot for row in self._rows for spot in row.all_spots):
            labeller.keep_clear(spot.point, _DOT / 2)
        for model in layout.models:
            labeller.avoid(model.footprint, _OVER_A_MODEL)
        notes = [_caption_note(layout, note) for note in layout.shown_notes]
        owners = {
            placement.piece.footprint: row
            for placement, row in zip(shown.placements, self._rows, strict=False)
        }
        # The readings of zones are long, and would find no room left among the features' names.
        zones_first = sorted(
            shown.captions, key=lambda one: not (one.kind is LabelKind.NOTE and one.subject)
        )
        for caption in (*notes, *zones_first):
            if text := with_units(caption.text, layout.units):
                is_feature = caption.kind is LabelKind.FEATURE
                owner = owners.get(caption.within) if caption.within and is_feature else None
                yield labeller.label_caption(replace(caption, text=text)), owner

    def _are_captions_clear(self) -> bool:
        """Tells whether every caption found room. On a full map, one is put over other labels."""
        captions = [shapely.box(*label.box) for label, _ in self._captions]
        labels = shapely.STRtree([*captions, *(shapely.box(*badge) for badge in self._badges)])
        return all(len(labels.query(caption)) == 1 for caption in captions)

    def _draw_number(self, row: Row, box: Bounds) -> Element:
        """Returns a row's number on its badge, with a line to its thing if it stands apart from that."""
        (x, y), stretch = box.centre, (box.right - box.left - box.bottom + box.top) / 2
        badge = trace_line([(x - stretch, y), (x + stretch, y)]) if stretch > 0.1 else ""
        middle = self._frame.to_pixels(row.middle)
        is_apart = not row.shape.dwithin(
            shapely.Point(x / self._frame.scale, y / self._frame.scale),
            self._number_size / self._frame.scale,
        )
        return tag(
            f"g.side-{row.player}" if row.player else "g",
            tag("path.leader", d=trace_line([(x, y), middle])) if is_apart else None,
            tag("path", d=badge or trace_dot((x, y))),
            write_at("text", row.number, (x, y)),
            data_n=row.key,
        )

    def _name_edges(self) -> Iterator[Element]:
        """Yields the name of each edge and of its player, along the outside of that edge."""
        (width, depth), out = self._frame.size, MARGIN / 2
        # The sides' places are in the frame that their turn gives them.
        places = {
            Edge.NORTH: (width / 2, -out, 0),
            Edge.SOUTH: (width / 2, depth + out, 0),
            Edge.WEST: (-depth / 2, -out, -90),
            Edge.EAST: (depth / 2, -width - out, 90),
        }
        for edge, (x, y, turn) in places.items():
            words = name_edge(self._layout, edge)
            name = write_at("text", words, (x, y))
            if (fitting := (depth if turn else width) / measure_text(words, 1)) < _EDGE_SIZE:
                name.set("style", f"--size:{to_units(fitting)}px")
            if turn:
                name.set("transform", f"rotate({turn})")
            yield name


def describe_note(layout: Layout, note: Note) -> str:
    """Returns the words of a note that the user drew on the board. A ruler's are its length."""
    return layout.units.text(note.footprint.length) if note.form == "ruler" else note.name


def list_long_notes(layout: Layout) -> list[str]:
    """Returns the whole words of each note that the map has room for only the start of."""
    notes = (describe_note(layout, note) for note in layout.shown_notes)
    return [isolate_right_to_left(note) for note in notes if shorten(note, _LONGEST_NOTE) != note]


def _caption_note(layout: Layout, note: Note) -> Caption:
    """Returns a user's note as a caption, which looks as a marker's name does."""
    words = isolate_right_to_left(shorten(describe_note(layout, note), _LONGEST_NOTE))
    at = centre_of(shapely.MultiPoint(note.points[-2:]))
    return Caption(LabelKind.MARKER, words, at, subject=shapely.Point(at))


def _trace_leader(label: MapLabel) -> str:
    """Returns the path data of a line from a label to what it is about, if they stand apart."""
    if not label.subject:
        return ""
    leader = shapely.shortest_line(shapely.box(*label.box), label.subject)
    return trace_line(points_of(leader)) if leader.length > 2 else ""
