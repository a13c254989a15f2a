"""Runs procedures. Generating a board is a game in which no player is a person."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from terrain_editor.library.games import convert_to_game, game_of
from terrain_editor.library.missions.deployment import deploy, deploy_or_edges
from terrain_editor.library.missions.known import known_missions
from terrain_editor.model import Game, Layout, Player, Progress, TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.work import tell_progress
from terrain_editor.placement.markers import with_placed_markers
from terrain_editor.placement.scenery.scenery import with_scenery
from terrain_editor.placement.village import make_village_rulebook
from terrain_editor.rules.checks.missions import count_missing_markers
from terrain_editor.rules.play.dice import ensure_seed
from terrain_editor.rules.play.procedure import Procedure
from terrain_editor.rules.settings import SCENERY
from terrain_editor.rules.wishes import FAIR, stated_wishes, wished_village
from terrain_editor.rulesets.new_board import bare_board, clear_for_rolling
from terrain_editor.rulesets.registry import (
    ADD_ONS,
    DEFAULT_RULES,
    RULE_SETS,
    WITH,
    all_settings,
    rulebook,
    usual_rules,
    with_settings,
)
from terrain_editor.rulesets.wishing import (
    count_wished_pieces,
    explain_impossible_wishes,
    list_unmet_wishes,
)

_ROLLED_AT_ONCE = 120 * 120  # Square inches. Rolling a larger table takes long enough to notice.
_ATTEMPTS = 6
_MANY_WISHED = 30  # Pieces. So many take too long to play more than once.
_ROLLS_APART = 10_000


def needs_search(layout: Layout) -> bool:
    """Tells whether the board's rule set arranges its pieces by a search, and not by dice."""
    return usual_rules(layout).is_designed


def is_searched_for(layout: Layout) -> bool:
    """Tells whether a new board comes from a search, because its rules or its wishes call for one."""
    return needs_search(layout) or FAIR.of(layout)


def takes_long(layout: Layout) -> bool:
    """Tells whether generating a new board would hold up a window."""
    return is_searched_for(layout) or layout.table.area > _ROLLED_AT_ONCE


def generate_from_seed(layout: Layout, seed: int) -> Layout:
    """Returns a new board for this seed, placed by the computer, with any scenery that is wanted."""
    return with_wanted_scenery(start(layout, seed))


def with_wanted_scenery(layout: Layout) -> Layout:
    """Returns a generated board with its scenery, if its rules and its settings want any."""
    wanted = SCENERY in usual_rules(layout).settings and SCENERY.of(layout)
    return with_scenery(layout) if wanted else layout


def start(layout: Layout, seed: int, people: Sequence[Player] = ()) -> Layout:
    """Starts a new game on the layout's table, around what a new board inherits.

    It runs until one of the `people` has to answer; with no people, to its end.
    """
    rules = usual_rules(layout).name
    add = [name for name, switch in WITH.items() if switch.of(layout)]
    is_free = not (people or needs_search(layout) or stated_wishes(layout))  # Wishes come first.
    first = [name for name in add if is_free and ADD_ONS[name].rule_set.goes_first(layout)]
    pending = tuple(dict.fromkeys((*first, rules, *add)))
    progress = Progress(seed=seed, people=tuple(people), pending=pending)
    cleared = clear_for_rolling(layout).but(rules=rules, progress=progress)
    if people:
        return advance(cleared)
    board = _roll_until_as_wished(cleared)
    if not board.terrain:
        raise TerrainError(_explain_bare_board(board))
    return board


def _roll_until_as_wished(cleared: Layout) -> Layout:
    """Has the computer play the game, a few times if need be, until the board meets all its wishes.

    Raises `TerrainError` with the reason if it never does. It also plays again if the terrain left
    too little room for the mission's objectives.
    """
    if reason := explain_impossible_wishes(cleared):
        raise TerrainError(reason)
    is_long = cleared.table.area > _ROLLED_AT_ONCE or count_wished_pieces(cleared) > _MANY_WISHED
    short_of_markers = None
    for attempt in range(1 if is_long else _ATTEMPTS):
        # The dice follow from the roll's number, so each attempt starts far along them.
        board = advance(cleared.but(progress=cleared.progress.but(rolls=attempt * _ROLLS_APART)))
        if not (unmet := next(list_unmet_wishes(board), "")):
            if not count_missing_markers(board):
                return board
            short_of_markers = board
    if short_of_markers:
        return short_of_markers
    raise TerrainError(unmet)


def _explain_bare_board(board: Layout) -> str:
    """Returns the message for a generated board on which no terrain could be placed."""
    where = f"a {board.table.label} table by these rules"
    if stated_wishes(board).keys() - {FAIR.key}:
        return f"Your wishes leave no terrain to go on {where}."
    if board.stock is not None:
        return (
            f"Nothing that was drawn from the collection can go on {where}. "
            "Add other kinds or sizes of terrain, or use a larger table."
        )
    return f"No terrain goes on {where} and settings. Ask for more, or use a larger table."


def start_add_on(layout: Layout, name: str, people: Sequence[Player] = ()) -> Layout:
    """Starts to place the named add-on on the board as it stands, and runs until a person must answer."""
    if layout.progress.pending:
        raise TerrainError("Finish or stop the placement first.")
    progress = ensure_seed(layout).progress
    records = {key: record for key, record in progress.records.items() if key != name}
    progress = progress.but(people=tuple(people), pending=(name,), records=records)
    return advance(layout.but(progress=progress))


def describe_shortfalls(layout: Layout, names: Iterable[str] | None = None) -> str:
    """Returns how and why the named procedures, or else any, gave the board less than was asked.

    It is "" if none did.
    """
    progress = layout.progress
    names = (layout.rules, *ADD_ONS) if names is None else names
    placed = (name for name in names if name in progress.records and name not in progress.pending)
    return " ".join(
        filter(None, (_load_procedure(layout, name).describe_shortfall() for name in placed))
    )


def stop_placement(layout: Layout) -> Layout:
    """Returns the layout with any placement under way abandoned. The pieces stay."""
    return layout.but(progress=layout.progress.but(pending=()))


def switch_rules(layout: Layout, name: str) -> Layout:
    """Returns the layout checked by other rules, which ends any game. Default zones follow the rules."""
    records = {key: record for key, record in layout.progress.records.items() if key in ADD_ONS}
    changed = layout.but(rules=name, progress=stop_placement(layout).progress.but(records=records))
    old, new = (RULE_SETS.get(rules or DEFAULT_RULES) for rules in (layout.rules, name))
    if (
        name
        and old
        and new
        and not game_of(layout).deployments
        and layout.deployment == old.rule_set.deployment != new.rule_set.deployment
    ):
        return deploy_or_edges(changed, new.rule_set.deployment)
    return changed


def switch_mission(layout: Layout, name: str) -> Layout:
    """Returns the same terrain under another mission. On a finished board, the computer places any
    objectives that the players would.
    """
    changed = deploy(layout, name)
    if layout.progress.pending or not layout.terrain:
        return changed
    chance = Random(f"{layout.progress.seed}/{changed.deployment}")
    return with_placed_markers(changed, rulebook(changed), chance)


def switch_game(layout: Layout, game: str | Game) -> Layout:
    """Returns the layout with the same shapes, in another game's words and under its rules."""
    old, changed = game_of(layout), stop_placement(layout).but(game=game)
    new = game_of(changed)
    pieces = (
        piece.but(parts=tuple(convert_to_game(part, old, new) for part in piece.parts))
        for piece in layout.pieces
    )
    divider = layout.divider if new.objectives.form == "areas" else ()
    changed = changed.but(pieces=tuple(pieces), divider=divider)
    if layout.deployment not in known_missions(changed):  # It was the old game's own.
        changed = changed.but(deployment="")
    changed = _with_settings_of(changed, old)
    if layout.unit == bare_board(layout.game).unit or (
        layout.unit == "H" and old.rules != new.rules
    ):
        changed = changed.but(unit=bare_board(game).unit)
    if old.theme != new.theme and isinstance(layout.theme, str):
        changed = changed.but(theme=new.theme)
    offered = (new.rules, *new.other_rules)
    is_usual = old.rules == new.rules and layout.rules in offered
    if layout.rules and not is_usual:
        changed = changed.but(rules=new.rules, progress=switch_rules(changed, "").progress)
    return changed


def _with_settings_of(layout: Layout, old: Game) -> Layout:
    """Gives the board its own game's settings wherever one came from the `old` game, or overrode it."""
    new = game_of(layout)
    dropped = {switch.key for name, switch in WITH.items() if name not in new.add_ons}
    dropped |= {
        setting.key
        for setting in all_settings()
        if setting.overrides(old) != setting.overrides(new)
    }
    dropped |= old.settings.keys() - new.settings.keys()
    kept = {key: value for key, value in layout.settings.items() if key not in dropped}
    renewed = {
        key: value
        for key, value in new.settings.items()
        if key in dropped or old.settings != new.settings
    }
    return with_settings(layout.but(settings=kept), renewed)


def current_procedure(layout: Layout) -> Procedure[Any] | None:
    """Returns the procedure that is being played on the layout, if there is one."""
    if not layout.progress.pending:
        return None
    return _load_procedure(layout, layout.progress.pending[0])


def check_game(layout: Layout) -> None:
    """Raises unless the game in a layout from a file can go on."""
    for name in (*layout.progress.records, *layout.progress.pending):
        _load_procedure(layout, name)
    if procedure := current_procedure(layout):
        procedure.prompt()


def _load_procedure(layout: Layout, name: str) -> Procedure[Any]:
    """Returns the named procedure on the layout. Raises if it is from a newer version of the editor."""
    rules = RULE_SETS.get(name) or ADD_ONS.get(name)
    record = layout.progress.records.get(name)
    if not rules or (record and record.version > rules.rule_set.procedure.version):
        raise TerrainError(f"The game of {quote_input(name)} needs a newer Terrain Editor.")
    procedure, in_force = rules.rule_set.procedure, rulebook(layout)
    if procedure.village_size and wished_village(layout) != "any":
        in_force += make_village_rulebook(procedure.village_size)
    return procedure(layout, in_force=in_force)


def advance(layout: Layout, *, to_the_end: bool = False) -> Layout:
    """Lets the computer answer until a person must, or for everyone `to_the_end` of the turns."""
    while procedure := current_procedure(layout):
        if procedure.name not in layout.progress.records:
            layout = procedure.begin()
            continue
        prompt = procedure.prompt()
        if prompt.player in layout.progress.people and (prompt.is_closing or not to_the_end):
            break
        layout = prompt.auto()
        tell_progress(caption=f"{count_text(len(layout.terrain), 'piece')} on the table")
    return layout
