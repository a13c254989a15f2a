"""Changes the numbers in a set of pieces to those that the user wishes for."""

from collections import Counter

from terrain_editor.library.pieces.items import area_of, can_be_laid_out
from terrain_editor.model import Item, Items, Layout
from terrain_editor.model.collection import items_of, tally
from terrain_editor.rules.wishes import Wish, count_kinds, wishes_for


def fit_to_wishes(layout: Layout, chosen: Items, source: Items) -> Items:
    """Returns the chosen items with pieces left out, or added from their `source`, to meet the wishes.

    A collection has only so many to add, and a set has any number. Pairs are broken last.
    """
    wishes = wishes_for(layout, village_size=0).each
    if not wishes:
        return chosen
    taken, owned = tally(chosen), tally(filter(can_be_laid_out, source))
    names = {item.name for item in source}
    others = count_kinds(piece for piece in layout.terrain if piece.name not in names)
    for wish in wishes:
        while _count(wish, taken) + wish.count_in(others) > wish.most and (
            those := _list_of(wish, taken)
        ):
            taken[min(those, key=lambda item: (taken[item] % 2 == 0, area_of(item)))] -= 1
        while _count(wish, taken) + wish.count_in(others) < wish.least and (
            those := _list_of(wish, owned if layout.stock is None else owned - taken)
        ):
            taken[min(those, key=lambda item: (taken[item] % 2 == 0, taken[item]))] += 1
    return items_of(+taken)


def _list_of(wish: Wish, counts: Counter[Item]) -> list[Item]:
    """Returns the items that go toward a wish, and of which there are any."""
    return [item for item in +counts if item.kind in wish.kinds]


def _count(wish: Wish, counts: Counter[Item]) -> int:
    """Returns how many of the counted pieces go toward a wish."""
    return sum(counts[item] for item in _list_of(wish, counts))
