"""Where the computer puts the pieces that it has chosen."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np
import shapely

from terrain_editor.editing.symmetry import image_of
from terrain_editor.library.deployment import half_of
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.design import Design
from terrain_editor.model import Layout, Piece, Player, Point
from terrain_editor.model.base.geometry import Array, Shape, distances
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.habits import by_habit
from terrain_editor.placement.ranks import frontage_of
from terrain_editor.placement.room import Room
from terrain_editor.placement.scenery.siting import Siting
from terrain_editor.placement.tape_marks import tidied
from terrain_editor.placement.taste import EASE, is_in_the_way, passable, tasteful
from terrain_editor.rules.checks import guidelines
from terrain_editor.rules.checks.guidelines import features
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.alternate.supply import Supply

_NUDGES = 60
_EDGE = 1.5  # Terrain that lines an edge is out of the game.
_CRAMPED = 1.0


def has_habits(layout: Layout) -> bool:
    """Only a game with a set of its own has. Other boards are composed as landscapes."""
    return bool(game_of(layout).pieces)


def lapses(board: Layout, ids: Collection[str]) -> int:
    """How many of these pieces had to go where ranks would rather not have them."""
    pieces = (each for each in board.terrain if each.id in ids and frontage_of(board))
    return sum(
        not tasteful(board, each, Room(board.without([each.id]))).fits(each, EASE - 0.05)
        for each in pieces
    )


def goes_in_pairs(layout: Layout) -> bool:
    """On a skirmishers' table that starts bare, each piece is answered by its like, opposite."""
    return has_habits(layout) and not frontage_of(layout) and not layout.terrain


@dataclass(frozen=True)
class Laying:
    layout: Layout
    rules: Rulebook
    players: Sequence[Player]
    chance: Random

    def laid(self, picks: Sequence[int], is_tight: bool) -> tuple[Layout, dict[str, int]]:
        """The board with as many as fit, and the item that each is, by its id."""
        board, placed, table = self.layout, dict[str, int](), self.layout.table
        sites = self._even_sites(len(picks)) if self._widest_allowed else []
        in_pairs = goes_in_pairs(board)
        wish, angle = table.centre if in_pairs and len(picks) % 2 else None, None
        for index in picks:
            supply = Supply(board)
            piece = supply.piece(index).but(player=self.players[len(placed) % len(self.players)])
            room, opens_a_pair = self.rules.room_for(board, piece), in_pairs and not wish
            site = self._take_a_site(board, piece, sites, wish) if sites else wish
            room = room if site else room.nearby(self.chance)
            if sites or site or (has_habits(board) and not is_tight):
                places = self._places(board, piece, room, wish or site, angle)
                fitting = (
                    each for each in places if not opens_a_pair or _has_answer(board, each, room)
                )
                found = next(fitting, None)
            else:
                found = None if is_tight else self._sited(board, piece, supply.design(index), room)
            wish = angle = None
            if found := found or self._squeezed_in(board, piece, room):
                board = board.with_pieces([found])
                placed[found.id] = index
                if opens_a_pair:
                    wish, angle = (
                        table.opposite(found.centre),
                        round(found.angle / 15 + 12) % 24 * 15,
                    )
        return self._with_gaps_closed(board, list(placed)), placed

    def _places(
        self, board: Layout, piece: Piece, room: Room, near: Point | None, angle: float | None
    ) -> Iterator[Piece]:
        """With as much taste as there is room for."""
        chance = self.chance
        if frontage_of(board):
            yield from by_habit(board, piece, tasteful(board, piece, room), chance, near)
        inner = passable(board, piece, room)
        yield from by_habit(board, piece, inner, chance, near, angle=angle)
        yield from by_habit(board, piece, inner, chance, near, _CRAMPED)
        if near:
            yield from by_habit(board, piece, inner, chance)

    def _sited(self, board: Layout, piece: Piece, design: Design, room: Room) -> Piece | None:
        inner = board.table.shape.buffer(-_EDGE)
        # Two of a kind lie apart, so that no side or flank has all the hills.
        alike = np.reshape([each.centre for each in board.of_kind(piece.kind)], (-1, 2))
        apart = math.sqrt(board.table.area / (2 + len(alike))) / 2
        near = alike[shapely.contains_xy(room.within.envelope.buffer(2 * apart), *alike.T)]
        others = shapely.MultiPoint(near).buffer(apart, quad_segs=4)
        # Siting knows nothing of the game's distances, so it is shown only where they allow.
        free = shapely.union_all([room.centres(piece.but(angle=angle)) for angle in (0, 90)])
        halves = (half_of(board, player) for player in PLAYERS)
        fuller, emptier = sorted(halves, key=lambda half: -_count_in(half, alike))
        is_uneven = _count_in(fuller, alike) > _count_in(emptier, alike)
        best = free.difference(others.union(fuller) if is_uneven else others)
        if is_in_the_way(piece):
            best = best.difference(shapely.union_all([zone.shape for zone in board.zones]))
        for area in (best, free):
            siting = Siting(
                board, design, room.narrowed(area.buffer(0.5, quad_segs=2)), self.chance
            )
            if area.area and (found := siting.best(lambda each: inner.covers(each.footprint))):
                return piece.but(x=found.x, y=found.y, angle=found.angle)
        return None

    def _squeezed_in(self, board: Layout, piece: Piece, room: Room) -> Piece | None:
        """In a corner of the room that is left, which leaves the most for the rest."""
        for angle in self.chance.sample((0, 90, 180, 270), 4):
            turned = piece.but(angle=float(angle))
            corners = shapely.get_coordinates(room.centres(turned)).tolist()
            corners.sort(
                key=lambda at: -math.dist(at, board.table.centre) * self.chance.uniform(0.7, 1)
            )
            for x, y in corners[:12]:
                if found := _on_a_mark(board, turned.at((x, y)), room, 0.05):
                    return found
        return None

    @cached_property
    def _widest_allowed(self) -> float:
        gaps = (
            each for each in guidelines.guidelines_for(self.layout) if each.measure == "widest-gap"
        )
        return min((each.most for each in gaps if each.most), default=0)

    def _even_sites(self, count: int) -> list[Point]:
        """Each in the middle of its own share of the table, among what is already down."""
        table, draw = self.layout.table, np.random.default_rng(self.chance.getrandbits(64))
        size = (table.width, table.depth)
        ground = draw.uniform(0, size, (1200, 2))
        fixed = np.reshape([piece.centre for piece in features(self.layout)], (-1, 2))
        sites = np.empty((0, 2))
        for _ in range(count):
            few, taken = ground[draw.choice(len(ground), 12)], np.vstack([fixed, sites])
            sites = np.vstack([sites, few[distances(few, taken).min(axis=1, initial=1e9).argmax()]])
        half = 0 if len(fixed) else count // 2
        for _ in range(6 if count else 0):
            sites = _opposed(sites, half, size)
            nearest = distances(ground, np.vstack([sites, fixed])).argmin(axis=1)
            for index in np.unique(nearest[nearest < count]):
                sites[index] = ground[nearest == index].mean(axis=0)
        return [(x, y) for x, y in _opposed(sites, half, size).tolist()]

    def _take_a_site(
        self, board: Layout, piece: Piece, sites: list[Point], wish: Point | None
    ) -> Point:
        """The one nearest to the `wish`, or else farthest from others of its kind."""
        alike = [each.centre for each in board.of_kind(piece.kind)]

        def merit(at: Point) -> float:
            if wish:
                return -math.dist(at, wish)
            apart = min((math.dist(at, each) for each in alike), default=0)
            return apart + self.chance.uniform(0, 6)

        sites.remove(site := max(sites, key=merit))
        return site

    def _with_gaps_closed(self, board: Layout, ids: Sequence[str]) -> Layout:
        """With planned pieces drawn toward any gap that is wider than the game allows."""
        for _ in range(_NUDGES if self._widest_allowed and ids else 0):
            (x, y), across = guidelines.widest_gap(board.table, tuple(features(board)))
            if (excess := across - self._widest_allowed + 0.1) <= 0:
                break
            own = (piece for piece in board.pieces if piece.id in ids)
            near = sorted(own, key=lambda piece: piece.footprint.distance(shapely.Point(x, y)))
            piece = self.chance.choice(near[:3])
            share = min(2, excess + 1) / math.dist(piece.centre, (x, y))
            moved = piece.moved(round((x - piece.x) * share), round((y - piece.y) * share))
            room = passable(board, piece, self.rules.room_for(board, piece))
            if found := _on_a_mark(board, moved, room, EASE - 0.05):
                board = board.with_pieces([found])
        return board


def _has_answer(board: Layout, piece: Piece, room: Room) -> bool:
    image, apart = image_of(piece, "turn", board.table), game_of(board).spacing.between
    return room.fits(image) and not image.footprint.dwithin(piece.footprint, max(apart, EASE))


def _opposed(sites: Array, half: int, size: Point) -> Array:
    """The first `half`, those opposite to them, and for an odd one the middle."""
    if not half:
        return sites
    return np.vstack([sites[:half], size - sites[:half], np.divide(size, 2)])[: len(sites)]


def _count_in(area: Shape, points: Array) -> int:
    return int(shapely.intersects_xy(area, *points.T).sum())


def _on_a_mark(board: Layout, piece: Piece, room: Room, gap: float) -> Piece | None:
    """Where it is, or as near as a tape measure finds easily."""
    return next((each for each in (tidied(board, piece), piece) if room.fits(each, gap)), None)
