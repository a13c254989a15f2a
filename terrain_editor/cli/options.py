"""Flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from terrain_editor.api.exporting import FORMATS
from terrain_editor.files.collection_file import read_collection
from terrain_editor.model.collection import Item
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.rules.registry import ADD_ONS, DEFAULT_RULES
from terrain_editor.rules.themes import DEFAULT_THEME

F = TypeVar("F", bound=Callable[..., None])


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _settings(
    _context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise TerrainError(f"--set takes KEY=VALUE, such as dense=on, not {quoted(pair)}.")
    return dict(pair.split("=", 1) for pair in pairs)


def _named(flag: str, names: str, metavar: str = "NAME", **details: Any) -> Callable[[F], F]:
    """A flag that takes what `list` prints."""
    return click.option(flag, metavar=metavar, help=f"See: list {names}.", **details)


def board_options(command: F) -> F:
    sizes, seeds = "Such as 8x4, 60x44in or 180x120cm.", "The same seed gives the same board."
    decorate: Callable[[F], F] = _together(
        _named("--rules", "rules", default=DEFAULT_RULES, show_default=True),
        click.option("--table", default="6x4", show_default=True, metavar="SIZE", help=sizes),
        click.option("--seed", type=int, help=f"{seeds} Default: a new one."),
        _named("--theme", "themes", "NAME|FILE", default=DEFAULT_THEME),
        _named("--deployment", "deployments", multiple=True),
        click.option("--collection", type=Path, metavar="FILE", help="Use only this terrain."),
        click.option("--add", multiple=True, metavar="|".join(ADD_ONS), help="Add-ons to place."),
        click.option(
            "--set",
            "settings",
            multiple=True,
            callback=_settings,
            metavar="KEY=VALUE",
            help="See: list settings.",
        ),
    )
    return decorate(command)


def out_option(command: F) -> F:
    meaning = "The file; its extension picks the format."
    return click.option("-o", "--out", required=True, type=Path, help=meaning)(command)


def format_option(meaning: str, default: str | None = None) -> Callable[[F], F]:
    formats = click.Choice(FORMATS, case_sensitive=False)
    return click.option("--format", "form", type=formats, default=default, help=meaning)


def paper_option(command: F) -> F:
    papers = click.Choice(["a4", "letter"], case_sensitive=False)
    return click.option("--paper", type=papers, help="Default: your country's.")(command)


def unit_option(command: F) -> F:
    units = click.Choice(["in", "cm", "H"], case_sensitive=False)
    return click.option("--unit", type=units, help="The unit of the measurements.")(command)


def sheet_options(command: F) -> F:
    decorate: Callable[[F], F] = _together(
        paper_option,
        unit_option,
        click.option("--log", is_flag=True, help="Put every roll and choice on the sheet."),
        click.option("--map-only", is_flag=True, help="A PNG or SVG of the map alone, in colour."),
    )
    return decorate(command)


def collection_in(path: Path) -> tuple[Item, ...]:
    """Its notes go to standard error."""
    read = read_collection(path)
    for note in read.notes:
        click.echo(f"{path.name}: {note}", err=True)
    return read.items
