"""The steps that bring the plain data of an old file up to the next version.

A step changes its data in place. That data is not yet checked, so a step leaves alone whatever is
not as it expects. Steps speak of the games and rule sets of their day, and never change.
"""

from collections.abc import Callable, Mapping
from typing import Any

from terrain_editor.forms.conversion import Data

Migrations = Mapping[int, Callable[[Data], None]]
"""Steps, by the version that each starts from. A version with no step only added keys."""


def records_at(data: Any, *keys: str) -> list[Data]:
    """Returns all the records that the keys lead to, through any lists on the way."""
    members = data if isinstance(data, list) else [data]
    records = [member for member in members if isinstance(member, dict)]
    if not keys:
        return records
    return [found for record in records for found in records_at(record.get(keys[0]), *keys[1:])]


def _layout_from_1(layout: Data) -> None:
    """Which pieces are due in the battle zone now follows from their turns."""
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
        turns = [each["turn"] for each in theirs if isinstance(each.get("turn"), int)]
        by_hand = [each for each in theirs if "turn" not in each and not each.get("twin")]
        for count, piece in enumerate(by_hand, 1):
            piece["turn"] = max(turns, default=0) + 2 * count


def _event_from_1(event: Data) -> None:
    for layout in records_at(event, "tables", "boards", "layout"):
        _layout_from_1(layout)
    if isinstance(event.get("rounds"), list):
        event["rounds"] = [{"deployment": each} for each in event["rounds"]]


def _rename_warehouse(settings: Data) -> None:
    """Version 2 called a hangar a warehouse."""
    for side in ("width", "depth"):
        if f"warehouse-{side}" in settings:
            settings[f"hangar-{side}"] = settings.pop(f"warehouse-{side}")
    if str(settings.get("crates")).lower() == "warehouse":
        settings["crates"] = "hangar"


def _game_from_2(game: Data) -> None:
    """Writes down what version 2 guessed from a game's other fields."""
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
            }
    if any(objectives.get("form") == "areas" for objectives in records_at(game, "objectives")):
        designed = {"visible": [25, 18.7, 17.2], "hidden": [10, 45, 55], "band": 2.4}
        game["targets"] = {"designed": designed}


def _layout_from_2(layout: Data) -> None:
    """Renames the hangar's settings, brings house rules up to date, and writes no cover as 0."""
    for settings in records_at(layout, "settings"):
        _rename_warehouse(settings)
    for game in records_at(layout, "wargame"):
        _game_from_2(game)


def _event_from_2(event: Data) -> None:
    for layout in records_at(event, "tables", "boards", "layout"):
        _layout_from_2(layout)


LAYOUT_MIGRATIONS: Migrations = {1: _layout_from_1, 2: _layout_from_2}
EVENT_MIGRATIONS: Migrations = {1: _event_from_1, 2: _event_from_2}
GAME_MIGRATIONS: Migrations = {2: _game_from_2}
