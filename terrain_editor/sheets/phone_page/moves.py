"""Writes what must be done to a table to turn the last round's board into this one's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

import shapely

from terrain_editor.model.base.units import Units
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.content.moves.changeover import Changeover
from terrain_editor.sheets.content.moves.jobs import Action
from terrain_editor.sheets.content.moves.steps import ChangeStep
from terrain_editor.sheets.phone_page.document import make_key
from terrain_editor.sheets.phone_page.markup import tag
from terrain_editor.sheets.phone_page.rows import MoveDetails, Row, make_piece_row, write_rows

_LEGEND = "A dashed outline is where a piece is now, and its arrow leads to where it goes."


def list_moves(changeover: Changeover) -> list[Row]:
    """Returns a row for each thing to do in a change-over. What stays as it is has none."""
    steps = (step for step in changeover.steps if step.action is not Action.STAY)
    return [row for step in steps for row in _make_rows(step, step.tables or changeover.tables)]


def write_changeovers(
    changeovers: Sequence[tuple[Changeover, list[Row]]], first: int, units: Units, group: str
) -> Iterator[Element]:
    """Yields the summary, the rows and the remarks of each change-over into one map.

    `first` is the place on that map of the first of all their rows.
    """
    for changeover, rows in changeovers:
        has_trails = any(row.move and row.move.origin for row in rows)
        yield tag(
            "div",
            tag("h3", changeover.where) if changeovers[1:] else None,
            tag("p.prominent", changeover.summary),
            write_rows(dict(enumerate(rows, first)), units, group) if rows else None,
            (tag("p", remark) for remark in changeover.remarks),
            tag("p", tag("small", _LEGEND)) if has_trails else None,
            data_tables=changeover.where if changeovers[1:] else None,
        )
        first += len(rows)


def _make_rows(step: ChangeStep, tables: Sequence[int]) -> Iterator[Row]:
    """Yields a step's row, or one for each of its parts if they are measured one by one."""
    handful = step.now or step.was
    # The markers that players place are nowhere on the map.
    shape, middle = (handful.footprint, handful.centre) if handful else (shapely.Polygon(), (0, 0))
    whole = Row(step.number, step.name, shape, middle)
    # The row has readings of its own, so it keeps only the words that come before them.
    how = step.end.partition(", to ")[0] if step.action is Action.TURN else ""
    move = MoveDetails(
        job=make_key(step.action, step.number, step.name, step.start)[:5],
        tables=tables_text(tables),
        only_on=step.only_on,
        start=step.start_spot,
        how=how if step.placements else step.end,
        origin=step.was.footprint if step.was and step.action is not Action.CHANGE else None,
        goes_to=middle if step.action is Action.MOVE else None,
    )
    first, *others = map(make_piece_row, step.placements) if step.placements else [whole]
    lines = (step.note,) if step.note else ()
    yield replace(first, name=f"{step.action}: {step.name}", lines=lines, move=move)
    for row in others:
        same = move._replace(job=f"{move.job}-{row.number}", start=None, origin=None, goes_to=None)
        yield replace(row, name=f"{step.action}: {row.name}", move=same)
