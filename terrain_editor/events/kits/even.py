"""Deals kits that can follow one map: tables of one size get as many pieces of each family."""

import heapq
import math
from collections.abc import Callable, Iterator
from statistics import fmean

from terrain_editor.events.kits.hall import Hall
from terrain_editor.events.kits.needs import Need, list_in_turn
from terrain_editor.events.kits.rows import RowDealer
from terrain_editor.library.kit_choice import NEARLY_FULL, wanted_coverage, without_odd_sizes
from terrain_editor.library.kits import Kit
from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Item, Table

_CROWDED = (36, 1.3)  # A percentage of a table, and a share of the game's own coverage.
_WORTHWHILE = 0.03  # The share of the game's coverage that larger but less alike pieces must add.


def deal_even_kits(hall: Hall) -> list[Kit]:
    """Returns what each table gets besides its residents: the game's set, or the best even kit."""
    follows_set = can_follow_set(hall)
    return with_larger_pieces_if_short(hall, lambda large: _deal(hall, follows_set, large))


def can_follow_set(hall: Hall) -> bool:
    """Tells whether the game has a set, and the club's pieces are not so large that it would crowd
    a table.
    """
    if not hall.game.pieces:
        return False
    groups = _make_groups(hall, prefers_large=False)
    _take_in_turn(groups, _Group.take_set)
    most = max(_CROWDED[0], _CROWDED[1] * wanted_coverage(hall.game))
    return all(group.coverage <= most for group in groups)


def with_larger_pieces_if_short(hall: Hall, deal: Callable[[bool], list[Kit]]) -> list[Kit]:
    """Returns the kits that `deal` makes of pieces that are alike. If those are short of the game's
    coverage, it is told to prefer the largest pieces, and the kits that come nearer are returned.
    """
    wanted, alike = wanted_coverage(hall.game), deal(False)
    short_by = wanted - fmean(hall.list_coverages(alike))
    if short_by <= (1 - NEARLY_FULL) * wanted:
        return alike
    large = deal(True)
    gain = short_by - abs(wanted - fmean(hall.list_coverages(large)))
    return large if gain > _WORTHWHILE * wanted else alike


class _Group:
    """The tables of one size. Its methods yield after each row, so that groups can take turns."""

    def __init__(self, hall: Hall, size: Table, pool: Kit, prefers_large: bool) -> None:
        self.indices = [index for index, table in enumerate(hall.tables) if table == size]
        residents = [hall.residents[index] for index in self.indices]
        self.dealer = RowDealer(hall.classes, pool, residents, prefers_large)
        self._hall, self._size = hall, size
        self._unfilled: list[tuple[Need, Item, int]] = []
        self._has_set = False

    @property
    def coverage(self) -> float:
        """Gives the percentage of a table that is covered so far, on average."""
        return 100 * self.dealer.area / self._size.area

    def take_set(self) -> Iterator[None]:
        """Takes each piece of the game's set that the club has for every table, in its own class."""
        for need, model, size in list_in_turn(
            self._hall.set_needs[self._size], self._hall.in_pairs
        ):
            if missing := self._take_together_or_singly(need.owned, model, size):
                self._unfilled.append((need, model, missing))
            yield
        self._has_set = not self._unfilled

    def take_stand_ins(self) -> Iterator[None]:
        """Fills what is missing of the set with classes that play alike."""
        for _, model, size in self._unfilled:
            self._take_together_or_singly(self._find_family(model), model, size)
            yield

    def take_mix(self) -> Iterator[None]:
        """Takes rows in the collection's own proportions, unless the tables have enough.

        Classes share a place, and pairs are broken, only as far as it takes to get nearly full.
        """
        hall = self._hall
        if self._has_set and self.coverage >= hall.least:
            return
        enough = max(hall.least, NEARLY_FULL * wanted_coverage(hall.game))
        usable = without_odd_sizes(
            hall.owned, hall.game, enough / 100 * sum(table.area for table in hall.tables)
        )
        for size in (2, 1) if hall.in_pairs else (1,):
            for find_suitable in (self._find_class, self._find_family):
                if self.coverage < enough:
                    yield from self._take_in_proportion(usable, find_suitable, size)

    def _take_in_proportion(
        self, usable: Kit, find_suitable: Callable[[Item], frozenset[Item]], size: int
    ) -> Iterator[None]:
        """Takes rows while they fit, so that each class and size gets its share of them."""
        sorts: dict[object, Kit] = {}
        for item, count in usable.items():
            sort = self._hall.classes[item], round(math.log2(area_of(item)))
            sorts.setdefault(sort, Kit())[item] = count
        most_area = (wanted_coverage(self._hall.game) + 1) / 100 * self._size.area
        models = [(kit.most_common(1)[0][0], kit.total()) for kit in sorts.values()]
        queue = [
            (0.5 / count, -area_of(model), index) for index, (model, count) in enumerate(models)
        ]
        heapq.heapify(queue)
        while queue:
            share, order, index = heapq.heappop(queue)
            model, count = models[index]
            suitable = find_suitable(model) & usable.keys()
            if self.dealer.take_row(suitable, model, size, most_area=most_area):
                heapq.heappush(queue, (share + 1 / count, order, index))
                yield

    def _take_together_or_singly(self, suitable: frozenset[Item], model: Item, size: int) -> int:
        """Takes `size` pieces for every table, as a pair if it can. Returns how many it could not."""
        if size > 1 and self.dealer.take_row(suitable, model, size):
            return 0
        return sum(not self.dealer.take_row(suitable, model) for _ in range(size))

    def _find_class(self, model: Item) -> frozenset[Item]:
        """Returns the club's pieces that are in the same class as `model`."""
        classes = self._hall.classes
        return frozenset(item for item in self._hall.owned if classes[item] == classes[model])

    def _find_family(self, model: Item) -> frozenset[Item]:
        """Returns the club's pieces that play like `model`."""
        classes, family = self._hall.classes, self._hall.classes[model].family
        return frozenset(item for item in self._hall.owned if classes[item].family is family)


def _make_groups(hall: Hall, prefers_large: bool) -> list[_Group]:
    """Returns a group for each size of table, the most numerous first. They share one pool."""
    pool, sizes = hall.free.copy(), sorted(dict.fromkeys(hall.tables), key=hall.tables.count)
    return [_Group(hall, size, pool, prefers_large) for size in reversed(sizes)]


def _take_in_turn(groups: list[_Group], take: Callable[[_Group], Iterator[None]]) -> None:
    """Lets the barest of the groups take its next row, until all have finished."""
    taking = {group: take(group) for group in groups}
    while taking:
        barest = min(taking, key=lambda group: group.coverage)
        try:
            next(taking[barest])
        except StopIteration:
            del taking[barest]


def _deal(hall: Hall, follows_set: bool, prefers_large: bool) -> list[Kit]:
    """Returns what each table gets besides its residents."""
    groups = _make_groups(hall, prefers_large)
    if follows_set:
        _take_in_turn(groups, _Group.take_set)
        _take_in_turn(groups, _Group.take_stand_ins)
    _take_in_turn(groups, _Group.take_mix)
    dealt = {
        index: kit
        for group in groups
        for index, kit in zip(group.indices, group.dealer.deal(), strict=True)
    }
    return [dealt[index] for index in range(len(hall.tables))]
