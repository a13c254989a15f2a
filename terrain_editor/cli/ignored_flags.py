"""Tells the user about flags and settings that were given but have no effect."""

from collections.abc import Iterable, Sequence
from typing import get_args

import click
from click.core import ParameterSource

from terrain_editor.model import Kind, Layout
from terrain_editor.rulesets.registry import find_unused_settings
from terrain_editor.sheets.export.formats import ExportFormat
from terrain_editor.sheets.export.options import OptionName

_NOT_FOR_SHEETS: dict[OptionName, str] = {
    "areas": "it is for Universal VTT",
    "map_only": "it is for .png and .svg",
}
_REFUSED = ("footprints", "plans", "mat")  # Where these cannot be served, it is an error.


def is_given(parameter: str) -> bool:
    """Tells whether the user typed the flag that sets this parameter of the running command."""
    source = click.get_current_context().get_parameter_source(parameter)
    return source not in (None, ParameterSource.DEFAULT)


def note_ignored_flag(flag: str, reason: str) -> None:
    """Says on standard error that `flag` has no effect, and why."""
    click.echo(f"Note: {flag} has no effect: {reason}.", err=True)


def note_ignored_if_given(parameters: Iterable[str], reason: str) -> None:
    """Notes that each of these parameters has no effect, if the user typed its flag."""
    values = click.get_current_context().params
    for parameter in filter(is_given, parameters):
        prefix = "--no-" if values[parameter] is False else "--"
        note_ignored_flag(prefix + parameter.strip("_").replace("_", "-"), reason)


def note_ignored_settings(boards: Sequence[Layout], keys: Iterable[str]) -> None:
    """Notes each of the `--set` keys that makes no difference to any of these empty boards."""
    first, *others = (find_unused_settings(board, keys) for board in boards)
    for key in first:
        if all(key in idle for idle in others):
            note_ignored_flag(f"--set {key}", f"these {boards[0].rules} boards do not use it")


def note_ignored_export_flags(chosen: ExportFormat, boards: Sequence[Layout] = ()) -> None:
    """Notes each export flag that has no effect on the chosen format, or on `boards` if given."""
    for option in get_args(OptionName):
        if option not in chosen.options:
            reason = _why_format_ignores(chosen, option)
        elif boards and option != chosen.switch:
            reason = _why_boards_ignore(boards, option)
        else:
            continue
        if reason:
            note_ignored_if_given([option], reason)


def _why_format_ignores(chosen: ExportFormat, option: OptionName) -> str:
    """Returns why an option does not apply to a format, or nothing if the export will refuse it."""
    if option in chosen.idle_notes:
        return chosen.idle_notes[option]
    if option in _REFUSED:
        return ""
    return _NOT_FOR_SHEETS.get(option, f"it is for the setup sheet, not a .{chosen.name} file")


def _why_boards_ignore(boards: Sequence[Layout], option: OptionName) -> str:
    """Returns what the boards lack for an option to have an effect, or nothing if they have it."""
    if option == "scenery" and not any(board.of_kind(Kind.DECORATION) for board in boards):
        return "there is no scenery"
    if option == "plans" and not any(board.plans for board in boards):
        return "the board has no plan"
    if option == "log" and not any(board.progress.log for board in boards):
        return "no rolls or choices were recorded"
    return ""
