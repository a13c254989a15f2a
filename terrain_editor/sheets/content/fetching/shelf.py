"""The things that must be fetched from the shelf to build a board.

A rolled hill of 10¼ by 8¾ in is any hill of about 10 in, so most things are listed roughly. Only
what really has a size keeps it: a game's footprints, and on an exact sheet what is owned or drawn.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from terrain_editor.library.games import game_of
from terrain_editor.library.stock import count_used
from terrain_editor.model import Kind, Layout, Part, Piece
from terrain_editor.model.base.english import count_text, isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import as_array, extent, span_of
from terrain_editor.model.base.units import MM, Units
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.model.pieces.terrain import COURSES, NATURAL
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content.entries import ShelfLine
from terrain_editor.sheets.content.fetching.nouns import count_terrain, list_built_in_names
from terrain_editor.sheets.content.fetching.sizes import describe_sizes, round_size_text
from terrain_editor.sheets.measurements import (
    Placement,
    SheetKind,
    is_laid_along_a_line,
    is_measured,
    loose_parts,
    part_name,
)
from terrain_editor.sheets.wording import box_note, find_listed_item, sides_text, size_text

_ANY_WILL_DO = (Kind.HILL, Kind.WOOD, Kind.RUIN)  # One line each, whatever the theme calls them.
_FIRST = (Kind.HILL, Kind.WOOD, Kind.BUILDING, Kind.BUNKER, Kind.RUIN, Kind.ROUGH, Kind.CRATER,
          Kind.LAKE, Kind.ROAD, Kind.RIVER, Kind.STREAM, Kind.CROSSING)  # fmt: skip
_RANKS = {kind: rank for rank, kind in enumerate(dict.fromkeys((*_FIRST, *Kind)))}
_CORNERS = 8  # An outline of more points is a curve, which differs from one copy to the next.
_WALL = 6.0  # Inches. A longer run of obstacles is made of lengths of about this.
_SPARE = 0.05  # The share of a section by which a course may fall short.
_AS_DRAWN = (
    0.15  # The share of its length by which our drawing of a natural piece may differ from it.
)
_ASSUMED = " (assumed: not from your collection)"


class ShelfSort(NamedTuple):
    """All that makes two things one line of a list, but for the box that they are in."""

    rank: int
    name: str
    form: Literal["named", "counted", "lengths", "sections"] = "named"
    """How a count of it reads: `2 × Inn`, `2 inns`, `2 lengths of wall` or `2 river sections`."""
    size: str = ""
    """Without one, the line tells the sizes of all its things roughly."""
    note: str = ""


class ShelfThing(NamedTuple):
    """A part on the table, as so many things off the shelf."""

    sort: ShelfSort
    piece: Piece
    part: Part
    """In the table's coordinates."""
    copies: int
    inches: float
    """The length of each."""


def write_shelf_list(
    layout: Layout, measured: Sequence[Placement], kind: SheetKind
) -> list[ShelfLine]:
    """Returns a line for each sort of thing to fetch, box by box, with their numbers on the map."""
    return _write_lines(_number_things(layout, measured, kind), layout.units)


def describe_each_placement(
    layout: Layout, measured: Sequence[Placement], kind: SheetKind
) -> dict[str, list[str]]:
    """Returns, by its number on the map, the lines of what to fetch for each measured thing alone."""
    things: dict[str, list[tuple[str, ShelfThing]]] = {one.label: [] for one in measured}
    for number, thing in _number_things(layout, measured, kind) if measured else ():
        things.get(number, []).append((number, thing))
    return {
        number: [line.text for line in _write_lines(own, layout.units)]
        for number, own in things.items()
    }


def things_to_fetch(layout: Layout, kind: SheetKind = "exact") -> Iterator[ShelfThing]:
    """Yields each part that comes off the shelf on its own. Scenery does only if it is owned."""
    for piece in layout.pieces:
        if piece.kind is Kind.DECORATION:
            parts = [part for part in piece.table_parts if part.item]
        elif is_measured(layout, piece) or piece.kind is Kind.CRATE:
            parts = loose_parts(layout, piece)
        else:
            continue
        yield from (_take_from_shelf(layout, piece, part, kind) for part in parts)


def describe_things(
    sort: ShelfSort, count: int, examples: Sequence[ShelfThing], units: Units
) -> str:
    """Returns a line such as `4 hills, about 10 in`, for `count` things that are like the `examples`."""
    if sort.form == "counted":
        kind = examples[0].part.kind
        names = {part_name(thing.piece, thing.part).lower() for thing in examples} - {f"{kind}s"}
        is_of_one_name = kind in _ANY_WILL_DO and len(names) == 1
        words = count_terrain(count, names.pop() if is_of_one_name else sort.name, kind)
    else:
        words = {
            "named": f"{count} × {sort.name}",
            "lengths": f"{count_text(count, 'length')} of {sort.name}",
            "sections": count_text(count, f"{sort.name} section"),
        }[sort.form]
    if sort.size:
        return f"{words}, {sort.size}{sort.note}"
    sizes = [thing.inches for thing in examples for _ in range(thing.copies)]
    may_count = len(sizes) == count and sort.form != "lengths"
    return words + describe_sizes(sizes, units, may_count) + sort.note


def count_usual_sections(course: Part, units: Units) -> tuple[int, float]:
    """Returns how many usual sections lay a river or a road, and their length: 12 in, or 30 cm."""
    inches = 300 * MM if units.name == "cm" else 12
    return max(1, math.ceil(course.line.length / inches - _SPARE)), inches


def footprint_name(layout: Layout, piece: Piece | Part) -> str:
    """Returns a piece's name without its list of features, if it is one of the game's footprints.

    So `Large area (EF, GH)` and `Large area (CD, L)` are both `Large area`.
    """
    footprints = (item.name.partition(" (")[0] for item in game_of(layout).pieces if item.features)
    name = piece.name.partition(" (")[0]
    return name if name in footprints else piece.name


def _number_things(
    layout: Layout, measured: Sequence[Placement], kind: SheetKind
) -> Iterator[tuple[str, ShelfThing]]:
    """Yields each thing to fetch with its number on the map, which is empty if it has none."""
    of_piece = {piece.id: one.label for one in reversed(measured) for piece in one.pieces}
    of_part = {(one.piece.id, one.part.outline): one.label for one in measured}
    for thing in things_to_fetch(layout, kind):
        number = of_piece.get(thing.piece.id, "")
        yield of_part.get((thing.piece.id, thing.part.outline), number), thing


def _write_lines(numbered: Iterable[tuple[str, ShelfThing]], units: Units) -> list[ShelfLine]:
    """Returns a line for each box and sort among these things."""
    things: dict[tuple[str, ShelfSort], list[ShelfThing]] = defaultdict(list)
    numbers: dict[tuple[str, ShelfSort], list[str]] = defaultdict(list)
    for number, thing in numbered:
        things[box_note(thing.part), thing.sort].append(thing)
        numbers[box_note(thing.part), thing.sort].append(number)
    lines = []
    for box, sort in sorted(things, key=lambda line: (not line[0], line)):
        alike = things[box, sort]
        text = describe_things(sort, sum(thing.copies for thing in alike), alike, units)
        lines.append(ShelfLine(text + box, tuple(dict.fromkeys(filter(None, numbers[box, sort])))))
    return lines


def _take_from_shelf(layout: Layout, piece: Piece, part: Part, kind: SheetKind) -> ShelfThing:
    """Returns what one part is on the shelf. Only a built-in name is made plural or lower case."""
    is_built_in = not part.item and part_name(piece, part) in list_built_in_names()
    units, item = layout.units, find_listed_item(layout, part)
    name = isolate_right_to_left(shorten(part.item or part_name(piece, part), 60))
    is_assumed = part.kind is Kind.CROSSING and layout.stock is not None and not part.item
    sort = ShelfSort(_RANKS[part.kind], name, note=_ASSUMED if is_assumed else "")
    noun = name.lower() if is_built_in else name
    length = _measure_length(part)
    count, inches = 1, max(item.width, item.depth) if item else length
    if part.path and part.kind in COURSES | {Kind.DECORATION}:
        if item:
            count = count_used([piece.but(parts=(part,))], [item])[item]
        else:
            count, inches = count_usual_sections(part, units)
        sort = sort._replace(size=f"{round_size_text(inches, units)} each")
        if "section" not in name.lower():
            last = noun.rpartition(" ")[2]  # A deep river is laid from any river sections.
            is_plain = is_built_in and last in COURSES
            sort = sort._replace(name=last if is_plain else noun, form="sections")
    elif part.kind is Kind.OBJECTIVE and not part.item:
        mm = f"{length / MM:.0f}"
        sort = sort._replace(size=f"{mm}\N{NO-BREAK SPACE}mm")
        if is_built_in or name.lower() == f"{mm} mm {part.kind}":
            sort = sort._replace(name=noun if is_built_in else part.kind, form="counted")
    elif sides := _find_sides_in_set(layout, part):
        sort = sort._replace(size=sides_text(sides, units))
    elif not is_laid_along_a_line(part) and _keeps_its_size(layout, piece, part, kind):
        sort = sort._replace(size=size_text(layout, part))
    elif part.item:
        sort = sort._replace(size=f"about\N{NO-BREAK SPACE}{round_size_text(inches, units)}")
    elif part.kind is Kind.OBSTACLE and (is_built_in or part.path):
        count = max(1, int(length / _WALL + 0.5))
        sort, inches = sort._replace(name=noun, form="lengths"), min(length, _WALL)
    elif is_built_in:
        sort = sort._replace(name=part.kind if part.kind in _ANY_WILL_DO else noun, form="counted")
    return ShelfThing(sort, piece, part, count, inches)


def _measure_length(part: Part) -> float:
    """Returns what a tape shows along a part: its line, its longer side, or across a rounded one."""
    if part.path:
        return part.line.length
    return (
        span_of(as_array(part.outline))
        if part.kind in NATURAL and len(part.outline) > _CORNERS
        else extent(part.shape)[0]
    )


def _find_sides_in_set(layout: Layout, part: Part) -> tuple[float, float] | None:
    """Returns the sides that a game's set lists for a natural piece of it, however it is drawn."""
    is_drawn = part.kind in NATURAL and not (part.item or part.nominal or part.path)
    if not (is_drawn and registry.usual_rules(layout).is_designed):
        return None
    own = extent(part.shape)[:2]
    listed = (
        (max(item.width, item.depth), min(item.width, item.depth))
        for item in game_of(layout).pieces
        if item.kind is part.kind and item.shape == "natural"
    )
    nearest = min(listed, key=lambda sides: math.dist(sides, own), default=None)
    return nearest if nearest and math.dist(nearest, own) <= _AS_DRAWN * nearest[0] else None


def _keeps_its_size(layout: Layout, piece: Piece, part: Part, kind: SheetKind) -> bool:
    """Tells whether a part is listed with both its sides, to the mark."""
    if part.nominal or is_floor(piece):
        return True
    is_ragged = part.kind in NATURAL and len(part.outline) > _CORNERS and not part.item
    if registry.usual_rules(layout).is_designed and not is_ragged:
        return True
    if kind == "exact" and (part.item or layout.progress.seed is None):
        return True
    game = game_of(layout)
    sides = sorted(extent(part.shape)[:2])
    return registry.rule_set(game.rules).is_designed and any(
        item.kind is part.kind and math.dist(sides, sorted((item.width, item.depth))) < 0.05
        for item in game.pieces
    )
