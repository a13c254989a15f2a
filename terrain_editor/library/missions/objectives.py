"""Objective markers: those that a mission fixes, and those that the players place."""

from itertools import count

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import (
    chosen_objective_set,
    deployment_maps,
    lay_out_objectives,
    mission_of,
    placing_of,
)
from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.model import (
    Kind,
    Layout,
    Mission,
    Piece,
    Player,
    Point,
)
from terrain_editor.model.base.units import MM
from terrain_editor.model.mission import FixedObjective

OBJECTIVE_RANGE = 3.0
MARKER_MM = (10, 200)
"""The least and the most width of a marker, in millimetres."""
_FIVE_OBJECTIVES = {"long": "dawn-of-war", "short": "hammer-and-anvil"}


def new_objective(at: Point, number: int, radius: float = OBJECTIVE_RANGE) -> Piece:
    """Returns a new objective marker with this number and range."""
    return plain_piece(Kind.OBJECTIVE).at(at).but(number=number, radius=radius)


def make_marker(layout: Layout, marker: FixedObjective, number: int) -> Piece:
    """Returns the objective for a mission's `marker`, whose place is already on the board's table."""
    rules = game_of(layout).objectives
    piece = new_objective(marker.at, number, rules.range if marker.range is None else marker.range)
    piece = with_marker_mm(piece, marker.mm or rules.mm).but(from_centre=rules.to_centres)
    if not marker.name:
        return piece
    return piece.but(name=marker.name, parts=(piece.parts[0].but(name=marker.name),))


def make_hand_marker(layout: Layout) -> Piece:
    """Returns an objective for a user to put down, with the range and the size of the board's game."""
    return make_marker(layout, FixedObjective(at=(0, 0)), 1)


def marker_mm(marker: Piece) -> int:
    """Returns the width of an objective marker in millimetres."""
    return round(marker.size / MM)


def with_marker_mm(marker: Piece, mm: float) -> Piece:
    """Returns an objective marker with another width, in millimetres."""
    if mm == marker_mm(marker):
        return marker
    share = mm * MM / marker.size
    return marker.but(parts=(marker.parts[0].map_points(lambda points: points * share),))


def with_fixed_markers(layout: Layout) -> Layout:
    """Returns the layout with its mission's fixed objectives in place of all that are not locked."""
    objectives = layout.of_kind(Kind.OBJECTIVE)
    cleared = layout.without_pieces([piece.id for piece in objectives if not piece.locked])
    kept = {piece.number for piece in objectives if piece.locked}
    markers = (
        make_marker(layout, marker, number)
        for number, marker in enumerate(list_fixed_objectives(layout), 1)
        if number not in kept
    )
    return cleared.with_added_pieces(*markers)


def list_fixed_objectives(layout: Layout) -> list[FixedObjective]:
    """Returns the objectives that a board gets with its mission, before the players place any."""
    game, mission = game_of(layout), mission_of(layout)
    if not mission:
        return []
    if chosen := chosen_objective_set(layout):
        return lay_out_objectives(layout, chosen)
    form, is_own = game.objectives.form, layout.deployment in game.missions
    if form == "map" or mission.placed or (form == "none" and is_own):
        return lay_out_objectives(layout, mission)
    is_marked = form == "markers" and not game.objectives.count[1]
    return list_map_markers(layout, mission) if is_marked else []


def list_placed_markers(layout: Layout) -> list[Piece]:
    """Returns the board's markers that are not its mission's fixed ones, which are numbered first."""
    fixed = range(1, len(list_fixed_objectives(layout)) + 1)
    return [marker for marker in layout.of_kind(Kind.OBJECTIVE) if marker.number not in fixed]


def without_placed_markers(layout: Layout) -> Layout:
    """Returns the board as the players find it, without the markers that they put down themselves.

    If the organiser has added or locked any of those, they have chosen the places, and all stay.
    """
    placed = list_placed_markers(layout) if placing_of(layout) else []
    if not placed or any(marker.locked or marker.turn is None for marker in placed):
        return layout
    return layout.without_pieces([marker.id for marker in placed])


def make_placed_marker(layout: Layout, player: Player) -> Piece:
    """Returns the next objective for a player to place. It has a turn, so no new board inherits it."""
    placing = placing_of(layout)
    wanted = FixedObjective(at=(0, 0), name=placing.name if placing else "")
    marker = make_marker(layout, wanted, len(list_fixed_objectives(layout)) + 1)
    taken = {other.number for other in layout.of_kind(Kind.OBJECTIVE)}
    number = next(free for free in count(marker.number or 1) if free not in taken)
    return marker.but(id=layout.fresh_ids()[0], number=number, player=player, turn=0)


def list_map_markers(layout: Layout, mission: Mission) -> list[FixedObjective]:
    """Returns a mission's objectives on the board's table, or the usual five if it has none."""
    usual = deployment_maps()[_FIVE_OBJECTIVES[layout.edges]]
    return lay_out_objectives(layout, mission if mission.objectives else usual)
