"""Works out the overlays that are about the terrain alone: sight, lanes, gaps and walks."""

from collections.abc import Callable
from functools import partial

import numpy as np
import shapely

from terrain_editor.analysis.contours import find_contours
from terrain_editor.analysis.measures.fairness import passable_points, zone_points
from terrain_editor.analysis.movement.from_zones import moves_from_zone
from terrain_editor.analysis.movement.passage import Passage, bases_in, width_of
from terrain_editor.analysis.overlays import HeatMap, Overlay, OverlayRequest
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.scene import Scene, ground_heights_at
from terrain_editor.analysis.sight.shadows import unpack_bits
from terrain_editor.analysis.sight.survey import Grid, SightMap, Survey
from terrain_editor.analysis.sight.viewshed import ground_seen_from, least_visible_heights
from terrain_editor.library.bases import parse_base
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Player, Point
from terrain_editor.model.base.geometry import as_points, distances, ends_of
from terrain_editor.model.base.value import PLAYERS, opponent

_LANES = 6
_LANES_APART = 9.0
_MOST_GAPS = 60
_ANY_HEIGHT = 0.01
_TALLEST = 6.0
_SHORTEST_LABELLED = 8.0


def view_overlay(layout: Layout, request: OverlayRequest) -> Overlay:
    """Returns the overlay that shades what a model at the pointer cannot see."""
    scene, units = Scene(layout, request.models), layout.units
    viewer = _PointerModel(layout, scene, request)
    seen = ground_seen_from(scene, viewer.at, viewer.radius)
    targets = f"models {units.text(scene.target)} high on " if scene.target != scene.eye else ""
    legend = (
        f"{viewer.words} sees {targets}{seen.area / layout.table.area:.0%} of the table. "
        "The shaded ground is out of its sight."
    )
    return viewer.add_to(Overlay(legend, shade=layout.table.shape.difference(seen)))


class _PointerModel:
    """The imagined model at the pointer: where it is, its base, and words that describe it."""

    def __init__(self, layout: Layout, scene: Scene, request: OverlayRequest) -> None:
        self.at = request.eye or layout.table.centre
        has_base = request.needs_base(scene.game)
        self.radius = width_of(request.base_in(scene.game)) / 2 if has_base else 0
        [ground] = ground_heights_at(scene.levels, np.array([self.at], float))
        raised = f", standing {layout.units.text(ground)} up," if ground else ""
        self.words = f"A model {layout.units.text(scene.eye)} high at the dot{raised}"

    def add_to(self, overlay: Overlay) -> Overlay:
        """Returns the overlay with this model's position and base marked on it."""
        base = (shapely.Point(self.at).buffer(self.radius),) if self.radius else ()
        return overlay.but(eye=self.at, ghosts=base)


def _least_height_overlay(layout: Layout, survey: Survey, request: OverlayRequest) -> Overlay:
    """Returns the overlay of how tall a model at each spot must be, to be seen from the pointer."""
    scene = Scene(layout, request.models.but(target=_ANY_HEIGHT))
    viewer = _PointerModel(layout, scene, request)
    values = least_visible_heights(scene, viewer.at, survey.grid.points, viewer.radius)
    most = max([_TALLEST, *scene.game.heights.values()])
    tallest, unseen = layout.units.text(most), values >= most
    heat = HeatMap(
        survey.grid, np.where(unseen | (values == 0), np.nan, values), most, ("0", tallest)
    )
    legend = (
        f"{viewer.words} sees whatever is taller than this. "
        f"Uncoloured: it sees the ground. Shaded: even {tallest} is hidden."
    )
    return viewer.add_to(Overlay(legend, heat, survey.grid.area_of_cells(unseen)))


def _top_of_scale(highest: float, step: float) -> float:
    """Returns `highest` rounded up to a multiple of `step`, and at least one step."""
    return max(step, float(np.ceil(highest / step) * step))


def _exposure_overlay(layout: Layout, survey: Survey, _: OverlayRequest) -> Overlay:
    """Returns the overlay of how much of the table sees each spot."""
    values = survey.sight(layout).exposure()
    most = _top_of_scale(np.nan_to_num(values).max(), step=10.0)
    heat = HeatMap(survey.grid, values, most, ("0%", f"{most:g}%"))
    return Overlay("How much of the table sees each spot.", heat)


def _standing_in_zones(layout: Layout, grid: Grid, sight: SightMap) -> list[Mask]:
    """Returns, for each player, the grid's points in that zone at which a model can stand."""
    passable = passable_points(layout, grid)
    return [zone & sight.standing & passable for zone in zone_points(layout.zones, grid)]


def _zone_overlay(player: Player, layout: Layout, survey: Survey, _: OverlayRequest) -> Overlay:
    """Returns the overlay of how much of the player's zone sees each spot, and where it can hide."""
    sight = survey.sight(layout)
    zones = _standing_in_zones(layout, survey.grid, sight)
    own, enemy = zones[player - 1], zones[opponent(player) - 1]
    if not own.any() or not enemy.any():
        return Overlay("This needs two deployment zones.")
    values = np.where(sight.standing & ~own, sight.shares_seeing(own), np.nan)
    hiding = survey.grid.area_of_cells(own & sight.unseen_by(enemy))
    legend = (
        f"How much of zone {player} sees each spot. Shaded: where it can hide from the other zone."
    )
    return Overlay(legend, HeatMap(survey.grid, values, 100, ("none", "all")), hiding)


def _lanes_overlay(layout: Layout, survey: Survey, _: OverlayRequest) -> Overlay:
    """Returns the overlay of the longest clear lines of sight from zone to zone."""
    sight, points = survey.sight(layout), survey.grid.points
    first, second = _standing_in_zones(layout, survey.grid, sight)
    starts, ends = points[first], points[second]
    lengths = distances(starts, ends) * ~unpack_bits(sight.hidden[first], len(points))[:, second]
    lanes: list[tuple[Point, Point, str]] = []
    while len(lanes) < _LANES and lengths.any():
        start, end = np.unravel_index(lengths.argmax(), lengths.shape)
        label = layout.units.text(lengths[start, end], 0)
        lanes.append((tuple(starts[start]), tuple(ends[end]), label))
        # The lanes beside this one are the same lane.
        lengths[np.hypot(*(starts - starts[start]).T) < _LANES_APART] = 0
        lengths[:, np.hypot(*(ends - ends[end]).T) < _LANES_APART] = 0
    if not lanes:
        return Overlay("No line runs clear from zone to zone.")
    return Overlay("The longest clear lines between the zones.", lines=tuple(lanes))


def _base_overlay(layout: Layout, _: Survey, request: OverlayRequest) -> Overlay:
    """Returns the overlay of the gaps that are too narrow for a base, and what it cannot reach."""
    game = game_of(layout)
    base, through_walls = request.base_in(game), request.through_walls and bool(game.pass_walls)
    passage = Passage(layout, width_of(base), through_walls, parse_base(base))
    verdict = "cannot cross" if passage.gap_between_zones else "can cross"
    shown = passage.narrow_gaps[:_MOST_GAPS]
    gaps = tuple((*ends_of(line), layout.units.text(line.length)) for line in shown)
    legend = (
        f"A {bases_in(game)[base]} base {verdict} from zone to zone, "
        f"{'through walls and round' if through_walls else 'round walls and'} impassable ground. "
        "Lines: gaps too narrow. Shaded: out of its reach."
    )
    return Overlay(legend, shade=passage.out_of_reach, lines=gaps)


def _walk_overlay(
    player: Player, layout: Layout, survey: Survey, request: OverlayRequest
) -> Overlay:
    """Returns the overlay of the walk from the player's zone to each spot."""
    game = game_of(layout)
    passes_walls = bool(game.pass_walls) and request.through_walls
    values = moves_from_zone(layout, player, survey.grid.points, passes_walls)
    cut_off = ~np.isfinite(values)
    most = _top_of_scale(values[~cut_off].max(initial=0), step=6.0)
    ends = ("0", layout.units.text(most, 0))
    heat = HeatMap(survey.grid, np.where(cut_off, np.nan, values), most, ends)
    rows_of_points = survey.grid.points.reshape(*survey.grid.shape, 2)
    moves = tuple(
        (
            as_points(line.coords),
            layout.units.text(move) if line.length > _SHORTEST_LABELLED else "",
        )
        for move in game.moves
        for line in find_contours(rows_of_points, heat.values, move)
    )
    way = f", through walls as {game.pass_walls} may" if passes_walls else ""
    costs = [
        *game.movement.costs.values(),
        *filter(None, (kind.cost for kind in game.terrain.values())),
    ]
    has_ban = any(cost.bars_fast or cost.cap or cost.stops for cost in costs)
    legend = (
        f"The walk from {layout.player_name(player)}'s zone{way}, with what terrain costs. "
        f"Lines: usual moves. Shaded: no way there{' at full speed' * has_ban}."
    )
    return Overlay(legend, heat, survey.grid.area_of_cells(cut_off), contours=moves)


_MAKERS: dict[str, Callable[[Layout, Survey, OverlayRequest], Overlay]] = {
    "view": lambda layout, _, request: view_overlay(layout, request),
    "least-height": _least_height_overlay,
    "exposure": _exposure_overlay,
    **{f"zone-{player}": partial(_zone_overlay, player) for player in PLAYERS},
    "lanes": _lanes_overlay,
    "base": _base_overlay,
    **{f"walk-{player}": partial(_walk_overlay, player) for player in PLAYERS},
}


def make_overlay(layout: Layout, survey: Survey, request: OverlayRequest) -> Overlay:
    """Works out the overlay that the request names, which is one of `OVERLAY_TITLES`."""
    return _MAKERS[request.name](layout, survey, request)
