"""Text and JSON as editors on any system save them."""

import codecs
import re
from enum import StrEnum
from typing import Any, TypeVar

import msgspec
import numpy as np

from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.terrain import Ground, Kind, Sight
from terrain_editor.model.wording import shortened

T = TypeVar("T")

_PAIR = re.compile(rb"\[\n\s+(-?[\d.e+-]+),\n\s+(-?[\d.e+-]+)\n\s+\]")
_NEXT_PAIR = re.compile(rb"(?<=\d\]),\n\s+(?=\[-?\d)")
_VALUES: dict[str, type[StrEnum]] = {"kind": Kind, "ground": Ground, "sight": Sight}


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte-order mark; failing those, a Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data[1:2] == b"\0" or data[:1] == b"\0":
        encodings = ["utf-16-le" if data[:1] != b"\0" else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "legacy"]
    for encoding in encodings:
        try:
            text = data.decode(_legacy_encoding(data) if encoding == "legacy" else encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise TerrainError("It is not a text file.")


def _legacy_encoding(data: bytes) -> str:
    """Western text has its accents singly. Runs of them mean another script, which can be guessed."""
    if len(re.findall(rb"[\x80-\xff]{4}", data[:20_000])) < 2:
        return "cp1252"
    import charset_normalizer

    guess = charset_normalizer.from_bytes(data[:20_000]).best()
    return guess.encoding if guess else "cp1252"


def check_nesting(data: bytes) -> None:
    """Refuses what would exhaust a parser's stack or the memory."""
    most = limits.CONTAINERS
    if data.count(b",") > 2 * most:
        raise TerrainError(f"It has more than {most:,} lists and objects, or twice as many values.")
    unescaped = data.replace(rb"\\", b"").replace(rb"\"", b"")
    codes = np.frombuffer(unescaped, np.uint8)
    is_bracket = np.zeros(256, bool)
    is_bracket[list(b"[]{}")] = True
    brackets = codes[is_bracket[codes] & ~np.logical_xor.accumulate(codes == ord('"'))]
    if len(brackets) > 2 * most:
        raise TerrainError(f"It has more than {most:,} lists and objects.")
    if np.cumsum(np.where(np.isin(brackets, list(b"[{")), 1, -1)).max(initial=0) > limits.NESTING:
        raise TerrainError(f"It is nested more than {limits.NESTING} levels deep.")


def read_json(data: bytes) -> Any:
    text = decode_text(data).encode()
    check_nesting(text)
    try:
        return msgspec.json.decode(text)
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
