"""Deals chosen pieces out to tables, so that each has as many of each kind and height, within one."""

import heapq
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from terrain_editor.library.pieces.items import area_of, piece_of
from terrain_editor.model import Item, Kind
from terrain_editor.model.base import limits

_HEIGHTS = (2, 5)  # From which a piece hides infantry, and a vehicle.
Kit = Counter[Item]
Lot = tuple[Item, ...]
"""What goes to one table together: a piece, or a pair."""


class Sort(NamedTuple):
    kind: Kind
    height: int
    """Low, middling or tall."""


@lru_cache(maxsize=limits.ROWS)
def sort_of(item: Item) -> Sort:
    return Sort(item.kind, bisect(_HEIGHTS, max(part.height for part in piece_of(item).parts)))


def area(items: Iterable[Item]) -> float:
    return sum(map(area_of, items))


class _Hand:
    def __init__(self, kept: Kit) -> None:
        self.kit: Kit = Counter()
        self.lots: Counter[Lot] = Counter()
        self.counts: Counter[object] = Counter()
        """By sort, and by kind."""
        self.area = 0.0
        self._count(tuple(kept.elements()), 1)

    def take(self, lot: Lot, times: int = 1) -> None:
        self.lots[lot] += times
        self._count(lot, times)

    def has(self, lot: Lot) -> tuple[int, int]:
        return self.counts[sort_of(lot[0])], self.counts[lot[0].kind]

    def _count(self, lot: Lot, times: int) -> None:
        for item in lot:
            self.kit[item] += times
            self.counts[sort_of(item)] += times
            self.counts[item.kind] += times
        self.area += times * area(lot)


def dealt(lots: Counter[Lot], kept: Sequence[Kit]) -> list[Kit]:
    """`kept` is what each table has already. That counts, but stays where it is."""
    hands, queues = list(map(_Hand, kept)), defaultdict[Sort, list[Lot]](list)
    uneven = {sort_of(item) for kit in kept for item in kit}
    for lot, count in sorted(lots.items(), key=lambda each: -area(each[0])):
        each, rest = (0, count) if sort_of(lot[0]) in uneven else divmod(count, len(hands))
        for hand in hands if each else ():
            hand.take(lot, each)
        queues[sort_of(lot[0])] += [lot] * rest
    for _, queue in sorted(queues.items()):
        _deal(queue, hands)
    for _ in range(4 * len(hands)):
        order = sorted(hands, key=lambda hand: hand.area)
        pairs = [(order[-1], each) for each in order] + [(each, order[0]) for each in order[::-1]]
        if not any(_swap(*pair) for pair in pairs):
            break
    return [+hand.kit for hand in hands]


def _deal(queue: list[Lot], hands: list[_Hand]) -> None:
    def need(index: int) -> tuple[tuple[int, int], int, float, int]:
        hand = hands[index]
        return hand.has(queue[0]), hand.kit.total(), hand.area, index

    waiting = sorted(map(need, range(len(hands)))) if queue else []
    for lot in queue:
        index = waiting[0][-1]
        hands[index].take(lot)
        heapq.heapreplace(waiting, need(index))


def _swap(full: _Hand, bare: _Hand) -> bool:
    """Makes the exchange that best evens what two tables cover, if any keeps their counts even."""
    gap = full.area - bare.area
    if gap < 1:
        return False
    swaps = [
        (abs(gap - 2 * (area(given) - area(taken))), given, taken)
        for given, taken in product(full.lots - bare.lots, bare.lots - full.lots)
        if len(given) == len(taken)
        and _may_give(full, bare, given, taken)
        and _may_give(bare, full, taken, given)
    ]
    left, given, taken = min(swaps, key=lambda swap: swap[0], default=(gap, (), ()))
    if is_better := left < gap - 1:
        for hand, sign in ((full, 1), (bare, -1)):
            hand.take(given, -sign)
            hand.take(taken, sign)
    return is_better


def _may_give(giver: _Hand, taker: _Hand, lot: Lot, in_return: Lot) -> bool:
    (sorts, kinds), (its_sorts, its_kinds) = giver.has(lot), taker.has(lot)
    is_same_kind = lot[0].kind is in_return[0].kind
    is_same_sort = sort_of(lot[0]) == sort_of(in_return[0])
    return is_same_sort or (sorts > its_sorts and (is_same_kind or kinds > its_kinds))


def from_boxes(kit: Kit, boxes: dict[str, Kit]) -> Kit:
    """The kit, taken out of as few of the `boxes` as may be."""
    needed = Counter({item: count for item, count in kit.items() if not item.table})
    found = kit - needed
    while needed:
        name = max(boxes, key=lambda name: (needed & boxes[name]).total())
        taken = needed & boxes[name]
        boxes[name] -= taken
        needed -= taken
        found += Counter({item.but(box=name): count for item, count in taken.items()})
    return found
