"""Flags that several commands share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from terrain_editor import api
from terrain_editor.api.exporting import FORMATS
from terrain_editor.files.collections.collection_file import read_collection
from terrain_editor.files.collections.understanding import NO_CHOICES, Choices
from terrain_editor.files.exchange import vtt
from terrain_editor.files.reading import notes_on_text_file
from terrain_editor.model import Game, Item, Kind, Layout, TerrainError
from terrain_editor.model.base.errors import quoted
from terrain_editor.rulesets.registry import ADD_ONS, idle_settings
from terrain_editor.sheets.measurements import SHEETS

F = TypeVar("F", bound=Callable[..., None])
T = TypeVar("T", str, Path)


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _settings(
    _context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    settings: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise TerrainError(f"--set takes KEY=VALUE, such as dense=on, not {quoted(pair)}.")
        if settings.get(key, value) != value:
            note_idle(f"--set {key}={settings[key]}", "a later --set replaces it")
        settings[key] = value
    return settings


def note_encoding(_context: click.Context, _option: click.Parameter, source: T) -> T:
    """Says which encoding is taken for the file that a flag names, unless it is Unicode."""
    if source and (path := Path(source)).suffix:
        for note in notes_on_text_file(path):
            click.echo(f"{path.name}: {note}", err=True)
    return source


def _named(flag: str, names: str, metavar: str = "NAME", **details: Any) -> Callable[[F], F]:
    """A flag that takes what `list` prints."""
    return click.option(flag, metavar=metavar, help=f"See: list {names}.", **details)


def board_options(command: F) -> F:
    sizes, seeds = (
        "Such as 8x4, 60x44in or 180x120cm. Default: the game's, or 6x4.",
        "One seed, one board, within a release.",
    )
    decorate: Callable[[F], F] = _together(
        game_option,
        _named("--rules", "rules"),
        click.option("--table", metavar="SIZE", help=sizes),
        click.option("--seed", type=int, help=f"{seeds} Default: a new one."),
        _named("--theme", "themes", "NAME|FILE", callback=note_encoding),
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


def game_option(command: F) -> F:
    return _named("--game", "games", "NAME|FILE", callback=note_encoding)(command)


def out_option(command: F) -> F:
    meaning = "The file; its extension picks the format."
    return click.option("-o", "--out", required=True, type=Path, help=meaning)(command)


def format_option(meaning: str, default: str | None = None) -> Callable[[F], F]:
    formats = click.Choice(FORMATS, case_sensitive=False)
    return click.option("--format", "form", type=formats, default=default, help=meaning)


def paper_option(command: F) -> F:
    papers = click.Choice(["a4", "letter"], case_sensitive=False)
    return click.option("--paper", type=papers, help="Default: your country's.")(command)


def link_option(command: F) -> F:
    meaning = "Where you will put the page for phones. Table cards get a QR code to it."
    return click.option("--link", metavar="URL", help=meaning)(command)


def unit_option(command: F) -> F:
    units = click.Choice(["in", "cm", "H"], case_sensitive=False)
    return click.option("--unit", type=units, help="The unit of the measurements.")(command)


def sheet_options(command: F) -> F:
    decorate: Callable[[F], F] = _together(
        click.option(
            "--sheet",
            type=click.Choice(SHEETS, case_sensitive=False),
            default="exact",
            help="exact (the default) for a tournament; quick for tonight: centres, to the inch.",
        ),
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
    return decorate(command)


def is_given(name: str) -> bool:
    source = click.get_current_context().get_parameter_source(name)
    return source not in (None, ParameterSource.DEFAULT)


def note_idle(flag: str, reason: str) -> None:
    click.echo(f"Note: {flag} has no effect: {reason}.", err=True)


def note_idle_settings(boards: Sequence[Layout], keys: Iterable[str]) -> None:
    """Of those that none of the bare `boards` uses."""
    first, *others = (idle_settings(board, keys) for board in boards)
    for key in first:
        if all(key in idle for idle in others):
            note_idle(f"--set {key}", f"these {boards[0].rules} boards do not use it")


def note_idle_sheet_flags(form: str, boards: Sequence[Layout] = ()) -> None:
    """Of `sheet_options`. `boards` are those to be written, if they are known yet."""
    is_picture, is_vtt = form in ("png", "svg"), form in vtt.EXTENSIONS
    if is_given("mat"):
        for name in filter(is_given, ("sheet", "paper", "unit", "log", "map_only", "areas")):
            note_idle(f"--{name.replace('_', '-')}", "it is not for a mat")
        return
    if is_given("areas") and not is_vtt:
        given = "--areas" if click.get_current_context().params["areas"] else "--no-areas"
        note_idle(given, "it is for Universal VTT")
    if is_given("unit") and form == "tts":
        note_idle("--unit", "Tabletop Simulator has one unit to the inch")
    if is_given("map_only") and not is_picture:
        note_idle("--map-only", "it is for .png and .svg")
    if is_given("scenery") and boards and not any(b.of_kind(Kind.DECORATION) for b in boards):
        given = "--scenery" if click.get_current_context().params["scenery"] else "--no-scenery"
        note_idle(given, "there is no scenery")
    if is_given("plans") and form != "pdf" and boards and not boards[0].plans:
        note_idle("--plans", "the board has no plan")
    if is_given("unit") and is_vtt:
        note_idle("--unit", f"a .{form} file has one cell to the inch")
    if form != "pdf" and (is_given("map_only") or not is_picture):
        what = "the map alone" if is_picture else f"a .{form} file"
        idle = ("paper", "log") if form in ("csv", "html") else ("sheet", "paper", "log")
        for name in filter(is_given, idle):
            note_idle(f"--{name}", f"it is for the setup sheet, not {what}")
    elif is_given("log") and boards and not any(board.progress.log for board in boards):
        note_idle("--log", "no rolls or choices were recorded")


def note_idle_with_footprints(options: Mapping[str, object]) -> None:
    for name, value in options.items():
        if name not in ("footprints", "paper") and is_given(name):
            flag = ("--no-" if value is False else "--") + name.replace("_", "-")
            note_idle(flag, "it is not for footprints")


def collection_in(path: Path, game: Game, choices: Choices = NO_CHOICES) -> tuple[Item, ...]:
    """Its notes go to standard error."""
    read = read_collection(path, game, choices)
    for note in read.notes:
        click.echo(f"{path.name}: {note}", err=True)
    return read.items


def layout_in(source: str, game: str | None) -> Layout:
    """What was skipped in it is told on standard error."""
    return api.load(
        source, game=game, remark=lambda text: click.echo(f"{source}: {text}", err=True)
    )
