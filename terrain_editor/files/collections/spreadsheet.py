"""Tells what kind of spreadsheet some bytes are, and hands them to its reader."""

import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence

from terrain_editor.files.collections import text_table
from terrain_editor.files.collections.sheet import Cell, Rows, Sheet
from terrain_editor.files.syntax import pausing_garbage_collection
from terrain_editor.files.text import decode_text
from terrain_editor.model import TerrainError

_XLS, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\3\4"
_MOST_UNPACKED = 8_000_000


def is_workbook(data: bytes) -> bool:
    """Returns whether a file's contents start as an Excel or OpenDocument workbook does."""
    return data.startswith((_XLS, _ZIP))


def read_sheets(data: bytes, merit: Callable[[Rows], int], encoding: str = "") -> list[Sheet]:
    """Returns the tabs of a spreadsheet, or a text file as a single tab, as rows of text.

    `merit` says how much like a list some rows are, and so picks a text file's separator. A text
    file's `encoding` is detected unless it is given.
    """
    if not is_workbook(data):
        decoded = decode_text(data, encoding)
        rows = text_table.read_rows(decoded.text, merit)
        return [Sheet("", rows, code_page=decoded.code_page)]
    try:
        with warnings.catch_warnings(action="ignore"), pausing_garbage_collection():
            return list(_read_workbook(data))
    except (TerrainError, ImportError):
        raise
    except Exception:  # The libraries raise whatever their parsers do.
        raise TerrainError("It is not a workbook, or it is damaged or has a password.") from None


def _read_workbook(data: bytes) -> Iterator[Sheet]:
    """Yields the tabs of an `.xls`, `.ods` or `.xlsx` spreadsheet, loading only its own library."""
    if data.startswith(_XLS):
        from terrain_editor.files.collections.workbooks import xls

        return xls.read_sheets(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > _MOST_UNPACKED:
        raise TerrainError(f"Unpacked, it is larger than the limit of {_MOST_UNPACKED / 1e6:g} MB.")
    if any(member.filename == "content.xml" for member in members):
        from terrain_editor.files.collections.workbooks import ods

        return ods.read_sheets(data)
    from terrain_editor.files.collections.workbooks import xlsx

    return xlsx.read_sheets(data)


def rows_to_bytes(rows: Sequence[Sequence[Cell]], form: str) -> bytes:
    """Returns a "csv", "tsv" or "xlsx" file of the rows.

    Text that looks like a formula stays text.
    """
    if form == "xlsx":
        from terrain_editor.files.collections.workbooks import xlsx

        return xlsx.write_rows(rows)
    return text_table.write_rows(rows, "\t" if form == "tsv" else ",")
