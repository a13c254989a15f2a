"""What a sheet says of the markers that the players place, where its map does not show them."""

from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import (
    list_placed_markers,
    make_placed_marker,
    marker_mm,
)
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.sheets.content.entries import ShelfLine
from terrain_editor.sheets.content.mission.ground_words import length_text

AT_THE_EDGE = "at the table's edge, for the players to place"


def describe_marker(layout: Layout, marker: Piece) -> str:
    """Returns a marker's name, size and range, such as `Loot, 40 mm, held within 3 in`."""
    held = f", held within {length_text(layout, marker.radius)}" if marker.radius else ""
    held += " of its centre" * bool(marker.radius and marker.from_centre)
    return _name_with_size(marker) + held


def describe_tokens(layout: Layout) -> str:
    """Returns a sentence on how many markers the players add to a map that shows none of theirs."""
    if not (placing := placing_of(layout)) or list_placed_markers(layout):
        return ""
    count = " to ".join(map(str, dict.fromkeys((placing.count_for(1), placing.count_for(6)))))
    marker = describe_marker(layout, make_placed_marker(layout, 1))
    return f"The players place {count} × {marker}. The map does not show what they place."


def list_tokens_to_leave(layout: Layout) -> list[ShelfLine]:
    """Returns a line for the most markers that the players may need, if the map shows none of theirs."""
    if not (placing := placing_of(layout)) or list_placed_markers(layout):
        return []
    marker = _name_with_size(make_placed_marker(layout, 1))
    return [ShelfLine(f"Leave {placing.count_for(6)} × {marker}, {AT_THE_EDGE}", ())]


def _name_with_size(marker: Piece) -> str:
    """Returns a marker's name, and its width unless the name tells it."""
    size = f"{marker_mm(marker)} mm"
    name = isolate_right_to_left(shorten(marker.name) or "Objective")
    return name if size in marker.name else f"{name}, {size}"
