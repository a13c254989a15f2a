"""Says what a full table needs, class by class: the kit that was stated, or the game's set."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from terrain_editor.library.kits import Kit
from terrain_editor.library.likeness import TerrainClass, class_of_item
from terrain_editor.library.pieces.items import area_of
from terrain_editor.library.pieces.plain_sizes import plain_sides
from terrain_editor.library.sets import set_for
from terrain_editor.model import Game, Item, Kind, KitLine, Table
from terrain_editor.model.collection import tally


class Need(NamedTuple):
    """So many pieces of one class or kind, which a full table has."""

    of: str
    """The key of one of the game's classes, or else a kind."""
    models: tuple[Item, ...]
    """A typical piece for each of them, the largest first. Owned pieces are chosen to be like these."""
    owned: frozenset[Item]
    """The club's pieces that count toward it. No piece counts toward two needs."""


class Classes(dict[Item, TerrainClass]):
    """The class that each item is in, in one game. It is worked out when it is first asked for."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game

    def __missing__(self, item: Item) -> TerrainClass:
        self[item] = class_of_item(self.game, item)
        return self[item]

    def key_of(self, item: Item) -> str:
        """Returns what an item counts as in a kit: its class, or its kind if it is a crate, or a
        wall in a class of areas.
        """
        category = self.game.terrain.get(self[item].key)
        is_odd_wall = item.kind is Kind.OBSTACLE and category and category.kinds[0] is not item.kind
        return str(item.kind) if item.kind is Kind.CRATE or is_odd_wall else self[item].key


def list_set_needs(
    classes: Classes, table: Table, in_pairs: bool, owned: Iterable[Item]
) -> list[Need]:
    """Returns the game's set for a table of this size, by class. It is empty if there is no set."""
    pieces = tally(set_for(classes.game, table, in_pairs) if classes.game.pieces else ())
    by_class: dict[TerrainClass, list[Item]] = {}
    for model in pieces.elements():
        by_class.setdefault(classes[model], []).append(model)
    return [
        Need(
            classes.key_of(models[0]),
            tuple(sorted(models, key=area_of, reverse=True)),
            frozenset(item for item in owned if classes[item] == terrain_class),
        )
        for terrain_class, models in by_class.items()
    ]


def list_stated_needs(classes: Classes, kit: Sequence[KitLine], owned: Kit) -> list[Need]:
    """Returns what a stated kit asks for. Where a piece's kind and class are both stated, it counts
    toward its kind.
    """
    game, needs = classes.game, []
    kinds = {line.of for line in kit} - game.terrain.keys()

    def counts_toward(item: Item) -> str:
        return str(item.kind) if item.kind in kinds else classes.key_of(item)

    for of, count in {line.of: line.count for line in kit}.items():
        own = Kit({item: n for item, n in owned.items() if counts_toward(item) == of})
        in_set = [item for item in tally(game.pieces).elements() if counts_toward(item) == of]
        typical = in_set or [item for item, _ in own.most_common(1)] or _list_plain_items(game, of)
        if count and typical:
            # In twos, so that any number of them has the set's mix of sizes and can still pair up.
            spread = (typical[index // 2 * 2 * len(typical) // count] for index in range(count))
            models = in_set if len(in_set) == count else spread
            needs.append(Need(of, tuple(sorted(models, key=area_of, reverse=True)), frozenset(own)))
    return needs


def _list_plain_items(game: Game, of: str) -> list[Item]:
    """Returns a list of one ordinary piece of a class or kind, or an empty one if it is neither."""
    category = game.terrain.get(of)
    kinds = category.kinds[:1] if category else [kind for kind in Kind if kind == of]
    sides = {kind: plain_sides()[kind][1] if kind in plain_sides() else (2, 2) for kind in kinds}
    return [
        Item(name=of, kind=kind, width=length, depth=breadth, category=of if category else "")
        for kind, (length, breadth) in sides.items()
    ]


def list_in_turn(needs: Sequence[Need], in_pairs: bool) -> list[tuple[Need, Item, int]]:
    """Returns the needs' pieces, one or a pair at a time, every need's first before any second.

    Each entry has the need, the typical piece, and how many of it go together.
    """
    step = 2 if in_pairs else 1
    turns = (
        [
            (need, need.models[start], len(need.models[start : start + step]))
            for start in range(0, len(need.models), step)
        ]
        for need in needs
    )
    return [turn for turn in chain.from_iterable(zip_longest(*turns)) if turn]


def count_lacking(
    needs: Sequence[Sequence[Need]], free: Kit, residents: Sequence[Kit]
) -> Counter[str]:
    """Counts the pieces, by class or kind, that must be borrowed for every table to be full.

    `needs` and `residents` have an entry for each table, and `free` may go on any.
    """
    due: Counter[tuple[str, frozenset[Item]]] = Counter()
    for table_needs, kit in zip(needs, residents, strict=True):
        for need in table_needs:
            due[need.of, need.owned] += max(0, len(need.models) - count_among(kit, need.owned))
    lacking: Counter[str] = Counter()
    for (of, owned), count in due.items():
        lacking[of] += max(0, count - count_among(free, owned))
    return +lacking


def count_among(kit: Kit, items: frozenset[Item]) -> int:
    """Returns how many of a kit's pieces are among these items."""
    return sum(count for item, count in kit.items() if item in items)
