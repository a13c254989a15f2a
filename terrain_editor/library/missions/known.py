"""A board's mission: which there are, what they ask of objectives, and what they mark on the table."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
import shapely

from terrain_editor.library.games import game_of
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Edge, Layout, Mission, Player, Points, Zone
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.mission import FixedObjective, MissionArea, Placing
from terrain_editor.model.table import parse_table

OBJECTIVE_SET_KEY = "objectives"
"""The key of the setting that asks for one of a game's sets of objectives."""


class MissionMark(NamedTuple):
    """An area or an edge that a mission marks on the table, beside its zones and objectives."""

    role: Literal["scoring", "plain", "territory", "closed-edge"]
    name: str
    shape: Shape
    """A polygon, but for a closed edge, which is a line."""
    player: Player | None = None
    """Whose territory it is."""


@cache
def deployment_maps() -> Mapping[str, Mission]:
    """Returns the built-in deployment maps, which any game may use, by their keys."""
    return read_resource("deployments.toml", dict[str, Mission])


def known_missions(layout: Layout) -> Mapping[str, Mission]:
    """Returns all that a board may be given: the built-in maps, and its game's own missions."""
    return {**deployment_maps(), **game_of(layout).missions}


def usual_missions(layout: Layout) -> Mapping[str, Mission]:
    """Returns the missions that a board's game is played by, the usual one first."""
    known = known_missions(layout)
    return {key: known[key] for key in game_of(layout).deployments or known}


def mission_of(layout: Layout) -> Mission | None:
    """Returns the mission that a board is set up for, or `None` if its zones were drawn."""
    key = layout.deployment
    return game_of(layout).missions.get(key) or deployment_maps().get(key)


def has_missions(layout: Layout) -> bool:
    """Tells whether a board's game has missions of its own that are more than deployment zones."""
    return any(
        mission.notes or mission.objectives or mission.placed or mission.areas or mission.feature
        for mission in game_of(layout).missions.values()
    )


def has_real_mission(layout: Layout) -> bool:
    """Tells whether a board is set up for one of its game's missions, and not for a plain map."""
    return layout.deployment in game_of(layout).missions and has_missions(layout)


def mission_noun(layout: Layout) -> str:
    """Returns what players of a board's game choose: a `Mission`, or only a `Deployment`."""
    return "Mission" if has_missions(layout) else "Deployment"


def find_mission_key(layout: Layout, name: str) -> str:
    """Returns the key of the mission that a user names, or raises an error that suggests another."""
    known = known_missions(layout)
    if slug(name) in known:
        return slug(name)
    for key, mission in (*usual_missions(layout).items(), *known.items()):
        if _letters_of(name) in (_letters_of(key), _letters_of(mission.name)):
            return key
    raise unknown_name_error("mission or map", name, {**usual_missions(layout), **known})


def _letters_of(name: str) -> str:
    """Returns what is left of a name however its apostrophes and ampersands are spelled."""
    return "".join(word for word in slug(name).split("-") if word != "and")


def list_rolled_missions(layout: Layout, group: str | None = None) -> list[str]:
    """Returns the keys of the missions that a die chooses among, from one `group` if it is given.

    Plain maps are among them only if the game has no missions of its own.
    """
    usual = usual_missions(layout)
    keys = [key for key in usual if key in game_of(layout).missions] or list(usual)
    return [key for key in keys if group in (None, usual[key].group)]


def placing_of(layout: Layout) -> Placing | None:
    """Returns the rule by which this board's players put down objectives, if they put any down."""
    rules, mission = game_of(layout).objectives, mission_of(layout)
    if mission and mission.placed:
        return mission.placed if mission.placed.count[1] else None
    return Placing(count=rules.count) if rules.form == "markers" and rules.count[1] else None


def chosen_objective_set(layout: Layout) -> Mission | None:
    """Returns the game's set of objectives that the players asked for, as a mission of those alone."""
    game, wanted = game_of(layout), layout.settings.get(OBJECTIVE_SET_KEY)
    if not (points := next((own for own in game.objectives.sets if len(own) == wanted), None)):
        return None
    table, mission = parse_table(game.tables[0]), mission_of(layout)
    taken = table.centre if mission and mission.feature else None
    objectives = tuple(FixedObjective(at=at) for at in points if at != taken)
    return Mission(
        name=game.name, size=(table.width, table.depth), objectives=objectives, fixed=True
    )


def scale_to_table(layout: Layout, mission: Mission, points: Points | Array) -> Array:
    """Scales a mission's points to the table, and turns them to suit the edges that the players take."""
    table = layout.table
    x, y = (np.reshape(points, (-1, 2)) / mission.size).T
    if table.depth > table.width if mission.fixed else layout.faces_west_east:
        x, y = (y, 1 - x) if mission.edges == "short" else (1 - y, x)
    return np.column_stack([x * table.width, y * table.depth])


def turn_about(layout: Layout, shape: Shape) -> Shape:
    """Returns where a shape lands when the table is turned 180°."""
    table = layout.table
    return shapely.transform(shape, lambda points: (table.width, table.depth) - points)


def territories_of(layout: Layout, mission: Mission) -> tuple[Shape, Shape]:
    """Returns each player's ground as the mission draws it, before any distance is kept."""
    drawn = mission.zones or (Zone(1, mission.zone),)
    first, second = (
        shapely.union_all(
            [_scale_zone(layout, mission, zone) for zone in drawn if zone.player == player]
        )
        for player in PLAYERS
    )
    return first, turn_about(layout, first) if second.is_empty else second


def _scale_zone(layout: Layout, mission: Mission, zone: Zone) -> Shape:
    scaled = shapely.transform(zone.shape, lambda points: scale_to_table(layout, mission, points))
    return shapely.make_valid(scaled)


def lay_out_objectives(layout: Layout, mission: Mission) -> list[FixedObjective]:
    """Returns a mission's fixed objectives on the board's table, each followed by any twin."""
    middle = mission.size[0] / 2, mission.size[1] / 2
    markers = []
    for entry in mission.objectives:
        marker = (
            entry
            if isinstance(entry, FixedObjective)
            else FixedObjective(at=entry, twin=entry != middle)
        )
        x, y = scale_to_table(layout, mission, (marker.at,))[0].tolist()
        places = [(x, y), layout.table.opposite((x, y))][: 1 + marker.twin]
        markers += [marker.but(at=at) for at in places]
    return markers


def list_mission_marks(layout: Layout) -> list[MissionMark]:
    """Returns the territories, areas and closed edges of the board's mission, on its table."""
    if not (mission := mission_of(layout)):
        return []
    marks = []
    if mission.from_enemy:
        for player, shape in zip(PLAYERS, territories_of(layout, mission), strict=True):
            marks.append(MissionMark("territory", "Territory", shape, player))
    for area in mission.areas:
        shape = _lay_out_area(layout, mission, area)
        for twin in (shape, turn_about(layout, shape))[: 1 + area.twin]:
            marks.append(MissionMark("scoring" if area.scores else "plain", area.name, twin))
    if mission.closed_edges:
        table = layout.table
        is_west_east = (mission.closed_edges == "short") == (table.width >= table.depth)
        for edge in (Edge.WEST, Edge.EAST) if is_west_east else (Edge.NORTH, Edge.SOUTH):
            marks.append(MissionMark("closed-edge", "Impassable edge", table.line_of(edge)))
    return marks


def list_scoring_areas(layout: Layout) -> list[Shape]:
    """Returns the ground that scores in the board's mission."""
    mission = mission_of(layout)
    marks = list_mission_marks(layout) if mission and mission.areas else []
    return [mark.shape for mark in marks if mark.role == "scoring" and not mark.shape.is_empty]


def _lay_out_area(layout: Layout, mission: Mission, area: MissionArea) -> Shape:
    """Returns the ground that one of a mission's areas takes on the board's table."""
    if area.outline:
        shape = shapely.make_valid(shapely.Polygon(scale_to_table(layout, mission, area.outline)))
    else:
        centre = shapely.Point(scale_to_table(layout, mission, (area.at,))[0])
        shape = centre.buffer(area.radius, quad_segs=32)
    return shape.intersection(layout.table.shape)
