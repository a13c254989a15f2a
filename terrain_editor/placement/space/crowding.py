"""Tells whether a game's spacing leaves room for terrain at all, and which of its rules does not."""

from collections.abc import Iterator

from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.varieties import part_of, plain_varieties
from terrain_editor.model import Kind, Layout, Piece, TerrainError
from terrain_editor.model.base.english import join_words, shorten
from terrain_editor.model.base.geometry import rectangle
from terrain_editor.model.game import Spacing
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.rulebook import Rulebook

_SMALL = 3.0  # Inches across. Few of a theme's pieces are smaller.
_KEPT_FROM = {
    "from_edges": "the edges",
    "from_centre": "the centre",
    "from_objectives": "objectives",
}


def has_spacing(layout: Layout) -> bool:
    """Tells whether the board's game has any rule on where terrain may lie."""
    return game_of(layout).spacing != Spacing()


def check_room(layout: Layout) -> None:
    """Raises if the game's spacing lets no piece lie anywhere, even on an empty table."""
    if not has_spacing(layout) or _has_room(layout, game_of(layout).spacing):
        return
    rules = list(_list_demands(layout))
    culprits = [words for rule, words in rules if not _has_room(layout, rule)]
    demands = join_words(culprits[:1] or [words for _, words in rules])
    raise TerrainError(
        f"The rules of {shorten(game_of(layout).name)} leave no room for terrain on a "
        f"{layout.table.label} table: it must stay {demands}. Ease the game's spacing, or choose "
        "another deployment map or a larger table."
    )


def _list_demands(layout: Layout) -> Iterator[tuple[Spacing, str]]:
    """Yields each rule that binds the first piece, by itself, with what it asks of a piece."""
    spacing, text = game_of(layout).spacing, layout.units.text
    if spacing.out_of_zones:
        yield Spacing(out_of_zones=True), "out of the deployment zones"
    for field, what in _KEPT_FROM.items():
        if gap := getattr(spacing, field):
            yield Spacing().but(**{field: gap}), f"{text(gap)} from {what}"


def _has_room(layout: Layout, spacing: Spacing) -> bool:
    """Tells whether a small piece could lie anywhere under this spacing, with no terrain down."""
    markers = tuple(layout.of_kind(Kind.OBJECTIVE))
    bare = layout.but(game=game_of(layout).but(spacing=spacing), pieces=markers)
    small = make_small_piece(layout).but(id=bare.fresh_ids()[0])
    return not Room.under_rules(Rulebook(), bare, small).find_free_area(small).is_empty


def make_small_piece(layout: Layout) -> Piece:
    """Returns a square that fits wherever any piece of the game's set or of the collection does."""
    items = (*game_of(layout).pieces, *(layout.stock or ()))
    side = min((_SMALL, *(min(item.width, item.depth) for item in items)))
    return assemble_piece("", [part_of(plain_varieties()[Kind.ROUGH], rectangle(side, side))])
