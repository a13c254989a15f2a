"""Deals terrain a row at a time. A row has one piece or pair for each table, all for one place."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, permutations
from typing import NamedTuple

from terrain_editor.events.kits.needs import Classes
from terrain_editor.library.kit_choice import count_bundles, list_size_classes
from terrain_editor.library.kits import Bundle, Kit, total_area
from terrain_editor.library.pieces.items import area_of, piece_of
from terrain_editor.model import Item
from terrain_editor.model.base import limits

# These add to the difference between two pieces, in which twice the length alone counts 0.7.
_OTHER_ITEM = 0.1
_OTHER_CLASS = 0.5
_OTHER_FAMILY = 5
_WRONG_SIZE = 10  # For a piece that the game counts as of another size than the one it asks for.
_MOST_ANCHORS = 8
_MOST_PERMUTED = 4


class _PlaceRow(NamedTuple):
    """The bundles for one place on the map, and the indices of the tables that are to share them."""

    bundles: Counter[Bundle]
    tables: list[int]


class RowDealer:
    """Takes rows from a pool for some tables, and then deals them so that neighbours are alike."""

    def __init__(
        self, classes: Classes, pool: Kit, residents: Sequence[Kit], prefers_large: bool
    ) -> None:
        """The `pool` is changed as rows are taken. `residents` is what stays on each table."""
        self.pool = pool
        self.area = sum(total_area(kit.elements()) for kit in residents) / len(residents)
        """The square inches that a table has so far, on average."""
        self._classes, self._prefers_large = classes, prefers_large
        self._residents = residents
        self._unplaced = [kit.copy() for kit in residents]
        self._rows: list[_PlaceRow] = []

    def take_row(
        self,
        suitable: Collection[Item],
        model: Item,
        size: int = 1,
        tables: Iterable[int] | None = None,
        most_area: float = math.inf,
    ) -> bool:
        """Takes `size` of the `suitable` pieces for each of `tables`, or for all, as like `model`
        and each other as can be. A table's resident pieces fill the place first.

        Takes nothing and returns False if there are too few, or they bring the area over `most_area`.
        """
        own = {
            index: self._find_residents(index, suitable, model, size)
            for index in (range(len(self._residents)) if tables is None else tables)
        }
        served = [index for index in own if not own[index]]
        offered = Kit({item: n for item, n in self.pool.items() if n > 0 and item in suitable})
        rows = [_PlaceRow(self._choose(count_bundles(offered, size), model, len(served)), served)]
        for index, residents in own.items():
            if 0 < len(residents) < size:  # Half of a pair is there already.
                left = count_bundles(offered - _pieces_in(rows), 1)
                rows.append(_PlaceRow(self._choose(left, residents[0], 1), [index]))
        taken = _pieces_in(rows)
        area = self.area + total_area(taken.elements()) / len(self._residents)
        if any(row.bundles.total() < len(row.tables) for row in rows) or area > most_area + 1e-6:
            return False
        self.area = area
        self.pool.subtract(taken)
        self._rows += rows
        for index, residents in own.items():
            self._unplaced[index] -= Kit(residents)
        return True

    def deal(self) -> list[Kit]:
        """Returns what each table gets, apart from its residents.

        Each row changes from one item to the next where earlier rows do, so that there are few
        different kits, and otherwise gives its larger pieces to the barer tables.
        """
        kits = [Kit() for _ in self._residents]
        areas = [total_area(kit.elements()) for kit in self._residents]
        changes: set[int] = set()
        for row in sorted(self._rows, key=_measure_spread, reverse=True):
            best = min(_list_orders(row), key=lambda order: _judge_order(order, changes, areas))
            changes |= _find_changes(best)
            for index, bundle in best.items():
                kits[index].update(bundle)
                areas[index] += total_area(bundle)
        return kits

    def _find_residents(
        self, index: int, suitable: Collection[Item], model: Item, most: int
    ) -> list[Item]:
        """Returns those of a table's residents that have no place yet and best suit this one."""
        found = [item for item in self._unplaced[index].elements() if item in suitable]
        return sorted(found, key=lambda item: self._compare(item, model))[:most]

    def _choose(self, offered: Counter[Bundle], model: Item, count: int) -> Counter[Bundle]:
        """Returns the `count` bundles that best share a place, or none if there are too few."""
        if not count or offered.total() < count:
            return Counter()
        game = self._classes.game
        sizes = list_size_classes(game, model)
        misfits: dict[Bundle, float] = {
            bundle: _WRONG_SIZE * (list_size_classes(game, bundle[0]) != sizes)
            for bundle in offered
        }
        if self._prefers_large:
            largest = sorted(offered, key=lambda bundle: (misfits[bundle], -total_area(bundle)))
            return _take_first(largest, offered, count)
        for bundle in offered:
            misfits[bundle] += self._compare(bundle[0], model)
        nearest = sorted(offered, key=misfits.__getitem__)
        plentiful = [bundle for bundle in nearest if offered[bundle] >= count]
        choices = []
        for anchor in dict.fromkeys(nearest[:_MOST_ANCHORS] + plentiful[:1]):
            # Pieces that differ from each other are worse than ones that differ from the model.
            costs = {
                bundle: misfits[bundle] / 2 + self._compare(bundle[0], anchor[0])
                for bundle in offered
            }
            chosen = _take_first(sorted(offered, key=costs.__getitem__), offered, count)
            mean = sum(costs[bundle] * times for bundle, times in chosen.items()) / count
            choices.append((mean + _OTHER_ITEM * len(chosen), chosen))
        return min(choices, key=lambda choice: choice[0])[1]

    def _compare(self, item: Item, other: Item) -> float:
        """Returns how badly one piece would stand in for the other: 0 if they are the same."""
        first, second = self._classes[item], self._classes[other]
        return (
            measure_size_difference(item, other)
            + _OTHER_CLASS * (first.key != second.key)
            + _OTHER_FAMILY * (first.family is not second.family)
        )


def measure_size_difference(item: Item, other: Item) -> float:
    """Returns how far two items differ in their sides, area and height: 0 if they are the same."""
    return math.dist(_measure_logs(item), _measure_logs(other))


@lru_cache(maxsize=limits.ROWS)
def _measure_logs(item: Item) -> tuple[float, ...]:
    """Returns the logarithms of an item's sizes, so that differences between them are ratios."""
    height = max(part.height for part in piece_of(item.but(quantity=1)).parts)
    breadth, length = sorted((item.width, item.depth))
    # An inch is added, since it matters little whether a wall is half an inch thick or a whole one.
    sizes = (length + 1, breadth + 1, math.sqrt(area_of(item)) + 1, math.sqrt(height + 1))
    return tuple(map(math.log, sizes))


def _take_first(order: Iterable[Bundle], offered: Counter[Bundle], count: int) -> Counter[Bundle]:
    """Returns `count` of the offered bundles, using up each in the order given before the next."""
    taken: Counter[Bundle] = Counter()
    for bundle in order:
        if not count:
            break
        taken[bundle] = min(offered[bundle], count)
        count -= taken[bundle]
    return taken


def _pieces_in(rows: Iterable[_PlaceRow]) -> Kit:
    """Counts the pieces in these rows."""
    return Kit(item for row in rows for bundle in row.bundles.elements() for item in bundle)


def _measure_spread(row: _PlaceRow) -> float:
    """Returns the square inches between a row's largest bundle and its smallest."""
    areas = [total_area(bundle) for bundle in row.bundles]
    return max(areas, default=0) - min(areas, default=0)


def _list_orders(row: _PlaceRow) -> list[dict[int, Bundle]]:
    """Returns ways to give a row to its tables, by their indices, with like bundles side by side."""
    runs = [[bundle] * count for bundle, count in row.bundles.most_common()]
    if len(runs) <= _MOST_PERMUTED:
        orders: Iterable[Sequence[list[Bundle]]] = permutations(runs)
    else:
        runs.sort(key=lambda run: total_area(run[0]))
        orders = (runs, runs[::-1])
    return [dict(zip(row.tables, chain.from_iterable(order), strict=True)) for order in orders]


def _find_changes(order: dict[int, Bundle]) -> set[int]:
    """Returns the indices of the tables that get something other than the table before them."""
    return {index for index, bundle in order.items() if order.get(index - 1) != bundle}


def _judge_order(
    order: dict[int, Bundle], changes: set[int], areas: Sequence[float]
) -> tuple[int, float]:
    """Returns a key that is least for the order that makes the fewest kits, and then the evenest."""
    unevenness = sum((areas[index] + total_area(bundle)) ** 2 for index, bundle in order.items())
    return len(_find_changes(order) - changes), round(unevenness, 3)
