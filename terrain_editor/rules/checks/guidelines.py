"""A game's advice on a whole board, as a checklist."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import shapely

from terrain_editor.library.games import category_of, game_of
from terrain_editor.library.missions.special_feature import find_special_feature
from terrain_editor.library.sets import has_size_for, table_share
from terrain_editor.model import Game, Kind, Layout, Piece, Point, Sight, Table, Value
from terrain_editor.model.base.geometry import NOTHING, Shape, polygons_in
from terrain_editor.model.game import Guideline
from terrain_editor.model.pieces.terrain import LANDSCAPE
from terrain_editor.rules.checks.findings import Finding, Severity

_HAIR = 0.01


class ChecklistLine(Value, frozen=True):
    """One line of the checklist: a guideline, and whether the board meets it."""

    text: str
    found: str
    """The board's own figure."""
    is_met: bool


def make_checklist(layout: Layout) -> list[ChecklistLine]:
    """Returns each of the game's guidelines, with the board's own figure for it."""
    return [_judge_guideline(layout, guideline) for guideline in guidelines_for(layout)]


def find_unmet_guidelines(layout: Layout) -> Iterator[Finding]:
    """Yields advice for each guideline that the board misses, once all its terrain is down."""
    if layout.progress.pending or not layout.terrain:
        return
    for number, guideline in enumerate(guidelines_for(layout), 1):
        if (tick := _judge_guideline(layout, guideline)).is_met:
            continue
        shape: Shape = NOTHING
        remedy = "Add, swap or take off pieces."
        if guideline.measure == "widest-gap":
            at, across = find_widest_gap(layout.table, tuple(_list_counted(layout, guideline)))
            shape, remedy = shapely.Point(at).buffer(across / 2), "Move a piece into the gap."
        fact = f"{tick.text}: the board has {tick.found}."
        yield Finding(f"guideline-{number}", fact, remedy, shape=shape, severity=Severity.ADVICE)


def guidelines_for(layout: Layout) -> list[Guideline]:
    """Returns the game's guidelines, with numbers of pieces scaled to the area of this table."""
    game = game_of(layout)
    return [
        _scale_guideline(guideline, table_share(game, layout.table))
        for guideline in game.guidelines
    ]


def list_counted_terrain(layout: Layout) -> list[Piece]:
    """Returns the pieces that a game counts as terrain: not roads, nor a mission's special feature."""
    special = find_special_feature(layout)
    return [piece for piece in layout.of_kind(*LANDSCAPE - {Kind.ROAD}) if piece is not special]


def is_counted(game: Game, guideline: Guideline, piece: Piece) -> bool:
    """Tells whether a piece is of the size and the sort that a guideline is about."""
    if not has_size_for(guideline, piece):
        return False
    first = piece.parts[0]
    category = category_of(game, first)
    marks = {str(first.ground), *(key for key, other in game.terrain.items() if other is category)}
    if any(part.sight is not Sight.CLEAR for part in piece.parts):
        marks.add("blocks-sight")
    if category and category.climbable:
        marks.add("climbable")
    # Nobody can stand in what is impassable, so it is no cover to count on.
    if first.cover and "impassable" not in marks:
        marks.add("cover")
    return not guideline.of or not marks.isdisjoint(guideline.of)


def figure_of(guideline: Guideline, counted: Sequence[Piece], total: int, table: Table) -> float:
    """Returns a guideline's figure for the `counted` pieces out of `total`, wherever they lie.

    It assumes that they do not overlap, and is of no use for a guideline about gaps.
    """
    if guideline.measure == "coverage":
        return 100 * sum(piece.own_footprint.area for piece in counted) / table.area
    return 100 * len(counted) / max(1, total) if guideline.measure == "share" else len(counted)


def measure_miss(guideline: Guideline, figure: float) -> float:
    """Returns by how much a figure falls outside a guideline's range, or 0 if it is within it."""
    return max(
        0, guideline.least - figure, 0 if guideline.most is None else figure - guideline.most
    )


@lru_cache(maxsize=8)
def find_widest_gap(table: Table, pieces: tuple[Piece, ...]) -> tuple[Point, float]:
    """Returns the centre and the diameter of the largest circle of table that the pieces leave bare."""
    bare = table.shape.difference(shapely.union_all([piece.footprint for piece in pieces]))
    if not (areas := polygons_in(bare)):
        return table.centre, 0
    radius = shapely.maximum_inscribed_circle(shapely.MultiPolygon(areas), _HAIR * 2)
    x, y = radius.coords[0]
    return (x, y), 2 * radius.length


def _list_counted(layout: Layout, guideline: Guideline) -> list[Piece]:
    """Returns the board's pieces that a guideline is about."""
    game = game_of(layout)
    return [piece for piece in list_counted_terrain(layout) if is_counted(game, guideline, piece)]


def _judge_guideline(layout: Layout, guideline: Guideline) -> ChecklistLine:
    """Returns the checklist's line for one guideline."""
    counted = _list_counted(layout, guideline)
    if guideline.measure == "widest-gap":
        figure = round(find_widest_gap(layout.table, tuple(counted))[1], 1)
        return ChecklistLine(
            guideline.text, layout.units.text(figure), not measure_miss(guideline, figure)
        )
    if guideline.measure == "coverage":
        figure = layout.but(pieces=tuple(counted)).coverage
    else:
        figure = figure_of(guideline, counted, len(list_counted_terrain(layout)), layout.table)
    # Rounded down, so that 24.6% never reads as the quarter that it is not.
    found = f"{int(figure + 1e-9)}{'' if guideline.measure == 'pieces' else '%'}"
    return ChecklistLine(guideline.text, found, measure_miss(guideline, figure) < 1e-9)


def _scale_guideline(guideline: Guideline, share: float) -> Guideline:
    """Returns a guideline with its numbers of pieces multiplied by `share`, and says so in its text."""
    least = round(guideline.least * share)
    most = None if guideline.most is None else round(guideline.most * share)
    if guideline.measure != "pieces" or (least, most) == (guideline.least, guideline.most):
        return guideline
    span = f"{least}" if most in (None, least) else f"{least} to {most}"
    return guideline.but(text=f"{guideline.text} ({span} on this table)", least=least, most=most)
