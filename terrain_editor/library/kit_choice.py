"""Chooses from a collection the pieces for a table, or for several tables that are to be alike."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from terrain_editor.editing.symmetry import find_near_pairs
from terrain_editor.library.classes import keep_classed_items
from terrain_editor.library.games import with_game_effects
from terrain_editor.library.kits import (
    Bundle,
    Kit,
    PieceType,
    contents_by_box,
    piece_type,
    take_from_boxes,
    total_area,
    usable_items,
)
from terrain_editor.library.pieces.items import area_of, piece_of
from terrain_editor.library.sets import has_size_for, set_for, share_of_set_used
from terrain_editor.model import Game, Item, Items, Layout, Table, TerrainError
from terrain_editor.model.collection import items_of, tally
from terrain_editor.model.table import parse_table

USUAL_COVERAGE = 25
"""The percentage of a table to cover, in a game that has no set of its own."""
NEARLY_FULL = 0.85
"""From this share of the coverage on, equal kits matter more than fuller ones."""
_LIKE_THE_SET = (0.7, 1.5)  # The shares of a set's coverage between which a kit passes for it.
_WRONG_SIZE_PENALTY = (
    10  # For a piece of another size in the game; beside the log of a ratio of areas.
)

_OneForEachTable = list[Bundle]


def wanted_coverage(game: Game) -> float:
    """Returns the percentage of a table that the game's set covers, or else the usual one.

    Where players choose from the set, only as much of it counts as goes on the table.
    """
    if not game.pieces:
        return USUAL_COVERAGE
    set_area = total_area(tally(game.pieces).elements())
    return (
        share_of_set_used(game) * 100 * set_area / parse_table(game.tables[0]).area
        or USUAL_COVERAGE
    )


def choose_kit(items: Sequence[Item], table: Table, in_pairs: bool, game: Game) -> Items:
    """Chooses one table's worth of pieces from a collection, out of few of its boxes.

    Raises `TerrainError` if the collection has nothing that suits the table.
    """
    usable = usable_items(item.but(table=None) for item in keep_classed_items(game, items))
    require_terrain(usable)
    boxes = contents_by_box(usable)
    pool = sum(boxes.values(), Kit())
    bundles = _choose_like_the_set(pool, table, in_pairs, game)
    bundles = bundles or choose_bundles(pool, table, in_pairs, game)
    kit = Kit(chain.from_iterable(sorted(bundles.elements(), key=total_area, reverse=True)))
    require_pieces_for(kit, f"a {table.label} table", game)
    return items_of(take_from_boxes(kit, boxes))


def require_terrain(usable: Sequence[Item]) -> None:
    """Raises `TerrainError` if a collection's usable items cover no ground at all."""
    if not total_area(usable):
        raise TerrainError("The collection has no terrain that can be laid out on a table.")


def require_pieces_for(kit: Kit, table_name: str, game: Game) -> None:
    """Raises `TerrainError`, naming the table, if the kit that was chosen for it is empty."""
    if not kit.total():
        raise TerrainError(
            f"The collection leaves nothing for {table_name}: it needs pieces that each cover "
            f"under {wanted_coverage(game):.0f}% of it. Add smaller pieces, or use a larger table."
        )


def choose_bundles(
    pool: Kit,
    table: Table,
    in_pairs: bool,
    game: Game,
    table_count: int = 1,
    least_coverage: float = 0,
    other_tables_area: float = 0,
) -> Counter[Bundle]:
    """Chooses from `pool` the pieces for `table_count` tables of one size, all in one heap.

    They have the pool's own mix, and leave their share to the tables that are still to be served,
    which measure `other_tables_area`.
    """
    wanted = wanted_coverage(game)
    available = total_area(pool.elements()) / (table.area * table_count + other_tables_area)
    most = min((wanted + 1) / 100, available if other_tables_area else math.inf)
    enough = max(least_coverage / 100, NEARLY_FULL * min(wanted / 100, available))
    pool = without_odd_sizes(pool, game, enough * table.area * table_count)
    choice = _BundleSelection(pool, table_count)
    _choose_a_mix(choice, in_pairs, enough * table.area, most * table.area)
    return choice.bundles


class _BundleSelection:
    """The bundles taken so far from a pool, for a number of tables of one size."""

    def __init__(self, pool: Kit, table_count: int) -> None:
        self.pool, self.table_count = pool.copy(), table_count
        self.bundles: Counter[Bundle] = Counter()
        self.area = 0.0
        """The square inches that the bundles cover on each table, on average."""

    def take(self, bundles: Sequence[Bundle]) -> None:
        """Moves the bundles out of the pool and into the choice."""
        self.bundles.update(bundles)
        self.pool.subtract(chain.from_iterable(bundles))
        self.area += self.area_per_table(bundles)

    def area_per_table(self, bundles: Sequence[Bundle]) -> float:
        """Returns the square inches that the bundles would add to each table, on average."""
        areas = (total_area(bundle) * count for bundle, count in Counter(bundles).items())
        return sum(areas) / self.table_count

    def offers(self, bundle_size: int) -> tuple[list[_OneForEachTable], list[_OneForEachTable]]:
        """Returns the ways in which the pool can still give every table one bundle of that size.

        In the first list all tables get the same pieces; in the second, pieces with the same type.
        """
        count = self.table_count
        bundles = count_bundles(+self.pool, bundle_size)
        identical, left_over = [], defaultdict[PieceType, list[Bundle]](list)
        for bundle in sorted(bundles, key=total_area, reverse=True):
            identical += [[bundle] * count] * (bundles[bundle] // count)
            left_over[piece_type(bundle[0])] += [bundle] * (bundles[bundle] % count)
        similar = [
            same_type[end - count : end]
            for same_type in left_over.values()
            for end in range(count, len(same_type) + 1, count)
        ]
        return identical, similar


def count_bundles(pool: Kit, size: int) -> Counter[Bundle]:
    """Returns the pool as single pieces (`size` 1), or as pairs of equal or nearly equal ones (2)."""
    bundles = Counter[Bundle]({(item,) * size: count // size for item, count in pool.items()})
    unpaired = [item for item, count in pool.items() if count % size]
    pairs = find_near_pairs([piece_of(item) for item in unpaired])
    return bundles + Counter[Bundle]((unpaired[first], unpaired[second]) for first, second in pairs)


def _choose_like_the_set(pool: Kit, table: Table, in_pairs: bool, game: Game) -> Counter[Bundle]:
    """Chooses for one table the owned piece that is most like each piece of the game's set.

    Returns nothing if the pool falls short, or if the game has no set that goes on the table whole.
    """
    if not game.pieces or share_of_set_used(game) < 1:
        return Counter()
    empty_board, set_items = Layout(game=game), set_for(game, table, in_pairs)
    categories = {
        item: with_game_effects(empty_board, piece_of(item)).parts[0].category or item.kind
        for item in (*pool, *set_items)
    }
    sizes = {item: list_size_classes(game, item) for item in categories}
    choice = _BundleSelection(pool, 1)
    for set_item in set_items:
        size = 2 if in_pairs and set_item.quantity % 2 == 0 else 1
        for _ in range(set_item.quantity // size):
            misfits = {
                bundle: abs(math.log(total_area(bundle) / size / area_of(set_item)))
                + _WRONG_SIZE_PENALTY * (sizes[bundle[0]] != sizes[set_item])
                for bundle in sorted(
                    count_bundles(+choice.pool, size), key=total_area, reverse=True
                )
                if categories[bundle[0]] == categories[set_item]
            }
            if not misfits:
                return Counter()
            choice.take([min(misfits, key=misfits.__getitem__)])
    share = 100 * choice.area / table.area / wanted_coverage(game)
    return choice.bundles if _LIKE_THE_SET[0] <= share <= _LIKE_THE_SET[1] else Counter()


def list_size_classes(game: Game, item: Item) -> list[bool]:
    """Tells, for each of a game's guidelines that asks for pieces, whether an item is of its size."""
    asking = (line for line in game.guidelines if line.measure == "pieces" and line.least)
    return [has_size_for(guideline, piece_of(item)) for guideline in asking]


def without_odd_sizes(pool: Kit, game: Game, enough: float) -> Kit:
    """Returns the pool without the pieces that are of no size that the game asks for, such as large
    ones in a game of small and medium features, unless that leaves under `enough` square inches.
    """
    kept = Kit({item: count for item, count in pool.items() if any(list_size_classes(game, item))})
    return kept if kept and total_area(kept.elements()) >= enough else pool


def _choose_a_mix(choice: _BundleSelection, in_pairs: bool, enough: float, most: float) -> None:
    """Takes pieces in the pool's own proportions, up to `most` square inches for each table.

    Tables get different pieces, and pairs are broken, only as far as it takes to reach `enough`.
    """

    def take_what_fits(offers: Sequence[_OneForEachTable]) -> None:
        """Takes each of the offers, in a mixed order, that does not bring the area over `most`."""
        for offer in _interleave(offers):
            if choice.area + choice.area_per_table(offer) <= most + 1e-6:
                choice.take(offer)

    for size in (2, 1) if in_pairs else (1,):
        if choice.area < enough or not choice.area:
            identical, similar = choice.offers(size)
            kinds = {offer[0][0].kind for offer in identical}
            take_what_fits(
                identical + [offer for offer in similar if offer[0][0].kind not in kinds]
            )
        if choice.area < enough:
            _, similar = choice.offers(size)
            take_what_fits(similar)
    if choice.area < enough:
        take_what_fits([[(item,)] for item in choice.pool.elements() if area_of(item) <= most])


def _interleave(offers: Sequence[_OneForEachTable]) -> list[_OneForEachTable]:
    """Orders the offers so that any first few have much the same mix of kinds and sizes as all."""
    by_kind_and_size = defaultdict(list)
    for offer in offers:
        bundle = offer[0]
        by_kind_and_size[bundle[0].kind, round(math.log2(total_area(bundle)))].append(offer)
    ranked = [
        (((index + 0.5) / len(group), -total_area(offer[0])), offer)
        for group in by_kind_and_size.values()
        for index, offer in enumerate(group)
    ]
    return [offer for _, offer in sorted(ranked, key=lambda entry: entry[0])]
