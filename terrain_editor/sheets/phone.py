"""A board's sheet, or all of an event's, as one HTML file for a phone with no connection.

All that it says is plain markup, which `phone_page/` writes. A script only adds zoom and ticks, and
shows one board at a time.
"""

import base64
from collections.abc import Callable

from terrain_editor.editing.plans import layouts_for_steps
from terrain_editor.model import Event, Layout
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.measurements import SheetKind
from terrain_editor.sheets.phone_page.board import key_of, write_plan_step, write_sheet
from terrain_editor.sheets.phone_page.document import make_key, write_document
from terrain_editor.sheets.phone_page.event import write_event
from terrain_editor.sheets.phone_page.markup import fold, tag, two_lines


def board_page(layout: Layout, kind: SheetKind = "exact", view: bytes = b"") -> bytes:
    """Returns the page for one board, and for each step of any plans that the layout has.

    `view` is a JPEG of the board in 3D, to show at the end.
    """
    content = sheet_content(layout, kind)
    source = f"data:image/jpeg;base64,{base64.b64encode(view).decode()}"
    picture = tag("img.view", src=source, alt="The board in 3D") if view else None
    sheet = write_sheet(content, "terrain", picture=picture)
    key = key_of(content.map.layout)
    boards = [fold("board", two_lines("The terrain"), sheet, id="terrain", data_key=key, open="")]
    for plan in range(len(layout.plans)):
        for number, step in enumerate(layouts_for_steps(layout, plan), 1):
            name = ": ".join(map(isolate_right_to_left, (step.plan.name, step.step.name)))
            address = f"plan={plan + 1}&step={number}"
            units = write_plan_step(step, address)
            boards.append(fold("board", two_lines(name), units, id=address, data_key=key_of(step)))
    header = tag("header", tag("h1", content.title, dir="auto"))
    return write_document("board", content.title, make_key(content.title), header, boards)


def event_page(event: Event, progress: Callable[[float], None] = lambda _: None) -> bytes:
    """Returns the page for every table and round of an event, and reports `progress` from 0 to 1."""
    key = make_key(event.name, event.seed, event.details.date)
    return write_document("event", event.name, key, write_event(event, progress))
