"""A game's advice on a whole board, as a checklist."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import shapely

from terrain_editor.library.games import category_of, game_of
from terrain_editor.library.sets import longer_side, table_share
from terrain_editor.model import Game, Kind, Layout, Piece, Point, Sight, Table
from terrain_editor.model.base.geometry import NOTHING, Shape, polygons_in
from terrain_editor.model.game import Guideline
from terrain_editor.model.terrain import LANDSCAPE
from terrain_editor.rules.checks.findings import Finding, Severity

_HAIR = 0.01


@dataclass(frozen=True)
class Tick:
    text: str
    found: str
    """The board's own figure."""
    is_met: bool


def checklist(layout: Layout) -> list[Tick]:
    return [_tick(layout, each) for each in guidelines_for(layout)]


def unmet_guidelines(layout: Layout) -> Iterator[Finding]:
    """Not while the terrain is still to come."""
    if layout.progress.pending or not layout.terrain:
        return
    for number, guideline in enumerate(guidelines_for(layout), 1):
        if (tick := _tick(layout, guideline)).is_met:
            continue
        shape: Shape = NOTHING
        remedy = "Add, swap or take off pieces."
        if guideline.measure == "widest-gap":
            at, across = widest_gap(layout.table, tuple(_counted(layout, guideline)))
            shape, remedy = shapely.Point(at).buffer(across / 2), "Move a piece into the gap."
        fact = f"{tick.text}: the board has {tick.found}."
        yield Finding(f"guideline-{number}", fact, remedy, shape=shape, severity=Severity.ADVICE)


def guidelines_for(layout: Layout) -> list[Guideline]:
    """Numbers of pieces are for the game's first table, and go with the area of any other."""
    game = game_of(layout)
    return [_scaled(each, table_share(game, layout.table)) for each in game.guidelines]


def features(layout: Layout) -> list[Piece]:
    """The pieces that a game counts."""
    return layout.of_kind(*LANDSCAPE - {Kind.ROAD})


def is_counted(game: Game, guideline: Guideline, piece: Piece) -> bool:
    over, up_to = guideline.sizes
    if not over < longer_side(piece) - _HAIR <= up_to:
        return False
    first = piece.parts[0]
    category = category_of(game, first)
    marks = {str(first.ground), *(key for key, each in game.terrain.items() if each is category)}
    if any(part.sight is not Sight.CLEAR for part in piece.parts):
        marks.add("blocks-sight")
    # Nobody can stand in what is impassable, so it is no cover to count on.
    if first.cover and "impassable" not in marks:
        marks.add("cover")
    return not guideline.of or not marks.isdisjoint(guideline.of)


def figure_of(guideline: Guideline, counted: Sequence[Piece], total: int, table: Table) -> float:
    """Wherever the pieces lie, if they do not overlap. A gap has no such figure."""
    if guideline.measure == "coverage":
        return 100 * sum(piece.own_footprint.area for piece in counted) / table.area
    return 100 * len(counted) / max(1, total) if guideline.measure == "share" else len(counted)


def miss(guideline: Guideline, figure: float) -> float:
    """By how much a figure is out."""
    return max(
        0, guideline.least - figure, 0 if guideline.most is None else figure - guideline.most
    )


@lru_cache(maxsize=8)
def widest_gap(table: Table, pieces: tuple[Piece, ...]) -> tuple[Point, float]:
    """The centre and the diameter of the largest circle of bare table."""
    bare = table.shape.difference(shapely.union_all([piece.footprint for piece in pieces]))
    if not (areas := polygons_in(bare)):
        return table.centre, 0
    radius = shapely.maximum_inscribed_circle(shapely.MultiPolygon(areas), _HAIR * 2)
    x, y = radius.coords[0]
    return (x, y), 2 * radius.length


def _counted(layout: Layout, guideline: Guideline) -> list[Piece]:
    game = game_of(layout)
    return [piece for piece in features(layout) if is_counted(game, guideline, piece)]


def _tick(layout: Layout, guideline: Guideline) -> Tick:
    counted = _counted(layout, guideline)
    if guideline.measure == "widest-gap":
        figure = round(widest_gap(layout.table, tuple(counted))[1], 1)
        return Tick(guideline.text, layout.units.text(figure), not miss(guideline, figure))
    if guideline.measure == "coverage":
        figure = layout.but(pieces=tuple(counted)).coverage
    else:
        figure = figure_of(guideline, counted, len(features(layout)), layout.table)
    # Rounded down, so that 24.6% never reads as the quarter that it is not.
    found = f"{int(figure + 1e-9)}{'' if guideline.measure == 'pieces' else '%'}"
    return Tick(guideline.text, found, miss(guideline, figure) < 1e-9)


def _scaled(guideline: Guideline, share: float) -> Guideline:
    least = round(guideline.least * share)
    most = None if guideline.most is None else round(guideline.most * share)
    if guideline.measure != "pieces" or (least, most) == (guideline.least, guideline.most):
        return guideline
    span = f"{least}" if most in (None, least) else f"{least} to {most}"
    return guideline.but(text=f"{guideline.text} ({span} on this table)", least=least, most=most)
