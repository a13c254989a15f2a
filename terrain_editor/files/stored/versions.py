"""Brings a file's plain data up to the present version, a step at a time.

Layouts, events and themes share one version number, since each can hold the next. A step is given
data that nobody has checked yet, and leaves alone whatever is not as it expects.
"""

from collections.abc import Callable, Mapping
from typing import Any

from terrain_editor.files.stored.forms import Data
from terrain_editor.files.stored.photos import with_photos_in_place
from terrain_editor.model import TerrainError

VERSION = 3
Steps = Mapping[int, Callable[[Data], None]]
"""By the version that each starts from. A version with no step changed nothing but additions."""


class NewerFormatError(TerrainError):
    """The file may be sound, but only a later editor can read it."""


def current(document: Data, steps: Steps | None = None) -> Data:
    """What a versioned file holds, without its header."""
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise TerrainError("Its version must be a whole number from 1 up.")
    if version > VERSION:
        raise NewerFormatError(
            f"It was saved by a newer Terrain Editor (format {version}; this one reads up to "
            f"{VERSION}). Update the program to open it."
        )
    data = {key: value for key, value in document.items() if key not in ("format", "version")}
    for start, step in (steps or {}).items():
        if start >= version:
            step(data)
    return with_photos_in_place(data)


def records_at(data: Any, *keys: str) -> list[Data]:
    """All the records that the keys lead to, through any lists on the way."""
    found = [
        each for each in (data if isinstance(data, list) else [data]) if isinstance(each, dict)
    ]
    if not keys:
        return found
    return [record for each in found for record in records_at(each.get(keys[0]), *keys[1:])]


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
    casualties = records_at(layout, "game", "casualties", "piece", "parts")
    for part in records_at(layout, "pieces", "parts") + casualties:
        part["cover"] = part.get("cover") or 0


def _event_from_2(event: Data) -> None:
    for layout in records_at(event, "tables", "boards", "layout"):
        _layout_from_2(layout)


LAYOUT_STEPS: Steps = {1: _layout_from_1, 2: _layout_from_2}
EVENT_STEPS: Steps = {1: _event_from_1, 2: _event_from_2}
GAME_STEPS: Steps = {2: _game_from_2}
