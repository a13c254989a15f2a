"""Reads a mission off the table: its zones and objectives as they were drawn, and ground that scores."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
import shapely

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import deploy_or_edges, is_too_thin, zones_from
from terrain_editor.library.missions.known import turn_about, usual_missions
from terrain_editor.library.missions.objectives import MARKER_MM, marker_mm, with_marker_mm
from terrain_editor.library.pieces.varieties import plain_varieties
from terrain_editor.model import Kind, Layout, Mission, Piece, Player, Point, TerrainError
from terrain_editor.model.base.geometry import Array, Shape, as_points, centre_of
from terrain_editor.model.base.value import PLAYERS, opponent
from terrain_editor.model.game import Objectives
from terrain_editor.model.mission import FixedObjective, MissionArea, Placing

Scoring = Literal["none", "circle", "halves", "quarters"]
MOST_OBJECTIVES = 40
_SLIVER = 0.05  # Square inches.
_NEAR = 0.75  # An objective that is so near to a place was meant for it.


def with_opposite_zone(layout: Layout, player: Player) -> Layout:
    """Returns the board with the 180° turn of a player's zone as their opponent's."""
    own = layout.zone_of(player)
    zones = (*zones_from(own, player), *zones_from(turn_about(layout, own), opponent(player)))
    return layout.but(
        deployment="", divider=(), zones=tuple(sorted(zones, key=lambda zone: zone.player))
    )


def are_seats_swapped(layout: Layout) -> bool:
    """Tells whether player 1's zone lies toward the north or the east, where player 2 always stands."""
    if not layout.has_both_zones:
        return False
    east, south = _measure_offset(layout)
    return east > 0 if _is_west_east(layout) else south < 0


def with_zones_swapped(layout: Layout) -> Layout:
    """Returns the board with each player's zone given to the other."""
    return layout.but(zones=tuple(zone.but(player=opponent(zone.player)) for zone in layout.zones))


def _measure_offset(layout: Layout) -> Point:
    """Returns how far player 1's zone lies east and south of player 2's, in shares of the table."""
    (x1, y1), (x2, y2) = (centre_of(layout.zone_of(player)) for player in PLAYERS)
    return (x1 - x2) / layout.table.width, (y1 - y2) / layout.table.depth


def _is_west_east(layout: Layout) -> bool:
    """Tells whether the zones face each other from west to east. Opposite corners do not."""
    east, south = _measure_offset(layout)
    return abs(east) > abs(south) + 0.02


def has_twin_zones(layout: Layout) -> bool:
    """Tells whether each player's zone is the 180° turn of the other's."""
    return _is_same_ground(turn_about(layout, layout.zone_of(1)), layout.zone_of(2))


def find_lone_zone(layout: Layout) -> Player | None:
    """Returns whose zone was drawn, if the other is missing or only left over from a mission."""
    if layout.deployment:
        return None
    drawn = [player for player in PLAYERS if not layout.zone_of(player).is_empty]
    if len(drawn) == 2:
        bare = layout.but(pieces=())
        known = [
            deploy_or_edges(bare, key)
            for key, mission in usual_missions(layout).items()
            if not mission.required
        ]
        drawn = [
            player
            for player in PLAYERS
            if not any(
                _is_same_ground(layout.zone_of(player), old.zone_of(player)) for old in known
            )
        ]
    return drawn[0] if len(drawn) == 1 else None


def _is_same_ground(first: Shape, second: Shape) -> bool:
    return first.symmetric_difference(second).area < _SLIVER


def follow_objectives(layout: Layout, old: Objectives) -> Layout:
    """Gives the markers that had the `old` range or size those that the board's game has now."""
    new, followed = game_of(layout).objectives, []
    for marker in layout.of_kind(Kind.OBJECTIVE):
        if old.mm != new.mm and marker_mm(marker) == round(old.mm):
            marker = with_marker_mm(marker, new.mm)
        followed.append(marker.but(radius=new.range) if marker.radius == old.range else marker)
    return layout.with_pieces(followed)


def list_drawn_objectives(layout: Layout) -> list[FixedObjective]:
    """Returns the board's objectives by number, with whatever sets each apart from its game's own."""
    rules = game_of(layout).objectives
    markers = sorted(layout.of_kind(Kind.OBJECTIVE), key=lambda marker: marker.number or 0)
    usual_name = plain_varieties()[Kind.OBJECTIVE].name
    drawn = [
        FixedObjective(
            at=layout.table.clamp(marker.centre),
            name="" if marker.name == usual_name else marker.name,
            mm=None if marker_mm(marker) == round(rules.mm) else _clamp_mm(marker),
            range=None if marker.radius == rules.range else marker.radius,
        )
        for marker in markers
    ]
    areas = (FixedObjective(at=centre_of(area.shape)) for area in layout.objectives)
    return drawn or list(areas)


def _clamp_mm(marker: Piece) -> int:
    """Returns the width nearest to a marker's that a mission can hold."""
    return min(max(marker_mm(marker), MARKER_MM[0]), MARKER_MM[1])


def with_twin_objectives(layout: Layout, drawn: Sequence[FixedObjective]) -> list[FixedObjective]:
    """Gives a twin to each objective that has nothing opposite it. The central one needs none."""

    def lacks_twin(objective: FixedObjective) -> bool:
        opposite = layout.table.opposite(objective.at)
        return all(math.dist(opposite, other.at) > _NEAR for other in drawn)

    return [objective.but(twin=lacks_twin(objective)) for objective in drawn]


def read_mission(layout: Layout, name: str, objectives: Sequence[FixedObjective]) -> Mission:
    """Returns a mission with the board's zones and these objectives, or raises to say what it lacks."""
    first, second = (layout.zone_of(player) for player in PLAYERS)
    for player, zone in zip(PLAYERS, (first, second), strict=True):
        if zone.area < 1:
            raise TerrainError(f"Player {player} has no zone. Draw one on the table first.")
    if first.intersection(second).area > _SLIVER:
        raise TerrainError("The two zones overlap.")
    if len(objectives) > MOST_OBJECTIVES:
        raise TerrainError(f"A mission can have {MOST_OBJECTIVES} objectives.")
    table = layout.table
    is_upright = table.depth > table.width
    edges: Literal["long", "short"] = "short" if _is_west_east(layout) != is_upright else "long"

    def to_mission(points: Array) -> Array:
        """Returns points as a mission holds them, on a table whose length runs from west to east."""
        across, down = np.reshape(points, (-1, 2)).T
        if is_upright and edges == "short":
            across, down = table.depth - down, across
        elif is_upright:
            across, down = down, table.width - across
        return np.column_stack([across, down]).round(3)

    zones = [
        zone
        for player in PLAYERS[: 1 if has_twin_zones(layout) else 2]
        for zone in zones_from(shapely.transform(layout.zone_of(player), to_mission), player)
    ]
    return Mission(
        name=name,
        size=(table.length, min(table.width, table.depth)),
        fixed=True,
        required=is_too_thin(first) or is_too_thin(second),  # It is meant, so it must not give way.
        edges=edges,
        zones=tuple(zones),
        objectives=tuple(
            objective.but(at=as_points(to_mission(np.array(objective.at)))[0])
            for objective in objectives
        ),
    )


def with_undrawn_facts(mission: Mission, earlier: Mission) -> Mission:
    """Gives a mission that was drawn over an `earlier` one whatever of that cannot be drawn."""
    scale = np.divide(mission.size, earlier.size)

    def rescale(area: MissionArea) -> MissionArea:
        at, *outline = as_points(np.multiply((area.at, *area.outline), scale))
        return area.but(at=at, outline=tuple(outline))

    return mission.but(
        group=earlier.group,
        feature=earlier.feature,
        closed_edges=earlier.closed_edges,
        areas=tuple(map(rescale, earlier.areas)),
    )


def with_tokens(layout: Layout, mission: Mission, tokens: Placing | None) -> Mission:
    """Gives a mission the tokens that its players place, so that its game adds none to those drawn."""
    rules = game_of(layout).objectives
    has_game_markers = rules.form == "markers" and (mission.objectives or not rules.count[1])
    return mission.but(placed=tokens or (Placing(count=(0, 0)) if has_game_markers else None))


def lay_out_scoring(mission: Mission, scoring: Scoring, radius: float) -> tuple[MissionArea, ...]:
    """Returns a mission's scoring areas: a circle of `radius` at the centre, halves or quarters."""
    width, depth = mission.size
    x, y = width / 2, depth / 2

    def make_pair(name: str, left: float, top: float, right: float, bottom: float) -> MissionArea:
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        return MissionArea(name=name, outline=corners, twin=True)

    half = (0, 0, x, depth) if mission.edges == "short" else (0, y, width, depth)
    return {
        "none": (),
        "circle": (MissionArea(name="Centre", at=(x, y), radius=radius),),
        "halves": (make_pair("Half", *half),),
        "quarters": (make_pair("Quarter", 0, 0, x, y), make_pair("Quarter", x, 0, width, y)),
    }[scoring]
