"""A first, legal arrangement of a set of pieces, for the search to improve."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal

from terrain_editor.editing import symmetry
from terrain_editor.library.games import game_of
from terrain_editor.model import Ground, Layout, Piece, Point, TerrainError
from terrain_editor.model.base.geometry import TOLERANCE
from terrain_editor.model.pieces.piece import Role
from terrain_editor.placement.conventions import (
    find_conventional_places,
    make_strict_placer,
    rank_for_placing,
)
from terrain_editor.placement.objective_areas import (
    is_bunker,
    list_objective_places,
    with_objective_areas,
    with_role,
)
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.places import list_usual_angles
from terrain_editor.placement.poses import Poses, propose_anywhere, propose_corners
from terrain_editor.placement.ranks import frontage_of
from terrain_editor.placement.rows import MANY_PIECES, Rows, is_crowded
from terrain_editor.placement.scorers import spread
from terrain_editor.placement.scorers.facing import FACING_WELL
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import QUARTER, list_tape_points, snap_poses
from terrain_editor.rules.checks.spacing import class_spacing_of
from terrain_editor.rulesets.tournament import anchoring
from terrain_editor.rulesets.tournament.checks import RULEBOOK
from terrain_editor.rulesets.tournament.lanes import cutting_open_lanes
from terrain_editor.rulesets.tournament.settings import GAP

_Style = Literal["conventional", "roomy", "tight", "rows", "tight rows"]
"""As the game's players would; or in the widest gaps; or wedged in, to waste no room. Very many
pieces go in rows instead of being wedged in.
"""
_ATTEMPTS = 4  # In each style.
_ATTEMPTS_FOR_RANKS = 10  # Lanes and a mission's tokens leave houses few places.
_POSES = 400


def pack_pieces(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout:
    """Returns the layout with all the pieces down, the largest first. Raises if they do not fit.

    Under a symmetry, pieces that are alike go down as twins.
    """
    most, order = 0, list(_order_pieces(layout, pieces))
    in_order = [piece for piece, has_twin in order for _ in range(1 + has_twin)]
    for style in _list_attempts(layout, in_order):
        board, anchors, is_anchored = layout, anchoring.list_anchors(layout), True
        rows = Rows(in_order, chance, style == "tight rows") if "rows" in style else None
        for piece, has_twin in order:
            step, after = _PackingStep(board, piece, has_twin, style, chance), None
            if anchors:
                after = step.add_as_objective(*anchors.pop(0))
                is_anchored &= bool(after) and (
                    has_twin or layout.symmetry == "none" or not anchors
                )
            if not (after := after or (step.add_in_rows(rows) if rows else step.add_anywhere())):
                break
            board = after
        else:
            return board if is_anchored and not anchors else with_objective_areas(board)
        most = max(most, len(board.pieces) - len(layout.pieces))
    where = " and out of the zones" if game_of(layout).spacing.out_of_zones else ""
    raise TerrainError(
        f"Only {most} of the {len(pieces)} pieces fit on a {layout.table.label} table, "
        f"{layout.units.text(GAP.of(layout))} apart{where}. "
        "Use a larger table, a smaller gap or fewer pieces."
    )


def _list_attempts(layout: Layout, pieces: Sequence[Piece]) -> list[_Style]:
    """Returns the style of each attempt in turn. Very many pieces get only one in each."""
    spread_out: list[_Style] = (
        ["roomy"] if game_of(layout).plain_sets else ["conventional", "roomy"]
    )
    if len(pieces) <= MANY_PIECES:
        styles: list[_Style] = [*spread_out, "tight"]
        attempts = _ATTEMPTS_FOR_RANKS if frontage_of(layout) else _ATTEMPTS
        return [style for style in styles for _ in range(attempts)]
    if is_crowded(Room.under_rules(RULEBOOK, layout, pieces[-1]), pieces, GAP.of(layout)):
        return ["rows", "tight rows"]
    return [*spread_out, "rows", "tight rows"]


def _order_pieces(layout: Layout, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, bool]]:
    """Yields each piece or pair of twins in the order of placing, and whether it is a pair."""
    counts = Counter(pieces)
    # The first to go down are the homes, where objectives are areas.
    homes_first = sorted(counts, key=is_bunker) if list_objective_places(layout) else counts
    for piece in sorted(homes_first, key=lambda piece: rank_for_placing(layout, piece)):
        pairs = counts[piece] // 2 if layout.symmetry != "none" else 0
        yield from [(piece, True)] * pairs + [(piece, False)] * (counts[piece] - 2 * pairs)


@dataclass(frozen=True)
class _PackingStep:
    """Puts down one piece, with any twin. Each way to do so gives the next board, or `None`."""

    layout: Layout
    piece: Piece
    has_twin: bool
    style: _Style
    chance: Random

    def add_anywhere(self) -> Layout | None:
        """Adds the piece at the place that suits this style of packing best."""
        piece, placer, chance = self.piece, self._pair_placer, self.chance
        if self.style == "conventional":
            return self._add(next(find_conventional_places(placer, piece, self.chance), None))
        if self.style == "tight":
            from_the_west = placer.with_scorers(spread.to_the_west, spread.at_random(chance, 4))
            return self._add(from_the_west.find_place(piece, self._propose_corners(0)))
        roomy = placer.with_scorers(spread.in_a_wide_gap, spread.at_random(chance, 1.5))
        if self.has_twin:
            roomy = roomy.with_scorers(spread.apart_from_twin(self.layout.symmetry))
        if piece.parts[0].is_area:
            roomy = roomy.but(slow_scorers=[lambda candidates: cutting_open_lanes(candidates) / 4])
        poses = propose_anywhere(placer.room, _POSES, list_usual_angles(piece), chance)
        found = roomy.find_place(piece, self._snap(poses)) or placer.find_place(
            piece, self._snap(self._propose_corners(GAP.of(self.layout) + 0.2))
        )
        return self._add(found)

    def add_in_rows(self, rows: Rows) -> Layout | None:
        """Adds the piece at the next place in the rows."""
        return self._add(rows.find_place(self._pair_placer, self.piece, 1 + self.has_twin))

    def add_as_objective(self, role: Role, point: Point) -> Layout | None:
        """Adds the piece as an objective near `point`. At the centre, twins may join as one."""
        layout, chance = self.layout, self.chance
        if self.piece.parts[0].ground is Ground.IMPASSABLE:
            return None
        if role != "centre" or not self.has_twin:
            poses = anchoring.propose_around(point, chance)
        else:
            half = anchoring.lay_against_centre(layout, self.piece, self.chance)
            may_touch = GAP.of(layout) <= TOLERANCE and self.chance.random() < 0.5
            fits = may_touch and all(map(self._placer.accepts, (half, self._find_twin(half))))
            if fits and (board := self._add(half)):
                return board.with_pieces(
                    [board.pieces[-1].with_areas_renamed(lambda _: anchoring.JOINED)]
                )
            poses = anchoring.propose_beside_centre(layout, chance)
        return self._add(
            self._pair_placer.find_place(with_role(self.piece, role), self._snap(poses))
        )

    @cached_property
    def _placer(self) -> Placer:
        """The placer that judges the piece by itself."""
        room = Room.under_rules(RULEBOOK, self.layout, self.piece)
        if self.style != "conventional":
            return Placer(room)
        return make_strict_placer(room, self.piece).with_scorers(*FACING_WELL)

    @cached_property
    def _pair_placer(self) -> Placer:
        """The placer that also sees that any twin has room."""
        if not self.has_twin:
            return self._placer
        for_twin = spread.with_room_for_twin(self.layout.symmetry, self._placer.gap)
        return self._placer.with_scorers(for_twin).but(suits=self._has_room_for_twin)

    def _has_room_for_twin(self, piece: Piece) -> bool:
        """Tells whether the twin of a piece here would fit, clear of the piece itself."""
        by_class = class_spacing_of(game_of(self.layout), piece).between
        twin, gap = self._find_twin(piece), max(self._placer.gap, GAP.of(self.layout), by_class)
        return not twin.footprint.dwithin(piece.footprint, gap) and self._placer.accepts(twin)

    def _find_twin(self, piece: Piece) -> Piece:
        """Returns the image of a piece under the board's symmetry."""
        return symmetry.symmetric_image_of(piece, self.layout.symmetry, self.layout.table)

    def _propose_corners(self, gap: float) -> Poses:
        """Returns the square poses at which the piece, with `gap` round it, is wedged in a corner."""
        room = self._placer.room
        return Poses.join(propose_corners(room, self.piece, angle, gap) for angle in (0, 90))

    def _snap(self, poses: Poses) -> Poses:
        """Returns the poses, shifted so that the piece is measured to a quarter inch."""
        return snap_poses(self.layout.table, list_tape_points(self.piece), poses, QUARTER)

    def _add(self, piece: Piece | None) -> Layout | None:
        """Returns the board with the piece and any twin added; `None` if no place was found for it."""
        if not piece:
            return None
        board = self.layout.with_added_pieces(piece)
        return symmetry.with_twins_for(board, [board.pieces[-1]]) if self.has_twin else board
