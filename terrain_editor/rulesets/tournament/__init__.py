"""A designed board: a set of pieces is put down legally, and a search then arranges it."""

from collections.abc import Iterator

from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.library.classes import keep_classed_items, with_set_from_classes
from terrain_editor.library.games import game_of
from terrain_editor.library.kit_choice import choose_kit, wanted_coverage
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.missions.known import has_real_mission, placing_of
from terrain_editor.library.pieces.items import area_of, can_be_laid_out, piece_of
from terrain_editor.library.pieces.remounting import remount_set, swap_features
from terrain_editor.library.sets import build_set_piece, count_most_of_kinds, design_of, set_for
from terrain_editor.model import Game, Item, Items, Kind, Layout, Piece, Value
from terrain_editor.model.base.english import count_text
from terrain_editor.placement.objective_areas import with_usual_markers
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Choose, Option, Prompt
from terrain_editor.rules.ruleset import RuleSet, SearchTarget
from terrain_editor.rules.wishes import CROWDING, WANT
from terrain_editor.rulesets.tournament.checks import RULEBOOK
from terrain_editor.rulesets.tournament.design.designer import (
    design_board,
    keeps_to_a_design,
    rework_design,
)
from terrain_editor.rulesets.tournament.packing import pack_pieces
from terrain_editor.rulesets.tournament.ruins import design_around_markers
from terrain_editor.rulesets.tournament.settings import (
    BASE,
    SET,
    SETTINGS,
    SUITS,
    SYMMETRY,
    density_of,
    piece_sets,
    symmetry_for,
)
from terrain_editor.rulesets.tournament.stand_ins import (
    find_stand_ins,
    with_stand_ins,
    without_stand_ins,
)
from terrain_editor.rulesets.tournament.wished_set import fit_to_wishes

_CROWDED = 1.28  # Times the usual coverage.
_LARGE_BASE = "170x109"  # A designer leaves a way through for it.
_USUAL_MAP = "dawn-of-war"


class TournamentState(Value, frozen=True):
    """There is nothing to remember, since all the pieces go down at once."""


class Tournament(PlacingProcedure[TournamentState]):
    """Lays out the whole set in one step, as a first draft for the search."""

    name = "tournament"
    rulebook = RULEBOOK
    state_form = TournamentState

    def prompt(self) -> Prompt:
        choice = Option("Lay out the pieces", self._lay_out)
        text = "The pieces go down at once."
        return Choose(player=self.organiser, text=text, choices=[choice], auto=choice.take)

    def _lay_out(self) -> Layout:
        """Puts all the pieces down, by a design if one suits the game, or else by packing them."""
        layout = _with_markers(self.layout)
        names = [piece.name for piece in layout.terrain]  # Locked pieces are part of the set.
        pieces = [
            piece
            for item in fit_to_wishes(layout, _choose_items(layout), _list_source(layout))
            for piece in _make_pieces(layout, item, item.quantity - names.count(item.name))
        ]
        layout, chance = pair_twins(layout, symmetry_for(layout)), chance_for(layout, "packing")
        odd = find_stand_ins(layout, pieces)
        even = with_stand_ins(pieces, odd)
        board = design_board(layout, even, chance) or design_around_markers(layout, even, chance)
        board = without_stand_ins(board or pack_pieces(layout, even, chance), odd)
        board = board.with_pieces(
            piece.but(turn=turn) for turn, piece in enumerate(board.terrain, 1)
        )
        return (
            self.but(board)
            .log(f"{count_text(len(pieces), 'piece is', 'pieces are')} laid out.")
            .finish()
        )


def _with_markers(layout: Layout) -> Layout:
    """Returns the layout with objective markers, unless it has none, or they are areas or placed by turns."""
    rules = game_of(layout).objectives
    if layout.of_kind(Kind.OBJECTIVE) or rules.form in ("none", "areas") or placing_of(layout):
        return layout
    if has_real_mission(layout):
        return layout  # A real mission that has no objectives wants none.
    if rules.form == "map":
        marked = deploy(layout, _USUAL_MAP).but(
            zones=layout.zones, deployment=layout.deployment, edges=layout.edges
        )
    else:
        marked = with_usual_markers(layout)
    return marked.with_pieces(marker.but(turn=0) for marker in marked.of_kind(Kind.OBJECTIVE))


def _list_source(layout: Layout) -> Items:
    """Returns all that pieces are taken from: the collection, the game's set, or a built-in one."""
    if layout.stock is not None:
        return tuple(keep_classed_items(game_of(layout), layout.stock))
    game = _with_set_for_this_board(layout)
    return game.pieces if game.pieces or game.terrain else piece_sets()[SET.of(layout)].pieces


def _with_set_for_this_board(layout: Layout) -> Game:
    """Returns the game with a set, in which any loose ruins stand as the board's seed has them."""
    game = with_set_from_classes(game_of(layout), layout.table)
    down = {piece.name for piece in layout.terrain}
    items = swap_features(game.pieces, game.mounting.swaps, down, chance_for(layout, "swaps"))
    return game.but(pieces=remount_set(items, game.mounting.ways, chance_for(layout, "mounting")))


def _choose_items(layout: Layout) -> tuple[Item, ...]:
    """Returns what to lay out: the game's set; or a whole collection, or one table's share of it."""
    game, table, in_pairs = game_of(layout), layout.table, symmetry_for(layout) != "none"
    if layout.stock is None:
        return set_for(_with_set_for_this_board(layout), table, in_pairs) or _list_source(layout)
    items = [item for item in _list_source(layout) if can_be_laid_out(item)]
    coverage = 100 * sum(area_of(item) * item.quantity for item in items) / table.area
    if items and coverage <= _CROWDED * wanted_coverage(game):
        return tuple(items)
    return choose_kit(items, table, in_pairs, game)


def _make_pieces(layout: Layout, item: Item, count: int) -> list[Piece]:
    """Returns so many copies of an item as pieces. They differ in shape, unless they must be twins."""
    if symmetry_for(layout) == "none":
        return [_make_piece(layout, item, copy) for copy in range(count)]
    return [_make_piece(layout, item, 0)] * count


def _make_piece(layout: Layout, item: Item, copy: int) -> Piece:
    """Returns one copy of an item as a piece, in a shape that follows from the seed and its number."""
    if game_of(layout).plain_sets:
        return piece_of(item) if layout.stock else _make_unowned_piece(item)
    shape = (layout.progress.seed or 0) + 1 + copy
    return build_set_piece(layout, design_of(layout, item, shape))


def _make_unowned_piece(item: Item) -> Piece:
    """Returns an item of a built-in set as a piece that belongs to no collection."""
    piece = piece_of(item)
    return piece.but(parts=(piece.parts[0].but(item=""), *piece.parts[1:]))


def _list_palette_pieces(layout: Layout) -> Iterator[Piece]:
    """Returns the ruins of the built-in sets, unless the game has a set or classes of its own."""
    sets = () if game_of(layout).pieces or game_of(layout).terrain else piece_sets().values()
    items = (item for piece_set in sets for item in piece_set.pieces)
    return (_make_unowned_piece(item) for item in items if item.kind is Kind.RUIN)


def _describe_search_target(layout: Layout) -> SearchTarget:
    """Returns what the search should make of the board, from its settings."""
    target = SearchTarget(
        density_of(layout), SYMMETRY.of(layout) != "none", BASE.of(layout), SUITS.of(layout)
    )
    if not keeps_to_a_design(layout):
        return target
    return target.but(
        base=_LARGE_BASE if target.base == "none" else target.base, rework=rework_design
    )


RULE_SET = RuleSet(
    procedure=Tournament,
    settings=SETTINGS,
    wishes=(WANT, CROWDING),
    most_of_kinds=lambda layout: count_most_of_kinds(layout, _list_source(layout)),
    deployment=_USUAL_MAP,
    search_target=_describe_search_target,
    pieces=_list_palette_pieces,
)
