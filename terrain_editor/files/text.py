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
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shortened
from terrain_editor.model.base.errors import quoted

T = TypeVar("T")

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


def note_on_code_page(code_page: str, example: str = "") -> str:
    as_in = f", as in {quoted(example)}" if example else ""
    return f"Took its letters for {code_page}{as_in}. If that is wrong, save it as UTF-8."


def notes_on_encoding(data: bytes) -> tuple[str, ...]:
    """Returns a note that names the encoding that is taken for `data`, unless it is Unicode."""
    if not (decoded := _decode_document(data)).code_page:
        return ()
    line = next((line for line in decoded.text.splitlines() if not line.isascii()), "")
    word = next((word for word in re.split(r"[\s\"=,:]", line) if not word.isascii()), "")
    return (note_on_code_page(decoded.code_page, word),)


def _decode_document(data: bytes) -> Decoded:
    """JSON and TOML are Unicode by their standards, so chardet is loaded only when one is not."""
    try:
        return Decoded(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        return decode(data)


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
    text = _decode_document(data).text
    try:
        with without_collecting():
            return msgspec.json.decode(text, type=form)
    except RecursionError:
        raise TerrainError("It is nested too deep.") from None
    except msgspec.MsgspecError as error:
        if not text.lstrip().startswith(("{", "[")):
            raise TerrainError("It is not a file that Terrain Editor knows.") from None
        problem = _find_syntax_error(text) if len(text) <= limits.FILE_BYTES else ""
        raise TerrainError(
            problem or f"Its JSON is broken: {shortened(str(error), 160)}."
        ) from None


def _find_syntax_error(text: str) -> str:
    """The standard parser is slower than msgspec, but it says on which line it stopped."""
    try:
        with without_collecting():
            # It would accept these two words, which are not JSON.
            json.loads(text.replace("NaN", "nan").replace("Infinity", "infinity"))
    except json.JSONDecodeError as error:
        if not re.search(r"[\n\]}]", text[error.pos :].rstrip()):
            return "The file is cut short."
        cause, hint = error.msg.removesuffix(" at"), _name_lookalike(text, error.pos)
        return f"Its JSON is broken on line {error.lineno}: {cause}.{hint}"
    except (RecursionError, ValueError):  # Deep nesting and huge numbers have no one place.
        pass
    return ""


def read_toml(data: bytes) -> dict[str, Any]:
    text = io.StringIO(_decode_document(data).text, newline=None).read()
    try:
        return tomli.loads(text)
    except RecursionError:
        raise TerrainError("It is nested too deep.") from None
    except ValueError as error:
        hint = _name_lookalike(text, error.pos) if isinstance(error, tomli.TOMLDecodeError) else ""
        raise TerrainError(f"Its TOML is broken: {shortened(str(error), 160)}.{hint}") from None


def _name_lookalike(text: str, position: int) -> str:
    """Word processors and web pages put in characters that look like the right ones."""
    character = text[position : position + 1]
    if character.isspace() and not character.isascii():
        return " That is a special space. Type it again."
    return " That is a curly quote. Use a straight one." if character in set("“”‘’") else ""


def write_json(value: object) -> bytes:
    """Indents it, but keeps a list of points on one line, or a file would be several times as long."""
    return _indent(msgspec.to_builtins(value, str_keys=True), b"\n") + b"\n"


def _indent(value: Any, margin: bytes) -> bytes:
    inner = margin + b" "
    if isinstance(value, dict) and value:
        members = (_on_one_line(key) + b": " + _indent(value[key], inner) for key in value)
        return b"{" + inner + (b"," + inner).join(members) + margin + b"}"
    if not isinstance(value, list | tuple) or not value or _is_point(value):
        return _on_one_line(value)
    if _is_point(value[0]) and _is_point(value[-1]):
        return b"[" + inner + _on_one_line(value)[1:-1] + margin + b"]"
    members = (_indent(member, inner) for member in value)
    return b"[" + inner + (b"," + inner).join(members) + margin + b"]"


def _is_point(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return all(type(number) in (int, float) for number in value)


def _on_one_line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def convert(data: object, form: type[T], place: str = "", *, strict: bool = True) -> T:
    """Gives `data` as a `form`, or raises an error that says where it is not one.

    Unless `strict`, 4.0 is a whole number and "4" is a number.
    """
    try:
        return msgspec.convert(data, form, strict=strict)
    except msgspec.ValidationError as error:
        # msgspec gives the place and the cause only as a sentence.
        cause, _, where = str(error).rpartition(" - at `$")
        cause, where = (cause, where.rstrip("`")) if cause else (where, "")
        cause = re.sub(r"`str` matching regex .*", "a colour such as #8fa968", cause)
        cause = shortened(cause.replace("`", "").replace("Invalid enum", "Unknown"), 160)
        if "Unknown value" in cause and (values := _VALUES.get(where.rpartition(".")[2])):
            cause += f". Choose from {', '.join(values)}"
        at = (place + where).lstrip(".")
        raise TerrainError(f"At {shortened(at, 120)}: {cause}." if at else f"{cause}.") from None
