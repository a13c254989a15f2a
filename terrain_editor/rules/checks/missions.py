"""What a board's game and mission ask of its objectives, and of its special feature."""

from collections.abc import Iterator
from functools import partial

import shapely

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import centre_line, half_of
from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import list_fixed_objectives, list_placed_markers
from terrain_editor.library.missions.special_feature import find_special_feature, wanted_feature
from terrain_editor.model import Kind, Layout, Piece, Player, Points
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.value import PLAYERS, opponent
from terrain_editor.model.mission import Placing
from terrain_editor.rules.checks.constraints import Apart, Constraint, Excusing, Within
from terrain_editor.rules.checks.findings import Finding, Severity
from terrain_editor.rules.checks.spacing import keep_from_edges_and_zones

_ON_THE_MARK = 0.25  # Inches by which a marker may miss its line or its fixed place.
_GROUND_NAMES = {
    "centre-line": "on the centre line",
    "own-half": "in its player's half",
    "enemy-half": "in the other player's half",
    "own-zone": "in its player's zone",
}


def least_between_objectives(layout: Layout) -> float:
    """Returns how far apart this board's objectives must be, by its mission or else its game."""
    placing = placing_of(layout)
    stated = placing.apart if placing else None
    return game_of(layout).objectives.apart if stated is None else stated


def list_objective_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraints on objective markers. Those where the mission fixes them break none."""
    if not (markers := layout.of_kind(Kind.OBJECTIVE)):
        return
    rules, placing = game_of(layout).objectives, placing_of(layout)
    apart = least_between_objectives(layout)
    from_edges = placing.from_edges if placing else None
    from_edges = rules.from_edges if from_edges is None else from_edges
    out_of_zones = rules.out_of_zones and not (placing and placing.where == "own-zone")
    if not (placing or apart or from_edges or out_of_zones):
        return
    fixed = tuple(objective.at for objective in list_fixed_objectives(layout))
    is_fixed = partial(_is_at_one_of, fixed)
    if apart:
        yield Apart(
            "objectives-apart",
            markers,
            apart,
            layout.table,
            layout.units,
            by_centres=rules.to_centres,
            excused=lambda first, second: is_fixed(first) and is_fixed(second),
        )
    kept = list(
        keep_from_edges_and_zones(
            layout, "objective-", markers, 0 if rules.to_centres else from_edges, out_of_zones
        )
    )
    if rules.to_centres and from_edges:
        border = layout.table.shape.boundary
        kept.append(
            _keep_centres_from(layout, "objective-edge", border, from_edges, "a table edge")
        )
    if placing and placing.from_fixed and fixed:
        places, least = shapely.MultiPoint(fixed), placing.from_fixed
        kept.append(
            _keep_centres_from(layout, "objective-fixed", places, least, "a fixed objective")
        )
    in_place = [marker.id for marker in markers if is_fixed(marker.footprint)]
    yield from (Excusing(constraint, in_place) for constraint in kept)
    if placing and (where := describe_placing_ground(layout, placing)):
        placed = list_placed_markers(layout)
        for player in PLAYERS:
            theirs = [marker for marker in placed if marker.player == player]
            area = find_placing_ground(layout, placing, player)
            yield Within("objective-place", theirs, area, f"is not {where}.", "Move it there.")


def _keep_centres_from(
    layout: Layout, rule: str, shape: Shape, least: float, name: str
) -> Constraint:
    """Returns the constraint that keeps the markers' centres `least` from a shape called `name`."""
    allowed = layout.table.shape.difference(shape.buffer(least, quad_segs=32))
    remedy = f"Keep its centre {layout.units.text(least)} away."
    return Within(rule, layout.of_kind(Kind.OBJECTIVE), allowed, f"is near {name}.", remedy)


def _is_at_one_of(places: Points, footprint: Shape) -> bool:
    return bool(places) and footprint.centroid.dwithin(shapely.MultiPoint(places), _ON_THE_MARK)


def describe_placing_ground(layout: Layout, placing: Placing) -> str:
    """Returns words for where a placed objective must lie, or nothing if it may lie anywhere."""
    off_line = f"{layout.units.text(placing.off_line)} from the centre line"
    words = _GROUND_NAMES.get(placing.where, ""), off_line if placing.off_line else ""
    return ", ".join(filter(None, words))


def find_placing_ground(layout: Layout, placing: Placing, player: Player) -> Shape:
    """Returns where the centre of an objective that this player places may be."""
    line = find_placing_line(layout, placing, player)
    return _find_side(layout, placing, player) if line is None else line.buffer(_ON_THE_MARK)


def find_placing_line(layout: Layout, placing: Placing, player: Player) -> Shape | None:
    """Returns the line on which this player must place objectives, if the mission has one."""
    middle = centre_line(layout)
    if not placing.off_line:
        return middle if placing.where == "centre-line" else None
    either_side = [shapely.offset_curve(middle, way * placing.off_line) for way in (1, -1)]
    return shapely.union_all(either_side).intersection(_find_side(layout, placing, player))


def _find_side(layout: Layout, placing: Placing, player: Player) -> Shape:
    """Returns the half or the zone that a player's objectives belong in, or else the whole table."""
    if placing.where == "own-zone":
        return layout.zone_of(player)
    if placing.where in ("own-half", "enemy-half"):
        return half_of(layout, player if placing.where == "own-half" else opponent(player))
    return layout.table.shape


def snap_to_placing_line(layout: Layout, marker: Piece) -> Piece:
    """Returns a player's objective at the nearest point of its line. Any other piece is unchanged."""
    placing = placing_of(layout)
    if not (placing and marker.kind is Kind.OBJECTIVE and marker.player):
        return marker
    line = find_placing_line(layout, placing, marker.player)
    if line is None or line.is_empty:
        return marker
    x, y = shapely.shortest_line(line, shapely.Point(marker.centre)).coords[0]
    return marker.at((x, y))


def count_missing_markers(layout: Layout) -> int:
    """Returns how many fewer placed objectives the board has than the least that its mission asks."""
    placing = placing_of(layout)
    return max(0, placing.count_for(1) - len(list_placed_markers(layout))) if placing else 0


def find_missing_markers(layout: Layout) -> Iterator[Finding]:
    """Yields advice if the players have begun to place objectives, and ended with too few."""
    missing = 0 if layout.progress.pending else count_missing_markers(layout)
    if missing and list_placed_markers(layout):
        yield Finding(
            "objective-count",
            f"The mission needs {count_text(missing, 'more objective')}.",
            "Shift objectives or terrain to make room, and add them.",
            severity=Severity.ADVICE,
        )


def find_missing_feature(layout: Layout) -> Iterator[Finding]:
    """Yields advice if the mission's special feature is not at the centre, once all terrain is down."""
    wanted = wanted_feature(layout)
    if wanted and layout.terrain and not (layout.progress.pending or find_special_feature(layout)):
        yield Finding(
            "special-feature",
            f"The mission's {shorten(wanted.name).lower()} is missing.",
            f"Put a {wanted.kind} at the centre of the table.",
            shape=shapely.Point(layout.table.centre).buffer(min(wanted.width, wanted.depth) / 2),
            severity=Severity.ADVICE,
        )
