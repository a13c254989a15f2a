"""The computer player's preferences. The rules that bind it are in the procedure and the checks."""

import math
from random import Random

import numpy as np
import shapely

from terrain_editor.library.missions.deployment import half_of
from terrain_editor.library.pieces.design import LARGEST, Design, random_design
from terrain_editor.model import Ground, Kind, Layout, Piece, Player, RollResult, Variety
from terrain_editor.model.base.value import opponent
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.wishes import wished_crowding
from terrain_editor.rulesets.battle_book.checks import is_long
from terrain_editor.rulesets.battle_book.settings import coverage_target

_SETTLED = 4  # Pieces down before there is a board to judge.
_FENCED = 0.85  # The chance that a piece comes with the obstacles that it may have.
_FENCED_IF_OWNED = 0.3  # Owned ones are few, and do more good as cover in the open.
_THIN_COVERAGE = 22


def design_for(variety: Variety, result: RollResult, shelf: Shelf, chance: Random) -> Design:
    """Returns a first design of a variety for a result, which a person may then change."""
    is_group = result.group[1] > 1
    sized = shelf.list_sizes(variety)[0] if is_group else shelf.pick_size(variety, chance)
    design = random_design(sized, chance, math.inf if sized.has_fixed_size else LARGEST)
    if variety.kind is Kind.OBSTACLE:
        stretches = shelf.cut_stretches(variety, result.obstacles or LARGEST, chance)
        return design.but(stretches=stretches or (() if variety.item else (result.obstacles,)))
    if is_group:
        design = _make_group(design, variety, result, shelf, chance)
    if result.obstacles and (fences := shelf.list_fences()):
        fence = chance.choice(fences)
        is_fenced = chance.random() < (_FENCED_IF_OWNED if fence.item else _FENCED)
        stretches = shelf.cut_stretches(fence, result.obstacles, chance) if is_fenced else ()
        design = design.but(obstacle=fence, stretches=stretches)
    return design


def _make_group(
    design: Design, variety: Variety, result: RollResult, shelf: Shelf, chance: Random
) -> Design:
    """Returns the design as a group of as many buildings as the result and the shelf allow."""
    least, most = result.group
    counts = [count for count in range(least, most + 1) if shelf.makes_a_group(variety, count)]
    design = design.but(buildings=chance.choice(counts or [least]))
    if design.variety.has_fixed_size or design.buildings == 1:
        return design
    others = [
        other
        for other in shelf.for_result(result)
        if other != variety and shelf.makes_a_group(other, 2)
    ]
    design = design.but(size=LARGEST - 0.5, other=chance.choice(others or [None]))
    return design.but(others=chance.choice((0, 0, 1)) if others else 0)


def consents(layout: Layout, piece: Piece) -> bool:
    """Tells whether the computer agrees to a piece: one long river a board, or one a little oversize."""
    if piece.kind is Kind.RIVER:
        return not any(is_long(layout, river) for river in layout.of_kind(Kind.RIVER))
    return piece.size <= LARGEST * 1.25


def has_enough_terrain(layout: Layout) -> bool:
    """Tells whether the board is as covered as the computer wants before it declares its last piece."""
    target = coverage_target(layout)
    footprints = np.fromiter((piece.footprint for piece in layout.terrain), object)
    at_most = 100 * shapely.area(footprints).sum() / layout.table.area
    return bool(at_most >= target and layout.coverage >= target)


def wants_last_turn(layout: Layout, player: Player) -> bool:
    """Tells whether the computer takes its last turn: to draw level, or because the board is thin."""
    if wished_crowding(layout) == "open":
        return False
    owners = [piece.player for piece in layout.terrain]
    return owners.count(player) < owners.count(opponent(player)) or layout.coverage < _THIN_COVERAGE


def result_to_choose(layout: Layout, shelf: Shelf) -> RollResult | None:
    """Returns a result of a kind that the board lacks, once it has taken shape; else `None`."""
    if len(layout.terrain) < _SETTLED:
        return None
    lacking = (BUILT | {Kind.WOOD, Kind.HILL}) - {piece.kind for piece in layout.pieces}
    for result in sorted(shelf.theme.table, key=lambda result: abs(result.rolls[0] - 7)):
        offered = shelf.for_result(result)
        if offered and all(variety.kind in lacking for variety in offered):
            return result
    return None


def piece_to_remove(layout: Layout, player: Player) -> Piece | None:
    """Returns an enemy's hill that it could deploy on, or else its barrier in the player's half, if
    any.
    """
    if len(layout.terrain) < _SETTLED:
        return None
    enemy = opponent(player)
    enemy_zone, home = layout.zone_of(enemy), half_of(layout, player)
    theirs = [piece for piece in layout.terrain if piece.player == enemy and not piece.locked]
    for piece in theirs:
        if piece.kind is Kind.HILL and shapely.intersects_xy(enemy_zone, *piece.centre):
            return piece
    barriers = (piece for piece in theirs if piece.parts[0].ground is Ground.IMPASSABLE)
    return next((piece for piece in barriers if piece.footprint.intersects(home)), None)
