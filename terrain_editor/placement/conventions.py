"""Sets the placer up to lay out a game's own set of pieces as its players usually do.

They put pieces on whole inches, well spread, and facing the enemy.

Armies in ranks also need lanes to advance in.

These are conventions and not rules, so no check reports a board that ignores them.
"""

from collections.abc import Iterator
from random import Random

import shapely

from terrain_editor.model import Kind, Layout, Piece, Point
from terrain_editor.model.base.geometry import bearing
from terrain_editor.placement.orientation import find_advance_direction, find_long_axis, is_rounded
from terrain_editor.placement.placer import Placer, Scorer
from terrain_editor.placement.poses import Poses, propose_whole_inches
from terrain_editor.placement.ranks import frontage_of, leave_room_for_ranks
from terrain_editor.placement.scorers import facing, spread, zones
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import list_tape_points, snap_poses, snap_to_inches
from terrain_editor.rules.checks.spacing import rim_of

USUAL_GAP = 1.95
"""What is left round a piece, and so between it and the table's edge: 2 in, less rounding."""
_BETWEEN_RUINS = 2.7  # Vehicles must pass between their walls.
_FROM_MARKERS = 1.45
_BEFORE_RANKS = 2.0  # Beyond the gap, between a zone and what would stop a unit leaving it.
_AMONG_RANKS = 0.75  # Lanes leave less choice of where two of a kind can lie apart.
_NEAR = 7.0
_SLANTED = 0.25  # The chance that a piece is not square to the table.


def make_lenient_placer(room: Room, piece: Piece) -> Placer:
    """Returns a placer that only keeps the piece off the edges, and lets ranks leave their zones."""
    layout = room.layout
    room = room.bar(rim_of(layout.table, 0.02))
    is_in_the_way = zones.hinders_deploying(piece) and frontage_of(layout)
    if is_in_the_way and zones.find_middle_ground(layout.table, layout.zones):
        room = room.bar(*(zones.grow_zone(zone.shape, _BEFORE_RANKS) for zone in layout.zones))
    return Placer(room, gap=USUAL_GAP)


def make_strict_placer(room: Room, piece: Piece) -> Placer:
    """Returns a placer that leaves room to deploy and to move, and keeps like pieces apart."""
    layout, room = room.layout, make_lenient_placer(room, piece).room
    scorers: list[Scorer] = []
    if frontage_of(layout):
        room = leave_room_for_ranks(room, piece)
        scorers = [zones.one_piece_to_a_zone, spread.never_beside_own_kind(_AMONG_RANKS)]
    elif piece.kind is Kind.RUIN:
        ruins, markers = layout.of_kind(Kind.RUIN), layout.of_kind(Kind.OBJECTIVE)
        room = room.keep_away(_BETWEEN_RUINS, *(ruin.footprint for ruin in ruins))
        room = room.keep_away(_FROM_MARKERS, *(marker.footprint for marker in markers))
    else:
        scorers = [zones.between_the_zones, spread.never_beside_own_kind(1)]
    return Placer(room, [*scorers, zones.clear_of_contested_ground], USUAL_GAP)


def find_conventional_places(
    placer: Placer,
    piece: Piece,
    chance: Random,
    near: Point | None = None,
    angle: float | None = None,
) -> Iterator[Piece]:
    """Yields the piece in places that `placer` allows and players would choose, best first.

    A point to be `near` and an `angle` to try first come before any convention.
    """
    layout = placer.room.layout
    placer = placer.but(finish=lambda found: snap_to_inches(layout, [found])[0])
    placer = placer.with_scorers(*facing.FACING_WELL)
    area = placer.room.within
    if near:
        area = shapely.Point(near).buffer(_NEAR, quad_segs=1)
        placer = placer.with_scorers(spread.near(near), spread.no_further_than(_NEAR, near))
    else:
        placer = placer.with_scorers(*_list_spreading_scorers(layout), spread.at_random(chance, 3))
    for turn in ([] if angle is None else [angle]) + _choose_angles(layout, piece, chance):
        # Turned about, a ruin whose walls would face the wrong way faces the right one.
        if near:
            spots = [near, *propose_whole_inches(area, [turn], chance).centres]
            poses = Poses.join([Poses.at(spots, turn), Poses.at(spots, turn + 180)])
        else:
            poses = propose_whole_inches(area, [turn, turn + 180], chance)
        yield from placer.find_places(
            piece, snap_poses(layout.table, list_tape_points(piece), poses, 1)
        )


def rank_for_placing(layout: Layout, piece: Piece) -> tuple[bool, float]:
    """Returns a key that sorts the largest pieces first, after those that ranks leave few places."""
    has_few_places = frontage_of(layout) and zones.hinders_deploying(piece)
    return not has_few_places, -piece.footprint.area


def _list_spreading_scorers(layout: Layout) -> list[Scorer]:
    """Returns the scorers that share out terrain: unlike sides for ranks, and else like sides."""
    off_the_edges = spread.off_the_edges(5)
    if frontage_of(layout):
        sides = zones.at_the_depth_for_its_kind, zones.on_the_emptier_wing
        return [off_the_edges, spread.apart_from_terrain, *sides]
    return [off_the_edges, spread.apart_from_terrain_and_opposite, spread.apart_from_own_kind]


def _choose_angles(layout: Layout, piece: Piece, chance: Random) -> list[float]:
    """Returns angles to try in turn: mostly broadside to the advance, as ridges and walls must be."""
    advance = bearing((0, 0), tuple(find_advance_direction(layout)))
    step = 15 if frontage_of(layout) else 90  # Ranks advance on the slant between slanting zones.
    broadside = round((advance + 90 - find_long_axis(piece)) / step) * step
    is_broadside = piece.kind in (Kind.OBSTACLE, Kind.HILL) or chance.random() < 0.7
    turns = [0, 90] if is_broadside else [90, 0]
    if chance.random() < _SLANTED * (1 + is_rounded(piece)):
        slant = 30 if frontage_of(layout) or is_rounded(piece) else 45
        turns.insert(0, chance.choice((-slant, slant)))
    about = chance.choice((0, 180))
    return [float((broadside + about + turn) % 360) for turn in turns]
