"""Tells which item of a set a footprint is, and in which corners its ruins stand, by the marks on it."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

import numpy as np
import shapely

from terrain_editor.cards.pieces.close_up import list_points, look_at
from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import is_like
from terrain_editor.cards.seeing.filters import Field, blur
from terrain_editor.library.pieces.mounting import band_along
from terrain_editor.model import Item, ItemFeature, Points
from terrain_editor.model.base.geometry import Array, as_points

_BLUR = 5  # Points by which a card's drawing of a feature may differ from the set's line for it.
_INSET = 0.5  # Inches from a footprint's border to the middle of a wall in its corner.
_MOST_MOVED = 3  # Corner walls on one footprint.


def choose_items(
    card: StraightCard, pieces: Sequence[Found], twin_of: Mapping[int, int]
) -> list[Found]:
    """Gives each piece the item of its template, lying the way round, that best suits what is drawn
    on it. Twins get the same, and an item is not used up while another of that outline is left.
    """
    floor = card.paint_at(shapely.union_all([piece.shape for piece in pieces]))[0]
    options = []
    for index, piece in enumerate(pieces):
        pair = sorted({index, twin_of.get(index, index)})
        is_drawn = any(item.features for item in piece.template.items)
        turned = zip(
            *(pieces[at].list_alike() if is_drawn else [pieces[at]] for at in pair), strict=True
        )
        for ways in turned if index == pair[0] else ():
            marks = (
                np.mean([_find_marks(card, way, floor) for way in ways], axis=0)
                if is_drawn
                else np.zeros(0, np.float32)
            )
            for item in piece.template.items:
                likeness = _measure_likeness(piece, item, marks) if item.features else 0
                options.append((likeness, item, dict(zip(pair, ways, strict=True)), marks))
    # The piece that most prefers an item to the others of its outline has the first claim to it.
    best: dict[int, dict[Item, float]] = {}
    for likeness, item, placed, _ in options:
        by_item = best.setdefault(min(placed), {})
        by_item[item] = max(likeness, by_item.get(item, likeness))
    options.sort(key=lambda option: fmean(best[min(option[2])].values()) - option[0])
    chosen, used = list(pieces), Counter[Item]()
    for may_exceed, (_, item, placed, marks) in itertools.product((False, True), options):
        is_left = may_exceed or used[item] + len(placed) <= item.quantity
        if is_left and not chosen[min(placed)].item:
            used[item] += len(placed)
            for index, way in placed.items():
                walls = _stand_in_corners(way, item, marks) if item.features else way.walls
                chosen[index] = way.but(item=item, walls=walls)
    return chosen


def _find_marks(card: StraightCard, found: Found, floor: Field) -> Field:
    """Returns 1 at each of a piece's points that is not the colour of its floor, and else 0."""
    is_inside = shapely.contains_xy(found.template.shape, *np.moveaxis(list_points(found), 2, 0))
    is_floor = is_like(
        look_at(card, found, card.fine_colours), floor / np.float32(card.exposure), 3
    )
    return np.asarray(is_inside & ~is_floor, np.float32)


def _list_paths(found: Found, item: Item) -> list[Points]:
    """Returns the centre lines of an item's features in its template's frame."""
    corner = found.template.shape.bounds[:2]
    return [as_points(np.add(feature.path, corner)) for feature in item.features]


def _draw(found: Found, path: Points, feature: ItemFeature) -> Field:
    """Returns 1 at each of a piece's points that a feature would cover, and else 0."""
    band = band_along(path, feature.width)
    return np.asarray(shapely.contains_xy(band, *np.moveaxis(list_points(found), 2, 0)), np.float32)


def _measure_likeness(found: Found, item: Item, marks: Field) -> float:
    """Returns how well an item's features agree with the marks on a piece, up to 1."""
    listed = np.zeros_like(marks)
    for path, feature in zip(_list_paths(found, item), item.features, strict=True):
        # A card makes more of a tall feature.
        listed = np.maximum(listed, _draw(found, path, feature) * np.float32(feature.height))
    first, second = blur(marks, _BLUR), blur(listed, _BLUR)
    likeness = (first * second).sum() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6)
    # Of two items that are as like, the one with as much on it as the card shows is the better.
    return float(likeness - 0.5 * abs(marks.mean() - (listed > 0).mean()))


def _stand_in_corners(found: Found, item: Item, marks: Field) -> tuple[Points, ...]:
    """Returns the centre line of each of an item's features, with its corner walls where the marks are."""
    paths = _list_paths(found, item)
    if len(paths) > _MOST_MOVED or any(len(path) != 3 for path in paths):
        return tuple(paths)
    blurred = blur(marks, _BLUR)
    choices = [
        [
            (float((_draw(found, other, feature) * blurred).sum()) * feature.height, corner, other)
            for corner, other in _list_corner_paths(found, path)
        ]
        for path, feature in zip(paths, item.features, strict=True)
    ]
    apart = (
        choice
        for choice in itertools.product(*choices)
        if all(
            first[1] != second[1]
            and shapely.LineString(first[2]).distance(shapely.LineString(second[2])) > _INSET
            for first, second in itertools.combinations(choice, 2)
        )
    )
    best = max(apart, key=lambda choice: sum(score for score, *_ in choice), default=())
    is_drawn = sum(score for score, *_ in best) > 1
    return tuple(path for *_, path in best) if is_drawn else tuple(paths)


def _list_corner_paths(found: Found, path: Points) -> Iterator[tuple[int, Points]]:
    """Yields each way to stand a wall with two legs in a corner of a footprint, with the corner's index."""
    inner = found.template.shape.buffer(-_INSET, join_style="mitre")
    ring: Array = shapely.get_coordinates(inner)[:-1]
    legs = np.linalg.norm(np.diff(path, axis=0), axis=1)
    for index, corner in enumerate(ring if len(ring) <= 6 else ring[:0]):
        sides = ring[[index - 1, (index + 1) % len(ring)]] - corner
        lengths = np.linalg.norm(sides, axis=1)
        for reach in (legs, legs[::-1]):
            first, last = corner + sides * np.minimum(1, reach / lengths)[:, None]
            yield index, as_points([first, corner, last])
