"""Text and JSON as editors on any system save them."""

import gc
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
# What editors and spreadsheets save. Rarer ones only add wrong guesses.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("big5", "euc-jp", "gb18030", "iso8859-2", "koi8-r", "mac-roman"),
)
_ASCII_CELLS = re.compile(rb'(?:\A|[",;\t\n])[\t\r\n -~]*[",;\t\n]')


def decode_text(data: bytes, encoding: str = "") -> str:
    if encoding:  # The user has chosen it, and sees the result.
        return data.decode(encoding, errors="replace").removeprefix("\N{BYTE ORDER MARK}")
    import chardet  # Slow to load.

    # Our English keys and numbers would outvote the user's few words. UTF-16 cannot be cut so.
    words = data if b"\0" in data else _ASCII_CELLS.sub(b" ", data + b"\n")
    found = chardet.detect(words, max_bytes=len(words), include_encodings=_ENCODINGS)["encoding"]
    with suppress(UnicodeError):
        if found and "\0" not in (text := data.decode(found)):
            return text
    raise TerrainError("It is not a text file.")


def _as_utf8(data: bytes) -> bytes:
    """JSON and TOML are UTF-8 by their standards, so what we save is never guessed at."""
    with suppress(UnicodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig").encode()
    return decode_text(data).encode()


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
    text = _as_utf8(data)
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
    text = io.StringIO(_as_utf8(data).decode(), newline=None).read()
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
