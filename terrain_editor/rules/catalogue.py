"""Every piece that can be added by hand, for the palette."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from terrain_editor.model.collection import Item
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.theme import Theme, Variety
from terrain_editor.rules import stock
from terrain_editor.rules.deployment import objective
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import usual_design
from terrain_editor.rules.pieces.items import variety_of
from terrain_editor.rules.pieces.varieties import is_course, kinds
from terrain_editor.rules.registry import ADD_ONS, RULE_SETS
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rules.themes import builtin_theme, theme_names, theme_of

_OTHER_WORDS = {"forest": Kind.WOOD, "trees": Kind.WOOD, "house": Kind.BUILDING, "pond": Kind.LAKE}


@dataclass(frozen=True)
class Listing:
    source: str
    recipe: Variety | Piece
    left: int | None = None
    """How many of an owned item the board has not used."""

    @property
    def name(self) -> str:
        return self.recipe.name

    @property
    def piece(self) -> Piece:
        if isinstance(self.recipe, Piece):
            return self.recipe
        item = self.recipe.item
        if not item or not is_course(self.recipe):
            return build(usual_design(self.recipe))
        # An owned river or road is drawn from its sections, so this is only a sample of it.
        sample = build(usual_design(self.recipe.but(item=None)))
        return stock.built_from(sample, item)

    def matches(self, words: Iterable[str]) -> bool:
        """By its name, its source or its kind: `forest` finds the woods."""
        text = f"{self.name} {self.source} {self.recipe.kind}".lower().replace("×", "x")
        return all(word in text or _OTHER_WORDS.get(word) is self.recipe.kind for word in words)


def catalogue(layout: Layout, owned: Sequence[Item] = ()) -> list[Listing]:
    """Owned pieces first, then the board's own rules and theme. Each piece is listed once."""
    first: dict[Variety | Piece, Listing] = {}
    for listing in _listings(layout, owned):
        first.setdefault(listing.recipe, listing)
    return list(first.values())


def _listings(layout: Layout, owned: Sequence[Item]) -> Iterator[Listing]:
    every = (*ADD_ONS.values(), *RULE_SETS.values())
    left = stock.left(layout, owned if layout.stock is None else layout.stock)
    for item, spare in left.items():
        yield Listing(f"My collection {item.box}".strip(), variety_of(item), spare)
    for rules in every:
        if rules.name == layout.rules:
            yield from _of_rules(rules, layout)
    yield from _of_theme(theme_of(layout))
    yield Listing("Markers", objective((0, 0), 1))
    yield Listing("Basic", kinds()[Kind.BUNKER])
    yield Listing("Basic", kinds()[Kind.CRATER])
    for rules in every:
        yield from _of_rules(rules, layout)
    for name in theme_names():
        yield from _of_theme(builtin_theme(name))


def _of_theme(theme: Theme) -> Iterator[Listing]:
    return (Listing(theme.name, variety) for variety in theme.pieces.values())


def _of_rules(rules: RuleSet, layout: Layout) -> Iterator[Listing]:
    return (Listing(rules.title, recipe) for recipe in rules.pieces(layout))
