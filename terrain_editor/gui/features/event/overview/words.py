"""What the event window calls a round, a map and a place."""

from collections.abc import Sequence

from terrain_editor.events.room_maps import MapPlace, RoomMap
from terrain_editor.gui.features.event.overview.fairness import FairTables
from terrain_editor.model import Event
from terrain_editor.model.base.english import shorten
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.measurements import number_pieces
from terrain_editor.sheets.wording import join_facts


def number_round(event: Event, index: int) -> str:
    """Returns the number and the time of the round at `index`, such as `Round 2 · 13:30`."""
    return join_facts(f"Round {index + 1}", shorten(event.rounds[index].time, 24))


def name_exceptions(event: Event, maps: Sequence[RoomMap]) -> str:
    """Returns a sentence that names the tables that do not follow the room's map, if there are any."""
    numbers = [table.number for found in maps[1:] for table in found.tables]
    if not numbers or not event.rounds[maps[0].round].is_shared:
        return ""
    has = "have maps of their own" if maps[2:] else "have their own map"
    return f"{tables_text(numbers)} {has if numbers[1:] else 'has its own map'}."


def is_locked(room_map: RoomMap) -> bool:
    """Tells whether the boards of all a map's tables are locked."""
    return all(build.board.locked for build in room_map.builds)


def advise(room_map: RoomMap, tables: FairTables) -> str:
    """Returns what is wrong with a map that Make fair could put right, and what to press; or ""."""
    if tables.unfair:
        fault = "As its terrain stands, this map is not fair for the round's mission."
    elif tables.illegal and tables.fair:
        fault = "Some tables have pieces of other sizes, which do not fit."
    else:
        return ""
    return f"{fault} {'Unlock it, and press' if is_locked(room_map) else 'Press'} Make fair."


def find_mixed_places(room_map: RoomMap) -> dict[str, MapPlace]:
    """Returns the places whose class is not the same on every table, by their numbers on the sheet."""
    if len(room_map.builds) == 1:
        return {}
    return {
        number: place
        for number, piece in number_pieces(room_map.layout)
        if (place := room_map.places.get(piece.id)) and len(place.tables_by_class) > 1
    }


def list_classes(place: MapPlace) -> list[str]:
    """Returns a line for each class that stands in a place, which names the tables that have it."""
    return [
        f"{shorten(name)}: {tables_text(numbers).lower()}"
        for name, numbers in place.tables_by_class.items()
    ]
