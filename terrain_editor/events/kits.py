"""What is packed for each table."""

from collections import Counter
from collections.abc import Callable

from terrain_editor.events.places import Place, place_of
from terrain_editor.events.request import Request
from terrain_editor.events.sharing import describe_more, share_by_boxes, share_out
from terrain_editor.library.games import game_of
from terrain_editor.model import Item, Items, TerrainError
from terrain_editor.model.base.english import counted, listed
from terrain_editor.model.collection import items_of, tally
from terrain_editor.rulesets import registry

Lack = Counter[tuple[str, str]]
"""How many of each kind and size."""


def kits_for(request: Request) -> list[Items]:
    if not request.items:
        return [()] * len(request.tables)
    if request.kits == "boxes":
        return list(share_by_boxes(request.items, request.tables))
    if not request.chosen_maps:
        brief, game = registry.brief(request.rules), game_of(request.rules)
        in_pairs = bool(brief and brief.in_pairs)
        return list(share_out(request.items, request.tables, in_pairs, request.least, game))
    if lack := lacking(request):
        needed = listed(
            f"{describe_more(kind, n)} of {size}" for (kind, size), n in lack.most_common()
        )
        raise TerrainError(
            f"There is too little terrain for that layout on every table: it takes {needed}. "
            f"What there is builds it on {counted(tables_built(request), 'table')}."
        )
    return [items_of(kit.items) for kit in _packed(request, len(request.tables))]


def lacking(request: Request, tables: int = 0) -> Lack:
    """What the club is short of, to build the chosen maps on the request's tables, or on so many."""
    kits = _packed(request, tables or len(request.tables))
    return Counter((place.kind, place.size) for kit in kits for place in kit.missing())


def tables_built(request: Request) -> int:
    """On how many tables the club can build the chosen maps."""
    largest = max(len(layout.terrain) for layout in request.chosen_maps)
    low, high = 0, min(999, tally(request.items).total() // max(1, largest))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (low, middle - 1) if lacking(request, middle) else (middle, high)
    return low


class _Kit:
    """It serves one map after another."""

    def __init__(self, number: int, maps: list[tuple[Place, ...]]) -> None:
        self.items: Counter[Item] = Counter()
        self._number = number
        self._open = [list(places) for places in maps]
        self._used: list[Counter[Item]] = [Counter() for _ in maps]

    def fill(self, pool: Counter[Item], choices: Callable[[Place], list[Item]]) -> None:
        for places, used in zip(self._open, self._used, strict=True):
            for place in list(places):
                spare = (each for each in choices(place) if self.items[each] > used[each])
                if item := next(spare, None) or self._take(pool, choices(place)):
                    used[item] += 1
                    places.remove(place)

    def missing(self) -> list[Place]:
        most: Counter[Place] = Counter()
        for places in self._open:
            most |= Counter(places)
        return list(most.elements())

    def _take(self, pool: Counter[Item], choices: list[Item]) -> Item | None:
        left = [each for each in choices if pool[each] and each.table in (None, self._number)]
        if not left:
            return None
        boxes = {each.box for each in self.items}
        alike = (each for each in left if each.but(box=left[0].box) == left[0] or each.table)
        item = max(alike, key=lambda each: (bool(each.table), each.box in boxes))
        pool[item] -= 1
        self.items[item] += 1
        return item


def _packed(request: Request, tables: int) -> list[_Kit]:
    """Every table gets the pieces of just the right size before any makes do with a near one."""
    maps = {
        tuple(sorted((place_of(each.parts[0]) for each in layout.terrain), reverse=True))
        for layout in request.chosen_maps
    }
    pool, places = tally(request.items), {place for each in maps for place in each}
    kits = [_Kit(number, sorted(maps)) for number in range(1, tables + 1)]
    for suits in (Place.is_like, Place.is_near):
        choices = {
            place: sorted((item for item in pool if suits(place, item)), key=place.cost)
            for place in places
        }
        for kit in kits:
            kit.fill(pool, choices.__getitem__)
    return kits
