"""Every piece that can be added by hand, for the palette."""

from collections.abc import Iterable, Iterator, Sequence

from terrain_editor.library import stock
from terrain_editor.library.classes import has_class_for
from terrain_editor.library.games import game_of, variety_for
from terrain_editor.library.missions.objectives import make_hand_marker
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.pieces.items import variety_of
from terrain_editor.library.pieces.varieties import is_course, plain_varieties
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.library.themes import builtin_theme, theme_names, theme_of
from terrain_editor.model import Item, Kind, Layout, Piece, Theme, Value, Variety
from terrain_editor.model.pieces.terrain import BUILT, DEVICES, WATERWAYS
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rulesets import offers
from terrain_editor.rulesets.registry import RULE_SETS

_OTHER_WORDS = {
    "forest": Kind.WOOD,
    "trees": Kind.WOOD,
    **dict.fromkeys(("house", "farm", "hamlet", "village"), Kind.BUILDING),
    **dict.fromkeys(("bridge", "ford"), Kind.RIVER),  # A river brings its own.
    "pond": Kind.LAKE,
    "scenery": Kind.DECORATION,
}
_SORTS = {
    "Hills": {Kind.HILL},
    "Woods": {Kind.WOOD},
    "Buildings and ruins": BUILT,
    "Walls and obstacles": {Kind.OBSTACLE},
    "Rough ground": {Kind.ROUGH, Kind.CRATER},
    "Water": {Kind.LAKE, *WATERWAYS},
    "Roads": {Kind.ROAD},
    "Scenery": {Kind.DECORATION},
    "Markers and devices": {Kind.OBJECTIVE, *DEVICES},
    "Crates": {Kind.CRATE},
}


class PaletteEntry(Value, frozen=True):
    """One entry of the palette: a piece or a variety, and where it comes from."""

    source: str
    recipe: Variety | Piece
    left: int | None = None
    """How many of an owned item the board has not used."""
    heading: str = ""

    @property
    def name(self) -> str:
        return self.recipe.name

    @property
    def piece(self) -> Piece:
        """Returns a piece to show for the entry, and to put down."""
        if isinstance(self.recipe, Piece):
            return self.recipe
        item = self.recipe.item
        if not item or not is_course(self.recipe):
            return build(usual_design(self.recipe))
        # An owned river or road is drawn from its sections, so this is only a sample of it.
        sample = build(usual_design(self.recipe.but(item=None)))
        return stock.with_item(sample, item)

    def matches(self, words: Iterable[str]) -> bool:
        """Tells whether all the words are in its name, source or kind. `forest` finds the woods too."""
        text = f"{self.name} {self.source} {self.recipe.kind}".lower().replace("×", "x")
        return all(word in text or _OTHER_WORDS.get(word) is self.recipe.kind for word in words)


def list_palette_entries(layout: Layout, owned: Sequence[Item] = ()) -> list[PaletteEntry]:
    """Returns the palette's entries, each once: owned pieces, the game's, the board's own, the rest."""
    first: dict[Variety | Piece, PaletteEntry] = {}
    game = game_of(layout)
    for listing in _list_everything(layout, owned):
        # A crossing is part of a river.
        if listing.recipe.kind is not Kind.CROSSING and has_class_for(game, listing.recipe):
            first.setdefault(listing.recipe, listing)
    return list(first.values())


def _list_everything(layout: Layout, owned: Sequence[Item]) -> Iterator[PaletteEntry]:
    """Yields the palette's entries in order, some of them more than once."""
    left = stock.count_remaining(layout, owned if layout.stock is None else layout.stock)
    for item, spare in left.items():
        yield PaletteEntry(
            f"My collection {item.box}".strip(), variety_of(item), spare, "My collection"
        )
    yield from _list_game_pieces(layout)
    own = list(_list_board_pieces(layout))
    for heading, sort in _SORTS.items():
        yield from (listing.but(heading=heading) for listing in own if listing.recipe.kind in sort)
    for name in theme_names():
        for listing in _list_theme_pieces(builtin_theme(name)):
            yield listing.but(heading=f"{listing.source} theme")
    for rules in offers.rule_sets_for(layout).values():
        for listing in _list_rule_set_pieces(rules.rule_set, layout):
            yield listing.but(heading=f"{listing.source} rules")


def _list_game_pieces(layout: Layout) -> Iterator[PaletteEntry]:
    """Yields an entry for each class of the game's terrain, and each item of its standard set."""
    game = game_of(layout)
    for key, category in game.terrain.items():
        # Features stand on areas, and a road with no effect is only what is left over.
        if not category.feature and (category.effect or category.kinds[0] is not Kind.ROAD):
            yield PaletteEntry(game.name, variety_for(key, category), heading="This game's terrain")
    unlimited = layout.but(stock=None)
    for item in game.pieces:
        piece = build_set_piece(unlimited, design_of(unlimited, item))
        yield PaletteEntry(f"{game.name} standard set", piece, heading="Standard set")


def _list_board_pieces(layout: Layout) -> Iterator[PaletteEntry]:
    """Yields the entries of the board's own rule set, theme and add-ons, and a few basic ones."""
    if rules := RULE_SETS.get(layout.rules):
        yield from _list_rule_set_pieces(rules.rule_set, layout)
    yield from _list_theme_pieces(theme_of(layout))
    yield PaletteEntry("Markers", make_hand_marker(layout))
    yield PaletteEntry("Basic", plain_varieties()[Kind.BUNKER])
    yield PaletteEntry("Basic", plain_varieties()[Kind.CRATER])
    for add_on in offers.add_ons_for(layout).values():
        yield from _list_rule_set_pieces(add_on.rule_set, layout)


def _list_theme_pieces(theme: Theme) -> Iterator[PaletteEntry]:
    return (PaletteEntry(theme.name, variety) for variety in theme.pieces.values())


def _list_rule_set_pieces(rules: RuleSet, layout: Layout) -> Iterator[PaletteEntry]:
    return (PaletteEntry(rules.title, recipe) for recipe in rules.pieces(layout))
