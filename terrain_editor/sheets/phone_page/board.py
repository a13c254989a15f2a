"""Writes one board: its map, and under that the panes of what to do and what to know."""

from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from terrain_editor.drawing.grid import grid_step
from terrain_editor.editing import battle
from terrain_editor.model import Kind, Layout
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.sheets.content.entries import Chapter, paragraphs
from terrain_editor.sheets.content.mission.chapter import explain_marks, write_mission_chapter
from terrain_editor.sheets.content.moves.changeover import Changeover
from terrain_editor.sheets.content.plans import list_absent_units, locate_units
from terrain_editor.sheets.content.sheet import SheetContent, map_content
from terrain_editor.sheets.phone_page.chapters import write_entries
from terrain_editor.sheets.phone_page.document import make_key
from terrain_editor.sheets.phone_page.map.labels import list_long_notes
from terrain_editor.sheets.phone_page.map.picture import draw_map
from terrain_editor.sheets.phone_page.markup import Content, fold, optional, tag
from terrain_editor.sheets.phone_page.moves import list_moves, write_changeovers
from terrain_editor.sheets.phone_page.pieces import Kit, describe_kit, write_kits
from terrain_editor.sheets.phone_page.rows import (
    make_piece_row,
    make_unit_row,
    write_absent_units,
    write_rows,
)
from terrain_editor.sheets.wording import join_facts


def write_sheet(
    content: SheetContent,
    group: str,
    kits: Mapping[str, Kit] | None = None,
    changeovers: Sequence[Changeover] = (),
    picture: Element | None = None,
) -> Element:
    """Returns all that a setup sheet says. `group` is a name that no other board on the page has.

    `kits` are what the tables have in its places, under their names, and `changeovers` lead to it
    from the round before. A `picture` goes at the end.
    """
    layout = content.map.layout
    first, *others = kits.values() if kits else [describe_kit(content, layout)]
    shared = {
        number: facts
        for number, facts in first.items()
        if all(kit[number] == facts for kit in others)
    }
    rows = [
        make_piece_row(placement, *shared.get(placement.label, ())[:2])
        for placement in content.map.placements
    ]
    for_building = (
        fold("chapter", chapter.title, write_entries(layout, chapter))
        for chapter in content.chapters
        if chapter.is_for_building
    )
    building = _write_pane(
        "Set up",
        "Where everything goes",
        for_building,
        write_kits(kits, shared) if kits and others else None,
        tag("p.hint", "Tap a piece's line to see its tapes on the map."),
        write_rows(dict(enumerate(rows)), layout.units, group),
        (tag("h3", "As it will stand"), picture) if picture is not None else None,
    )
    rules = _write_rules(layout, [one for one in content.chapters if not one.is_for_building])
    building.set("open", "")
    listed = [(changeover, list_moves(changeover)) for changeover in changeovers]
    moves = None
    if listed:
        told = write_changeovers(listed, len(rows), layout.units, group)
        moves = _write_pane("Moves", f"What moves after round {changeovers[0].after.round}", told)
    chart = draw_map(content.map, rows, [row for _, own in listed for row in own])
    has_work = bool(rows) or picture is not None
    return _write_panes(
        layout, group, chart, content.summary, rules, moves, building if has_work else None
    )


def write_plan_step(layout: Layout, group: str) -> Element:
    """Returns the step of a plan that is showing, with each army's units listed in place of pieces."""
    layout = battle.before_battle(layout)
    rows = list(map(make_unit_row, locate_units(layout)))
    absent = list_absent_units(layout)
    armies: list[Element] = []
    for player in PLAYERS:
        placed = {index: row for index, row in enumerate(rows) if row.player == player}
        waiting = [unit for unit in absent if unit.player == player]
        if placed or waiting:
            armies.append(tag(f"h3.side-{player}", layout.player_name(player)))
        if placed:
            armies.append(write_rows(placed, layout.units, group))
        if waiting:
            armies.append(write_absent_units(waiting))
    listed = armies or tag("p", "No unit is on the table in this step.")
    units = _write_pane("Units", "Where each unit stands", listed)
    units.set("open", "")
    chapters = write_mission_chapter(layout), Chapter("Key", explain_marks(layout))
    chart = draw_map(map_content(layout), rows)
    return _write_panes(layout, group, chart, "", _write_rules(layout, chapters), units)


def key_of(layout: Layout) -> str:
    """Returns the name under which a board's ticks are kept. It changes when anything is moved."""
    pieces = [piece for piece in layout.pieces if piece.kind is not Kind.DECORATION]
    points = [point for piece in pieces for part in piece.table_parts for point in part.outline]
    points += [(model.x, model.y) for model in layout.models]
    hundredths = [(round(100 * x), round(100 * y)) for x, y in points]
    return make_key([piece.name for piece in pieces], hundredths)


def _write_panes(
    layout: Layout, group: str, chart: Element, summary: str, *panes: Content
) -> Element:
    """Returns a map over its panes, with the board's small print at the end."""
    # Without a script, only another radio button can take back the choice of a row.
    undo = tag("label.unchoose", tag("input", type="radio", name=group), "Show all the names again")
    grid = f"Grid: {layout.units.text(grid_step(layout.units))}"
    small_print = optional("p", join_facts(summary, grid)), optional("p", layout.credit)
    return tag(
        "div.sheet",
        tag("figure", chart, undo),
        tag("div.panes", panes, tag("div.credit", small_print)),
    )


def _write_pane(tab: str, heading: str, *content: Content) -> Element:
    """Returns a fold under `heading`, which the script turns into a `tab`."""
    return fold("pane", heading, content, data_tab=tab)


def _write_rules(layout: Layout, chapters: Sequence[Chapter]) -> Element | None:
    """Returns the pane of what a player must know, or nothing if there is nothing."""
    notes = Chapter("Notes on the map", paragraphs(*list_long_notes(layout)))

    def write_chapters() -> Iterator[Element]:
        for chapter in (*chapters, notes):
            if chapter.entries:
                yield tag("h3", chapter.title)
                yield from write_entries(layout, chapter)

    written = list(write_chapters())
    return (
        _write_pane("Rules", "Mission, deployment and terrain rules", written) if written else None
    )
