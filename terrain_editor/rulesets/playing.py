"""Runs procedures. Generating a board is a game in which no player is a person."""

from collections.abc import Sequence
from typing import Any

from terrain_editor.editing.symmetry import paired
from terrain_editor.library.deployment import deploy_or_halves, maps_of, redeploy, usual_maps
from terrain_editor.library.games import game_of, in_another_game
from terrain_editor.model import Game, Kind, Layout, Player, Progress, Table, TerrainError
from terrain_editor.model.base.errors import quoted
from terrain_editor.model.table import parse_table
from terrain_editor.rules.landscape.scenery import with_scenery
from terrain_editor.rules.play.dice import seeded
from terrain_editor.rules.play.procedure import Procedure
from terrain_editor.rules.settings import SCENERY
from terrain_editor.rulesets import offers
from terrain_editor.rulesets.registry import (
    ADD_ONS,
    DEFAULT_RULES,
    RULE_SETS,
    WITH,
    rule_set,
    rulebook,
    usual_rules,
    with_settings,
)


def generated(layout: Layout, seed: int) -> Layout:
    return dressed(start(layout, seed))


def dressed(layout: Layout) -> Layout:
    """A generated board with its scenery, if its rules and its settings want any."""
    wanted = SCENERY in usual_rules(layout).settings and SCENERY.of(layout)
    return with_scenery(layout) if wanted else layout


def start(layout: Layout, seed: int, people: Sequence[Player] = ()) -> Layout:
    """A new game on `layout`'s table, around its locked pieces and objectives.

    It runs until a person has to answer; with no people, to its end.
    """
    gone = [
        each.id for each in layout.pieces if not each.locked and each.kind is not Kind.OBJECTIVE
    ]
    rules = usual_rules(layout).name
    add = [name for name, switch in WITH.items() if switch.of(layout)]
    credit = layout.credit if any(piece.locked for piece in layout.pieces) else ""
    title = "" if layout.credit and not credit else layout.title  # It was the publisher's.
    progress = Progress(seed=seed, people=tuple(people), pending=(rules, *add))
    cleared = paired(layout.without(gone), "none")
    board = advance(cleared.but(rules=rules, progress=progress, credit=credit, title=title))
    if not people and not board.terrain:
        raise TerrainError(_why_bare(board))
    return board


def _why_bare(board: Layout) -> str:
    where = f"a {board.table.label} table by these rules"
    if board.stock is not None:
        return (
            f"Nothing that was drawn from the collection can go on {where}. "
            "Add other kinds or sizes of terrain, or use a larger table."
        )
    return f"No terrain goes on {where} and settings. Ask for more, or use a larger table."


def add_on(layout: Layout, name: str, people: Sequence[Player] = ()) -> Layout:
    """Places an add-on on the board as it stands."""
    if layout.progress.pending:
        raise TerrainError("Finish or stop the placement first.")
    progress = seeded(layout).progress
    records = {key: record for key, record in progress.records.items() if key != name}
    progress = progress.but(people=tuple(people), pending=(name,), records=records)
    return advance(layout.but(progress=progress))


def stopped(layout: Layout) -> Layout:
    return layout.but(progress=layout.progress.but(pending=()))


def under_rules(layout: Layout, name: str) -> Layout:
    """`layout` checked by other rules, which ends any game. Default zones follow the rules."""
    records = {key: record for key, record in layout.progress.records.items() if key in ADD_ONS}
    changed = layout.but(rules=name, progress=stopped(layout).progress.but(records=records))
    old, new = (RULE_SETS.get(each or DEFAULT_RULES) for each in (layout.rules, name))
    if (
        name
        and old
        and new
        and not game_of(layout).deployments
        and layout.deployment == old.deployment != new.deployment
    ):
        return deploy_or_halves(changed, new.deployment)
    return changed


def bare_board(game: str | Game, rules: str = "", table: Table | None = None) -> Layout:
    """An empty table with no zones yet, as its game has it but for what is given."""
    layout = Layout(game=game)
    usual = game_of(layout)
    size = table or parse_table(usual.tables[0])
    layout = layout.but(rules=rule_set(rules or usual.rules).name, theme=usual.theme, table=size)
    return with_settings(
        layout.but(unit="cm" if size.label.endswith("cm") else "in"), usual.settings
    )


def deployed(layout: Layout) -> Layout:
    """With the usual map of its game, or else of its rules."""
    usual = (*game_of(layout).deployments, usual_rules(layout).deployment)[0]
    return deploy_or_halves(layout, usual)


def under_game(layout: Layout, game: str | Game) -> Layout:
    """The same shapes in another game's words and rules."""
    old, changed = game_of(layout), stopped(layout).but(game=game)
    new = game_of(changed)
    pieces = (
        piece.but(parts=tuple(in_another_game(part, old, new) for part in piece.parts))
        for piece in layout.pieces
    )
    divider = layout.divider if new.objectives.form == "areas" else ()
    changed = changed.but(pieces=tuple(pieces), divider=divider)
    if layout.deployment not in maps_of(changed):  # It was the old game's own.
        changed = changed.but(deployment="")
    if not game:
        return changed
    dropped = {switch.key for name, switch in WITH.items() if name not in new.add_ons}
    if old.settings != new.settings:
        changed = with_settings(changed, new.settings)
        dropped |= old.settings.keys() - new.settings.keys()
    kept = {key: value for key, value in changed.settings.items() if key not in dropped}
    changed = changed.but(settings=kept)
    if old.theme != new.theme and isinstance(layout.theme, str):
        changed = changed.but(theme=new.theme)
    is_usual = old.rules == new.rules and layout.rules in (new.rules, *new.other_rules)
    if layout.rules and not is_usual:
        changed = changed.but(rules=new.rules, progress=under_rules(changed, "").progress)
    return changed


def refitted(layout: Layout, inherited: Layout) -> Layout:
    """With its game's table and map in place of those that it still has from another game."""
    if not layout.game or any(piece.locked for piece in layout.pieces):
        return layout
    tables = offers.tables(layout)
    if layout.table == inherited.table and tables != offers.tables(inherited):
        layout = redeploy(layout.but(table=tables[0]), layout)
    if layout.deployment in usual_maps(layout):  # For the game's own sort of objectives.
        return deploy_or_halves(layout, layout.deployment)
    has_other_maps = usual_maps(layout) != usual_maps(inherited)
    is_inherited = layout.deployment in ("", inherited.deployment) and has_other_maps
    return deployed(layout) if is_inherited else layout


def under_way(layout: Layout) -> Procedure[Any] | None:
    if not layout.progress.pending:
        return None
    return _procedure(layout, layout.progress.pending[0])


def check_game(layout: Layout) -> None:
    """Raises unless the game in a layout from a file can go on."""
    for name in (*layout.progress.records, *layout.progress.pending):
        _procedure(layout, name)
    if procedure := under_way(layout):
        procedure.prompt()


def _procedure(layout: Layout, name: str) -> Procedure[Any]:
    rules = RULE_SETS.get(name) or ADD_ONS.get(name)
    record = layout.progress.records.get(name)
    if not rules or (record and record.version > rules.procedure.version):
        raise TerrainError(f"The game of {quoted(name)} needs a newer Terrain Editor.")
    return rules.procedure(layout, in_force=rulebook(layout))


def advance(layout: Layout, *, to_the_end: bool = False) -> Layout:
    """Lets the computer answer until a person must, or for everyone `to_the_end` of the turns."""
    while procedure := under_way(layout):
        if procedure.name not in layout.progress.records:
            layout = procedure.begin()
            continue
        prompt = procedure.prompt()
        if prompt.player in layout.progress.people and (prompt.is_closing or not to_the_end):
            break
        layout = prompt.auto()
    return layout
