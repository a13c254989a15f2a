"""Flags that several commands share. Each function here is a decorator, or returns one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from terrain_editor.cli.ignored_flags import note_ignored_flag
from terrain_editor.cli.reading import note_encoding
from terrain_editor.model import Corner, TerrainError
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.errors import quote_input
from terrain_editor.rulesets.registry import ADD_ONS
from terrain_editor.sheets.export.formats import format_names
from terrain_editor.sheets.export.options import NEAREST, find_corner_named
from terrain_editor.sheets.measurements import SHEET_KINDS

F = TypeVar("F", bound=Callable[..., None])


def _add_options(command: F, *options: Callable[[F], F]) -> F:
    """Decorates a command with several options, which its help then lists in this order."""
    for option in reversed(options):
        command = option(command)
    return command


def _parse_settings(
    _context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    """Returns the `--set KEY=VALUE` flags as a dictionary, in which a key's last value wins."""
    settings: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise TerrainError(f"--set takes KEY=VALUE, such as dense=on, not {quote_input(pair)}.")
        if settings.get(key, value) != value:
            note_ignored_flag(f"--set {key}={settings[key]}", "a later --set replaces it")
        settings[key] = value
    return settings


def _listed_name_option(
    flag: str, list_name: str, metavar: str = "NAME", **details: Any
) -> Callable[[F], F]:
    """Returns a flag that takes one of the names that the command `list LIST_NAME` prints."""
    return click.option(flag, metavar=metavar, help=f"See: list {list_name}.", **details)


def board_options(command: F) -> F:
    """Adds the flags that say what board to roll: its game, rules, table, seed and so on."""
    table_help = "Such as 8x4, 60x44in or 180x120cm. Default: the game's, or 6x4."
    seed_help = "One seed, one board, within a release. Default: a new one."
    mission_help = "A mission or a map, or roll for one. See: list missions --game NAME."
    return _add_options(
        command,
        game_option,
        _listed_name_option("--rules", "rules"),
        click.option("--table", metavar="SIZE", help=table_help),
        click.option("--seed", type=int, help=seed_help),
        _listed_name_option("--theme", "themes", "NAME|FILE", callback=note_encoding),
        click.option("--deployment", multiple=True, metavar="NAME|roll", help=mission_help),
        click.option("--collection", type=Path, metavar="FILE", help="Use only this terrain."),
        click.option("--add", multiple=True, metavar="|".join(ADD_ONS), help="Add-ons to place."),
        click.option(
            "--set",
            "settings",
            multiple=True,
            callback=_parse_settings,
            metavar="KEY=VALUE",
            help="See: list settings.",
        ),
    )


def game_option(command: F) -> F:
    """Adds `--game`, which takes a built-in game's name or a game file."""
    return _listed_name_option("--game", "games", "NAME|FILE", callback=note_encoding)(command)


def out_option(command: F) -> F:
    """Adds the required `--out`, which names the file to write."""
    meaning = "The file; its extension picks the format."
    return click.option("-o", "--out", required=True, type=Path, help=meaning)(command)


def format_option(meaning: str, default: str | None = None) -> Callable[[F], F]:
    """Returns `--format`, which takes an export format's name, with `meaning` as its help."""
    names = click.Choice(format_names(), case_sensitive=False)
    return click.option("--format", "format_name", type=names, default=default, help=meaning)


def paper_option(command: F) -> F:
    """Adds `--paper`, which takes a paper size."""
    papers = click.Choice(["a4", "letter"], case_sensitive=False)
    return click.option("--paper", type=papers, help="Default: your country's.")(command)


def measure_from_option(command: F) -> F:
    """Adds `--measure-from`, which takes the corner of the table that all readings start from."""
    return click.option(
        "--measure-from",
        metavar="CORNER",
        callback=lambda _context, _option, name: find_corner_named(name),
        help=f"Take every reading from the edges at one corner: {join_words(Corner, 'or')}. "
        f"Default: {NEAREST}, each point's two nearest edges.",
    )(command)


def link_option(command: F) -> F:
    """Adds `--link`, which takes the web address of an event's page for phones."""
    meaning = "Where you will put the page for phones. Table cards get a QR code to it."
    return click.option("--link", metavar="URL", help=meaning)(command)


def unit_option(command: F) -> F:
    """Adds `--unit`, which takes the unit of the printed measurements."""
    units = click.Choice(["in", "cm", "H"], case_sensitive=False)
    return click.option("--unit", type=units, help="The unit of the measurements.")(command)


def sheet_options(command: F) -> F:
    """Adds the flags that say what an exported board shows, and on what paper."""
    return _add_options(
        command,
        click.option(
            "--sheet",
            type=click.Choice(SHEET_KINDS, case_sensitive=False),
            default="exact",
            help="exact (the default) for a tournament; quick for tonight: centres, to the inch.",
        ),
        measure_from_option,
        paper_option,
        unit_option,
        click.option("--log", is_flag=True, help="Put every roll and choice on the sheet."),
        click.option("--map-only", is_flag=True, help="A PNG or SVG of the map alone, in colour."),
        click.option("--scenery/--no-scenery", default=True, help="Show or leave off the scenery."),
        click.option(
            "--plans",
            is_flag=True,
            help="Show the armies: as a PDF of the plans, on the page for phones, or on the map.",
        ),
    )
