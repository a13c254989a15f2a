"""The steps that bring the plain data of an old file up to the next version.

A step changes its data in place. That data is not yet checked, so a step leaves alone whatever is
not as it expects. Steps speak of the games and rule sets of their day, and never change.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from terrain_editor.files.stored.copied_games import add_rules_of_original
from terrain_editor.forms.conversion import Data
from terrain_editor.library.resources import read_plain_resource
from terrain_editor.model.base.english import slug

Migrations = Mapping[int, Callable[[Data], None]]
"""Steps, by the version that each starts from. A version with no step only added keys."""


def records_at(data: Any, *keys: str) -> list[Data]:
    """Returns all the records that the keys lead to, through any lists on the way."""
    members = data if isinstance(data, list) else [data]
    records = [member for member in members if isinstance(member, dict)]
    if not keys:
        return records
    return [found for record in records for found in records_at(record.get(keys[0]), *keys[1:])]


def _upgrade_layout_from_1(layout: Data) -> None:
    """Drops what version 1 stored of the pieces due in the battle zone, which turns now tell.

    A player's pieces that were placed by hand get turns of their own.
    """
    pieces = records_at(layout, "pieces")
    for state in records_at(layout, "game", "records", "battle-book", "data"):
        state.pop("outside", None)
    for name in ("battle-book", "impetus"):
        for hand in records_at(layout, "game", "records", name, "data", "hand"):
            hand.pop("due", None)
    for piece in pieces:
        piece.pop("due", None)
    for player in (1, 2) if layout.get("rules") == "battle-book" else ():
        theirs = [piece for piece in pieces if piece.get("player") == player]
        turns = [piece["turn"] for piece in theirs if isinstance(piece.get("turn"), int)]
        by_hand = [piece for piece in theirs if "turn" not in piece and not piece.get("twin")]
        for count, piece in enumerate(by_hand, 1):
            piece["turn"] = max(turns, default=0) + 2 * count


def _upgrade_event_from_1(event: Data) -> None:
    """Upgrades each board of a version 1 event, and makes each round's map name into a record."""
    for layout in records_at(event, "tables", "boards", "layout"):
        _upgrade_layout_from_1(layout)
    if isinstance(event.get("rounds"), list):
        event["rounds"] = [{"deployment": name} for name in event["rounds"]]


def _rename_warehouse(settings: Data) -> None:
    """Renames the settings in which version 2 called a hangar a warehouse."""
    for side in ("width", "depth"):
        if f"warehouse-{side}" in settings:
            settings[f"hangar-{side}"] = settings.pop(f"warehouse-{side}")
    if str(settings.get("crates")).lower() == "warehouse":
        settings["crates"] = "hangar"


def _upgrade_game_from_2(game: Data) -> None:
    """Adds to a version 2 game the fields that that version guessed from its others, or lacked."""
    for settings in records_at(game, "settings"):
        _rename_warehouse(settings)
    if game.get("pass_walls") and isinstance(fair := game.setdefault("fair", {}), dict):
        fair["like_published"] = True
    for armies in records_at(game, "armies"):
        if armies.get("reserves"):
            armies["arrivals"] = {
                "anywhere": "Deep Strike",
                "edges": "From round 2",
                "enemy_edges": "From round 3",
                "turns": [2, 3],
            }
            armies["list_format"] = "warhammer-40k"
    add_rules_of_original(game)
    if any(objectives.get("form") == "areas" for objectives in records_at(game, "objectives")):
        designed = {"visible": [25, 18.7, 17.2], "hidden": [10, 45, 55], "band": 2.4}
        game["targets"] = {"designed": designed}


def _upgrade_army_from_2(army: Data) -> None:
    """Gives each unit that was read from a list the abilities that version 2 did not read."""
    for unit in records_at(army, "units"):
        for key, value in _read_abilities().get(slug(str(unit.get("name"))), {}).items():
            unit.setdefault(key, value)


@cache
def _read_abilities() -> Data:
    """Returns the abilities of the datasheets that version 2 knew, by their names."""
    return read_plain_resource("version-2-units.toml")


def _upgrade_layout_from_2(layout: Data) -> None:
    """Renames the hangar's settings in a version 2 layout, and upgrades its armies and any game of its own."""
    for army in records_at(layout, "armies"):
        _upgrade_army_from_2(army)
    for settings in records_at(layout, "settings"):
        _rename_warehouse(settings)
    for game in records_at(layout, "wargame"):
        _upgrade_game_from_2(game)


def _upgrade_event_from_2(event: Data) -> None:
    """Upgrades each board of a version 2 event."""
    for layout in records_at(event, "tables", "boards", "layout"):
        _upgrade_layout_from_2(layout)


def _upgrade_collection_from_2(store: Data) -> None:
    """Makes the one collection that version 2 kept the first of several."""
    store["collections"] = [{"name": "My shelf", "items": store.pop("items", None)}]


ARMY_MIGRATIONS: Migrations = {2: _upgrade_army_from_2}
COLLECTION_MIGRATIONS: Migrations = {2: _upgrade_collection_from_2}
LAYOUT_MIGRATIONS: Migrations = {1: _upgrade_layout_from_1, 2: _upgrade_layout_from_2}
EVENT_MIGRATIONS: Migrations = {1: _upgrade_event_from_1, 2: _upgrade_event_from_2}
GAME_MIGRATIONS: Migrations = {2: _upgrade_game_from_2}
