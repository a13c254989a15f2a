"""The pieces that a user chooses among by their pictures, to say what they have got."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from terrain_editor.library.pieces.plain_sizes import Sides, plain_sides
from terrain_editor.model import Game, Ground, Item, Items, Kind
from terrain_editor.model.pieces.terrain import NATURAL

_SIZE_WORDS = {2: ("Small", "Large"), 3: ("Small", "Medium", "Large")}
_LENGTH_WORDS = ("Short", "Long")
_USUAL = {
    "Hill": Kind.HILL,
    "Wood": Kind.WOOD,
    "Building": Kind.BUILDING,
    "Ruin": Kind.RUIN,
    "Rough ground": Kind.ROUGH,
    "Marsh": Kind.ROUGH,
    "Pond": Kind.LAKE,
    "Crater": Kind.CRATER,
}
_SECTION = 12


class Card(NamedTuple):
    """One picture, with a count that goes up and down."""

    item: Item
    """The piece, with a quantity of one."""
    word: str
    """What tells it from the others under its heading, such as `Small`."""

    def shows(self, item: Item) -> bool:
        """Tells whether a collection's item is this card's piece, whatever its box or its photo."""
        return _identify(item) == _identify(self.item)

    def count_in(self, items: Items) -> int:
        """Returns how many of the card's piece a collection has."""
        return sum(item.quantity for item in items if self.shows(item))

    def add_to(self, items: Items, step: int) -> Items:
        """Returns the collection with one more of the card's piece, or with a `step` of -1 one fewer.

        A row that reaches 0 stays, so that nothing that was typed in it is lost.
        """
        rows = [
            index
            for index, item in enumerate(items)
            if self.shows(item) and item.quantity + step >= 0
        ]
        if not rows:
            return (*items, self.item) if step > 0 else items
        index = rows[-1]
        changed = items[index].but(quantity=items[index].quantity + step)
        return (*items[:index], changed, *items[index + 1 :])


class CardGroup(NamedTuple):
    """A heading with its few cards."""

    heading: str
    cards: tuple[Card, ...]


def list_card_groups(game: Game) -> list[CardGroup]:
    """Returns the cards for a game: its own terrain first, and then the usual kinds that it lacks."""
    groups = list(_list_game_groups(game))
    kinds = {item.kind for item in game.pieces}
    taken = {group.heading for group in groups}  # A game's pond may be only wet ground.
    groups += [
        _in_sizes(_plain(kind.capitalize() if name in taken else name, kind))
        for name, kind in _USUAL.items()
        if kind not in kinds
    ]
    walls = [_plain("Wall", Kind.OBSTACLE), _plain("Hedge", Kind.OBSTACLE)]
    groups += [
        _in_sizes(wall) for wall in walls[Kind.OBSTACLE in kinds :] if wall.name not in taken
    ]
    if game.pieces:  # A standard set is laid out with no rivers.
        return groups
    # Most players let a river be waded, and one that cannot be makes few boards fair.
    river = Item(
        name="River section", kind=Kind.RIVER, width=_SECTION, depth=4, ground=Ground.VERY_DIFFICULT
    )
    courses = (
        Card(river, "River"),
        Card(Item(name="Stream section", kind=Kind.STREAM, width=_SECTION, depth=2), "Stream"),
        Card(Item(name="Road section", kind=Kind.ROAD, width=_SECTION, depth=3), "Road"),
    )
    crossings = (
        Card(Item(name=name, kind=Kind.CROSSING, width=6, depth=4), name)
        for name in ("Bridge", "Ford")
    )
    return [
        *groups,
        CardGroup("Sections", courses),
        CardGroup("Crossings: a river right across needs two", tuple(crossings)),
    ]


def list_other_cards(groups: Sequence[CardGroup], items: Items) -> list[Card]:
    """Returns a card for each of a collection's items that none of the groups shows."""
    cards = [card for group in groups for card in group.cards]
    others: dict[object, Card] = {}
    for item in items:
        if not any(card.shows(item) for card in cards):
            others.setdefault(_identify(item), Card(item.but(quantity=1), item.name))
    return list(others.values())


def drop_unowned_cards(groups: Sequence[CardGroup], items: Items) -> Items:
    """Returns the items without the rows that say only that the user has none of some card's piece."""
    bare = {card.item.but(quantity=0) for group in groups for card in group.cards}
    return tuple(item for item in items if item not in bare)


def _identify(item: Item) -> tuple[str, Kind, float, float]:
    """Returns what two items must share to be counted on one card."""
    return item.name, item.kind, item.width, item.depth


def _list_game_groups(game: Game) -> Iterator[CardGroup]:
    """Yields the pieces of a game's set. Those of which it names several sizes keep just those."""
    by_kind: dict[Kind, list[Item]] = defaultdict(list)
    for item in game.pieces:
        by_kind[item.kind].append(item.but(quantity=1))
    for kind, items in by_kind.items():
        is_exact = any(item.features or item.outline for item in items) or kind not in plain_sides()
        if is_exact or (len(items) > 1 and all(kind in item.name.lower() for item in items)):
            for start in range(0, len(items), 3):
                cards = tuple(Card(item, item.name) for item in items[start : start + 3])
                yield CardGroup("The standard set", cards)
        else:
            yield from map(_in_sizes, items)


def _plain(name: str, kind: Kind) -> Item:
    """Returns an item of a kind with nothing special about it, whose size is still to be given."""
    return Item(
        name=name,
        kind=kind,
        width=1,
        depth=1,
        shape="natural" if kind in NATURAL - {Kind.CRATER} else None,
    )


def _in_sizes(model: Item) -> CardGroup:
    """Returns cards for a piece in each plain size of its kind."""
    sizes: Sequence[Sides] = plain_sides()[model.kind]
    words = _LENGTH_WORDS if model.kind is Kind.OBSTACLE else _SIZE_WORDS[len(sizes)]
    cards = (
        Card(model.but(name=f"{word} {model.name.lower()}", width=width, depth=depth), word)
        for word, (width, depth) in zip(words, sizes, strict=True)
    )
    return CardGroup(model.name, tuple(cards))
