"""Reads the files that commands are given, and passes on to the user what was noticed in them."""

from pathlib import Path
from typing import TypeVar

import click

from terrain_editor import api
from terrain_editor.files.collections.collection_file import read_collection
from terrain_editor.files.collections.interpretation import NO_CHOICES, ImportChoices
from terrain_editor.files.reading import notes_on_text_file
from terrain_editor.model import Game, Item, Layout

Source = TypeVar("Source", str, Path)


def load_items(path: Path, game: Game, choices: ImportChoices = NO_CHOICES) -> tuple[Item, ...]:
    """Returns the items of a collection file, and prints its notes on standard error."""
    collection = read_collection(path, game, choices)
    for note in collection.notes:
        click.echo(f"{path.name}: {note}", err=True)
    return collection.items


def load_layout(source: str, game: str | None) -> Layout:
    """Returns the layout that `source` names, and prints what was skipped on standard error."""
    return api.load(
        source, game=game, remark=lambda text: click.echo(f"{source}: {text}", err=True)
    )


def note_encoding(_context: click.Context, _option: click.Parameter, source: Source) -> Source:
    """Says which encoding is taken for the file that a flag names, unless it is Unicode.

    It is a callback for click, so it returns the flag's value unchanged.
    """
    if source and (path := Path(source)).suffix:
        for note in notes_on_text_file(path):
            click.echo(f"{path.name}: {note}", err=True)
    return source
