"""A board or an event as one HTML file, for building tables from a phone with no connection."""

import base64
import hashlib
import html
import json
from collections.abc import Callable, Iterator
from string import Template
from typing import Any

import shapely

from terrain_editor.editing import battle
from terrain_editor.editing.plans import each_step
from terrain_editor.files.exchange.published import lettered, published_layout
from terrain_editor.library.games import class_name
from terrain_editor.library.pieces.details import has_assumed_walls
from terrain_editor.library.resources import resource
from terrain_editor.model import Event, Kind, Layout, Note, Part, Point
from terrain_editor.model.base.english import shortened
from terrain_editor.model.base.geometry import Shape, centre_of, polygons_in
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.sheets import wording
from terrain_editor.sheets.event.contents import round_text
from terrain_editor.sheets.measurements import Placement, Sheet, placements
from terrain_editor.sheets.plans.readings import UnitPlace, unit_places
from terrain_editor.sheets.tape.spots import Spot

_NEAR_ENOUGH = 0.08  # Inches by which an outline is simplified.
_VIEW = '<img id="view" alt="The board as it will stand" src="data:image/jpeg;base64,{}">'
_Json = Any


def board_page(layout: Layout, sheet: Sheet = "exact", view: bytes = b"") -> bytes:
    """`view` is a JPEG of the board in 3D."""
    boards = _Boards(sheet)
    choices = [("The terrain", boards.index_of(layout.unplanned))] + [
        (f"{shortened(step.plan.name)}: {shortened(step.step.name)}", boards.index_of(step))
        for plan in range(len(layout.plans))
        for step in each_step(layout, plan)
    ]
    rounds = [{"text": wording.summary(layout), "choices": choices}]
    tables = [{"number": 0, "boards": [0]}]
    return _page(layout.title or "Setup sheet", boards, rounds, tables, view)


def event_page(event: Event, progress: Callable[[float], None] = lambda _: None) -> bytes:
    boards, unit = _Boards("exact"), event.tables[0].boards[0].layout.unit
    published = {
        each: boards.index_of(published_layout(each.id).but(unit=unit))
        for each in lettered("".join(each.letters for each in event.rounds))
    }
    rounds = [
        {
            "text": round_text(event, index),
            "choices": [[map_.name, published[map_]] for map_ in lettered(each.letters)]
            if each.letters
            else None,
        }
        for index, each in enumerate(event.rounds)
    ]
    tables: list[_Json] = []
    for table in event.tables:
        progress(len(tables) / len(event.tables))
        indices = [boards.index_of(each.layout.unplanned) for each in table.boards]
        tables.append({"number": table.number, "boards": indices})
    return _page(event.name, boards, rounds, tables)


def _page(name: str, boards: "_Boards", rounds: _Json, tables: _Json, view: bytes = b"") -> bytes:
    data = {"name": name, "rounds": rounds, "tables": tables}
    data |= {"boards": boards.found, "texts": list(boards.texts)}
    script = resource("phone/page.js").read_text("utf-8")
    page = Template(resource("phone/page.html").read_text("utf-8")).substitute(
        title=html.escape(name),
        style=resource("phone/page.css").read_text("utf-8"),
        # With no "<", no text in it can end its element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
        view=_VIEW.format(base64.b64encode(view).decode()) if view else "",
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode("utf-8", "replace")


class _Boards:
    """Each different board once. Texts and outlines, which repeat, are indices into `texts`."""

    def __init__(self, sheet: Sheet) -> None:
        self.found: list[_Json] = []
        self.texts: dict[str, int] = {}
        self._indices: dict[int, tuple[int, Layout]] = {}
        """By a layout's identity, which holding it keeps its own."""
        self._sheet = sheet

    def index_of(self, layout: Layout) -> int:
        if id(layout) not in self._indices:
            self._indices[id(layout)] = len(self.found), layout
            self.found.append(self._board(battle.as_set_up(layout)))
        return self._indices[id(layout)][0]

    def _text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def _board(self, layout: Layout) -> _Json:
        """With a plan, it is the units that are listed and ticked off, not the terrain."""
        found = [] if layout.plans else placements(layout, self._sheet)
        places = list(unit_places(layout))
        notes = [wording.zone_text(layout, player) for player in PLAYERS]
        notes += [*wording.joins(layout, found), wording.scenery_text(layout), layout.credit]
        pieces = [self._piece(layout, each) for each in found]
        pieces += [self._unit(layout, each) for each in places]
        readings: list[object] = [
            [each.label, each.name, _readings(layout, each)] for each in found
        ]
        readings += [[each.name, [spot.point for spot in each.spots]] for each in places]
        return {
            # Ticks are kept under it, so they outlive changes to other boards.
            "key": hashlib.sha256(json.dumps(readings).encode()).hexdigest()[:8],
            "size": _rounded((layout.table.width, layout.table.depth)),
            "zones": [self._text(_path(layout.zone_of(player))) for player in PLAYERS],
            "shapes": [*self._shapes(layout, found), *self._bases(places)],
            "marks": [_mark(layout, each) for each in layout.shown_notes],
            "pieces": pieces,
            "notes": self._text(" ".join(filter(None, notes))),
        }

    def _shapes(self, layout: Layout, found: list[Placement]) -> Iterator[_Json]:
        """For each piece: its pose, then each part's outline, look and the placement it is of."""
        whole = {each.piece.id: index for index, each in reversed(list(enumerate(found)))}
        own = {(each.piece.id, each.part.outline): index for index, each in enumerate(found)}
        for piece in sorted(layout.pieces, key=lambda piece: _layer(piece.parts[0])):
            parts = [
                [
                    self._text(_path(part.shape)),
                    self._text(_look(layout, part)),
                    own.get((piece.id, placed.outline), whole.get(piece.id, -1)),
                ]
                for part, placed in zip(piece.parts, piece.table_parts, strict=True)
            ]
            yield [*_rounded((piece.x, piece.y)), round(piece.angle, 1), parts]

    def _bases(self, places: list[UnitPlace]) -> Iterator[_Json]:
        for index, place in enumerate(places):
            look = self._text(f"model side-{place.player}")
            for each in place.models:
                base = self._text(_path(shapely.Polygon(each.outline or each.base.outline), 0.01))
                yield [*_rounded((each.x, each.y)), round(each.angle, 1), [[base, look, index]]]

    def _unit(self, layout: Layout, place: UnitPlace) -> _Json:
        """As a piece."""
        first = place.models[0]
        about = f"{layout.player_name(place.player)} · {len(place.models)} × {first.base.label}"
        spots = [self._spot(layout, f"{each.what}:", each) for each in place.spots]
        texts = (str(place.number), place.name, about, "")
        return [*map(self._text, texts), *_rounded((first.x, first.y)), spots]

    def _spot(self, layout: Layout, words: str, spot: Spot) -> _Json:
        units = layout.units
        readings = [[e.edge[0].upper(), self._text(e.figure(units))] for e in spot.asked(units)]
        return [self._text(words), *_rounded(spot.point), readings]

    def _piece(self, layout: Layout, placement: Placement) -> _Json:
        """Its label, name, size and ruling, where its label goes, and its spots."""
        part, units = placement.part, layout.units
        about = (
            wording.size_text(part, units) + units.suffix + wording.box_note(part),
            class_name(layout, part),
            "walls assumed" * has_assumed_walls(placement.piece),
        )
        ruling = wording.effects(layout, part) if placement.piece.is_terrain else ""
        spots = [self._spot(layout, f"{each.what}:", each) for each in placement.spots]
        if second := placement.second:
            spots.append(self._spot(layout, f"then swing it until the {second.what} is", second))
        texts = (placement.label, placement.name, " · ".join(filter(None, about)), ruling)
        return [*map(self._text, texts), *_rounded(centre_of(placement.shape)), spots]


def _mark(layout: Layout, note: Note) -> _Json:
    """Its form, its words and its points."""
    words = layout.units.text(note.footprint.length) if note.form == "ruler" else note.name
    return [note.form, shortened(words, 60), list(map(_rounded, note.points))]


def _readings(layout: Layout, placement: Placement) -> list[str]:
    return [wording.spot_text(spot, layout.units) for spot in placement.marked]


def _layer(part: Part) -> int:
    """Scenery lies under the terrain, and markers on it."""
    return {Kind.DECORATION: 0, Kind.RIVER: 1, Kind.ROAD: 2, Kind.OBJECTIVE: 4}.get(part.kind, 3)


def _look(layout: Layout, part: Part) -> str:
    """Its classes in the style sheet."""
    is_light = part.is_feature and "light" in class_name(layout, part).lower()
    return f"{part.kind}{' feature' * part.is_feature}{' light' * is_light}"


def _rounded(point: Point) -> list[float]:
    return [round(each, 2) for each in point]


def _path(shape: Shape, near_enough: float = _NEAR_ENOUGH) -> str:
    rings = (
        ring
        for each in polygons_in(shape.simplify(near_enough))
        for ring in (each.exterior, *each.interiors)
    )
    return "".join(
        "M" + " ".join(f"{round(each, 2):g}" for xy in ring.coords[:-1] for each in xy) + "Z"
        for ring in rings
    )
