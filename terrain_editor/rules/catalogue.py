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
        if isinstance(self.recipe, Variety) and self.recipe.item and is_course(self.recipe):
            sample = build(
                usual_design(self.recipe.but(item=None))
            )  # To be drawn, from its sections.
            return sample.but(
                parts=(sample.parts[0].but(item=self.recipe.item.name, box=self.recipe.item.box),)
            )
        return self.recipe if isinstance(self.recipe, Piece) else build(usual_design(self.recipe))

    def matches(self, words: Iterable[str]) -> bool:
        """By its name, its source or its kind: `forest` finds the woods."""
        text = f"{self.name} {self.source} {self.recipe.kind}".lower().replace("×", "x")
        return all(word in text or _OTHER_WORDS.get(word) is self.recipe.kind for word in words)


def catalogue(layout: Layout, owned: Sequence[Item] = ()) -> list[Listing]:
    """Owned pieces first, then the board's own rules and theme. A piece that several themes have is listed once."""
    every = (*ADD_ONS.values(), *RULE_SETS.values())
    left = stock.left(layout, owned if layout.stock is None else layout.stock)
    listings = [
        *(
            Listing(f"My collection {item.box}".strip(), variety_of(item), spare)
            for item, spare in left.items()
        ),
        *(
            listing
            for rules in every
            if rules.name == layout.rules
            for listing in _of_rules(rules, layout)
        ),
        *_of_theme(theme_of(layout)),
        Listing("Markers", objective((0, 0), 1)),
        *(Listing("Basic", kinds()[kind]) for kind in (Kind.BUNKER, Kind.CRATER)),
        *(listing for rules in every for listing in _of_rules(rules, layout)),
        *(listing for name in theme_names() for listing in _of_theme(builtin_theme(name))),
    ]
    first: dict[object, Listing] = {}
    for listing in listings:
        first.setdefault(listing.recipe, listing)
    return list(first.values())


def _of_theme(theme: Theme) -> Iterator[Listing]:
    return (Listing(theme.name, variety) for variety in theme.pieces.values())


def _of_rules(rules: RuleSet, layout: Layout) -> Iterator[Listing]:
    return (Listing(rules.title, recipe) for recipe in rules.pieces(layout))
