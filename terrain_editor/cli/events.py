"""The commands for organisers: `collection`, `event` and `pack`."""

import json
import sys
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from terrain_editor import api
from terrain_editor.api.boards import bare_board, checked_seed
from terrain_editor.cli.options import (
    board_options,
    collection_in,
    format_option,
    paper_option,
    unit_option,
)
from terrain_editor.files.disk import make_folder, write_atomically
from terrain_editor.files.event_file import read_event, write_event
from terrain_editor.model import limits
from terrain_editor.model.collection import Item
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Event, EventTable
from terrain_editor.model.wording import counted, slug
from terrain_editor.planning import events
from terrain_editor.planning.same_layout import same_layout_jobs
from terrain_editor.planning.workers import Job, run_all
from terrain_editor.rules.pieces.items import variety_of
from terrain_editor.rules.pieces.varieties import part_of
from terrain_editor.rules.registry import with_add_ons
from terrain_editor.rules.sharing import LEAST


@click.command()
@click.argument("file", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print the items as JSON, in inches.")
def collection(file: Path, as_json: bool) -> None:
    """Show what is read from a collection file."""
    fields = ("name", "kind", "width", "depth", "height", "quantity", "box")
    rows = [
        {field: getattr(item, field) for field in fields} | {"height": _height_of(item)}
        for item in collection_in(file)
    ]
    if as_json:
        click.echo(json.dumps(rows, indent=1))
        return
    for row in rows:
        box = f", in {row['box']}" if row["box"] else ""
        line = "{quantity:4} × {name}: {kind}, {width:g} × {depth:g} in, {height:g} high"
        click.echo(line.format(**row) + box)


def _height_of(item: Item) -> float:
    """Its own, or its kind's."""
    return part_of(variety_of(item)).height


@click.command()
@click.option("-o", "--out", required=True, type=Path, metavar="FOLDER", help="Where the files go.")
@click.option("--tables", "count", required=True, type=click.IntRange(1, limits.EVENT_TABLES))
@click.option("--rounds", required=True, type=click.IntRange(1, limits.EVENT_ROUNDS))
@click.option("--name", default="Tournament", show_default=True, help="For the top of every page.")
@board_options
@click.option(
    "--table-size", "sizes", multiple=True, metavar="N=SIZE", help="A table of another size."
)
@click.option("--layout", "chosen", metavar="LAYOUT", help="Put this one layout on every table.")
@click.option(
    "--least-coverage",
    default=LEAST,
    show_default=True,
    type=click.IntRange(0, 25),
    help="In percent.",
)
@format_option("Of each board's file.", "json")
@click.option("--fair", is_flag=True, expose_value=False, hidden=True)  # Its boards always are.
@paper_option
@unit_option
@click.pass_context
def event(
    context: click.Context,
    /,
    out: Path,
    count: int,
    rounds: int,
    name: str,
    sizes: tuple[str, ...],
    chosen: str | None,
    least_coverage: int,
    form: str,
    paper: str | None,
    unit: str | None,
    seed: int | None,
    deployment: tuple[str, ...],
    collection: Path | None,
    add: tuple[str, ...],
    **board: Any,
) -> None:
    """Plan a whole event from a collection. Give --deployment once for each round, or with commas."""
    if not collection and not chosen:
        raise TerrainError(
            "An event needs --collection FILE, or --layout for the same board on every table."
        )
    if chosen and _any_given(context, "rules", "theme", "settings", "add", "sizes"):
        raise TerrainError(
            "--layout brings its own rules, theme and settings. Leave those flags out."
        )
    maps = _maps(deployment, rounds, usual=[""] if chosen else events.USUAL_ROUNDS)
    rules = api.load(chosen) if chosen else with_add_ons(bare_board(**board), add)
    rules = rules.but(unit=unit or rules.unit)
    items = collection_in(collection) if collection else ()
    tables = events.table_sizes(count, rules.table, sizes)
    draft = events.draft_event(name[: limits.NAME], checked_seed(seed), maps, items, tables)
    plan = same_layout_jobs if chosen else partial(events.planning_jobs, least=least_coverage)
    jobs = plan(draft, rules)
    make_folder(out)
    _write_folder(draft.but(tables=_run(jobs)), out, form, paper)


def _any_given(context: click.Context, *names: str) -> bool:
    return any(context.get_parameter_source(name) is not ParameterSource.DEFAULT for name in names)


def _maps(given: Sequence[str], rounds: int, usual: Sequence[str]) -> list[str]:
    """One for each round. A short list starts again."""
    maps = [slug(each) for text in given for each in text.split(",")]
    if len(maps) > rounds:
        raise TerrainError(f"There are {len(maps)} deployment maps for {counted(rounds, 'round')}.")
    return list(islice(cycle(maps or usual), rounds))


def _run(jobs: Sequence[Job[EventTable]]) -> tuple[EventTable, ...]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=1000, label="Planning", file=sys.stderr, hidden=hidden) as bar:
        return tuple(run_all(jobs, lambda share: bar.update(round(1000 * share) - bar.pos)))


def _write_folder(planned: Event, out: Path, form: str, paper: str | None) -> None:
    write_event(planned, out / "event.json")
    fair = 0
    for table, index, board in planned.boards():
        folder = out / f"round-{index + 1}"
        make_folder(folder)
        api.export(board.layout, folder / f"table-{table.number}.{form}", paper=paper)
        if board.score and board.score.fair:
            fair += 1
        else:
            which = f"Table {table.number}, round {index + 1}"
            click.echo(f"{which} is not fair; it is the best that was found.", err=True)
    _write_pack(planned, out / "pack.pdf", paper, None, None)
    boards = counted(len(planned.tables) * len(planned.rounds), "board")
    click.echo(f"{out}: seed {planned.seed}, {fair} of {boards} fair")


@click.command()
@click.argument("file", metavar="EVENT", type=Path)
@click.option("-o", "--out", required=True, type=Path, help="The PDF.")
@click.option("--table", type=int, metavar="N", help="Only this table.")
@click.option("--round", "round_", type=int, metavar="N", help="Only this round.")
@paper_option
def pack(file: Path, out: Path, paper: str | None, table: int | None, round_: int | None) -> None:
    """Print an event's pack again, or one table or round of it."""
    if out.suffix.lower() != ".pdf":
        raise TerrainError("A pack is a PDF. End the name in .pdf.")
    _write_pack(read_event(file), out, paper, table, round_)


def _write_pack(
    planned: Event, path: Path, paper: str | None, table: int | None, round_: int | None
) -> None:
    from terrain_editor.sheets.exports import pack_as_pdf, paper_named

    write_atomically(path, pack_as_pdf(planned, paper_named(paper), table, round_))
