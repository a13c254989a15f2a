"""Packs the content of sheets into the JSON that the script of the page for phones draws.

Lengths are inches. Most records are plain lists, to keep a large event's page small, and each
method names their fields in the order in which the script unpacks them.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

import shapely

from terrain_editor.drawing.grid import grid_step
from terrain_editor.drawing.labels.markings import list_drawn_marks, seam_points
from terrain_editor.editing import battle
from terrain_editor.library.games import class_name
from terrain_editor.library.pieces.obstacles import centre_line_of, is_fence
from terrain_editor.model import Ground, Kind, Layout, Note, Part, Point
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.geometry import Shape, lines_in, polygons_in
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.profile import OPENINGS
from terrain_editor.rules.guides import GuideKind
from terrain_editor.rulesets import registry
from terrain_editor.sheets import wording
from terrain_editor.sheets.content.effects import describe_effects
from terrain_editor.sheets.content.entries import (
    Chapter,
    MarkKey,
    Paragraph,
    SheetEntry,
    ShelfLine,
    SignKey,
    TerrainKey,
)
from terrain_editor.sheets.content.labels import MapLabeller
from terrain_editor.sheets.content.mission.chapter import write_mission_chapter
from terrain_editor.sheets.content.plans import UnitPlace, locate_units
from terrain_editor.sheets.content.sheet import MapContent, SheetContent, map_content
from terrain_editor.sheets.content.shelf import describe_each_placement
from terrain_editor.sheets.measurements import Placement, named_features
from terrain_editor.sheets.tape.spots import Spot

_NEAR_ENOUGH = 0.08  # Inches by which an outline is simplified.
# Captions are laid out for the whole table on a narrow phone, in its pixels. They zoom with the map.
_MAP_PIXELS = 330
_LETTER_PIXELS = 9
_TAG_RADIUS = 8
_LETTER_WIDTH = 0.6  # As a share of its size. The phone's font is not known, so this is generous.
_LAYERS = {Kind.DECORATION: 0, Kind.RIVER: 1, Kind.ROAD: 2, Kind.OBJECTIVE: 4}
_TERRAIN_LAYER = 3

_Json = Any


class PackedBoards:
    """The boards of one page. Texts and outlines repeat, so boards hold only indices of them."""

    def __init__(self) -> None:
        self.boards: list[_Json] = []
        self.shared_values: list[_Json] = []
        self._indices: dict[str, int] = {}

    def add_sheet(self, content: SheetContent) -> int:
        """Packs a setup sheet, whose pieces are listed to be ticked off, and returns its index."""
        return self._add(content.map, content.chapters, content.credit, [])

    def add_plan_step(self, layout: Layout) -> int:
        """Packs the step that is showing, whose units are listed instead, and returns its index."""
        layout = battle.before_battle(layout)
        chapters = [chapter for chapter in [write_mission_chapter(layout)] if chapter.entries]
        return self._add(map_content(layout), chapters, layout.credit, locate_units(layout))

    def _add(
        self, shown: MapContent, chapters: Sequence[Chapter], credit: str, units: list[UnitPlace]
    ) -> int:
        """Packs a map, the list of its pieces or units, and its text. Returns the board's index."""
        layout = shown.layout
        fetched = describe_each_placement(layout, shown.placements)
        rows = [
            self._pack_placement(layout, placement, fetched[placement.label])
            for placement in shown.placements
        ]
        rows += [self._pack_unit(layout, unit) for unit in units]
        board = {
            "key": _fingerprint(shown, units),
            "size": _round_point((layout.table.width, layout.table.depth)),
            "grid": round(grid_step(layout.units), 3),
            "under": self._share(list(_markings_under_terrain(layout))),
            "shapes": [*self._pack_pieces(shown), *self._pack_models(units)],
            "over": self._share(list(_markings_over_terrain(layout))),
            "captions": list(self._pack_captions(shown, units)),
            "notes": [_pack_note(layout, note) for note in layout.shown_notes],
            "rows": rows,
            "chapters": [self._pack_chapter(chapter, layout) for chapter in chapters],
            "credit": self._share(credit),
        }
        self.boards.append(board)
        return len(self.boards) - 1

    def _share(self, value: _Json) -> int:
        """Returns the index of a value in `shared_values`, to which it is added only once."""
        key = repr(value)
        if key not in self._indices:
            self._indices[key] = len(self.shared_values)
            self.shared_values.append(value)
        return self._indices[key]

    def _pack_pieces(self, shown: MapContent) -> Iterator[_Json]:
        """Yields each piece's x, y, angle and parts, lowest first.

        A part is its outline, its style, and the row of the list that it belongs to, or -1.
        """
        row_of_piece: dict[str, int] = {}
        row_of_part = {}
        for row, placement in enumerate(shown.placements):
            for piece in placement.pieces:
                row_of_piece.setdefault(piece.id, row)
            row_of_part[placement.piece.id, placement.part.outline] = row
        layout = shown.layout
        for piece in sorted(
            layout.pieces, key=lambda piece: _LAYERS.get(piece.kind, _TERRAIN_LAYER)
        ):
            parts = []
            for part, on_table in zip(piece.parts, piece.table_parts, strict=True):
                row = row_of_part.get((piece.id, on_table.outline), row_of_piece.get(piece.id, -1))
                drawn = centre_line_of(part) if is_fence(part) else part.shape
                outline, style = _svg_path(drawn), _style_of(layout, part)
                parts.append([self._share(outline), self._share(style), row])
            yield [*_round_point((piece.x, piece.y)), round(piece.angle, 1), parts]

    def _pack_models(self, units: list[UnitPlace]) -> Iterator[_Json]:
        """Yields each model's base, in the same form as a piece that has one part."""
        for row, unit in enumerate(units):
            style = self._share(f"model side-{unit.player}")
            for model in unit.models:
                base = shapely.Polygon(model.outline or model.base.outline)
                part = [self._share(_svg_path(base, 0.01)), style, row]
                yield [*_round_point((model.x, model.y)), round(model.angle, 1), [part]]

    def _pack_captions(self, shown: MapContent, units: list[UnitPlace]) -> Iterator[_Json]:
        """Lays the captions out, and yields the text, kind and size of each, then its x and y."""
        scale = _MAP_PIXELS / shown.layout.table.length
        labeller = MapLabeller(
            shown.layout, scale, _LETTER_PIXELS, lambda text, size: len(text) * size * _LETTER_WIDTH
        )
        for placement in shown.placements:
            labeller.keep_clear(placement.middle, _TAG_RADIUS)
        for unit in units:
            for model in unit.models:
                labeller.keep_clear((model.x, model.y), _TAG_RADIUS)
        for label in map(labeller.label_caption, shown.captions):
            words = self._share([label.text, label.kind, round(label.size / scale, 2)])
            yield [words, *(round(along / scale, 1) for along in label.box.centre)]

    def _pack_placement(self, layout: Layout, placement: Placement, fetched: list[str]) -> _Json:
        """Returns a row of the list: its number, name, lines of detail, x, y and spots."""
        details = _describe_placement(layout, placement, fetched)
        spots = [self._pack_spot(layout, spot) for spot in placement.spots]
        if placement.second:
            spots.append(self._pack_spot(layout, placement.second, is_second=True))
        return self._pack_row(placement.label, placement.name, details, placement.middle, spots)

    def _pack_unit(self, layout: Layout, unit: UnitPlace) -> _Json:
        """Returns a row of the list for a unit, in the same form as for a piece."""
        first = unit.models[0]
        models = f"{len(unit.models)} × {first.base.label}"
        details = [wording.join_facts(layout.player_name(unit.player), models), *unit.faults]
        spots = [self._pack_spot(layout, spot) for spot in unit.spots]
        return self._pack_row(str(unit.number), unit.name, details, (first.x, first.y), spots)

    def _pack_row(
        self, number: str, name: str, details: list[str], at: Point, spots: _Json
    ) -> _Json:
        """Returns a row of the list from its fields. `at` is where its number goes on the map."""
        lines = self._share([self._share(line) for line in details if line])
        return [self._share(number), self._share(name), lines, *_round_point(at), spots]

    def _pack_spot(self, layout: Layout, spot: Spot, is_second: bool = False) -> _Json:
        """Returns a measured point: its words and its mark, its x and y, and each edge and figure."""
        words = f"then swing it until the {spot.what} is" if is_second else f"{spot.what}:"
        readings = [
            self._share([reading.edge.title(), reading.figure(layout.units)])
            for reading in spot.needed_readings(layout.units)
        ]
        mark = "triangle" if is_second else "dot"
        return [self._share([words, mark]), *_round_point(spot.point), readings]

    def _pack_chapter(self, chapter: Chapter, layout: Layout) -> int:
        """Returns the index of a chapter, which is its title and the index of each of its entries."""
        entries = [self._share(_pack_entry(layout, entry)) for entry in chapter.entries]
        return self._share([chapter.title, entries])


def _describe_placement(layout: Layout, placement: Placement, fetched: list[str]) -> list[str]:
    """Returns the lines that open under a row of the list: what it is made of, and what it does."""
    if not placement.piece.is_terrain or placement.crates:
        return fetched
    part = placement.part
    features = dict.fromkeys(part.name for part in named_features(layout, placement.piece))
    effects = describe_effects(layout, part).text
    is_classed = part.objective or class_name(layout, part)
    return [
        *fetched,
        f"On it: {', '.join(features)}." if features else "",
        f"{wording.class_text(layout, part)}. {effects}" if is_classed else effects,
    ]


def _pack_entry(layout: Layout, entry: SheetEntry) -> _Json:
    """Returns a line of a chapter: its text, the style of its swatch if any, and pieces' numbers."""
    match entry:
        case Paragraph():
            return [entry.text]
        case ShelfLine():
            return [entry.text, "", ", ".join(entry.numbers)]
        case TerrainKey():
            return [entry.text, f"part {_style_of(layout, entry.sample)}"]
        case SignKey():
            is_border = isinstance(entry.sign, Ground)
            return [entry.text, f"part border {entry.sign}" if is_border else f"sign {entry.sign}"]
        case MarkKey():
            return [entry.text, f"mark {entry.mark.role}"]


def _pack_note(layout: Layout, note: Note) -> _Json:
    """Returns a note that the user drew on the board: its form, its words and its points."""
    words = layout.units.text(note.footprint.length) if note.form == "ruler" else note.name
    return [note.form, shorten(words, 60), list(map(_round_point, note.points))]


def _markings_under_terrain(layout: Layout) -> Iterator[tuple[str, str]]:
    """Yields the style and path of each zone, mark of the mission, and guide that lies on the mat."""
    for player in PLAYERS:
        yield f"zone side-{player}", _svg_path(layout.zone_of(player))
    for mark in list_drawn_marks(layout):
        yield f"mark {mark.role} side-{mark.player or 0}", _svg_path(mark.shape, 0.03)
    for guide in registry.list_guides(layout):
        is_replaced = guide.mark is GuideKind.CENTRE_LINE and layout.divider
        if not guide.on_top and not is_replaced:
            yield f"guide {guide.mark}", _svg_path(guide.shape)


def _markings_over_terrain(layout: Layout) -> Iterator[tuple[str, str]]:
    """Yields the style and path of each objective, join, opening and raised guide, and the divider."""
    for area in layout.areas:
        if area.role:
            yield "objective-area", _svg_path(area.shape)
        yield from (("sign join", _svg_path(shapely.Point(at))) for at in seam_points(area.pieces))
    for marker in layout.of_kind(Kind.OBJECTIVE):
        if marker.radius:
            reach = shapely.Point(marker.centre).buffer(marker.held_radius)
            yield "guide", _svg_path(reach, 0.03)
    for part in (part for piece in layout.pieces for part in piece.table_parts):
        for sort in OPENINGS:
            for share in part.profile.opening_places(sort) if part.profile else ():
                yield f"sign {sort}", _svg_path(part.shape.exterior.interpolate(share, True))
    for guide in registry.list_guides(layout):
        if guide.on_top:
            yield f"guide {guide.mark}", _svg_path(guide.shape)
    if len(layout.divider) > 1:
        yield f"guide {GuideKind.CENTRE_LINE}", _svg_path(shapely.LineString(layout.divider))


def _fingerprint(shown: MapContent, units: list[UnitPlace]) -> str:
    """Returns a hash of a board's readings. Ticks are kept under it, and outlive other changes."""
    readings: list[object] = []
    for placement in shown.placements:
        texts = [wording.spot_text(spot, shown.layout.units) for spot in placement.all_spots]
        readings.append([placement.label, placement.name, texts])
    readings += [[unit.name, [spot.point for spot in unit.spots]] for unit in units]
    return hashlib.sha256(json.dumps(readings).encode()).hexdigest()[:8]


def _style_of(layout: Layout, part: Part) -> str:
    """Returns the classes in the page's style sheet that give a part its colour and its border."""
    if is_fence(part):
        return "fence"
    if not part.is_feature:
        return f"{part.kind} {part.ground}"
    is_light = "light" in class_name(layout, part).lower()
    return f"{part.kind} feature light" if is_light else f"{part.kind} feature"


def _round_point(point: Point) -> list[float]:
    """Returns a point to the nearest hundredth of an inch."""
    return [round(along, 2) for along in point]


def _svg_path(shape: Shape, near_enough: float = _NEAR_ENOUGH) -> str:
    """Returns a simplified shape as SVG path data. A point is a line of no length, drawn as a dot."""

    def move_along(points: Sequence[Sequence[float]]) -> str:
        """Returns the path data of a line through the points."""
        return "M" + " ".join(f"{round(along, 2):g}" for point in points for along in point)

    if isinstance(shape, shapely.Point):
        return move_along(list(shape.coords)) + "h0"
    simple = shape.simplify(near_enough)
    rings = [ring for area in polygons_in(simple) for ring in (area.exterior, *area.interiors)]
    closed = (move_along(list(ring.coords)[:-1]) + "Z" for ring in rings)
    return "".join([*closed, *(move_along(list(line.coords)) for line in lines_in(simple))])
