"""Writes one board: its map, and under that the panes of what to do and what to know."""

from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from terrain_editor.drawing.grid import grid_step
from terrain_editor.editing import battle
from terrain_editor.model import Layout
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.sheets.content.entries import Chapter, paragraphs
from terrain_editor.sheets.content.mission.chapter import explain_marks, write_mission_chapter
from terrain_editor.sheets.content.plans import locate_units
from terrain_editor.sheets.content.sheet import SheetContent, map_content
from terrain_editor.sheets.phone_page.chapters import write_entries
from terrain_editor.sheets.phone_page.document import make_key
from terrain_editor.sheets.phone_page.map.labels import list_long_notes
from terrain_editor.sheets.phone_page.map.picture import draw_map
from terrain_editor.sheets.phone_page.markup import Content, fold, optional, tag
from terrain_editor.sheets.phone_page.pieces import Kit, describe_kit, write_kits
from terrain_editor.sheets.phone_page.rows import make_piece_row, make_unit_row, write_rows
from terrain_editor.sheets.wording import join_facts


def write_sheet(
    content: SheetContent,
    group: str,
    kits: Mapping[str, Kit] | None = None,
    picture: Element | None = None,
) -> Element:
    """Returns all that a setup sheet says. `group` is a name that no other board on the page has.

    `kits` are what the tables have in its places, under their names. A `picture` goes at the end.
    """
    layout = content.map.layout
    first, *others = kits.values() if kits else [describe_kit(content, layout)]
    shared = {
        number: facts for number, facts in first.items() if all(kit[number] == facts for kit in others)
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
        for_building,
        write_kits(kits, shared) if kits and others else None,
        tag("h3", "Where everything goes"),
        write_rows(dict(enumerate(rows)), layout.units, group),
        (tag("h3", "As it will stand"), picture) if picture is not None else None,
    )
    rules = _write_rules(layout, [one for one in content.chapters if not one.is_for_building])
    has_work = bool(rows) or picture is not None
    return _write_panes(
        layout, draw_map(content.map, rows), content.summary, building if has_work else None, rules
    )


def write_plan_step(layout: Layout, group: str) -> Element:
    """Returns the step of a plan that is showing, with each army's units listed in place of pieces."""
    layout = battle.before_battle(layout)
    rows = list(map(make_unit_row, locate_units(layout)))
    armies: list[Element] = []
    for player in PLAYERS:
        if own := {index: row for index, row in enumerate(rows) if row.player == player}:
            heading = tag(f"h3.side-{player}", layout.player_name(player))
            armies += heading, write_rows(own, layout.units, group)
    units = _write_pane("Units", armies or tag("p", "No unit is on the table in this step."))
    chapters = write_mission_chapter(layout), Chapter("Key", explain_marks(layout))
    chart = draw_map(map_content(layout), rows)
    return _write_panes(layout, chart, "", units, _write_rules(layout, chapters))


def key_of(layout: Layout) -> str:
    """Returns the name under which a board's ticks are kept. It changes when anything is moved."""
    pieces = [
        (piece.name, [part.outline for part in piece.table_parts])
        for piece in battle.before_battle(layout).pieces
    ]
    return make_key(pieces, [(model.x, model.y, model.angle) for model in layout.models])


def _write_panes(layout: Layout, chart: Element, summary: str, *panes: Content) -> Element:
    """Returns a map over its panes, with the board's small print at the end."""
    grid = f"Grid: {layout.units.text(grid_step(layout.units))}"
    small_print = optional("p", join_facts(summary, grid)), optional("p", layout.credit)
    return tag(
        "div.sheet", tag("figure", chart), tag("div.panes", panes, tag("div.credit", small_print))
    )


def _write_pane(name: str, *content: Content) -> Element:
    """Returns a section, which the script gives a tab of this name."""
    return tag("section", content, data_tab=name)


def _write_rules(layout: Layout, chapters: Sequence[Chapter]) -> Element | None:
    """Returns the pane of what a player must know, or nothing if there is nothing."""
    notes = Chapter("Notes on the map", paragraphs(*list_long_notes(layout)))

    def write_chapters() -> Iterator[Element]:
        for chapter in (*chapters, notes):
            if chapter.entries:
                yield tag("h3", chapter.title)
                yield from write_entries(layout, chapter)

    written = list(write_chapters())
    return _write_pane("Rules", written) if written else None
