"""Prepares a board for its sight rule: what blocks, how high, and what models stand on."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import EPSILON, MODEL_HEIGHT, Blocker, points_within
from terrain_editor.analysis.sight.class_rules import (
    SightLimit,
    list_sight_limits,
    with_climbable_as_hills,
)
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Ground, Kind, Layout, Part, Piece, Point, Sight, Value
from terrain_editor.model.base.geometry import TOLERANCE, Array, Shape, polygons_in
from terrain_editor.model.game import SightRule

T = TypeVar("T")
Blockers = tuple[Blocker, ...]
_SCANNED = 100  # An outline of more points is taken for a scan, and simplified.
_SCAN_NOISE = 0.05


class SightOptions(Value, frozen=True):
    """The models between which sight is judged, and by what rule. The game supplies what is `None`."""

    height: float | None = None
    """The height of the model that looks."""
    target: float | None = None
    """The height of the model that is looked at. By default, the two are the same."""
    upstairs: bool = False
    """Whether they stand on upper floors, where there are any."""
    rule: SightRule | None = None


USUAL_SIGHT = SightOptions()


class Level(Value, frozen=True, eq=False):
    """A hilltop or an upper floor, on which models stand `top` inches above the table."""

    shape: Shape
    top: float


class _RaisedPiece(NamedTuple):
    """A piece, with the heights to which hills lift its parts."""

    piece: Piece
    feet: tuple[float, ...]
    """How far above the table each of its parts begins."""
    limits: tuple[SightLimit | None, ...] = ()
    """What the game's classes say of each part. It is empty in a game that sets no limits."""


class Scene:
    """A board prepared for questions of sight, between models of the given heights."""

    def __init__(self, layout: Layout, models: SightOptions = USUAL_SIGHT) -> None:
        self.table, self.game = layout.table, game_of(layout)
        self.rule = rule = models.rule or self.game.sight
        self.eye = models.height or usual_height(self.game)
        self.target = models.target or self.eye
        self.levels: tuple[Level, ...] = ()
        terrain = with_climbable_as_hills(self.game, layout.terrain)
        if rule == "flat":
            pieces = list(map(_at_table_level, terrain))
        else:
            hills, pieces = raise_pieces_onto_hills(terrain)
            floors = [
                floor for raised in pieces if models.upstairs for floor in _upper_floors(raised)
            ]
            self.levels = (*hills, *floors)
        shadow = self.game.shadow if rule == "levels" else 0
        least_top = (min if shadow or rule in ("true", "areas") else max)(self.eye, self.target)
        if any(category.sight_limit is not None for category in self.game.terrain.values()):
            pieces = [
                raised._replace(limits=list_sight_limits(self.game, raised.piece))
                for raised in pieces
            ]
        alone = [(raised,) for raised in pieces if not _joined_area_names(raised.piece)]
        joined = _linked_groups(
            [raised for raised in pieces if _joined_area_names(raised.piece)],
            lambda first, second: (
                not _joined_area_names(first.piece).isdisjoint(_joined_area_names(second.piece))
            ),
        )
        groups = (_blockers(members, rule, least_top, shadow) for members in (*alone, *joined))
        self.groups = [blockers for blockers in groups if blockers]
        """The blockers of each piece, or of each set of pieces that are joined."""

    @property
    def blockers(self) -> list[Blocker]:
        """Returns all that blocks sight on the board."""
        return [blocker for group in self.groups for blocker in group]

    def find_blocking_pieces(self, start: Point, end: Point) -> list[Piece]:
        """Returns the pieces that keep a model at `start` from seeing one at `end`."""
        ends = np.array([start, end], float)
        heights = ground_heights_at(self.levels, ends) + np.array([self.eye, self.target])
        line = shapely.MultiPoint(ends).convex_hull
        near = (blocker for blocker in self.blockers if blocker.shape.dwithin(line, 0.1))
        return list(
            dict.fromkeys(blocker.piece for blocker in near if blocker.blocks(ends, heights))
        )


def ground_heights_at(levels: Iterable[Level], points: Array) -> Array:
    """Returns how far above the table a model stands at each point."""
    heights = np.zeros(len(points))
    for level in sorted(levels, key=lambda level: level.top):
        heights[points_within(level.shape, points)] = level.top
    return heights


def ground_height_under(levels: Iterable[Level], base: Shape) -> float:
    """Returns the height of the highest level that any of `base` touches, or else 0."""
    return max((level.top for level in levels if level.shape.intersects(base)), default=0)


def raise_pieces_onto_hills(pieces: Sequence[Piece]) -> tuple[list[Level], list[_RaisedPiece]]:
    """Returns the hilltops, and each piece with the height at which each of its parts begins."""
    hills = _find_hilltops(tuple(piece for piece in pieces if any(map(is_hill, piece.parts))))
    return [level for level, _ in hills], [_raise_onto_hills(piece, hills) for piece in pieces]


def find_hilltops(layout: Layout) -> list[Level]:
    """Returns all that raises a model which stands on it: the hills, and what is climbed onto."""
    return raise_pieces_onto_hills(with_climbable_as_hills(game_of(layout), layout.terrain))[0]


def usual_height(game: Game) -> float:
    """Returns the height of the game's first kind of model, which is taken unless another is chosen."""
    return next(iter(game.heights.values()), MODEL_HEIGHT)


def has_floors(layout: Layout, rule: SightRule | None = None) -> bool:
    """Returns whether the board has an upper floor that counts under its own or the given rule."""
    is_flat = (rule or game_of(layout).sight) == "flat"
    return not is_flat and any(part.floor for piece in layout.terrain for part in piece.parts)


def is_hill(part: Part) -> bool:
    """Returns whether the part is a hill that models stand on, not a crag that nobody can enter."""
    is_crag = part.ground is Ground.IMPASSABLE and part.sight is Sight.SOLID
    return part.kind is Kind.HILL and not is_crag


def blockers_of(piece: Piece, game: Game | None = None) -> Blockers:
    """Returns what blocks the sight of a game's usual model in one piece, alone on a flat table."""
    rule, height = (game.sight, usual_height(game)) if game else ("flat", MODEL_HEIGHT)
    return _blockers((_at_table_level(piece),), rule, height) if piece.is_terrain else ()


def _at_table_level(piece: Piece) -> _RaisedPiece:
    """Returns the piece with all its parts standing on the table itself."""
    return _RaisedPiece(piece, (0,) * len(piece.parts))


_Hilltops = tuple[tuple[Level, str], ...]


@lru_cache(maxsize=64)
def _find_hilltops(pieces: tuple[Piece, ...]) -> _Hilltops:
    """Returns each hilltop with its piece's id, the largest first, since others may stand on those."""
    parts = [(part, piece) for piece in pieces for part in piece.table_parts if is_hill(part)]
    hills: _Hilltops = ()
    for part, piece in sorted(parts, key=lambda entry: -entry[0].shape.area):
        hills += (
            (
                Level(_simple_outline(part), _foot_height(part, piece, hills) + part.height),
                piece.id,
            ),
        )
    return hills


@lru_cache(maxsize=4096)
def _raise_onto_hills(piece: Piece, hills: _Hilltops) -> _RaisedPiece:
    """Returns the piece with each of its parts lifted onto any hill that it stands wholly on."""
    return _RaisedPiece(
        piece, tuple(_foot_height(part, piece, hills) for part in piece.table_parts)
    )


def _foot_height(part: Part, piece: Piece, hills: _Hilltops) -> float:
    """Returns how far above the table a part begins: its own elevation, or a hilltop beneath it."""
    beneath = [
        level.top
        for level, owner in hills
        if not (owner == piece.id and part.kind is Kind.HILL)  # Its faces are not a second storey.
        and level.shape.intersects(part.shape)
        and part.shape.area < level.shape.area - TOLERANCE
        and level.shape.buffer(TOLERANCE).covers(part.shape)
    ]
    return max([part.elevation, *beneath])


@lru_cache(maxsize=1024)
def _upper_floors(raised: _RaisedPiece) -> tuple[Level, ...]:
    """Returns the piece's upper floors, at their heights above the table."""
    parts = zip(raised.piece.table_parts, raised.feet, strict=True)
    return tuple(
        Level(_simple_outline(part), foot + part.floor) for part, foot in parts if part.floor
    )


@lru_cache(maxsize=4096)
def _joined_area_names(piece: Piece) -> frozenset[str]:
    """Returns the names of the joined areas that the piece's parts belong to."""
    return frozenset(part.area for part in piece.parts if part.area)


class _BlockingPart(NamedTuple):
    """A part that is not clear to sight, with its outline and the height of its top."""

    piece: Piece
    part: Part
    shape: Shape
    top: float
    limit: SightLimit | None

    def is_joined_to(self, other: "_BlockingPart") -> bool:
        """Returns whether the two are one area: joined by name, or touching within one piece."""
        if self.part.area and self.part.area == other.part.area:
            return True
        return self.piece is other.piece and self.shape.dwithin(other.shape, TOLERANCE)


@lru_cache(maxsize=4096)
def _blockers(
    pieces: tuple[_RaisedPiece, ...], rule: SightRule, least_top: float, shadow: float = 0
) -> Blockers:
    """Returns the blockers that a piece, or some joined pieces, make under a sight rule.

    Parts whose tops are below `least_top` block nobody, and are left out.
    """
    members = [
        _BlockingPart(piece, part, _simple_outline(part), _top_height(part, foot, rule), limit)
        for piece, feet, limits in pieces
        for part, foot, limit in zip_longest(piece.table_parts, feet, limits)
        if part.sight is not Sight.CLEAR
    ]
    found: list[Blocker] = []
    follows_slope = rule in ("true", "areas")

    def add_blockers(member: _BlockingPart, area: Shape | None, depth: float | None) -> None:
        """Adds a blocker for each polygon of the part, if it is high enough to matter."""
        if rule != "flat" and is_hill(member.part):  # It never blocks a model that stands on it.
            area, depth = area or member.shape, None
        if member.top >= least_top - EPSILON:
            found.extend(
                Blocker(member.piece, shape, member.top, follows_slope, area, depth, shadow=shadow)
                for shape in polygons_in(member.shape)
            )

    for member in members:
        if member.part.sight is Sight.SOLID:
            add_blockers(member, None, None)
    obscuring = [member for member in members if member.part.sight is Sight.OBSCURING]
    for joined in _linked_groups(obscuring, _BlockingPart.is_joined_to):
        area = _seamless_union([member.shape for member in joined])
        highest = max(joined, key=lambda member: member.top)
        if limit := min(filter(None, (member.limit for member in joined)), default=None):
            # What a line crosses of its parts adds up, so they block as one.
            found.extend(
                Blocker(
                    highest.piece, shape, highest.top, follows_slope, shape, None, *limit, shadow
                )
                for shape in polygons_in(area)
            )
            continue
        depths = [member.part.depth for member in joined if member.part.depth is not None]
        for member in joined:
            add_blockers(member, area, min(depths, default=None))
    return tuple(found)


def _top_height(part: Part, foot: float, rule: SightRule) -> float:
    """Returns the height up to which a part blocks sight, which is infinite for some areas."""
    if part.sight is Sight.OBSCURING and (rule == "areas" or not part.height):
        return math.inf
    return foot + part.height


def _simple_outline(part: Part) -> Shape:
    """Returns the part's shape, simplified if it has as many points as a scan."""
    return part.shape.simplify(_SCAN_NOISE) if len(part.outline) > _SCANNED else part.shape


def _seamless_union(shapes: list[Shape]) -> Shape:
    """Returns the union of the shapes with their seams closed, which would else count as border."""
    if len(shapes) == 1:
        return shapes[0]
    grown = shapely.union_all(shapely.buffer(shapes, TOLERANCE, join_style="mitre"))
    return shapely.union_all([grown.buffer(-TOLERANCE, join_style="mitre"), *shapes])


def _linked_groups(things: Iterable[T], are_linked: Callable[[T, T], bool]) -> list[tuple[T, ...]]:
    """Splits the things into groups, such that any two that are linked are in the same group."""
    clusters: list[tuple[T, ...]] = []
    for thing in things:
        merged, unlinked = [thing], []
        for cluster in clusters:
            if any(are_linked(thing, other) for other in cluster):
                merged += cluster
            else:
                unlinked.append(cluster)
        clusters = [*unlinked, tuple(merged)]
    return clusters
