"""What a new board inherits from the one before it. Nothing else decides that.

It keeps what the user chose: the game, rules, settings, table, zones, objectives, theme, players,
collection, named armies, and whatever is locked. All that belonged to the old terrain goes. A
change of game leaves the board as it lies, so what was the old game's goes with the next board.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import deploy_or_edges, redeploy
from terrain_editor.library.missions.known import mission_of, usual_missions
from terrain_editor.library.missions.special_feature import with_special_feature
from terrain_editor.model import Game, Kind, Layout, Model, Note, Piece, Progress, Table
from terrain_editor.model.collection import Collections
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import offers, registry

Leftovers = Mapping[str, object]
"""The aspects of a board that it has only from an earlier game, each with its value then."""


def bare_board(game: str | Game, rules: str = "", table: Table | None = None) -> Layout:
    """Returns an empty table with no zones yet, as its game has it but for what is given."""
    usual = game_of(Layout(game=game))
    size = table or parse_table(usual.tables[0])
    layout = Layout(
        game=game,
        rules=registry.rule_set(rules or usual.rules).name,
        theme=usual.theme,
        table=size,
        unit="cm" if size.label.endswith("cm") else "in",
    )
    return registry.with_settings(layout, usual.settings)


def with_usual_map(layout: Layout) -> Layout:
    """Deploys the usual map of the board's game, or else of its rules."""
    usual = (*game_of(layout).deployments, registry.usual_rules(layout).deployment)[0]
    return deploy_or_edges(layout, usual)


def is_inherited(piece: Piece) -> bool:
    """Tells whether a piece stays. An objective that the rules placed has a turn, and does not."""
    return piece.locked or (piece.kind is Kind.OBJECTIVE and piece.turn is None)


def clear_for_rolling(layout: Layout) -> Layout:
    """Returns what Generate, or a game, starts from."""
    loose = [piece.id for piece in layout.pieces if not is_inherited(piece)]
    cleared = _without_play(pair_twins(layout.without_pieces(loose), "none"))
    cleared = with_special_feature(cleared)
    if not layout.credit or any(piece.locked for piece in layout.pieces):
        return cleared
    return cleared.but(credit="", title="")  # They were the publisher's.


def blank_board(layout: Layout, leftovers: Leftovers, owned: Collections) -> Layout:
    """Returns what File > New gives: not even locked things, armies or pictures stay.

    It keeps to a collection only if that is one that the user has `owned`, and not one table's kit
    or the collection in a friend's file.
    """
    emptied = layout.without_armies.without_pieces([piece.id for piece in layout.pieces])
    blank = fit_to_game(_without_play(emptied.but(notes=())), leftovers)
    blank = _reset_objectives(blank)  # Those of its map went with the other pieces.
    # The default rules check the order of play, and a board built by hand has none.
    rules = "" if blank.rules == registry.DEFAULT_RULES else blank.rules
    stock = blank.stock if blank.stock in owned.values() else None
    return blank.but(rules=rules, title="", underlay=None, credit="", stock=stock)


def collect_plans_and_notes(layout: Layout) -> set[Model | Note]:
    """Returns what the user has planned or written on a board, and a new board does not inherit."""
    steps = [step for plan in layout.plans for step in plan.steps]
    models = (model for step in steps for model in step.models)
    return {
        *(model for model in models if layout.army_of(model.player).name),
        *(note for step in steps for note in step.notes),
        *(note for note in layout.notes if not note.locked),
    }


def _without_play(layout: Layout) -> Layout:
    """Returns the layout with no game played: models back in the tray, and mustered armies gone."""
    return layout.without_armies.but(
        armies=tuple(army for army in layout.armies if army.name),
        notes=tuple(note for note in layout.notes if note.locked),
        agreements=tuple(agreement for agreement in layout.agreements if agreement.pieces),
        progress=Progress(),
    )


class _Aspect(NamedTuple):
    """A part of a board, such as its table or its map, whose default comes from its game."""

    in_game: Callable[[Layout], object]
    """What a board's game says about it. Between games that agree, it is inherited."""
    on_board: Callable[[Layout], object]
    """Its value. If the user changes that after changing the game, their choice stands."""
    reset: Callable[[Layout], Layout]


def _reset_table(layout: Layout) -> Layout:
    """Gives the board its game's usual table, unless locked pieces might not fit on that."""
    if any(piece.locked for piece in layout.terrain):  # They might not fit another.
        return layout
    return redeploy(layout.but(table=bare_board(layout.game).table), layout)


def _reset_map(layout: Layout) -> Layout:
    """Gives the board its game's usual edges and deployment map."""
    return with_usual_map(layout.but(edges=bare_board(layout.game).edges))


def _reset_objectives(layout: Layout) -> Layout:
    """Gives the board the objectives of its deployment map, or none if its zones were drawn."""
    if mission_of(layout):
        return deploy_or_edges(layout, layout.deployment)
    return layout.without_pieces(
        [marker.id for marker in layout.of_kind(Kind.OBJECTIVE) if not marker.locked]
    )


def _army_rules(layout: Layout) -> object:
    """Returns all that the board's game says about armies, to compare with another game's."""
    game = game_of(layout)
    return game.bases, game.heights, game.armies


_ASPECTS = {
    "table": _Aspect(offers.tables_for, lambda layout: layout.table, _reset_table),
    "map": _Aspect(
        lambda layout: list(usual_missions(layout).items()),
        lambda layout: layout.deployment or layout.zones,
        _reset_map,
    ),
    "objectives": _Aspect(
        lambda layout: (game_of(layout).objectives, game_of(layout).rules),
        lambda layout: layout.of_kind(Kind.OBJECTIVE),
        _reset_objectives,
    ),
    "symmetry": _Aspect(
        game_of, lambda layout: layout.symmetry, lambda layout: pair_twins(layout, "none")
    ),
    "armies": _Aspect(
        _army_rules, lambda layout: layout.armies, lambda layout: layout.without_armies
    ),
}


def find_leftovers(before: Layout, after: Layout, earlier: Leftovers) -> Leftovers:
    """Returns what `after`, which is `before` in another game, has from that or `earlier` games."""
    return {
        name: aspect.on_board(after)
        for name, aspect in _ASPECTS.items()
        if aspect.in_game(before) != aspect.in_game(after)
        or name in _list_untouched(before, earlier)
    }


def fit_to_game(layout: Layout, leftovers: Leftovers) -> Layout:
    """Gives the board its own game's table, map and so on, in place of an earlier game's."""
    for name in _list_untouched(layout, leftovers):
        layout = _ASPECTS[name].reset(layout)
    return layout


def fit_empty_table(layout: Layout, leftovers: Leftovers) -> Layout:
    """Fits a table with no terrain to its new game at once. Only its armies wait for the next board."""
    return fit_to_game(layout, {name: leftovers[name] for name in leftovers if name != "armies"})


def _list_untouched(layout: Layout, leftovers: Leftovers) -> list[str]:
    """Returns the names of the leftover aspects that the user has not changed since."""
    return [name for name, value in leftovers.items() if _ASPECTS[name].on_board(layout) == value]
