"""The commands that make, check and export boards."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from terrain_editor import api
from terrain_editor.api.boards import bare_board, checked_seed, roll_board
from terrain_editor.api.exporting import FORMATS, format_of
from terrain_editor.cli.options import board_options, collection_in, sheet_options
from terrain_editor.files.disk import make_folder
from terrain_editor.model.wording import counted
from terrain_editor.rules.registry import with_add_ons


@click.command()
@click.option(
    "-o", "--out", required=True, type=Path, help="The file; its extension picks the format."
)
@board_options
@click.option("--fair", is_flag=True, help="Search for a fair board.")
@click.option("--count", type=click.IntRange(1, 100_000), help="Make this many, in the folder OUT.")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="With --count. Default: json.",
)
@sheet_options
def generate(
    out: Path,
    seed: int | None,
    count: int | None,
    form: str | None,
    unit: str | None,
    paper: str | None,
    log: bool,
    fair: bool,
    deployment: tuple[str, ...],
    collection: Path | None,
    add: tuple[str, ...],
    map_only: bool,
    **board: Any,
) -> None:
    """Roll a board and write it to a file."""
    if not count and (named := format_of(out)) != (form or named):
        raise api.TerrainError(f"--format {form} does not match {out.name}. It goes with --count.")
    first = checked_seed(seed)
    checked_seed(first + (count or 1) - 1)
    bare = with_add_ons(bare_board(**board, deployment=deployment[-1] if deployment else None), add)
    bare = bare.but(stock=collection_in(collection) if collection else None)
    for number in range(first, first + (count or 1)):
        layout, missed = roll_board(bare, number, fair)
        path = out / f"{number}.{form or 'json'}" if count else out
        if count:
            make_folder(out)
        api.export(
            layout.but(unit=unit or layout.unit), path, paper=paper, log=log, map_only=map_only
        )
        pieces = counted(len(layout.terrain), "piece")
        click.echo(f"{path}: seed {number}, {pieces}, {layout.coverage:.0f}% covered")
        if missed:
            click.echo(f"{path}: {missed}", err=True)
        for finding in api.check(layout):
            if not finding.agreed:
                click.echo(f"{path}: {finding.severity}: {finding.message}", err=True)


@click.command()
@click.argument("layouts", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def check(layouts: tuple[str, ...], as_json: bool) -> None:
    """List what breaks the rules. Exits with 1 on an error that is not agreed."""
    checked = [(source, api.check(api.load(source))) for source in layouts]
    if as_json:
        fields = ("rule", "severity", "agreed", "pieces", "message", "key")
        rows = [
            {field: getattr(finding, field) for field in fields}
            | ({"layout": source} if layouts[1:] else {})
            for source, findings in checked
            for finding in findings
        ]
        click.echo(json.dumps(rows, indent=1))
    for source, findings in [] if as_json else checked:
        for finding in findings:
            verdict = "agreed" if finding.agreed else finding.severity
            pieces = f" ({', '.join(finding.pieces)})" if finding.pieces else ""
            click.echo(f"{source}: {verdict}: {finding.rule}{pieces}: {finding.message}")
        if not findings:
            click.echo(f"{source}: legal")
    sys.exit(any(finding.is_open_error for _, findings in checked for finding in findings) * 1)


@click.command()
@click.argument("layouts", nargs=-1, required=True)
@click.option(
    "-o", "--out", required=True, type=Path, help="The file; its extension picks the format."
)
@sheet_options
def export(layouts: tuple[str, ...], out: Path, unit: str | None, **sheet: Any) -> None:
    """Write layouts in another format. Several go into one PDF."""
    boards = [layout.but(unit=unit or layout.unit) for layout in map(api.load, layouts)]
    api.export(boards, out, **sheet)
