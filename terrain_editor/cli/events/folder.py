"""The folder that `event` writes: its files, and which of those already there are an old event's."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from terrain_editor.cli.events.pack import encode_pack
from terrain_editor.files.disk import failing_to, refuse_to_overwrite_inputs
from terrain_editor.files.folder_swap import replace_files
from terrain_editor.files.reading import read_event, read_file
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.model import Event, Layout, TerrainError
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.formats import (
    LAYOUT_FILE,
    ExportFormat,
    find_format,
    format_names,
)
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.phone import event_page

_EVENT, _PACK, _PAGE = Path("event.json"), Path("pack.pdf"), Path("index.html")
_SIGNATURES = {  # What every release has written into each of those files.
    _EVENT: rb'"terrain-editor-event"',
    _PACK: find_format("pdf").signature,
    _PAGE: rb'<meta name="generator" content="Terrain Editor event page">'
    rb'|"tables":\[\{"number":[1-9]\d*,"boards":',
}


def check_folder(
    folder: Path, event: Event, board_format: ExportFormat, inputs: Iterable[str | Path | None]
) -> None:
    """Refuses to write `event` over an input, or over any file that no event wrote."""
    names = [*_SIGNATURES, *_board_files(event, board_format)]
    old_boards = _find_old_boards(folder)
    refuse_to_overwrite_inputs([folder / name for name in {*names, *old_boards}], inputs)
    replaceable = set(old_boards) | {
        name for name, signature in _SIGNATURES.items() if _has_signature(folder / name, signature)
    }
    for name in names:
        if (folder / name).exists() and name not in replaceable:
            raise TerrainError(
                f"{folder / name} is in the way: no event wrote it, or it has been edited since. "
                "Move it, or choose another folder."
            )


def write_folder(
    folder: Path, event: Event, board_format: ExportFormat, options: ExportOptions
) -> None:
    """Puts `event` in the place of the one in `folder`, and says what it found there."""
    layouts = _layouts_by_file(event, board_format)

    def make_files() -> Iterator[tuple[Path, bytes]]:
        """Yields the path and bytes of each file, with the event's own file last."""
        encoded: dict[int, bytes] = {}  # By the layout's identity, since tables may share one.
        for name, layout in layouts.items():
            if id(layout) not in encoded:
                encoded[id(layout)] = board_format.encode([layout], options)
            yield name, encoded[id(layout)]
        printed = event.measured_from(options.measure_from)
        yield _PACK, encode_pack(printed, options.paper, PackContents())
        yield _PAGE, event_page(printed)
        yield _EVENT, event_to_bytes(event)

    had_event = (folder / _EVENT).exists()
    replace_files(folder, make_files(), _find_old_boards(folder))
    if had_event:
        click.echo(f"Replaced the event that was in {folder}.", err=True)
    for path in sorted(folder.glob("round-*/table-*")):
        if path.relative_to(folder) not in layouts:
            click.echo(f"Left {path} alone; it is no part of this event.", err=True)


def _board_files(event: Event, board_format: ExportFormat) -> list[Path]:
    """Returns the path within the folder of each table's file for each round, table by table."""
    return [
        Path(f"round-{index + 1}", f"table-{table.number}.{board_format.extension}")
        for table in event.tables
        for index in range(len(event.rounds))
    ]


def _layouts_by_file(event: Event, board_format: ExportFormat) -> dict[Path, Layout]:
    """Returns each layout of a planned event, by the path of its file within the folder."""
    layouts = (
        board.layout.but(title=board.layout.title or event.heading(table.number, index + 1))
        for table, index, board in event.boards()
    )
    return dict(zip(_board_files(event, board_format), layouts, strict=True))


def _find_old_boards(folder: Path) -> list[Path]:
    """Returns the board files that the event now in `folder` wrote, and that nobody has changed.

    An event writes all its boards in one format, so the format with the most files is taken.
    """
    try:
        old = read_event(folder / _EVENT)
    except TerrainError:
        return []

    def files_in(board_format: ExportFormat) -> list[Path]:
        """Returns the old event's board files that are in the folder in this format."""
        names = _board_files(old, board_format)
        return [name for name in names if _has_signature(folder / name, board_format.signature)]

    written = max((files_in(find_format(name)) for name in format_names()), key=len)
    layouts = _layouts_by_file(old, LAYOUT_FILE)
    return [
        name
        for name in written
        if name not in layouts or not _has_been_edited(folder / name, layouts[name])
    ]


def _has_been_edited(path: Path, layout: Layout) -> bool:
    """Tells whether a layout file holds another board. Other formats are not saved in place."""
    try:
        # Version 2 gave no title to a chosen layout that had none.
        return read_file(path).content not in (layout, layout.but(title=""))
    except TerrainError:
        return False


def _has_signature(path: Path, signature: bytes) -> bool:
    """Tells whether the file exists, and the regular expression `signature` is found in it."""
    with failing_to("read", path):
        return path.is_file() and re.search(signature, path.read_bytes()) is not None
