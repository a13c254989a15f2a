"""The commands that make, check and export boards."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from terrain_editor import api
from terrain_editor.api.boards import bare_board, roll_board, with_mission, with_shelf_and_wishes
from terrain_editor.cli import progress
from terrain_editor.cli.ignored_flags import (
    note_ignored_export_flags,
    note_ignored_flag,
    note_ignored_settings,
)
from terrain_editor.cli.options import (
    board_options,
    format_option,
    game_option,
    out_option,
    sheet_options,
)
from terrain_editor.cli.reading import load_items, load_layout
from terrain_editor.files.disk import make_folder, refuse_to_overwrite_inputs
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.choice import is_roll
from terrain_editor.model.base.english import count_text
from terrain_editor.rules.play.dice import check_or_make_seed
from terrain_editor.rules.settings import SHELF
from terrain_editor.rulesets.playing import describe_shortfalls, needs_search
from terrain_editor.rulesets.registry import find_unused_settings, with_add_ons
from terrain_editor.sheets.export.formats import LAYOUT_FILE, find_format, format_for_file
from terrain_editor.sheets.export.options import ExportOptions

_SEEDS_TO_TRY = 3  # If the first so many all fail, the request is at fault and not the dice.
_FINDING_FIELDS = ("rule", "severity", "agreed", "pieces", "message", "key")
_FindingsBySource = list[tuple[str, list[api.Finding]]]


@click.command()
@out_option
@board_options
@click.option(
    "--shelf",
    type=click.Choice(list(SHELF.options), case_sensitive=False),
    help="With no --collection: what a usual club has (the default), or any that the dice give.",
)
@click.option(
    "--want", multiple=True, metavar="KIND=N", help="Such as hill=3, river=0 or wood=2-4."
)
@click.option("--fair", is_flag=True, help="Search for a fair board.")
@click.option("--count", type=click.IntRange(1, 100_000), help="Make this many, in the folder OUT.")
@format_option("For --count, where the default is json; and for tts.")
@sheet_options
def generate(
    out: Path,
    game: str | None,
    rules: str | None,
    table: str | None,
    seed: int | None,
    theme: str | None,
    deployment: tuple[str, ...],
    collection: Path | None,
    add: tuple[str, ...],
    settings: dict[str, str],
    shelf: str | None,
    want: tuple[str, ...],
    fair: bool,
    count: int | None,
    format_name: str | None,
    unit: str | None,
    **sheet_flags: Any,
) -> None:
    """Roll a board and write it to a file."""
    options = ExportOptions(**sheet_flags)
    if count:
        chosen = find_format(format_name or LAYOUT_FILE.name, options)
    else:
        chosen = format_for_file(out, format_name, options)
    first_seed = check_or_make_seed(seed)
    seeds = range(first_seed, check_or_make_seed(first_seed + (count or 1) - 1) + 1)
    paths = [out / f"{number}.{chosen.extension}" for number in seeds] if count else [out]
    refuse_to_overwrite_inputs(paths, [collection, game, theme])

    last_map = deployment[-1] if deployment else None
    bare = with_add_ons(bare_board(rules, table, theme, last_map, settings, game, first_seed), add)
    stock = load_items(collection, game_of(bare)) if collection else None
    bare = bare.but(stock=stock, unit=unit or bare.unit)

    bare = with_shelf_and_wishes(bare, shelf, want)
    note_ignored_settings([bare], settings)
    if shelf and find_unused_settings(bare, [SHELF.key]):
        source = (
            "the collection is used" if collection else f"{bare.rules} boards have their own pieces"
        )
        note_ignored_flag("--shelf", source)
    note_ignored_export_flags(chosen)
    for name in deployment:
        if name != last_map:
            note_ignored_flag(f"--deployment {name}", "a board has one map, the last that is given")
    if fair and needs_search(bare):
        note_ignored_flag("--fair", f"{bare.rules} boards are always searched for")

    rolled = last_map if last_map and is_roll(bare, last_map) else ""
    for index, layout, shortfall in _roll_boards(bare, seeds, fair, rolled):
        if count:
            make_folder(out)
        api.export(layout, paths[index], format=chosen.name, **sheet_flags)
        _print_summary(paths[index], layout, shortfall, names_mission=bool(rolled))


def _roll_boards(
    bare: api.Layout, seeds: range, fair: bool, rolled: str
) -> Iterator[tuple[int, api.Layout, str]]:
    """Yields each seed's index, its board, and how a search for it fell short, if one did.

    If a mission is to be `rolled`, each seed rolls its own. A seed that gives no board is named and
    skipped, and `TerrainError` is raised at the end.
    """
    failures = 0
    for index, seed in enumerate(seeds):

        def report(share: float, done: int = index) -> None:
            progress.report((done + share) / len(seeds))

        if len(seeds) > 1:
            report(0)
        try:
            start = with_mission(bare, rolled, seed) if rolled else bare
            layout, shortfall = roll_board(start, seed, fair, report)
        except api.TerrainError as error:
            failures += 1
            have_all_failed = failures == index + 1
            if have_all_failed and failures == min(_SEEDS_TO_TRY, len(seeds)):
                raise
            click.echo(f"Seed {seed}: {error}", err=True)
        else:
            yield index, layout, shortfall
    if failures:
        raise api.TerrainError(f"{failures} of the {len(seeds)} seeds gave no board.")


def _print_summary(path: Path, layout: api.Layout, shortfall: str, names_mission: bool) -> None:
    """Prints a line about a new board, and on standard error whatever is wrong with it."""
    pieces = count_text(len(layout.terrain), "piece")
    rolled = f", rolled {layout.deployment}" if names_mission else ""
    click.echo(
        f"{path}: seed {layout.progress.seed}, {pieces}, {layout.coverage:.0f}% covered{rolled}"
    )
    for remark in filter(None, (shortfall, describe_shortfalls(layout))):
        click.echo(f"{path}: {remark}", err=True)
    for finding in api.check(layout):
        if not finding.agreed:
            click.echo(f"{path}: {finding.severity}: {finding.message}", err=True)


@click.command()
@click.argument("layouts", nargs=-1, required=True)
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def check(layouts: tuple[str, ...], game: str | None, as_json: bool) -> None:
    """List what breaks the rules. Exits with 1 on an error that is not agreed."""
    checked = [(source, api.check(load_layout(source, game))) for source in layouts]
    if as_json:
        click.echo(json.dumps(list(_findings_as_json(checked)), indent=1))
    else:
        click.echo("\n".join(_findings_as_lines(checked)))
    is_broken = any(finding.is_open_error for _, findings in checked for finding in findings)
    sys.exit(1 if is_broken else 0)


def _findings_as_json(checked: _FindingsBySource) -> Iterator[dict[str, object]]:
    """Yields an object for each finding. It names its layout only if several were checked."""
    for source, findings in checked:
        origin = {"layout": source} if len(checked) > 1 else {}
        for finding in findings:
            yield {field: getattr(finding, field) for field in _FINDING_FIELDS} | origin


def _findings_as_lines(checked: _FindingsBySource) -> Iterator[str]:
    """Yields a line for each finding, and for each layout that has none."""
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
@game_option
@sheet_options
@click.option("--footprints", is_flag=True, help="A PDF of the footprints, at full size.")
@format_option("tts is a save for Tabletop Simulator. The others follow from OUT's extension.")
@click.option("--areas/--no-areas", default=True, help="In Universal VTT. Owlbear needs none.")
@click.option("--mat", type=int, metavar="DPI", help="A PNG at full size, to print as a mat.")
def export(
    layouts: tuple[str, ...],
    format_name: str | None,
    game: str | None,
    out: Path,
    unit: str | None,
    **sheet_flags: Any,
) -> None:
    """Write layouts in another format. Several go into one PDF."""
    refuse_to_overwrite_inputs([out], [*layouts, game])
    loaded = (load_layout(source, game) for source in layouts)
    boards = [layout.but(unit=unit or layout.unit) for layout in loaded]
    chosen = format_for_file(out, format_name, ExportOptions(**sheet_flags))
    note_ignored_export_flags(chosen, boards)
    api.export(boards, out, format=format_name, **sheet_flags)
    # A flag does not tell which program the file is for, so give the plain format's advice.
    if advice := find_format(chosen.name).advice:
        click.echo(f"{out}: {advice(boards[0])}")
