"""The legal changes that a search tries: a piece shifted, turned, moved elsewhere or swapped."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from random import Random

import numpy as np

from terrain_editor.editing import symmetry
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.special_feature import find_special_feature
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.chance import draw_among, draw_normal, draw_shares
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE
from terrain_editor.placement.conventions import make_strict_placer
from terrain_editor.placement.objective_areas import list_objective_places
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.places import SQUARE_ANGLES, list_usual_angles
from terrain_editor.placement.poses import Poses, propose_anywhere
from terrain_editor.placement.scenery.bridges import list_approaches
from terrain_editor.placement.scenery.plan import VERGE, plan_land
from terrain_editor.placement.scenery.walls import list_walled_plots
from terrain_editor.placement.scorers import spread
from terrain_editor.placement.scorers.facing import FACING_WELL
from terrain_editor.placement.tape_marks import QUARTER, list_tape_points, snap_poses
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import room_for

_ROOM_TO_MOVE = 1.0
_CROWDED = 30  # A coverage that leaves no room for the usual conventions.
_LEASH = 4.0  # How far an area that is an objective may stray from the map's place for it.
_BUILD_ERROR = 1 / 8
_POSES = 20
_NUDGES, _LEAPS = (0, 36), (4, 300)  # The boldness of each, and how many are tried.
_TWINS_TRIED = 3
_SWAP_CHANCE = 0.15
_LEAP_CHANCE = 0.25
_REACHES = (0.6, 1.2, 2.5)
_TURNS = (0, 0, 0, 0, 0, 15, -15, 90, -90, 180)

_PlacerMaker = Callable[[Layout, Piece], Placer]


def list_movable_pieces(layout: Layout) -> list[Piece]:
    """Returns the pieces that a search may move.

    Locked pieces and their twins, rivers, roads, groups, joined areas, crates, devices, markers
    and a mission's special feature stay where they are.
    """
    held = {piece.twin for piece in layout.pieces if piece.locked}
    pieces = layout.of_kind(*LANDSCAPE - COURSES)
    held |= {piece.id for piece in pieces if piece.locked or piece.group or piece.parts[0].area}
    special = find_special_feature(layout)
    return [piece for piece in pieces if piece.id not in held and piece is not special]


def propose_move(
    layout: Layout, pieces: list[Piece], chance: Random, boldness: float, spares_roads: bool = True
) -> Layout | None:
    """Returns the layout with one of the pieces moved, or two swapped; `None` if that found no room.

    `boldness`, from 0 to about 1, is how far things go. With `spares_roads`, a board that was
    composed round its planned roads keeps them and its crossings open, and its walls where they belong.
    """
    placer_for = partial(make_placer, spares_roads=spares_roads)
    pieces = spare_walls(pieces) if spares_roads else pieces
    piece = chance.choice(pieces)
    if chance.random() < _SWAP_CHANCE * boldness and len(pieces) > 1:
        other = chance.choice(pieces)
        if other.parts != piece.parts and other.id != piece.twin:
            return _swap_pieces(layout, piece, other, placer_for, chance)
    placer = placer_for(layout, piece)
    return _move_piece(
        layout, piece, placer, _propose_poses(placer, piece, boldness, _POSES, chance)
    )


def spare_walls(pieces: list[Piece]) -> list[Piece]:
    """Returns the pieces but for rolled walls and hedges, which line roads and fields, if any is left."""
    return [piece for piece in pieces if not (piece.roll and piece.kind is Kind.OBSTACLE)] or pieces


def propose_free_poses(
    placer: Placer, piece: Piece, other_boards: Sequence[Layout], chance: Random
) -> Poses:
    """Returns poses on tape marks, near ones and then far ones, in which the piece seems to have room.

    So do the pieces that stand in its place on the `other_boards`.
    """
    nudges, leaps = (_propose_poses(placer, piece, *batch, chance) for batch in (_NUDGES, _LEAPS))
    poses = snap_poses(
        placer.room.table, list_tape_points(piece), Poses.join([nudges, leaps]), QUARTER
    )
    poses = placer.list_likely_poses(piece, poses)
    for board in other_boards:
        if (own := board.piece(piece.id)) and len(poses):
            shifts = poses.shifts_from(piece) + np.array([own.x, own.y, own.angle])
            own_poses = Poses.at(shifts[:, :2], shifts[:, 2])
            poses = poses.select(Placer(room_for(board, own)).sift(own, own_poses))
    return poses


def try_move(layout: Layout, piece: Piece, moved: Piece, spares_roads: bool) -> Layout | None:
    """Returns the layout with the piece and any twin moved, or `None` if either has no room there."""
    placer = make_placer(layout, piece, spares_roads)
    return _with_twin_moved(layout, moved, placer.gap) if placer.accepts(moved) else None


def propose_any_place(layout: Layout, piece: Piece, chance: Random) -> Layout | None:
    """Returns the layout with a piece in a wide gap, against any habit; `None` if there is none."""
    room = room_for(layout.without_pieces([piece.twin]), piece)
    poses = propose_anywhere(room, _POSES * 5, list_usual_angles(piece), chance)
    placer = Placer(room, [spread.in_a_wide_gap, spread.at_random(chance, 1.5)])
    return _move_piece(layout, piece, placer, poses)


def with_build_error(layout: Layout, chance: Random) -> Layout:
    """Returns the board as a person with a tape measure might build it, with its pieces a little out.

    Only the difference between twins makes a board unfair. So one of each pair takes the errors of
    both, and the sight past the other need not be worked out again.
    """
    moved = []
    for piece in layout.terrain:
        if piece.twin <= piece.id:
            way = chance.uniform(0, math.tau)
            error = _BUILD_ERROR * (1 if piece.twin in ("", piece.id) else math.sqrt(2))
            moved.append(piece.moved(error * math.cos(way), error * math.sin(way)))
    return layout.with_pieces(moved)


def _follows_conventions(layout: Layout) -> bool:
    """Tells whether the board was laid out by its game's conventions, which moves must keep."""
    is_laid_out = not game_of(layout).plain_sets and registry.usual_rules(layout).is_designed
    return is_laid_out and layout.coverage < _CROWDED


def make_placer(layout: Layout, piece: Piece, spares_roads: bool) -> Placer:
    """Returns a placer that keeps a moved piece to the rules, and to how the board was laid out."""
    room = room_for(layout.without_pieces([piece.twin]) if piece.twin else layout, piece)
    if spares_roads and piece.player:
        room = room.keep_away(VERGE, *plan_land(layout).roads, *list_approaches(layout))
        room = room.bar(*list_walled_plots(room.layout))
    placer = Placer(room, gap=_ROOM_TO_MOVE)
    if _follows_conventions(layout):
        placer = make_strict_placer(room, piece)
        if Placer(room, FACING_WELL).allows(piece):
            placer = placer.with_scorers(*FACING_WELL)
    if role := piece.parts[0].objective:
        places = (point for own, point in list_objective_places(layout) if own == role)
        place = min(places, key=partial(math.dist, piece.centre), default=piece.centre)
        leash = max(_LEASH, math.dist(place, piece.centre) + 0.1)
        placer = placer.with_scorers(spread.no_further_than(leash, place))
    if piece.twin:
        placer = placer.with_scorers(spread.with_room_for_twin(layout.symmetry, placer.gap))
    return placer


def _propose_poses(
    placer: Placer, piece: Piece, boldness: float, count: int, chance: Random
) -> Poses:
    """Returns poses in random order: mostly nudges, and some leaps to anywhere in the room."""
    room = placer.room
    leap, across, down = draw_shares(chance, 3, count)
    reaches = draw_among(chance, _REACHES, count) * (1 + boldness)
    nudges = draw_normal(chance, 2, count) * reaches + [[piece.x], [piece.y]]
    left, top, right, bottom = room.bounds
    leaps = [left + across * (right - left), top + down * (bottom - top)]
    is_leap = leap < _LEAP_CHANCE * boldness
    turns = np.where(
        is_leap, draw_among(chance, SQUARE_ANGLES, count), draw_among(chance, _TURNS, count)
    )
    return Poses.at(np.where(is_leap, leaps, nudges).T, piece.angle + turns)


def _move_piece(layout: Layout, piece: Piece, placer: Placer, poses: Poses) -> Layout | None:
    """Moves the piece to the first of the poses in which it and any twin have room, on a tape mark."""
    poses = snap_poses(layout.table, list_tape_points(piece), poses, QUARTER)
    for moved in islice(placer.find_places(piece, poses), _TWINS_TRIED):
        if after := _with_twin_moved(layout, moved, placer.gap):
            return after
    return None


def _with_twin_moved(layout: Layout, moved: Piece, gap: float) -> Layout | None:
    """Returns the layout with the piece moved and its twin following, or `None` if that has no room."""
    after = symmetry.sync_twins(layout, layout.with_pieces([moved]))
    twin = after.piece(moved.twin)
    return after if not twin or room_for(after, twin).fits(twin, gap) else None


def _swap_pieces(
    layout: Layout, first: Piece, second: Piece, placer_for: _PlacerMaker, chance: Random
) -> Layout | None:
    """Moves each of two pieces to where the other was, or near it."""
    # The second is taken far off the table, so that the first can have its place.
    aside = symmetry.sync_twins(layout, layout.with_pieces([second.moved(0, 1000)]))
    halfway = _move_to_place_of(aside, first, second, placer_for, chance)
    return _move_to_place_of(halfway, second, first, placer_for, chance) if halfway else None


def _move_to_place_of(
    layout: Layout, piece: Piece, target: Piece, placer_for: _PlacerMaker, chance: Random
) -> Layout | None:
    """Moves the piece to the target's place and angle, or as near to that place as it finds room."""
    offsets = draw_normal(chance, _POSES, 2) * np.linspace(0, 2.5, _POSES)[:, None]
    poses = Poses.at(offsets + np.array([target.x, target.y]), target.angle // 15 * 15)
    return _move_piece(layout, piece, placer_for(layout, piece), poses)
