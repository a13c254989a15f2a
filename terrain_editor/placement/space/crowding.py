"""Tells whether a game's spacing leaves room for terrain at all, and which of its rules does not."""

from collections.abc import Iterator

from msgspec.structs import astuple

from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.varieties import part_of, plain_varieties
from terrain_editor.model import Game, Kind, Layout, Piece, TerrainError
from terrain_editor.model.base.english import join_words, shorten
from terrain_editor.model.base.geometry import rectangle
from terrain_editor.model.game import Spacing
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.checks.spacing import class_spacing_of, has_spacing
from terrain_editor.rules.rulebook import Rulebook

_SMALL = 3.0  # Inches across. Few of a theme's pieces are smaller.
_KEPT_FROM = {
    "from_edges": "the edges",
    "from_centre": "the centre",
    "from_objectives": "objectives",
}


def check_room(layout: Layout) -> None:
    """Raises if the game's spacing lets no piece lie anywhere, even on an empty table."""
    if not has_spacing(game_of(layout)) or _has_room(layout, _find_least_spacing(layout)):
        return
    rules = list(_list_demands(layout))
    culprits = [words for rule, words in rules if not _has_room(layout, rule)]
    demands = join_words(culprits[:1] or [words for _, words in rules])
    raise TerrainError(
        f"The rules of {shorten(game_of(layout).name)} leave no room for terrain on a "
        f"{layout.table.label} table: it must stay {demands}. Ease the game's spacing, or choose "
        "another deployment map or a larger table."
    )


def _find_freest_class(game: Game) -> str:
    """Returns the key of the class that its own spacing binds least, or nothing if there are none."""
    demands = {
        key: sum(astuple(category.spacing))
        for key, category in game.terrain.items()
        if not category.feature and not (LANDSCAPE - COURSES).isdisjoint(category.kinds)
    }
    return min(demands, key=demands.__getitem__, default="")


def _find_least_spacing(layout: Layout) -> Spacing:
    """Returns the game's spacing, with what even its freest class adds to that."""
    game = game_of(layout)
    rules, own = game.spacing, class_spacing_of(game, make_small_piece(layout))
    return rules.but(
        from_edges=max(rules.from_edges, own.from_edges),
        from_objectives=max(rules.from_objectives, own.from_objectives),
    )


def _list_demands(layout: Layout) -> Iterator[tuple[Spacing, str]]:
    """Yields each rule that binds the first piece, by itself, with what it asks of a piece."""
    spacing, text = _find_least_spacing(layout), layout.units.text
    if spacing.out_of_zones:
        yield Spacing(out_of_zones=True), "out of the deployment zones"
    if spacing.own_half:
        yield Spacing(own_half=True), "wholly in one half"
    for field, what in _KEPT_FROM.items():
        if gap := getattr(spacing, field):
            yield Spacing().but(**{field: gap}), f"{text(gap)} from {what}"


def _has_room(layout: Layout, spacing: Spacing) -> bool:
    """Tells whether a small piece could lie anywhere under this spacing, with no terrain down."""
    markers = tuple(layout.of_kind(Kind.OBJECTIVE))
    bare = layout.but(game=game_of(layout).but(spacing=spacing, terrain={}), pieces=markers)
    small = make_small_piece(layout).but(id=bare.fresh_ids()[0])
    return not Room.under_rules(Rulebook(), bare, small).find_free_area(small).is_empty


def make_small_piece(layout: Layout) -> Piece:
    """Returns a square that fits wherever any piece of the game's set or of the collection does."""
    items = (*game_of(layout).pieces, *(layout.stock or ()))
    side = min((_SMALL, *(min(item.width, item.depth) for item in items)))
    part = part_of(plain_varieties()[Kind.ROUGH], rectangle(side, side))
    return assemble_piece("", [part.but(category=_find_freest_class(game_of(layout)))])
