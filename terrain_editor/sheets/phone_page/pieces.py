"""Says which real piece stands in each of a map's places, on each table that follows the map."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from terrain_editor.editing import battle
from terrain_editor.events.room_maps import RoomMap
from terrain_editor.library.games import class_name
from terrain_editor.model import Layout, Part, Piece
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.model.collection import Items
from terrain_editor.model.event import tables_text
from terrain_editor.sheets import wording
from terrain_editor.sheets.content.fetching.shelf import describe_each_placement
from terrain_editor.sheets.content.sheet import SheetContent
from terrain_editor.sheets.measurements import Placement, named_features
from terrain_editor.sheets.phone_page.chapters import RuleFinder
from terrain_editor.sheets.phone_page.figures import with_units
from terrain_editor.sheets.phone_page.map.shapes import style_of
from terrain_editor.sheets.phone_page.markup import fold, tag


class PieceFacts(NamedTuple):
    """What one board has in one place."""

    lines: tuple[str, ...] = ()
    """The club's name for it, its size, its box, its class and its features."""
    rules: tuple[int, ...] = ()
    """The places, among the key's lines on terrain, of those that say what it does."""
    style: str = ""
    """The classes that colour it on the map."""


Kit = Mapping[str, PieceFacts]
"""What one board has in each place, by the place's number on the map."""


def describe_kit(content: SheetContent, layout: Layout) -> Kit:
    """Returns what `layout` has in each place of a sheet that it is built from."""
    placements = content.map.placements
    fetched = describe_each_placement(layout, placements, content.kind)
    finder, kit = RuleFinder(layout, content.chapters), {}
    for placement in placements:
        piece = layout.piece(placement.piece.id) or placement.piece
        parts = _list_own_parts(layout, placement, piece)
        facts = [_leave_out_name(line, placement.name) for line in fetched[placement.label]]
        if piece.is_terrain and (parts[0].objective or class_name(layout, parts[0])):
            sort = wording.class_text(layout, parts[0])
            facts += [sort] * (sort.lower() != placement.name.lower())
        about = with_units(wording.join_facts(*facts), layout.units)
        lines = about, *_describe_features(layout, piece)
        kit[placement.label] = PieceFacts(
            tuple(filter(None, lines)), finder.find(parts), style_of(layout, parts[0])
        )
    return kit


def gather_kits(content: SheetContent, room_map: RoomMap) -> dict[str, Kit]:
    """Returns each different kit that builds a map, under the names of the tables that have it."""
    found: list[tuple[Kit, list[int]]] = []
    for build in room_map.builds:
        layout = battle.before_battle(build.board.layout.without_armies)
        by_stock = defaultdict[Items, list[int]](list)
        for table in build.tables:
            by_stock[table.stock].append(table.number)
        for stock, numbers in by_stock.items():
            kit = describe_kit(content, _with_boxes(layout, stock))
            if alike := next((tables for other, tables in found if other == kit), None):
                alike += numbers
            else:
                found.append((kit, numbers))
    return {tables_text(tables): kit for kit, tables in sorted(found, key=lambda one: min(one[1]))}


def write_kits(kits: Mapping[str, Kit], shared: Kit) -> Element:
    """Returns a fold for each kit, under the tables that have it, without the `shared` places."""

    def write_lines(kit: Kit) -> Iterator[Element]:
        for number, facts in kit.items():
            if number not in shared:
                yield tag(
                    "p",
                    tag("i", number),
                    wording.join_facts(*facts.lines),
                    data_rules=" ".join(map(str, facts.rules)),
                    data_look=facts.style.replace(".", " "),
                )

    folds = (fold("kit", where, write_lines(kit)) for where, kit in kits.items())
    return fold("kits", "Which piece your table has in each place", folds)


def _with_boxes(layout: Layout, stock: Items) -> Layout:
    """Returns a board whose parts name the boxes that one table's items come from.

    Tables may share a board though their pieces are kept in different boxes.
    """

    def name_box(part: Part) -> Part:
        boxes = dict.fromkeys(item.box for item in stock if item.name == part.item and item.box)
        return part if part.box in boxes or not boxes else part.but(box=" or ".join(boxes))

    pieces = (piece.but(parts=tuple(map(name_box, piece.parts))) for piece in layout.pieces)
    return layout.but(pieces=tuple(pieces)) if any(item.box for item in stock) else layout


def _list_own_parts(layout: Layout, placement: Placement, piece: Piece) -> list[Part]:
    """Returns the parts of a board's piece that one number on the map stands for."""
    same = [part for part in piece.table_parts if part.outline == placement.part.outline]
    if same and not placement.is_whole:
        return [same[0], *named_features(layout, piece)]
    return list(piece.table_parts)


def _leave_out_name(line: str, name: str) -> str:
    """Returns a line of the shelf list without its start, if that only repeats the row's name."""
    for start in (
        f"1 × {name}, ",
        f"1 × {name.partition(' (')[0]}, ",
        f"1 {name.lower()}, ",
        "1 × ",
    ):
        if line.startswith(start):
            return line.removeprefix(start)
    return line


def _describe_features(layout: Layout, piece: Piece) -> list[str]:
    """Returns a line for each class of feature on a piece, which names those features."""
    names: dict[str, dict[str, None]] = {}
    for part in named_features(layout, piece):
        names.setdefault(class_name(layout, part), {})[isolate_right_to_left(part.name)] = None
    return [f"{isolate_right_to_left(sort)}: {', '.join(own)}" for sort, own in names.items()]
