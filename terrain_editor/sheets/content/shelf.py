"""The things that must be fetched from the shelf to build a board."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Part, Piece
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.units import Units
from terrain_editor.sheets.content.entries import ShelfLine
from terrain_editor.sheets.measurements import Placement, is_measured, loose_parts, part_name
from terrain_editor.sheets.wording import box_note, size_text


def write_shelf_list(layout: Layout, measured: Sequence[Placement]) -> list[ShelfLine]:
    """Returns a line for each sort and size of thing to fetch, with their numbers on the map."""
    counts = Counter(name + box_note(part) for name, part in things_to_fetch(layout))
    numbers: dict[str, list[str]] = defaultdict(list)
    for placement in measured:
        piece = placement.piece
        for part in loose_parts(layout, piece) if placement.is_whole else [placement.part]:
            numbers[_shelf_name(piece, part, layout.units) + box_note(part)].append(placement.label)
    return [
        ShelfLine(f"{count} × {name}", tuple(dict.fromkeys(numbers[name])))
        for name, count in sorted(counts.items())
    ]


def things_to_fetch(layout: Layout) -> list[tuple[str, Part]]:
    """Returns each part that comes off the shelf on its own, with its name and size as one text.

    Scenery is listed only where the players are known to own it.
    """
    things = []
    for piece in layout.pieces:
        if piece.kind is Kind.DECORATION:
            parts = [part for part in piece.parts if part.item]
        elif is_measured(layout, piece) or piece.kind is Kind.CRATE:
            parts = loose_parts(layout, piece)
        else:
            continue
        things += [(_shelf_name(piece, part, layout.units), part) for part in parts]
    return things


def footprint_name(layout: Layout, piece: Piece) -> str:
    """Returns a piece's name without its list of features, if it is one of the game's footprints.

    So `Large area (EF, GH)` and `Large area (CD, L)` are both `Large area`.
    """
    footprints = (item.name.partition(" (")[0] for item in game_of(layout).pieces if item.features)
    name = piece.name.partition(" (")[0]
    return name if name in footprints else piece.name


def _shelf_name(piece: Piece, part: Part, units: Units) -> str:
    """Returns what to look for on the shelf, such as `Wood, 8 × 6`."""
    name = shorten(part.item or part_name(piece, part), 60)
    return f"{isolate_right_to_left(name)}, {size_text(part, units)}"
