"""A board as its sight rule takes it: what blocks, how high that is, and what models stand on."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import HAIR, MODEL_HEIGHT, Blocker, within
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Ground, Kind, Layout, Part, Piece, Point, Sight
from terrain_editor.model.base.geometry import TOLERANCE, Array, Shape, polygons_in
from terrain_editor.model.game import SightRule

T = TypeVar("T")
Blockers = tuple[Blocker, ...]
_SCANNED = 100  # An outline of more points is taken for a scan, and simplified.
_SCAN_NOISE = 0.05


@dataclass(frozen=True)
class Models:
    """Who looks at whom. What is not given is the game's."""

    height: float | None = None
    target: float | None = None
    """By default, as high as the one that looks."""
    upstairs: bool = False
    """Whether they stand on upper floors, where there are any."""
    rule: SightRule | None = None


USUAL_MODELS = Models()


@dataclass(frozen=True, eq=False)
class Level:
    """A hilltop or an upper floor."""

    shape: Shape
    top: float


class _Standing(NamedTuple):
    piece: Piece
    feet: tuple[float, ...]
    """How far above the table each of its parts begins."""


class Scene:
    def __init__(self, layout: Layout, models: Models = USUAL_MODELS) -> None:
        self.table, self.game = layout.table, game_of(layout)
        self.rule = rule = models.rule or self.game.sight
        self.eye = models.height or usual_height(self.game)
        self.target = models.target or self.eye
        terrain = layout.terrain
        self.levels: tuple[Level, ...] = ()
        if rule == "flat":
            standing = list(map(_on_the_table, terrain))
        else:
            hills, standing = standing_on_hills(terrain)
            floors = [floor for each in standing if models.upstairs for floor in _floors(each)]
            self.levels = (*hills, *floors)
        least = (min if rule in ("true", "areas") else max)(self.eye, self.target)
        alone = [(each,) for each in standing if not _areas_of(each.piece)]
        joined = _clusters(
            [each for each in standing if _areas_of(each.piece)],
            lambda first, second: not _areas_of(first.piece).isdisjoint(_areas_of(second.piece)),
        )
        found = (_blockers(members, rule, least) for members in (*alone, *joined))
        self.groups = [blockers for blockers in found if blockers]
        """The blockers of each piece, or of pieces that are joined."""

    @property
    def blockers(self) -> list[Blocker]:
        return [blocker for group in self.groups for blocker in group]

    def in_the_way(self, start: Point, end: Point) -> list[Piece]:
        """The pieces that keep a model at `start` from seeing one at `end`."""
        ends = np.array([start, end], float)
        heights = ground_at(self.levels, ends) + np.array([self.eye, self.target])
        line = shapely.MultiPoint(ends).convex_hull
        near = (each for each in self.blockers if each.shape.dwithin(line, 0.1))
        return list(dict.fromkeys(each.piece for each in near if each.blocks(ends, heights)))


def ground_at(levels: Iterable[Level], points: Array) -> Array:
    """How far above the table a model stands at each point."""
    heights = np.zeros(len(points))
    for level in sorted(levels, key=lambda level: level.top):
        heights[within(level.shape, points)] = level.top
    return heights


def ground_under(levels: Iterable[Level], base: Shape) -> float:
    """The highest that any of it touches."""
    return max((each.top for each in levels if each.shape.intersects(base)), default=0)


def standing_on_hills(pieces: Sequence[Piece]) -> tuple[list[Level], list[_Standing]]:
    """The hilltops, and each piece with its parts' feet."""
    hills = _hills(tuple(each for each in pieces if any(map(is_hill, each.parts))))
    return [level for level, _ in hills], [_on_hills(piece, hills) for piece in pieces]


def usual_height(game: Game) -> float:
    return next(iter(game.heights.values()), MODEL_HEIGHT)


def has_floors(layout: Layout, rule: SightRule | None = None) -> bool:
    """Whether there is an upper floor that models could stand on."""
    is_flat = (rule or game_of(layout).sight) == "flat"
    return not is_flat and any(part.floor for piece in layout.terrain for part in piece.parts)


def is_hill(part: Part) -> bool:
    """Whether models stand on it. A crag that nobody can enter is like a building."""
    is_crag = part.ground is Ground.IMPASSABLE and part.sight is Sight.SOLID
    return part.kind is Kind.HILL and not is_crag


def blockers_of(piece: Piece, game: Game | None = None) -> Blockers:
    """Of a piece by itself on the table, for a game's usual model."""
    rule, height = (game.sight, usual_height(game)) if game else ("flat", MODEL_HEIGHT)
    return _blockers((_on_the_table(piece),), rule, height) if piece.is_terrain else ()


def _on_the_table(piece: Piece) -> _Standing:
    return _Standing(piece, (0,) * len(piece.parts))


_Hills = tuple[tuple[Level, str], ...]


@lru_cache(maxsize=64)
def _hills(pieces: tuple[Piece, ...]) -> _Hills:
    """Each with its piece's id. The largest come first, since the others may stand on them."""
    parts = [(part, piece) for piece in pieces for part in piece.table_parts if is_hill(part)]
    hills: _Hills = ()
    for part, piece in sorted(parts, key=lambda each: -each[0].shape.area):
        hills += ((Level(_outline(part), _foot(part, piece, hills) + part.height), piece.id),)
    return hills


@lru_cache(maxsize=4096)
def _on_hills(piece: Piece, hills: _Hills) -> _Standing:
    return _Standing(piece, tuple(_foot(part, piece, hills) for part in piece.table_parts))


def _foot(part: Part, piece: Piece, hills: _Hills) -> float:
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
def _floors(standing: _Standing) -> tuple[Level, ...]:
    parts = zip(standing.piece.table_parts, standing.feet, strict=True)
    return tuple(Level(_outline(part), foot + part.floor) for part, foot in parts if part.floor)


@lru_cache(maxsize=4096)
def _areas_of(piece: Piece) -> frozenset[str]:
    return frozenset(part.area for part in piece.parts if part.area)


class _Member(NamedTuple):
    piece: Piece
    part: Part
    shape: Shape
    top: float

    def is_joined_to(self, other: "_Member") -> bool:
        if self.part.area and self.part.area == other.part.area:
            return True
        return self.piece is other.piece and self.shape.dwithin(other.shape, TOLERANCE)


@lru_cache(maxsize=4096)
def _blockers(pieces: tuple[_Standing, ...], rule: SightRule, least: float) -> Blockers:
    """Those with a top of at least `least`."""
    members = [
        _Member(piece, part, _outline(part), _top(part, foot, rule))
        for piece, feet in pieces
        for part, foot in zip(piece.table_parts, feet, strict=True)
        if part.sight is not Sight.CLEAR
    ]
    found: list[Blocker] = []

    def add(member: _Member, area: Shape | None, depth: float | None) -> None:
        if rule != "flat" and is_hill(member.part):  # It never blocks a model that stands on it.
            area, depth = area or member.shape, None
        if member.top >= least - HAIR:
            found.extend(
                Blocker(member.piece, shape, member.top, rule in ("true", "areas"), area, depth)
                for shape in polygons_in(member.shape)
            )

    for member in members:
        if member.part.sight is Sight.SOLID:
            add(member, None, None)
    obscuring = [member for member in members if member.part.sight is Sight.OBSCURING]
    for joined in _clusters(obscuring, _Member.is_joined_to):
        area = _whole([member.shape for member in joined])
        depths = [member.part.depth for member in joined if member.part.depth is not None]
        for member in joined:
            add(member, area, min(depths, default=None))
    return tuple(found)


def _top(part: Part, foot: float, rule: SightRule) -> float:
    if part.sight is Sight.OBSCURING and (rule == "areas" or not part.height):
        return math.inf
    return foot + part.height


def _outline(part: Part) -> Shape:
    return part.shape.simplify(_SCAN_NOISE) if len(part.outline) > _SCANNED else part.shape


def _whole(shapes: list[Shape]) -> Shape:
    """With the seams closed, which would otherwise count as border."""
    if len(shapes) == 1:
        return shapes[0]
    grown = shapely.union_all(shapely.buffer(shapes, TOLERANCE, join_style="mitre"))
    return shapely.union_all([grown.buffer(-TOLERANCE, join_style="mitre"), *shapes])


def _clusters(things: Iterable[T], are_linked: Callable[[T, T], bool]) -> list[tuple[T, ...]]:
    clusters: list[tuple[T, ...]] = []
    for thing in things:
        merged, apart = [thing], []
        for cluster in clusters:
            if any(are_linked(thing, other) for other in cluster):
                merged += cluster
            else:
                apart.append(cluster)
        clusters = [*apart, tuple(merged)]
    return clusters
