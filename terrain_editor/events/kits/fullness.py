"""Works out how many full tables a collection gives, and what must be borrowed for more."""

import math
from bisect import bisect
from collections import Counter
from dataclasses import replace
from statistics import mode

from terrain_editor.events.kits.even import can_follow_set
from terrain_editor.events.kits.hall import Hall
from terrain_editor.events.kits.needs import Need, count_among
from terrain_editor.events.kits.rows import measure_size_difference
from terrain_editor.events.kits.sharing import deal_usual_kits
from terrain_editor.events.kits.stated import list_crate_needs, list_terrain_needs, states_terrain
from terrain_editor.library.kit_choice import wanted_coverage
from terrain_editor.library.kits import Kit
from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Item, Kind
from terrain_editor.model.base import limits
from terrain_editor.model.collection import items_of

_FULL = 0.8  # The share of the usual coverage from which a table with no set counts as full.
_HANDY = (0.01, 0.05)  # The shares of a table that a piece which is worth borrowing covers.
_MOST_LOANS = 12
_MOST_TRIMMED = 40  # For more tables, dealing again and again to save a piece or two is too slow.


class FullTable:
    """What a full table has at one event: the stated kit, the game's set, or else enough terrain."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.is_stated = states_terrain(hall)
        self.is_set = not self.is_stated and can_follow_set(hall)
        self.coverage = 0.0 if self.is_stated else hall.least
        """The least percentage of it that terrain covers."""
        if not (self.is_stated or self.is_set):
            self.coverage = max(hall.least, round(_FULL * wanted_coverage(hall.game)))

    def list_needs(self, hall: Hall) -> list[list[Need]]:
        """Returns what each of these tables must have, by class."""
        stated = (list_terrain_needs(hall) if self.is_stated else []) + list_crate_needs(hall)
        return [(hall.set_needs[size] if self.is_set else []) + stated for size in hall.tables]

    def count_tables(self) -> int:
        """Returns a number of tables that are all full when they are dealt, while one more are not.

        Tables beyond the event's own are of its commonest size. The count stops at the most that an
        event can have.
        """
        asked = len(self._hall.tables)
        full, short = 0, asked
        if self._are_full(self._hall):
            full, short = asked, limits.EVENT_TABLES + 1
        counts = range(full + 1, short)
        short = (
            full + 1 + bisect(counts, False, key=lambda n: not self._may_be_full(self._resize(n)))
        )
        step = 1  # An even deal may fail for fewer tables and yet serve more, so come from above.
        while short - full > 1:
            count = max(short - step, (full + short) // 2)
            if self._are_full(self._resize(count)):
                full = count
            else:
                short, step = count, step + 1
        return full

    def find_loan(self, count: int) -> Kit | None:
        """Returns what must be borrowed for so many full tables, or `None` if nothing was found to do."""
        hall = self._resize(count)
        lacking, extra = self._find_lacking(hall), Kit()
        for _ in range(_MOST_LOANS):
            if not (more := self._find_more_cover(_lend(hall, lacking + extra))):
                return lacking + self._trim(_lend(hall, lacking), extra)
            extra += more
        return None

    def has_every_class(self, count: int) -> bool:
        """Tells whether there are enough pieces of each class for so many tables, whatever their sizes."""
        return not self._find_lacking(self._resize(count))

    def _trim(self, hall: Hall, loan: Kit) -> Kit:
        """Returns a loan that fills the tables, less what they turn out to be full without."""
        for item in list(loan) if len(hall.tables) <= _MOST_TRIMMED else ():
            too_few, enough = -1, loan[item]
            while enough - too_few > 1:
                fewer = 0 if too_few < 0 else (too_few + enough) // 2
                if self._are_full(_lend(hall, Kit({**loan, item: fewer}))):
                    enough = fewer
                else:
                    too_few = fewer
            loan = Kit({**loan, item: enough})
        return +loan

    def _resize(self, count: int) -> Hall:
        """Returns the hall with so many tables, and without the pieces that stay on any others."""
        hall = self._hall
        tables = [*hall.tables, *[mode(hall.tables)] * count][:count]
        items = [item for item in hall.items if (item.table or 0) <= count]
        return replace(hall, tables=tables, items=items)

    def _may_be_full(self, hall: Hall) -> bool:
        """Tells, without dealing, whether there are the pieces and the area for these tables."""
        due = self.coverage / 100 * sum(table.area for table in hall.tables)
        area = sum(area_of(item) * count for item, count in hall.owned.items())
        return area >= due and not self._find_lacking(hall)

    def _are_full(self, hall: Hall) -> bool:
        """Tells whether these tables are all full when the collection is dealt to them."""
        if not self._may_be_full(hall):
            return False
        return not self.coverage or min(hall.list_coverages(deal_usual_kits(hall))) >= self.coverage

    def _find_lacking(self, hall: Hall) -> Kit:
        """Returns the needs' typical pieces that are left when each owned one has met its likest."""
        due: dict[frozenset[Item], Kit] = {}
        for needs, residents in zip(self.list_needs(hall), hall.all_residents, strict=True):
            for need in needs:
                models = Kit(need.models)
                if count_among(residents, need.owned):
                    models = _strike_off(models, residents, need.owned)
                due.setdefault(need.owned, Kit()).update(models)
        lacking = (_strike_off(models, hall.all_free, owned) for owned, models in due.items())
        return sum(lacking, Kit())

    def _find_more_cover(self, hall: Hall) -> Kit:
        """Returns copies of one owned piece that bring the barer tables nearer to full, if any are.

        For one map they complete a place on every table, of the sort that takes the fewest.
        """
        if not self.coverage:
            return Kit()
        dealt = deal_usual_kits(hall)
        gaps = [
            (self.coverage - coverage) / 100 * table.area
            for coverage, table in zip(hall.list_coverages(dealt), hall.tables, strict=True)
            if coverage < self.coverage
        ]
        if not gaps:
            return Kit()
        models, count = _list_handy_pieces(hall), len(hall.tables)
        if not hall.is_one_map:
            model = max(models.values(), key=area_of)
            return Kit({model: math.ceil(sum(gaps) / area_of(model))})
        left = hall.free - sum(dealt, Kit())
        spare = Counter(hall.classes[item].family for item in left.elements())
        missing = {model: count - spare[family] % count for family, model in models.items()}
        best = min(missing, key=lambda model: missing[model] / min(area_of(model), max(gaps)))
        return Kit({best: missing[best]})


def _lend(hall: Hall, loan: Kit) -> Hall:
    """Returns the hall with these pieces added to its collection."""
    return replace(hall, items=(*hall.items, *items_of(+loan)))


def _strike_off(models: Kit, kit: Kit, suitable: frozenset[Item]) -> Kit:
    """Returns the models less one for each suitable piece of the kit, the closest matches first."""
    if count_among(kit, suitable) >= models.total():
        return Kit()
    left, unused = models.copy(), Kit({item: n for item, n in kit.items() if item in suitable})
    pairs = [(model, item) for model in left for item in unused]
    for model, item in sorted(pairs, key=lambda pair: measure_size_difference(*pair)):
        count = min(left[model], unused[item])
        left[model] -= count
        unused[item] -= count
    return +left


def _list_handy_pieces(hall: Hall) -> dict[Kind, Item]:
    """Returns the commonest owned piece of each family, among those of a middling size if any are."""
    low, high = (share * mode(hall.tables).area for share in _HANDY)
    owned = [item.but(box="", table=None) for item, _ in hall.owned.most_common()]
    owned = owned or [item.but(box="", table=None, quantity=1) for item in hall.game.pieces]
    handy = [item for item in owned if low <= area_of(item) <= high] or owned
    return {hall.classes[item].family: item for item in reversed(handy)}
