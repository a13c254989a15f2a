"""Chooses a kit for each table of a room from a collection, so that the tables are alike."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from terrain_editor.editing.symmetry import near_pairs
from terrain_editor.events.dealing import Kit, Lot, Sort, area, dealt, from_boxes, sort_of
from terrain_editor.library.games import NO_GAME, in_game
from terrain_editor.library.pieces.items import area_of, can_be_laid_out, piece_of
from terrain_editor.library.sets import set_for, share_used
from terrain_editor.model import Game, Item, Items, Kind, Layout, Table, TerrainError
from terrain_editor.model.base.english import counted, listed, shortened
from terrain_editor.model.collection import items_of, tally
from terrain_editor.model.table import parse_table

WANTED, LEAST = 25, 15
"""The coverage to aim for, and the least that makes a game, unless the game has its own set."""
_NEARLY_FULL = 0.85  # From here on, kits that are alike matter more than fuller ones.
_LIKE_THE_SET = (0.7, 1.5)  # Shares of its coverage.
Wave = list[Lot]
"""A lot for each table."""


def share_out(
    items: Sequence[Item],
    tables: Sequence[Table],
    in_pairs: bool,
    least: float | None = None,
    game: Game = NO_GAME,
) -> list[Items]:
    """Each table's items, with its own quantities."""
    usable, wanted = _usable(items, tables), wanted_coverage(game)
    least = least_coverage(game) if least is None else least
    _check_enough(usable, tables, least, wanted)
    kits, boxes = _kept(usable, tables), _boxes(usable)
    pool, floor = sum(boxes.values(), Kit()), sum(table.area for table in tables)
    for size in dict.fromkeys(tables):
        indices = [index for index, table in enumerate(tables) if table == size]
        kept = [kits[index] for index in indices]
        draw = _as_sets(_Draw(pool, len(kept)), size, in_pairs, game)
        if not draw:
            there_is = area(pool.elements()) / floor
            is_last = math.isclose(floor, size.area * len(kept))
            most = (wanted + 1) / 100 if is_last else min((wanted + 1) / 100, there_is)
            enough = max(least / 100, _NEARLY_FULL * min(wanted / 100, there_is))
            draw = _as_mixed(_Draw(pool, len(kept)), in_pairs, enough * size.area, most * size.area)
        lots = _less(draw.lots, sum(kept, Kit()))
        for index, kit in zip(indices, dealt(lots, kept), strict=True):
            kits[index] = kit
        pool -= Counter(chain.from_iterable(lots.elements()))
        floor -= size.area * len(kept)
    _check_none_is_bare(kits, tables, wanted)
    return [items_of(from_boxes(kit, boxes)) for kit in kits]


def by_boxes(items: Sequence[Item], tables: Sequence[Table]) -> list[Items]:
    """A box for each table, in the order of the list. What is in no box stays at home."""
    usable = _usable(items, tables)
    boxes = [(name, box) for name, box in _boxes(usable).items() if name]
    if len(boxes) < len(tables):
        raise TerrainError(
            f"The collection has {counted(len(boxes), 'box', 'boxes')} for "
            f"{counted(len(tables), 'table')}. Name each piece's box, or share the pieces equally."
        )
    return [
        items_of(kept + Counter({item.but(box=name): count for item, count in box.items()}))
        for kept, (name, box) in zip(_kept(usable, tables), boxes, strict=False)
    ]


def wanted_coverage(game: Game) -> float:
    """Of as much of its set as goes on the table."""
    if not game.pieces:
        return WANTED
    whole = area(tally(game.pieces).elements())
    return share_used(game) * 100 * whole / parse_table(game.tables[0]).area or WANTED


def least_coverage(game: Game) -> int:
    return min(LEAST, round(wanted_coverage(game) * LEAST / WANTED))


def more_of(kind: str, count: int) -> str:
    return counted(count, "more rough area" if kind == Kind.ROUGH else f"more {kind}")


def _usable(items: Sequence[Item], tables: Sequence[Table]) -> list[Item]:
    usable = [item for item in items if item.quantity and can_be_laid_out(item)]
    for item in usable:
        if item.table and item.table > len(tables):
            raise TerrainError(
                f"{shortened(item.name)} is kept on table {item.table}, "
                f"but the event has {counted(len(tables), 'table')}."
            )
    return usable


def _kept(items: Sequence[Item], tables: Sequence[Table]) -> list[Kit]:
    kept = [item for item in items if item.table]
    return [tally(each for each in kept if each.table == n + 1) for n in range(len(tables))]


def _boxes(items: Sequence[Item]) -> dict[str, Kit]:
    boxes: dict[str, Kit] = defaultdict(Counter)
    for item in items:
        if not item.table:
            boxes[item.box][item.but(box="", quantity=1)] += item.quantity
    return boxes


class _Draw:
    """What is taken from the pool for so many tables of one size."""

    def __init__(self, pool: Kit, tables: int) -> None:
        self.left, self.tables = pool.copy(), tables
        self.lots: Counter[Lot] = Counter()
        self.area = 0.0
        """On a table, on average."""

    def take(self, lots: Sequence[Lot]) -> None:
        self.lots.update(lots)
        self.left.subtract(chain.from_iterable(lots))
        self.area += self.area_of(lots)

    def area_of(self, lots: Sequence[Lot]) -> float:
        return sum(area(lot) * count for lot, count in Counter(lots).items()) / self.tables

    def waves(self, size: int) -> tuple[list[Wave], list[Wave]]:
        """Of lots of `size`: those that are the same for all, and then those that are of one sort."""
        same, odd = [], defaultdict[Sort, list[Lot]](list)
        for lot, count in sorted(_lots(+self.left, size).items(), key=lambda at: -area(at[0])):
            same += [[lot] * self.tables] * (count // self.tables)
            odd[sort_of(lot[0])] += [lot] * (count % self.tables)
        alike = [
            lots[end - self.tables : end]
            for lots in odd.values()
            for end in range(self.tables, len(lots) + 1, self.tables)
        ]
        return same, alike


def _lots(kit: Kit, size: int) -> Counter[Lot]:
    """Single pieces; or twins and near twins."""
    lots = Counter[Lot]({(item,) * size: count // size for item, count in kit.items()})
    odd = [item for item, count in kit.items() if count % size]
    near = ((odd[a], odd[b]) for a, b in near_pairs([piece_of(item) for item in odd]))
    return lots + Counter[Lot](near)


def _as_sets(draw: _Draw, table: Table, in_pairs: bool, game: Game) -> _Draw | None:
    """The game's set on every table, piece for like piece; unless the pool falls short."""
    if not game.pieces or share_used(game) < 1:
        return None  # Players choose from such a set.
    bare, slots = Layout(game=game), set_for(game, table, in_pairs)
    classes = {
        item: in_game(bare, piece_of(item)).parts[0].category or item.kind
        for item in (*draw.left, *slots)
    }
    for slot in slots:
        size = 2 if in_pairs and slot.quantity % 2 == 0 else 1
        for _ in range(slot.quantity // size):
            waves = [
                (abs(math.log(draw.area_of(wave) / size / area_of(slot))) + is_mixed / 4, wave)
                for is_mixed, some in enumerate(draw.waves(size))
                for wave in some
                if all(classes[lot[0]] == classes[slot] for lot in set(wave))
            ]
            if not waves:
                return None
            draw.take(min(waves, key=lambda each: each[0])[1])
    share = 100 * draw.area / table.area / wanted_coverage(game)
    return draw if _LIKE_THE_SET[0] <= share <= _LIKE_THE_SET[1] else None


def _as_mixed(draw: _Draw, in_pairs: bool, enough: float, most: float) -> _Draw:
    """In the pool's own mix. Kits differ, and pairs are broken, only to reach `enough`."""

    def take(waves: Sequence[Wave]) -> None:
        for wave in _spread(waves):
            if draw.area + draw.area_of(wave) <= most + 1e-6:
                draw.take(wave)

    for size in (2, 1) if in_pairs else (1,):
        if draw.area < enough or not draw.area:
            same, alike = draw.waves(size)
            kinds = {wave[0][0].kind for wave in same}
            take(same + [wave for wave in alike if wave[0][0].kind not in kinds])
        if draw.area < enough:
            take(draw.waves(size)[1])
    if draw.area < enough:
        take([[(item,)] for item in draw.left.elements() if area_of(item) <= most])
    return draw


def _spread(waves: Sequence[Wave]) -> list[Wave]:
    """In an order of which any beginning has much the same mix as the whole."""
    alike = defaultdict(list)
    for wave in waves:
        alike[wave[0][0].kind, round(math.log2(area(wave[0])))].append(wave)
    placed = (
        ((index + 0.5) / len(some), -area(wave[0]), wave)
        for some in alike.values()
        for index, wave in enumerate(some)
    )
    return [wave for *_, wave in sorted(placed, key=lambda each: each[:2])]


def _less(lots: Counter[Lot], kept: Kit) -> Counter[Lot]:
    """Each piece that stays on its table takes the place of the one most like it, even in a pair."""
    for item in kept.elements():
        alike = [lot for lot in lots if sort_of(lot[0]) == sort_of(item)]
        alike = alike or [lot for lot in lots if 0.5 <= area_of(lot[0]) / area_of(item) <= 2]
        if alike:
            lot = min(alike, key=lambda lot: (len(lot), abs(area_of(lot[0]) - area_of(item))))
            lots = lots - Counter([lot]) + Counter([lot[1:]] * (len(lot) - 1))
    return lots


def _check_none_is_bare(shares: Sequence[Kit], tables: Sequence[Table], wanted: float) -> None:
    for number, (share, table) in enumerate(zip(shares, tables, strict=True), 1):
        if not share.total():
            which = f"table {number}" if len(tables) > 1 else f"a {table.label} table"
            raise TerrainError(
                f"The collection leaves nothing for {which}: it needs pieces that each cover "
                f"under {wanted:.0f}% of it. Add smaller pieces, or use a larger table."
            )


def _check_enough(
    items: Sequence[Item], tables: Sequence[Table], least: float, wanted: float
) -> None:
    owned = sum(area_of(item) * item.quantity for item in items)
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
    well, thinly = (
        math.floor(coverage * len(tables) / share) for share in (max(wanted, least), least)
    )
    raise TerrainError(
        f"There is too little terrain: it covers {coverage:.0f}% of "
        f"{counted(len(tables), 'table')}, and a game needs {least:g}%. In the same mix, that "
        f"takes {needed}. What there is would fill {counted(well, 'table')} well, or {thinly} "
        "thinly. Or use smaller tables, or lower the least coverage."
    )
