"""A first, legal arrangement of a set of pieces, for the search to improve."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import shapely

from terrain_editor.editing import symmetry
from terrain_editor.library.games import game_of
from terrain_editor.model import Ground, Layout, Piece, Point, TerrainError
from terrain_editor.model.base.geometry import TOLERANCE
from terrain_editor.model.piece import Role
from terrain_editor.placement.habits import by_habit, precedence
from terrain_editor.placement.objective_areas import with_objective_areas
from terrain_editor.placement.room import LEAST_GAP, Room
from terrain_editor.placement.tape_marks import tidied
from terrain_editor.placement.taste import EASE, faces_well, tasteful
from terrain_editor.rulesets.tournament import anchoring
from terrain_editor.rulesets.tournament.checks import RULEBOOK
from terrain_editor.rulesets.tournament.settings import GAP

_ATTEMPTS = 4
_THROWS = 6
_TIGHT_SPOTS = 40


def packed(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout:
    """Largest first. Under a symmetry, pieces that are alike go down as twins."""
    most = 0
    roomy = ([] if game_of(layout).plain_sets else [EASE] * _ATTEMPTS) + [0] * _ATTEMPTS
    for attempt, ease in enumerate([*roomy, *[0] * _ATTEMPTS]):
        board, places, is_anchored = layout, anchoring.anchors(layout), True
        for piece, twinned in _lots(layout, pieces):
            packing = _Packing(board, piece, twinned, ease, chance)
            after = None
            if places:
                after = packing.anchored(*places.pop(0))
                is_anchored &= bool(after) and (twinned or layout.symmetry == "none" or not places)
            if not (after := after or packing.anywhere(is_tight=attempt >= len(roomy))):
                break
            board = after
        else:
            return board if is_anchored and not places else with_objective_areas(board)
        most = max(most, len(board.pieces) - len(layout.pieces))
    where = " and out of the zones" if game_of(layout).spacing.out_of_zones else ""
    raise TerrainError(
        f"Only {most} of the {len(pieces)} pieces fit on a {layout.table.label} table, "
        f"{layout.units.text(GAP.of(layout))} apart{where}. "
        "Use a larger table, a smaller gap or fewer pieces."
    )


def _lots(layout: Layout, pieces: Sequence[Piece]) -> Iterator[tuple[Piece, bool]]:
    for piece, count in sorted(Counter(pieces).items(), key=lambda lot: precedence(layout, lot[0])):
        pairs = count // 2 if layout.symmetry != "none" else 0
        yield from [(piece, True)] * pairs + [(piece, False)] * (count - 2 * pairs)


@dataclass(frozen=True)
class _Packing:
    """One piece, or one pair of twins. Each way to put it down gives the next board, if it fits."""

    layout: Layout
    piece: Piece
    twinned: bool
    ease: float
    chance: Random

    @cached_property
    def room(self) -> Room:
        room = RULEBOOK.room_for(self.layout, self.piece)
        return tasteful(self.layout, self.piece, room) if self.ease else room

    def anywhere(self, is_tight: bool) -> Layout | None:
        """Where room is tight, into a corner of it, since a roomy place would waste some."""
        if is_tight:
            corners = list(_corners(self.room, self.piece, 0))  # The room knows the gaps.
            corners.sort(key=lambda each: each.bounds[2] + self.chance.uniform(0, 4))
            return self._first(corners)
        if self.ease:
            return self._first(by_habit(self.layout, self.piece, self.room, self.chance))
        candidates = _candidates(self.room, self.piece, self._gap, self.chance)
        return self._first(tidied(self.layout, each) for each in candidates)

    def anchored(self, role: Role, at: Point) -> Layout | None:
        layout, piece, chance = self.layout, self.piece, self.chance
        if piece.parts[0].ground is Ground.IMPASSABLE:
            return None
        if role != "centre" or not self.twinned:
            return self._first(anchoring.about(layout, piece, role, at, chance))
        half = anchoring.half_of_the_centre(layout, piece, chance)
        may_touch = GAP.of(layout) <= TOLERANCE and chance.random() < 0.5
        if may_touch and all(map(self._has_room, (half, self._twin_of(half)))):
            board = self._with(half)
            return board.with_pieces([board.pieces[-1].with_areas(lambda _: anchoring.JOINED)])
        return self._first(anchoring.split(layout, piece, chance))

    @property
    def _gap(self) -> float:
        return max(GAP.of(self.layout), self.ease)

    def _first(self, candidates: Iterable[Piece]) -> Layout | None:
        return next((self._with(each) for each in candidates if self._fits(each)), None)

    def _fits(self, piece: Piece) -> bool:
        if not (fits := self._has_room(piece)) or not self.twinned:
            return fits
        twin, gap = self._twin_of(piece), max(LEAST_GAP, self._gap)
        return self._has_room(twin) and not twin.footprint.dwithin(piece.footprint, gap)

    def _has_room(self, piece: Piece) -> bool:
        if not self.ease:
            return self.room.fits(piece)
        return self.room.fits(piece, self.ease - 0.05) and faces_well(self.layout, piece)

    def _twin_of(self, piece: Piece) -> Piece:
        return symmetry.image_of(piece, self.layout.symmetry, self.layout.table)

    def _with(self, piece: Piece) -> Layout:
        board = self.layout.adding(piece)
        return symmetry.with_twins_for(board, [board.pieces[-1]]) if self.twinned else board


def _candidates(room: Room, piece: Piece, gap: float, chance: Random) -> Iterator[Piece]:
    """Roomy places first, then the corners of whatever room is left."""
    for _ in range(_THROWS):
        yield from room.candidates(piece, chance)
    yield from _corners(room, piece, gap)


def _corners(room: Room, piece: Piece, gap: float) -> Iterator[Piece]:
    for angle in (0, 90):
        turned = piece.but(angle=angle)
        corners = shapely.get_coordinates(room.centres(turned, gap + 0.2))
        yield from (turned.at((x, y)) for x, y in corners[:_TIGHT_SPOTS].tolist())
