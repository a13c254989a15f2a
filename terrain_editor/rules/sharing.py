"""Shares a collection out over a room of tables, so that the tables are alike."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from terrain_editor.model.collection import Item
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import Kind
from terrain_editor.model.wording import counted, listed, shortened
from terrain_editor.rules.pieces.items import area_of, can_be_laid_out

WANTED, LEAST = 25, 15
"""The coverage to aim for, and the least that makes a game."""
_ALIKE = 3.0  # Points of coverage by which tables may differ for the sake of whole boxes.
_BOX_PULL = 0.3
Share = Counter[Item]


def share_out(
    items: Sequence[Item], tables: Sequence[Table], in_pairs: bool, least: float = LEAST
) -> list[tuple[Item, ...]]:
    """Each table's items, with its own quantities."""
    usable = [item for item in items if item.quantity and can_be_laid_out(item)]
    _check_enough(usable, tables, least)
    shares = _deal(usable, tables, in_pairs, whole_boxes=True)
    if not _are_alike(shares, tables):
        shares = _deal(usable, tables, in_pairs, whole_boxes=False)
    return [
        tuple(item.but(quantity=count) for item, count in share.items() if count)
        for share in shares
    ]


def more_of(kind: str, count: int) -> str:
    return counted(count, "more rough area" if kind == Kind.ROUGH else f"more {kind}")


def _area(share: Share) -> float:
    return sum(area_of(item) * count for item, count in share.items())


def _coverage(share: Share, table: Table) -> float:
    return 100 * _area(share) / table.area


def _only(kinds: set[Kind], share: Share) -> Share:
    return Counter({item: count for item, count in share.items() if item.kind in kinds})


def _are_alike(shares: Sequence[Share], tables: Sequence[Table]) -> bool:
    """In how much they cover, and roughly in how much of that is each kind."""

    def spread(kinds: set[Kind]) -> float:
        coverage = [
            _coverage(_only(kinds, share), table)
            for share, table in zip(shares, tables, strict=True)
        ]
        return max(coverage) - min(coverage)

    return spread(set(Kind)) <= _ALIKE and all(spread({kind}) <= 2 * _ALIKE for kind in Kind)


def _deal(
    items: Sequence[Item], tables: Sequence[Table], in_pairs: bool, whole_boxes: bool
) -> list[Share]:
    room = _Room(tables)
    boxes: dict[str, Share] = defaultdict(Counter)
    for item in items:
        if item.table:
            room.give(item.table - 1, item, item.quantity)
        else:
            boxes[item.box][item] = item.quantity
    loose: Share = Counter()
    for name, box in sorted(boxes.items(), key=lambda entry: -_area(entry[1])):
        emptiest = room.emptiest()[0]
        filled = room.coverage[emptiest] + _coverage(box, tables[emptiest])
        if whole_boxes and name and filled <= WANTED + _ALIKE:
            for item, count in box.items():
                room.give(emptiest, item, count)
        else:
            loose += box
    # With terrain to spare, take the same part of every item first, so that the mix stays.
    part = min(1, room.wanted_area() / (_area(loose) or 1))
    first = Counter({item: math.floor(count * part) for item, count in loose.items()})
    for lot in (first, loose - first):
        for item in sorted(lot, key=lambda each: -area_of(each)):
            spare = room.deal(item, lot[item], at_a_time=2) if in_pairs else lot[item]
            if not in_pairs or part == 1:
                room.deal(item, spare, at_a_time=1)
    return room.shares


class _Room:
    def __init__(self, tables: Sequence[Table]) -> None:
        self._tables = tables
        self.shares: list[Share] = [Counter() for _ in tables]
        self.coverage = [0.0] * len(tables)
        self._boxes: list[set[str]] = [set() for _ in tables]

    def wanted_area(self) -> float:
        return sum(
            max(0, WANTED - has) * table.area / 100
            for has, table in zip(self.coverage, self._tables, strict=True)
        )

    def emptiest(self, box: str | None = None) -> list[int]:
        """Of tables that are about as full, those that already draw on `box` come first."""
        return sorted(
            range(len(self._tables)),
            key=lambda i: self.coverage[i] - _BOX_PULL * (box in self._boxes[i]),
        )

    def give(self, index: int, item: Item, count: int) -> None:
        self.shares[index][item] += count
        self.coverage[index] += 100 * area_of(item) * count / self._tables[index].area
        self._boxes[index].add(item.box)

    def deal(self, item: Item, count: int, at_a_time: int) -> int:
        """Round and round the tables that are behind. Returns how many are left."""
        while count >= at_a_time:
            order, before = self.emptiest(item.box), count
            for index in order:
                size = 100 * area_of(item) * at_a_time / self._tables[index].area
                is_behind = self.coverage[index] <= self.coverage[order[0]] + 1e-9
                if count >= at_a_time and is_behind and self.coverage[index] + size <= WANTED + 1:
                    self.give(index, item, at_a_time)
                    count -= at_a_time
            if count == before:
                break
        return count


def _check_enough(items: Sequence[Item], tables: Sequence[Table], least: float) -> None:
    for item in items:
        if item.table and item.table > len(tables):
            raise TerrainError(
                f"{shortened(item.name)} is kept on table {item.table}, "
                f"but the event has {counted(len(tables), 'table')}."
            )
    owned = _area(Counter({item: item.quantity for item in items}))
    floor = sum(table.area for table in tables)
    if not owned:
        raise TerrainError("The collection has no terrain that can be laid out on a table.")
    coverage = 100 * owned / floor
    if coverage >= least:
        return
    kinds: Counter[str] = Counter()
    for item in items:
        kinds[item.kind] += item.quantity
    short = least * floor / 100 / owned - 1
    needed = listed(more_of(kind, math.ceil(count * short)) for kind, count in kinds.most_common())
    well, thinly = (math.floor(coverage * len(tables) / share) for share in (WANTED, least))
    raise TerrainError(
        f"There is too little terrain: it covers {coverage:.0f}% of "
        f"{counted(len(tables), 'table')}, and a game needs {least:g}%. In the same mix, that "
        f"takes {needed}. What there is would fill {counted(well, 'table')} well, or {thinly} "
        "thinly. Or use smaller tables, or lower the least coverage."
    )
