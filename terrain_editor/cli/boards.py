"""The commands that make, check and export boards."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from terrain_editor import api
from terrain_editor.api.boards import bare_board, checked_seed, roll_board
from terrain_editor.api.exporting import format_of
from terrain_editor.cli.options import (
    board_options,
    collection_in,
    format_option,
    out_option,
    sheet_options,
)
from terrain_editor.files.disk import make_folder
from terrain_editor.model.wording import counted
from terrain_editor.rules.registry import with_add_ons

_TRIES = 3
_FINDING_FIELDS = ("rule", "severity", "agreed", "pieces", "message", "key")
_Checked = list[tuple[str, list[api.Finding]]]


@click.command()
@out_option
@board_options
@click.option("--fair", is_flag=True, help="Search for a fair board.")
@click.option("--count", type=click.IntRange(1, 100_000), help="Make this many, in the folder OUT.")
@format_option("With --count. Default: json.")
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
    if not count and form not in (None, format_of(out)):
        raise api.TerrainError(f"--format {form} does not match {out.name}. It goes with --count.")
    first = checked_seed(seed)
    last = checked_seed(first + (count or 1) - 1)
    bare = with_add_ons(bare_board(**board, deployment=deployment[-1] if deployment else None), add)
    bare = bare.but(stock=collection_in(collection) if collection else None, unit=unit or bare.unit)
    refused = 0
    for number in range(first, last + 1):
        try:
            layout, missed = roll_board(bare, number, fair)
        except api.TerrainError as error:
            refused += 1
            # If the first few all fail, it is the request and not the dice.
            if refused == number - first + 1 == min(_TRIES, last - first + 1):
                raise
            click.echo(f"Seed {number}: {error}", err=True)
            continue
        path = out / f"{number}.{form or 'json'}" if count else out
        if count:
            make_folder(out)
        api.export(layout, path, paper=paper, log=log, map_only=map_only)
        _report(path, layout, missed)
    if refused:
        raise api.TerrainError(f"{refused} of the {count} seeds gave no board.")


def _report(path: Path, layout: api.Layout, missed: str) -> None:
    pieces = counted(len(layout.terrain), "piece")
    click.echo(f"{path}: seed {layout.game.seed}, {pieces}, {layout.coverage:.0f}% covered")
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
        click.echo(json.dumps(list(_as_objects(checked)), indent=1))
    else:
        click.echo("\n".join(_as_lines(checked)))
    is_broken = any(finding.is_open_error for _, findings in checked for finding in findings)
    sys.exit(1 if is_broken else 0)


def _as_objects(checked: _Checked) -> Iterator[dict[str, object]]:
    for source, findings in checked:
        origin = {"layout": source} if len(checked) > 1 else {}
        for finding in findings:
            yield {field: getattr(finding, field) for field in _FINDING_FIELDS} | origin


def _as_lines(checked: _Checked) -> Iterator[str]:
    for source, findings in checked:
        if not findings:
            yield f"{source}: legal"
        for finding in findings:
            verdict = "agreed" if finding.agreed else finding.severity
            pieces = f" ({', '.join(finding.pieces)})" if finding.pieces else ""
            yield f"{source}: {verdict}: {finding.rule}{pieces}: {finding.message}"


@click.command()
@click.argument("layouts", nargs=-1, required=True)
@out_option
@sheet_options
def export(layouts: tuple[str, ...], out: Path, unit: str | None, **sheet: Any) -> None:
    """Write layouts in another format. Several go into one PDF."""
    boards = [layout.but(unit=unit or layout.unit) for layout in map(api.load, layouts)]
    api.export(boards, out, **sheet)
