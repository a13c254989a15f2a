"""Replaces many files of one folder, so that it ends up with all the old ones or all the new.

The new files, and copies of the old, are first made in a hidden folder. One rename then declares
the swap under way, and another declares it done. A swap that is found under way is undone.
"""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from terrain_editor.files.disk import (
    failing_to,
    make_folder,
    make_folder_unless_unused,
    writable_target,
    write_new_file_durably,
)
from terrain_editor.model.base.interrupts import hold_interrupts
from terrain_editor.model.base.work import counted

_PREPARING, _UNDER_WAY = ".terrain-editor-preparing", ".terrain-editor-replacing"
_NEW = "new"
_OLD = "old"
_ADDED = "added"  # Has an empty file for each new file that replaces nothing.


def replace_files(
    folder: Path, files: Iterable[tuple[Path, bytes]], obsolete: Iterable[Path]
) -> None:
    """Writes `files` in their order and removes the `obsolete`. Paths are relative to `folder`."""
    preparing, under_way = folder / _PREPARING, folder / _UNDER_WAY
    contents = list(files)  # They may be slow to make, and Ctrl+C should not wait for that.
    with hold_interrupts() as is_interrupted, make_folder_unless_unused(folder):
        undo_unfinished_swap(folder)
        shutil.rmtree(preparing, ignore_errors=True)
        try:
            written = []
            for name, data in counted(contents, "File"):
                if is_interrupted():
                    return
                written.append(_stage_file(folder, name, data))
            removed = [name for name in obsolete if name not in written]
            for name in removed:
                with failing_to("replace", name):
                    _keep_old_file(folder, name)
            with failing_to("save in", folder):
                preparing.replace(under_way)
                _swap_files(folder, written, removed)
                under_way.replace(preparing)
                if is_interrupted():
                    preparing.replace(under_way)  # So that it is undone.
        finally:
            undo_unfinished_swap(folder)
            shutil.rmtree(preparing, ignore_errors=True)


def undo_unfinished_swap(folder: Path) -> bool:
    """Puts back a folder's old files if a swap was cut short, and returns whether one was."""
    under_way = folder / _UNDER_WAY
    with failing_to("open", folder):
        if not under_way.is_dir():
            return False
    for name in _files_in(under_way / _OLD):
        if not (under_way / _NEW / name).exists():  # Otherwise the old file is still in place.
            with failing_to("put back", name):
                _move_to(folder / name, under_way / _OLD / name)
    with failing_to("tidy", folder):
        _remove(folder, _files_in(under_way / _ADDED))
        shutil.rmtree(under_way)
    return True


def _stage_file(folder: Path, name: Path, data: bytes) -> Path:
    """Writes a new file in the hidden folder, beside a copy of the old one, and returns its name."""
    draft = folder / _PREPARING / _NEW / name
    with failing_to("save", name):
        if (folder / name).exists():
            writable_target(folder / name)
        _keep_old_file(folder, name)
        make_folder(draft.parent)
        write_new_file_durably(draft, data, like=folder / name)
    return name


def _keep_old_file(folder: Path, name: Path) -> None:
    """Copies a file into the hidden folder to be put back, or records that there was none."""
    path = folder / name
    record = folder / _PREPARING / (_OLD if path.exists() else _ADDED) / name
    make_folder(record.parent)
    write_new_file_durably(record, path.read_bytes() if path.exists() else b"", like=path)


def _swap_files(folder: Path, written: list[Path], removed: list[Path]) -> None:
    """Removes the obsolete files, and moves the staged ones into place."""
    under_way = folder / _UNDER_WAY
    _remove(folder, removed)
    for name in written:
        with failing_to("save", name):
            _move_to(folder / name, under_way / _NEW / name)


def _move_to(path: Path, source: Path) -> None:
    """Moves the file `source` to `path`, making its folder and following any link there."""
    make_folder(path.parent)
    source.replace(path.resolve())


def _remove(folder: Path, names: list[Path]) -> None:
    """Removes the files, and the folders that this leaves empty."""
    for name in names:
        (folder / name).unlink(missing_ok=True)
        if name.parent != Path():
            with suppress(OSError):
                (folder / name.parent).rmdir()


def _files_in(folder: Path) -> list[Path]:
    """Returns the paths of all the files under a folder, relative to it."""
    return [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
