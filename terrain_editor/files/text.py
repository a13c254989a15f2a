"""Text and JSON as editors on any system save them."""

import gc
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

import msgspec
import tomli

from terrain_editor.model import Ground, Kind, Sight, TerrainError
from terrain_editor.model.base.english import shortened

T = TypeVar("T")

_PAIR = re.compile(rb"\[\n\s+(-?[\d.e+-]+),\n\s+(-?[\d.e+-]+)\n\s+\]")
_NEXT_PAIR = re.compile(rb"(?<=\d\]),\n\s+(?=\[-?\d)")
_VALUES: dict[str, type[StrEnum]] = {"kind": Kind, "ground": Ground, "sight": Sight}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western, from a Mac (Mac Roman)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
}
"""What editors and spreadsheets save, as chardet names them. Rarer ones only add wrong guesses."""


@dataclass(frozen=True)
class Decoded:
    text: str
    code_page: str = ""
    """The name of the encoding that was guessed, if the text is not Unicode."""


def decode(data: bytes, encoding: str = "") -> Decoded:
    if encoding:  # The user has chosen it, and sees the result.
        return Decoded(data.decode(encoding, errors="replace").removeprefix("\N{BYTE ORDER MARK}"))
    import chardet  # Slow to load.

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        compat_names=False,
    )["encoding"]
    with suppress(UnicodeError):
        if found and "\0" not in (text := data.decode(found)):
            return Decoded(text, CODE_PAGES.get(found, ""))
    raise TerrainError("It is not a text file.")


def decode_text(data: bytes) -> str:
    return decode(data).text


def _decode_unicode(data: bytes) -> str:
    """JSON and TOML are Unicode by their standards, so their letters are never guessed at."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if b"\0" in data:
            raise TerrainError("It is not a text file.") from None
        line = data.count(b"\n", 0, error.start) + 1
        raise TerrainError(f"Line {line} is not in Unicode. Save the file as UTF-8.") from None


@contextmanager
def without_collecting() -> Iterator[None]:
    """A parser makes many objects and no garbage. Looking for it takes most of a large file's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def read_json(data: bytes, form: Any = Any) -> Any:
    text = _decode_unicode(data).encode()
    try:
        with without_collecting():
            return msgspec.json.decode(text, type=form)
    except RecursionError:
        raise TerrainError("It is nested too deep.") from None
    except msgspec.MsgspecError as error:
        if not text.lstrip().startswith((b"{", b"[")):
            raise TerrainError("It is not a file that Terrain Editor knows.") from None
        if "truncated" in str(error):
            raise TerrainError("The file is cut short.") from None
        if byte := re.search(r"\(byte (\d+)\)", str(error)):
            line = text.count(b"\n", 0, int(byte[1])) + 1
            cause = str(error)[: byte.start()].removeprefix("JSON is malformed: ").strip()
            raise TerrainError(f"Its JSON is broken on line {line}: {cause}.") from None
        raise TerrainError(f"Its JSON is broken: {shortened(str(error), 160)}.") from None


def read_toml(data: bytes) -> dict[str, Any]:
    text = io.StringIO(_decode_unicode(data), newline=None).read()
    try:
        return tomli.loads(text)
    except RecursionError:
        raise TerrainError("It is nested too deep.") from None
    except ValueError as error:
        raise TerrainError(f"Its TOML is broken: {shortened(str(error), 160)}.") from None


def write_json(value: object) -> bytes:
    """Indented, but with each list of points on one line."""
    spread = msgspec.json.format(msgspec.json.encode(value), indent=1)
    return _NEXT_PAIR.sub(b", ", _PAIR.sub(rb"[\1, \2]", spread)) + b"\n"


def convert(data: object, form: type[T], place: str = "", *, strict: bool = True) -> T:
    """`data` as a `form`, or an error that says where it is not one.

    Unless `strict`, 4.0 is a whole number and "4" is a number.
    """
    try:
        return msgspec.convert(data, form, strict=strict)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).rpartition(" - at `$")
        cause, where = (cause, where.rstrip("`")) if cause else (where, "")
        cause = re.sub(r"`str` matching regex .*", "a colour such as #8fa968", cause)
        cause = shortened(cause.replace("`", "").replace("Invalid enum", "Unknown"), 160)
        if "Unknown value" in cause and (values := _VALUES.get(where.rpartition(".")[2])):
            cause += f". Choose from {', '.join(values)}"
        at = (place + where).lstrip(".")
        raise TerrainError(f"At {shortened(at, 120)}: {cause}." if at else f"{cause}.") from None
