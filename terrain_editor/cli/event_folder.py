"""The folder that `event` writes: its files, and which of those already there are an old event's."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

import click

from terrain_editor.api.exporting import FORMATS, encoded, extension_of
from terrain_editor.cli.pack import printed
from terrain_editor.files.disk import failing_to, refuse_to_replace
from terrain_editor.files.folder_swap import replace_files
from terrain_editor.files.reading import read_event, read_file
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.model import Event, Layout, TerrainError
from terrain_editor.sheets.event.contents import Contents
from terrain_editor.sheets.phone import event_page

_EVENT, _PACK, _PAGE = Path("event.json"), Path("pack.pdf"), Path("index.html")

# What every release has written into such a file: by its name, or else by its extension.
_MARKS = {
    _EVENT.name: rb'"terrain-editor-event"',
    _PAGE.name: rb'"tables":\[\{"number":[1-9]\d*,"boards":',
    ".json": rb'"terrain-editor-layout"|"SaveName":[^{]*"ObjectStates"',
    ".geojson": rb'"editor"\s*:',
    ".pdf": rb"/Creator \(\xfe\xff" + "Terrain Editor".encode("utf-16-be"),
    ".png": rb"zTXtterrain-editor-layout",
    ".svg": rb"<title>Terrain Editor</title>",
    ".csv": rb"^piece,name,point,edge,distance",
    ".html": rb'"tables":\[\{"number":0,"boards":',
    **dict.fromkeys((".dd2vtt", ".df2vtt", ".uvtt"), rb'^\{"format":0\.3,"resolution":'),
}


def check_folder(
    folder: Path, event: Event, form: str, inputs: Iterable[str | Path | None]
) -> None:
    """Refuses to write `event` over an input, or over any file that no event wrote."""
    boards, old_boards = _board_names(event, form), _old_boards(folder)
    names = [_EVENT, _PACK, _PAGE, *boards]
    refuse_to_replace([folder / name for name in {*names, *old_boards}], inputs)
    ours = {*old_boards, *(name for name in names[:3] if _is_made_here(folder / name))}
    for name in names:
        if (folder / name).exists() and name not in ours:
            raise TerrainError(
                f"{folder / name} is in the way: no event wrote it, or it has been edited since. "
                "Move it, or choose another folder."
            )


def write_folder(folder: Path, event: Event, form: str, paper: str | None) -> None:
    """Puts `event` in the place of the one in `folder`, and says what it found there."""
    names = _board_names(event, form)

    def make_files() -> Iterator[tuple[Path, bytes]]:
        made: dict[int, bytes] = {}  # Tables may share a board.
        for table, index, board in event.boards():
            if id(board.layout) not in made:
                made[id(board.layout)] = encoded([board.layout], form, paper, None, False)
            yield _board_name(table.number, index, form), made[id(board.layout)]
        yield _PACK, printed(event, paper, Contents())
        yield _PAGE, event_page(event)
        yield _EVENT, event_to_bytes(event)

    was_used = (folder / _EVENT).exists()
    replace_files(folder, make_files(), _old_boards(folder))
    if was_used:
        click.echo(f"Replaced the event that was in {folder}.", err=True)
    for path in sorted(folder.glob("round-*/table-*")):
        if path.relative_to(folder) not in names:
            click.echo(f"Left {path} alone; it is no part of this event.", err=True)


def _board_name(table: int, round_index: int, form: str) -> Path:
    return Path(f"round-{round_index + 1}", f"table-{table}.{extension_of(form)}")


def _board_names(event: Event, form: str) -> list[Path]:
    places = product(event.tables, range(len(event.rounds)))
    return [_board_name(table.number, index, form) for table, index in places]


def _old_boards(folder: Path) -> list[Path]:
    """Returns the boards that the event in `folder` wrote and nobody changed. They have one format."""
    try:
        old = read_event(folder / _EVENT)
    except TerrainError:
        return []
    by_format = (
        [name for name in _board_names(old, form) if _is_made_here(folder / name)]
        for form in FORMATS
    )
    layouts = {
        _board_name(table.number, i, "json"): board.layout for table, i, board in old.boards()
    }
    return [
        name
        for name in max(by_format, key=len)
        if name not in layouts or not _has_been_edited(folder / name, layouts[name])
    ]


def _has_been_edited(path: Path, layout: Layout) -> bool:
    """Tells whether a layout file holds another board. Other formats are not saved in place."""
    try:
        return read_file(path).content != layout
    except TerrainError:
        return False


def _is_made_here(path: Path) -> bool:
    mark = _MARKS.get(path.name) or _MARKS[path.suffix]
    with failing_to("read", path):
        return path.is_file() and re.search(mark, path.read_bytes()) is not None
