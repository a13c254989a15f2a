"""Runs procedures. Generating a board is a game in which no player is a person."""

from collections.abc import Sequence
from typing import Any

from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.game import Game
from terrain_editor.model.layout import Layout
from terrain_editor.model.symmetry import paired
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Player
from terrain_editor.rules.deployment import deploy_or_halves
from terrain_editor.rules.dice import seeded
from terrain_editor.rules.procedure import Procedure
from terrain_editor.rules.registry import ADD_ONS, DEFAULT_RULES, RULE_SETS, WITH


def start(layout: Layout, seed: int, people: Sequence[Player] = ()) -> Layout:
    """A new game on `layout`'s table, around its locked pieces and objectives.

    It runs until a person has to answer; with no people, to its end.
    """
    gone = [
        each.id for each in layout.pieces if not each.locked and each.kind is not Kind.OBJECTIVE
    ]
    rules = layout.rules or DEFAULT_RULES
    add = [name for name, switch in WITH.items() if switch.of(layout)]
    credit = layout.credit if any(piece.locked for piece in layout.pieces) else ""
    title = "" if layout.credit and not credit else layout.title  # It was the publisher's.
    game = Game(seed=seed, people=tuple(people), pending=(rules, *add))
    cleared = paired(layout.without(gone), "none")
    return advance(cleared.but(rules=rules, game=game, credit=credit, title=title))


def add_on(layout: Layout, name: str, people: Sequence[Player] = ()) -> Layout:
    """Places an add-on on the board as it stands."""
    if layout.game.pending:
        raise TerrainError("Finish or stop the placement first.")
    game = seeded(layout).game
    records = {key: record for key, record in game.records.items() if key != name}
    game = game.but(people=tuple(people), pending=(name,), records=records)
    return advance(layout.but(game=game))


def stopped(layout: Layout) -> Layout:
    return layout.but(game=layout.game.but(pending=()))


def under_rules(layout: Layout, name: str) -> Layout:
    """`layout` checked by other rules, which ends any game. Default zones follow the rules."""
    records = {key: record for key, record in layout.game.records.items() if key in ADD_ONS}
    changed = layout.but(rules=name, game=stopped(layout).game.but(records=records))
    old, new = (RULE_SETS.get(each or DEFAULT_RULES) for each in (layout.rules, name))
    if name and old and new and layout.deployment == old.deployment != new.deployment:
        return deploy_or_halves(changed, new.deployment)
    return changed


def under_way(layout: Layout) -> Procedure[Any] | None:
    if not layout.game.pending:
        return None
    return _procedure(layout, layout.game.pending[0])


def check_game(layout: Layout) -> None:
    """Raises unless the game in a layout from a file can go on."""
    for name in (*layout.game.records, *layout.game.pending):
        _procedure(layout, name)
    if procedure := under_way(layout):
        procedure.prompt()


def _procedure(layout: Layout, name: str) -> Procedure[Any]:
    rules = RULE_SETS.get(name) or ADD_ONS.get(name)
    record = layout.game.records.get(name)
    if not rules or (record and record.version > rules.procedure.version):
        raise TerrainError(f"The game of {quoted(name)} needs a newer Terrain Editor.")
    return rules.procedure(layout)


def advance(layout: Layout, *, to_the_end: bool = False) -> Layout:
    """Lets the computer answer until a person must, or for everyone `to_the_end` of the turns."""
    while procedure := under_way(layout):
        if procedure.name not in layout.game.records:
            layout = procedure.begin()
            continue
        prompt = procedure.prompt()
        if prompt.player in layout.game.people and (prompt.is_closing or not to_the_end):
            break
        layout = prompt.auto()
    return layout
