"""Where a game's objectives belong and, if they are areas of terrain, which areas they are."""

import math

import shapely

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import mission_of
from terrain_editor.library.missions.objectives import list_map_markers, make_hand_marker
from terrain_editor.model import Ground, Kind, Layout, Mission, Piece, Point, Sight
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.piece import Role
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE
from terrain_editor.rules.checks.missions import list_objective_constraints

_DRAWN_ZONES = Mission(name="Drawn", size=(1, 1))
_TALL = 4
_FOR_A_BUNKER = 20  # How much farther off another area may lie, to be the home in its place.
_FOR_ITS_SIZE = 0.5  # How much farther off a larger area may lie, for each inch across.


def list_objective_places(layout: Layout) -> list[tuple[Role, Point]]:
    """Returns the role and place of each objective that is an area: the centre, then pairs.

    There are none unless the game's objectives are areas.
    """
    if game_of(layout).objectives.form != "areas":
        return []
    zones = shapely.union_all([layout.zone_of(player) for player in PLAYERS])
    centre, *rest = _list_usual_spots(layout)
    roles: list[Role] = [
        "home" if zones.dwithin(shapely.Point(at), 1) else "expansion" for at in rest
    ]
    return [("centre", centre), *zip(roles, rest, strict=True)]


def with_usual_markers(layout: Layout) -> Layout:
    """Adds those of the map's objective markers that the game's spacing allows."""
    for at in _list_usual_spots(layout):
        marked = layout.with_added_pieces(
            layout.assign_free_number(make_hand_marker(layout).at(at))
        )
        if not any(any(constraint.findings()) for constraint in list_objective_constraints(marked)):
            layout = marked
    return layout


def _list_usual_spots(layout: Layout) -> list[Point]:
    """Returns where the board's deployment map puts objectives, the centre first."""
    return [marker.at for marker in list_map_markers(layout, mission_of(layout) or _DRAWN_ZONES)]


def is_bunker(piece: Piece) -> bool:
    """Tells whether two or more tall ruins stand on an area, which would make a home too safe."""
    ruins = (part for part in piece.parts if part.is_feature)
    return sum(part.sight is Sight.SOLID and part.height >= _TALL for part in ruins) > 1


def with_role(piece: Piece, role: Role) -> Piece:
    """Returns the piece as an objective with this role, or as none if the role is empty."""
    return piece.but(parts=(piece.parts[0].but(objective=role), *piece.parts[1:]))


def with_objective_areas(layout: Layout) -> Layout:
    """Makes objectives of the areas nearest to the map's places for them, unless there are markers."""
    places = [] if layout.of_kind(Kind.OBJECTIVE) else list_objective_places(layout)
    areas = [
        piece
        for piece in layout.of_kind(*LANDSCAPE - COURSES - {Kind.OBSTACLE})
        if piece.parts[0].ground is not Ground.IMPASSABLE
    ]
    roles: dict[str, Role] = {}
    for role, at in places:
        if free := [piece for piece in areas if piece.id not in roles]:
            found = min(free, key=lambda piece: _measure_remoteness(layout, piece, role, at))
            joined = (
                piece.id for piece in free if "" != piece.parts[0].area == found.parts[0].area
            )
            # What lies opposite is the same objective's other half, or the other side's like.
            roles |= dict.fromkeys((found.id, *joined, *[found.twin] * (role == "centre")), role)
    return layout.with_pieces(
        with_role(piece, roles.get(piece.id, "")) for piece in areas if places
    )


def _measure_remoteness(layout: Layout, piece: Piece, role: Role, at: Point) -> float:
    """Returns how poorly a piece would serve as the objective at a point. Near and large is best."""
    is_home = any(layout.zone_of(player).covers(shapely.Point(piece.centre)) for player in PLAYERS)
    astray = layout.table.length * (is_home != (role == "home"))
    astray += _FOR_A_BUNKER * (role == "home" and is_bunker(piece))
    return math.dist(piece.centre, at) + astray - _FOR_ITS_SIZE * math.sqrt(piece.footprint.area)
