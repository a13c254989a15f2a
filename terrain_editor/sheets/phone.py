"""A board's sheet, or all of an event's, as one HTML file for a phone with no connection.

The sheet's content is packed as JSON, which the script in `resources/phone/` draws.
"""

import base64
import hashlib
import html
import json
from collections.abc import Callable
from string import Template
from typing import Any

from terrain_editor.editing.plans import layouts_for_steps
from terrain_editor.files.exchange.warhammer_40k.published import (
    entries_with_letters,
    published_layout,
)
from terrain_editor.library.resources import resource
from terrain_editor.model import Event, Layout
from terrain_editor.model.base.english import shorten
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.event.contents import describe_round
from terrain_editor.sheets.measurements import SheetKind
from terrain_editor.sheets.phone_page.boards import PackedBoards

_VIEW = '<img id="view" alt="The board as it will stand" src="data:image/jpeg;base64,{}">'


def board_page(layout: Layout, kind: SheetKind = "exact", view: bytes = b"") -> bytes:
    """Returns the page for one board, and for each step of any plans that the layout has.

    `view` is a JPEG of the board in 3D, to show at the end.
    """
    boards, content = PackedBoards(), sheet_content(layout, kind)
    choices = [("The terrain", boards.add_sheet(content))]
    for plan in range(len(layout.plans)):
        for step in layouts_for_steps(layout, plan):
            name = f"{shorten(step.plan.name)}: {shorten(step.step.name)}"
            choices.append((name, boards.add_plan_step(step)))
    rounds = [{"text": content.summary, "choices": choices}]
    return _fill_template(content.title, boards, rounds, [{"number": 0, "boards": [0]}], view)


def event_page(event: Event, progress: Callable[[float], None] = lambda _: None) -> bytes:
    """Returns the page for every table and round of an event, and reports `progress` from 0 to 1."""
    boards, unit = PackedBoards(), event.tables[0].boards[0].layout.unit
    published = {}
    for entry in entries_with_letters("".join(round_.letters for round_ in event.rounds)):
        layout = published_layout(entry.id).but(unit=unit)
        published[entry] = boards.add_sheet(sheet_content(layout, for_players=True))
    rounds = []
    for index, round_ in enumerate(event.rounds):
        entries = entries_with_letters(round_.letters) if round_.letters else ()
        choices = [(entry.name, published[entry]) for entry in entries]
        rounds.append({"text": describe_round(event, index), "choices": choices or None})
    indices: dict[int, int] = {}  # By the layout's identity, since tables may share one.
    tables: list[dict[str, Any]] = []
    for table in event.tables:
        progress(len(tables) / len(event.tables))
        layouts = [board.layout for board in table.boards]
        for layout in layouts:
            if id(layout) not in indices:
                indices[id(layout)] = boards.add_sheet(sheet_content(layout))
        tables.append(
            {"number": table.number, "boards": [indices[id(layout)] for layout in layouts]}
        )
    return _fill_template(event.name, boards, rounds, tables)


def _fill_template(
    name: str,
    boards: PackedBoards,
    rounds: list[dict[str, Any]],
    tables: list[dict[str, Any]],
    view: bytes = b"",
) -> bytes:
    """Returns the HTML file, with its style sheet, its script and all its data inside it."""
    data = {
        "name": name,
        "rounds": rounds,
        "tables": tables,
        "boards": boards.boards,
        "shared": boards.shared_values,
    }
    script = resource("phone/page.js").read_text("utf-8")
    page = Template(resource("phone/page.html").read_text("utf-8")).substitute(
        title=html.escape(name),
        style=resource("phone/page.css").read_text("utf-8"),
        # With no "<", no text in it can end its element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
        view=_VIEW.format(base64.b64encode(view).decode()) if view else "",
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode("utf-8", "replace")
