"""Lays out areas as an event's designer does: the objectives first, then screens between them.

Only player 1's half is thought about. The other is its 180° turn.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random

import numpy as np
import shapely

from terrain_editor.editing import areas, symmetry
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import Array, centre_of, distances
from terrain_editor.model.game import Spacing
from terrain_editor.model.piece import Role
from terrain_editor.placement.tape_marks import on_tape_marks
from terrain_editor.rulesets.tournament import lots
from terrain_editor.rulesets.tournament.lanes import Lanes
from terrain_editor.rulesets.tournament.lots import Lot, Places
from terrain_editor.rulesets.tournament.settings import GAP

_ATTEMPTS = 25
_LARGE = 40  # Square inches, for an area that can be a home.
_SQUARE = (0, 90, 180, 270)
_ANGLED = tuple(turn + slant for turn in _SQUARE for slant in (30, 45, 45, 60))
_MOST_ANGLED = 3  # On each side.
_JOINED_CENTRE = 0.5
_SMALL_CENTRE = 0.15
_LONG_SCREEN = 0.45
_OUTPOST_SCREEN = 0.4
_SHAPES = 3  # Tried for a lot, before it is given up.
_LOOKED_AT = 40
_SCREENING = 30  # The merit of cutting every open line.
_FORBIDDEN = -np.inf


def can_design(layout: Layout) -> bool:
    """It needs objectives that are areas, twins, and a free hand with the spacing."""
    game = game_of(layout)
    return (
        game.objectives.form == "areas"
        and game.spacing == Spacing()
        and not GAP.of(layout)
        and layout.symmetry == "turn"
        and layout.has_both_zones
        and not layout.of_kind(Kind.OBJECTIVE)
        and all(piece.twin or piece.locked for piece in layout.terrain)
    )


def keeps_to_a_design(layout: Layout) -> bool:
    """Not a board that was too crowded for one, and was packed as it would go."""
    return can_design(layout) and all(
        lots.is_sound(_without(layout, lot), lot) for lot in _free_lots(layout)
    )


def _free_lots(layout: Layout) -> list[Lot]:
    return [lot for lot in lots.lots_on(layout) if not any(piece.locked for piece in lot)]


def _without(layout: Layout, lot: Lot) -> Layout:
    return layout.without([each for piece in lot for each in (piece.id, piece.twin)])


def designed(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout | None:
    """`None` if the pieces are not in pairs, or there is no such design for them."""
    counts = Counter(pieces)
    if not can_design(layout) or any(count % 2 for count in counts.values()):
        return None
    half = [piece for piece, count in counts.items() for _ in range(count // 2)]
    drafts = (_draft(layout, half, chance) for _ in range(_ATTEMPTS))
    return next(filter(None, drafts), None)


def reworked(layout: Layout, chance: Random) -> Layout | None:
    """One change that keeps the design: a lot is slid a little, or laid somewhere else."""
    if not (free := _free_lots(layout)):
        return None
    lot = chance.choice(free)
    rest = _without(layout, lot)
    role = _role_of(lot)
    if role == "centre":
        return _Designer(rest, chance).with_centre(_plain(lot[0]), bool(lot[0].parts[0].area))
    if chance.random() < 0.5:
        across, down = (chance.choice((-2, -1, -1, 0, 0, 1, 1, 2)) for _ in range(2))
        slid = [piece.moved(across, down) for piece in lot]
        if not _Designer(rest, chance).allows(slid):
            return None
        return symmetry.followed(layout, layout.with_pieces(slid))
    largest_first = sorted(map(_plain, lot), key=lambda piece: -piece.footprint.area)
    return _Designer(rest, chance).with_lot(largest_first, role)


def _plain(piece: Piece) -> Piece:
    base = piece.parts[0].but(area="", objective="")
    return piece.but(twin="", parts=(base, *piece.parts[1:]))


def _breadth(piece: Piece) -> float:
    return lots.upright(piece).bounds[3]


def _role_of(lot: Lot) -> Role:
    return max(piece.parts[0].objective for piece in lot)


def _draft(layout: Layout, half: Sequence[Piece], chance: Random) -> Layout | None:
    board: Layout | None = layout
    for role, pieces in _cast(layout, half, chance):
        if not board:
            break
        designer = _Designer(board, chance)
        if role == "centre":
            board = designer.with_centre(pieces[0], chance.random() < _JOINED_CENTRE)
        else:
            board = designer.with_lot(pieces, role)
    return board


def _cast(
    layout: Layout, half: Sequence[Piece], chance: Random
) -> Iterator[tuple[Role, list[Piece]]]:
    """Which pieces play which part, in the order in which they go down."""
    left = sorted(chance.sample(half, len(half)), key=lambda piece: -round(piece.footprint.area))
    taken = {piece.parts[0].objective for piece in layout.terrain}
    roles: list[Role] = [role for role in ("home", "expansion", "centre") if role not in taken]
    spare = left[len(roles) :]
    if "centre" in roles and spare and chance.random() < _SMALL_CENTRE:
        left.insert(len(roles) - 1, left.pop(left.index(max(spare, key=_breadth))))
    cast: list[tuple[Role, list[Piece]]] = [(role, [left.pop(0)]) for role in roles if left]
    while left and left[0].footprint.area >= _LARGE:
        cast.append(("", [left.pop(0)]))
    small = sorted(left, key=_breadth)
    longest = max(small, key=lambda piece: piece.size, default=None)
    screens: list[list[Piece]] = []
    if longest and len(small) > 2:
        small.remove(longest)
        is_screen = len(small) % 2 or chance.random() < _LONG_SCREEN
        screens.append([longest, small.pop(0)] if is_screen else [longest])
    while len(small) > 1:  # A broad piece with a thin one.
        screens.append([small.pop(), small.pop(0)])
    outposts = [pieces for role, pieces in cast if role == "expansion"]
    if small and outposts and chance.random() < _OUTPOST_SCREEN:
        outposts[0].append(small.pop())
    yield from sorted(cast, key=lambda each: each[0] != "centre")
    yield from (("", pieces) for pieces in (*screens, *([piece] for piece in small)))


@dataclass(frozen=True)
class _Designer:
    layout: Layout
    chance: Random

    def with_centre(self, piece: Piece, is_joined: bool) -> Layout | None:
        """It and its twin lie along their longest sides: touching as one objective, or apart as two."""
        table = self.layout.table
        for _ in range(8):
            turned = piece.flipped((0, 0), True) if self.chance.random() < 0.5 else piece
            turned = turned.but(
                angle=self.chance.choice(self._angles(1, 0.1 if is_joined else 0.5))
            )
            start, end = _longest_side(turned)
            along = (end - start) / np.hypot(*(end - start))
            middle, across = (start + end) / 2, np.array([-along[1], along[0]])
            across *= np.sign(across @ (turned.centre - middle))
            shift = np.subtract(table.centre, middle)
            if is_joined:
                lot = [turned.moved(*shift)]
                lot = lot if not turned.angle % 90 else on_tape_marks(self.layout, lot)
            else:
                shift += across * self.chance.uniform(1.5, 3) + along * self.chance.uniform(-4, 4)
                lot = on_tape_marks(self.layout, [turned.moved(*shift)])
            if lots.is_sound(self.layout, lot):
                return self._adding(lot, "centre")
        return None

    def with_lot(self, pieces: Sequence[Piece], role: Role) -> Layout | None:
        if len(pieces) > 2:
            return None
        found = next(filter(self._is_apart_from_twin, self._places(pieces, role)), None)
        return self._adding([self._facing(piece) for piece in found], role) if found else None

    def _places(self, pieces: Sequence[Piece], role: Role) -> Iterator[Lot]:
        first, last, merit = pieces[0], pieces[-1], partial(self._merit_with_lanes, role)
        for _ in range(_SHAPES):
            lot = lots.screen_of(first, last, self.chance) if pieces[1:] else [lots.upright(first)]
            angles = self._angles(len(lot), 0.25 if role else 0.4)
            yield from lots.places_for(self.layout, lot, angles, merit, self.chance)

    def allows(self, lot: Lot) -> bool:
        centre = np.array([centre_of(lots.footprint_of(lot))])
        may_stand = np.isfinite(self._merit(_role_of(lot), Places.of(lot, centre, np.zeros(1))))[0]
        return bool(may_stand) and self._is_apart_from_twin(lot) and lots.is_sound(self.layout, lot)

    def _is_apart_from_twin(self, lot: Lot) -> bool:
        return not lots.footprint_of(lot).dwithin(shapely.Point(self.layout.table.centre), 2)

    def _angles(self, count: int, chance_of_angle: float) -> Sequence[float]:
        angled = sum(bool(piece.angle % 90) for piece in self.layout.terrain) // 2
        may_be_angled = angled + count <= _MOST_ANGLED
        return _ANGLED if may_be_angled and self.chance.random() < chance_of_angle else _SQUARE

    def _merit(self, role: Role, places: Places) -> Array:
        centres, table = places.centres, self.layout.table
        points = shapely.points(centres)
        own, enemy = (shapely.distance(points, self.layout.zone_of(player)) for player in (1, 2))
        behind = shapely.distance(points, self._open_ground)
        apart = distances(centres, self._objectives).min(axis=1)
        edge = np.minimum(places.boxes, (table.width, table.depth) - places.boxes).min((1, 2, 3))
        merit = np.random.default_rng(self.chance.getrandbits(64)).uniform(0, 0.7, len(centres))
        merit -= np.maximum(0, 4 - edge) / 1.5
        heading, to_enemy = np.radians(places.turns), self._to_enemy(centres)
        # 1 where its length lies across the enemy's view.
        across = np.abs(np.cos(heading) * to_enemy[:, 1] - np.sin(heading) * to_enemy[:, 0])
        if role == "home":
            merit += np.minimum(apart, 22) / 5 - np.abs(behind - 8) / 5
            return np.where(behind >= 3, merit, _FORBIDDEN)
        if role == "expansion":
            merit += np.minimum(apart, 21) / 3 - np.abs(own - 6) / 3 + 0.5 * across
            return np.where((own >= 3) & (enemy >= own + 2) & (apart >= 14), merit, _FORBIDDEN)
        # A screen is a place to stage behind, on the way out of the zone.
        merit += across - np.maximum(behind - 2, 0) / 3
        return np.where((own <= enemy) & (behind <= 9), merit, _FORBIDDEN)

    def _merit_with_lanes(self, role: Role, places: Places) -> Array:
        """Only the likeliest places are worth the cost of looking along the lanes."""
        merit = self._merit(role, places)
        best, rest = np.split(np.argsort(-merit, kind="stable"), [_LOOKED_AT])
        merit[best] += _SCREENING * self._lanes.worth_of(places.boxes[best])
        merit[rest] = _FORBIDDEN
        return merit

    @cached_property
    def _lanes(self) -> Lanes:
        return Lanes.open_on(self.layout)

    @cached_property
    def _open_ground(self) -> shapely.Geometry:
        return self.layout.table.shape.difference(self.layout.zone_of(1).buffer(0.01))

    @cached_property
    def _objectives(self) -> Array:
        held = (piece.centre for piece in self.layout.terrain if piece.parts[0].objective)
        return np.array([self.layout.table.centre, *held])

    def _to_enemy(self, points: Array) -> Array:
        """Unit vectors, between the way to the enemy's front and the way to the middle of it."""
        zone = self.layout.zone_of(2)
        nearest = shapely.get_coordinates(shapely.shortest_line(shapely.points(points), zone))[1::2]
        ways = (2 * nearest + centre_of(zone)) / 3 - points
        return np.asarray(ways / np.maximum(np.hypot(*ways.T), 1e-6)[:, None])

    def _facing(self, piece: Piece) -> Piece:
        """On the same footprint, the way round that puts its solid walls toward the enemy."""
        [to_enemy] = self._to_enemy(np.array([piece.centre]))

        def forward(each: Piece) -> float:
            walls = (part for part in each.table_parts[1:] if part.sight == "solid")
            ahead = (part.shape.area * (to_enemy @ centre_of(part.shape)) for part in walls)
            return round(float(sum(ahead)), 3)

        return max(_ways_round(piece), key=forward)

    def _adding(self, lot: Lot, role: Role) -> Layout:
        layout = self.layout.adding(*lot)
        ours = list(layout.pieces[-len(lot) :])
        layout = symmetry.with_twins_for(layout, ours)
        if role:
            twins = (piece.id for piece in layout.pieces if piece.twin == ours[0].id)
            layout = areas.as_objectives(layout, [ours[0].id, *twins], role)
        first, second = layout.pieces[-2:]
        if role == "centre" and first.footprint.dwithin(second.footprint, lots.CLOSED):
            layout = areas.joined(layout, [first.id, second.id])
        return layout


def _longest_side(piece: Piece) -> Array:
    ring = shapely.get_coordinates(piece.footprint.convex_hull.simplify(0.05))
    longest = int(np.hypot(*np.diff(ring, axis=0).T).round(3).argmax())
    return ring[longest : longest + 2]


def _ways_round(piece: Piece) -> Iterable[Piece]:
    """Those that leave its footprint as it is."""
    mirrored = piece.flipped(piece.centre, True).but(angle=piece.angle)
    ways = (each.turned(turn, piece.centre) for each in (piece, mirrored) for turn in (0, 180))
    return (each for each in ways if each.footprint.hausdorff_distance(piece.footprint) < 1e-3)
