"""What a sheet says of the mission: its set-up line, zones, areas, edges and objective markers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from terrain_editor.drawing.labels.markings import list_drawn_marks
from terrain_editor.library.missions.known import (
    MissionMark,
    has_real_mission,
    mission_of,
    placing_of,
)
from terrain_editor.library.missions.objectives import list_placed_markers, marker_mm
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.english import isolate_right_to_left, join_words, shorten
from terrain_editor.model.base.geometry import Shape, centre_of
from terrain_editor.sheets.content.entries import Chapter, MarkKey, Paragraph, paragraphs
from terrain_editor.sheets.content.mission.ground_words import (
    describe_ground,
    is_rectangle,
    length_text,
)
from terrain_editor.sheets.content.mission.tokens import describe_marker, describe_tokens
from terrain_editor.sheets.content.mission.zones import describe_deployment
from terrain_editor.sheets.measurements import number_pieces

_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=(?:in|ft|cm|mm)\b)")


def write_mission_chapter(layout: Layout) -> Chapter:
    """Returns the chapter on a board's mission. For a plain map, that is only where to deploy."""
    mission, zones = mission_of(layout), describe_deployment(layout)
    if not (mission and has_real_mission(layout)):
        return Chapter("Deployment", paragraphs(zones, describe_tokens(layout)))
    line = _BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", mission.notes)
    notes = [Paragraph(isolate_right_to_left(line), is_prominent=True)] if line else []
    details = paragraphs(
        zones,
        " ".join(_describe_marks(layout)),
        " ".join(_describe_markers(layout)),
        describe_tokens(layout),
    )
    return Chapter(f"Mission: {isolate_right_to_left(shorten(mission.name))}", [*notes, *details])


def explain_marks(layout: Layout) -> list[MarkKey]:
    """Returns a line of the key for each sort of mark that the mission puts on the map."""
    meanings = {
        "territory": "The outline of a territory",
        "closed-edge": "Impassable edge: no unit crosses it",
    }
    return [
        MarkKey(meanings.get(mark.role, f"The outline of: {_name_of(mark)}"), mark)
        for mark, *_ in _group_marks(layout)
    ]


def _group_marks(layout: Layout) -> list[list[MissionMark]]:
    """Returns the marks on a board, with those of one role and name together."""
    groups: dict[tuple[str, str], list[MissionMark]] = defaultdict(list)
    for mark in list_drawn_marks(layout):
        groups[mark.role, mark.name].append(mark)
    return list(groups.values())


def _name_of(mark: MissionMark) -> str:
    return isolate_right_to_left(shorten(mark.name))


def _describe_marks(layout: Layout) -> Iterator[str]:
    """Yields a sentence for the impassable edges, and for each sort of area with its size and place."""
    for marks in _group_marks(layout):
        shapes = [mark.shape for mark in marks if not mark.shape.is_empty]
        if marks[0].role == "closed-edge":
            edges = join_words(layout.table.nearest_edge(centre_of(line)) for line in shapes)
            yield f"The {edges} edges are impassable."
        elif shapes and not marks[0].player:
            yield f"{_name_of(marks[0])}{_describe_areas(layout, shapes)}."


def _describe_areas(layout: Layout, shapes: list[Shape]) -> str:
    """Returns what follows the name of some areas: their size if they share one, and their places."""
    sizes = {_size_of(layout, shape) for shape in shapes}
    size = sizes.pop() if len(sizes) == 1 else ""
    table = layout.table
    is_tiling = abs(sum(shape.area for shape in shapes) - table.area) < 1
    if size and is_tiling and len(shapes) > 2:
        left, top, right, bottom = shapes[0].bounds
        across, down = round(table.width / (right - left)), round(table.depth / (bottom - top))
        return f": the table is divided into {len(shapes)} ({across} by {down}), each {size}"
    places = [describe_ground(layout, shape) or "as on the map" for shape in shapes]
    return f"{f' ({size})' if size else ''}: {'; and '.join(dict.fromkeys(places))}"


def _size_of(layout: Layout, shape: Shape) -> str:
    """Returns a rectangle's width and depth, or nothing for any other shape."""
    left, top, right, bottom = shape.bounds
    width, depth = layout.units.tape_text(right - left), length_text(layout, bottom - top)
    return f"{width} × {depth}" if is_rectangle(shape) else ""


def _describe_markers(layout: Layout) -> Iterator[str]:
    """Yields each sort of marker's numbers, size and range, and then which of them the players place."""
    sorts: dict[tuple[str, int, float], list[Piece]] = defaultdict(list)
    for marker in layout.of_kind(Kind.OBJECTIVE):
        sorts[marker.name, marker_mm(marker), marker.radius].append(marker)
    for markers in sorts.values():
        yield f"{_list_numbers(layout, markers)}: {describe_marker(layout, markers[0])}."
    if placing_of(layout) and (placed := list_placed_markers(layout)):
        yield f"The players place {_list_numbers(layout, placed)}; the map suggests where."


def _list_numbers(layout: Layout, markers: list[Piece]) -> str:
    """Returns the markers' numbers on the map, such as `O1 and O4`, or `O2 to O7` for a long run."""
    labels = {piece.id: label for label, piece in number_pieces(layout)}
    ordered = sorted(markers, key=lambda marker: marker.number or 0)
    first, shown = ordered[0].number or 0, [labels[marker.id] for marker in ordered]
    is_a_run = [marker.number for marker in ordered] == list(range(first, first + len(ordered)))
    return f"{shown[0]} to {shown[-1]}" if is_a_run and len(shown) > 2 else join_words(shown)
