"""Deals chosen pieces out to tables, so that each has as many of each kind and height, within one."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

from terrain_editor.library.kits import Bundle, Kit, PieceType, piece_type, total_area
from terrain_editor.model import Kind

_SWAPS_PER_TABLE = 4
_LEAST_GAIN = 1  # The square inches by which a swap must narrow the gap between two tables.


class _Hand:
    """What one table has been dealt so far. Its resident pieces count, but cannot be swapped."""

    def __init__(self, residents: Kit) -> None:
        self.kit: Kit = Counter()
        self.bundles: Counter[Bundle] = Counter()
        self.area = 0.0
        self._counts: Counter[PieceType | Kind] = Counter()
        self._add_pieces(tuple(residents.elements()), 1)

    def take(self, bundle: Bundle, times: int = 1) -> None:
        """Adds a bundle so many times. A negative number gives it back."""
        self.bundles[bundle] += times
        self._add_pieces(bundle, times)

    def count_like(self, bundle: Bundle) -> tuple[int, int]:
        """Returns how many of the hand's pieces have the bundle's type, and how many its kind."""
        return self._counts[piece_type(bundle[0])], self._counts[bundle[0].kind]

    def _add_pieces(self, bundle: Bundle, times: int) -> None:
        """Counts the bundle's pieces, so many times, into the kit and the totals."""
        for item in bundle:
            self.kit[item] += times
            self._counts[piece_type(item)] += times
            self._counts[item.kind] += times
        self.area += times * total_area(bundle)


def deal_to_tables(bundles: Counter[Bundle], residents: Sequence[Kit]) -> list[Kit]:
    """Deals the bundles out evenly, and returns what each table gets.

    `residents` holds what stays on each table. It counts toward that table's share, but is not in
    the result.
    """
    hands = [_Hand(kit) for kit in residents]
    uneven_types = {piece_type(item) for kit in residents for item in kit}
    left_over = defaultdict[PieceType, list[Bundle]](list)
    for bundle in sorted(bundles, key=total_area, reverse=True):
        bundle_type, count = piece_type(bundle[0]), bundles[bundle]
        for_all = 0 if bundle_type in uneven_types else count // len(hands)
        if for_all:
            for hand in hands:
                hand.take(bundle, for_all)
        left_over[bundle_type] += [bundle] * (count - for_all * len(hands))
    for _, same_type in sorted(left_over.items()):
        _deal_to_neediest(same_type, hands)
    _even_out_areas(hands)
    return [hand.kit - kit for hand, kit in zip(hands, residents, strict=True)]


def _deal_to_neediest(bundles: list[Bundle], hands: list[_Hand]) -> None:
    """Gives each of the bundles, which share one type, to the hand that has fewest like it."""

    def priority(index: int) -> tuple[tuple[int, int], int, float, int]:
        """Returns a key that is least for the hand which most needs the next bundle."""
        hand = hands[index]
        return hand.count_like(bundles[0]), hand.kit.total(), hand.area, index

    queue = sorted(map(priority, range(len(hands)))) if bundles else []
    for bundle in bundles:
        index = queue[0][-1]
        hands[index].take(bundle)
        heapq.heapreplace(queue, priority(index))


def _even_out_areas(hands: list[_Hand]) -> None:
    """Swaps bundles between the fullest or the barest hand and the others, while that helps."""
    for _ in range(_SWAPS_PER_TABLE * len(hands)):
        by_area = sorted(hands, key=lambda hand: hand.area)
        pairs = [(by_area[-1], hand) for hand in by_area]
        pairs += [(hand, by_area[0]) for hand in reversed(by_area)]
        if not any(_try_swap(fuller, barer) for fuller, barer in pairs):
            break


def _try_swap(fuller: _Hand, barer: _Hand) -> bool:
    """Makes the swap that best evens two hands' areas, and returns whether there was one.

    Only swaps that keep their counts of each type and kind even are tried.
    """
    gap = fuller.area - barer.area
    if gap < _LEAST_GAIN:
        return False
    swaps = [
        (abs(gap - 2 * (total_area(given) - total_area(taken))), given, taken)
        for given, taken in product(fuller.bundles - barer.bundles, barer.bundles - fuller.bundles)
        if len(given) == len(taken)
        and _may_give(fuller, barer, given, taken)
        and _may_give(barer, fuller, taken, given)
    ]
    new_gap, given, taken = min(swaps, key=lambda swap: swap[0], default=(gap, (), ()))
    if is_better := new_gap < gap - _LEAST_GAIN:
        for hand, sign in ((fuller, 1), (barer, -1)):
            hand.take(given, -sign)
            hand.take(taken, sign)
    return is_better


def _may_give(giver: _Hand, taker: _Hand, bundle: Bundle, in_return: Bundle) -> bool:
    """Returns whether the giver gets like for like, or else has more such pieces than the taker."""
    if piece_type(bundle[0]) == piece_type(in_return[0]):
        return True
    giver_of_type, giver_of_kind = giver.count_like(bundle)
    taker_of_type, taker_of_kind = taker.count_like(bundle)
    is_same_kind = bundle[0].kind is in_return[0].kind
    return giver_of_type > taker_of_type and (is_same_kind or giver_of_kind > taker_of_kind)
