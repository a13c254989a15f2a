"""Parses and writes JSON and TOML. A message about broken syntax names the line."""

import gc
import io
import json
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from operator import getitem
from typing import Any

import msgspec
import tomli

from terrain_editor.forms.conversion import Data
from terrain_editor.forms.faults import KeyPath
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten

_TOML_CLOSINGS = ("", "]", "]]", "}", "]}", "]}]")
"""What may be needed to close the lists and tables that are open at the end of a line."""


@contextmanager
def pausing_garbage_collection() -> Iterator[None]:
    """Keeps Python's collector off inside the `with` block.

    A parser makes many objects and no garbage, and looking for it takes most of a large file's time.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def parse_json(text: str, annotation: Any = Any) -> Any:
    """Returns the plain data in JSON text; or, given a struct, only the fields that it has."""
    try:
        with pausing_garbage_collection():
            return msgspec.json.decode(text, type=annotation)
    except RecursionError:
        raise TerrainError("It is nested too deep.") from None
    except msgspec.MsgspecError as error:
        if not text.lstrip().startswith(("{", "[")):
            raise TerrainError("It is not a file that Terrain Editor knows.") from None
        message = _explain_broken_json(text) if len(text) <= limits.FILE_BYTES else ""
        fallback = f"Its JSON is broken: {shorten(str(error), 160)}."
        raise TerrainError(message or fallback) from None


def _explain_broken_json(text: str) -> str:
    """Returns a message with the line on which JSON is broken, or "" if the fault has no one place.

    The standard parser is slower than msgspec, but its error has the line as a number.
    """
    try:
        with pausing_garbage_collection():
            # It would accept these two words, which are not JSON.
            json.loads(text.replace("NaN", "nan").replace("Infinity", "infinity"))
    except json.JSONDecodeError as error:
        if set(text[error.pos :].rstrip()).isdisjoint("\n]}"):
            return "The file is cut short."
        hint = _name_lookalike(text, error.pos)
        return (
            f"Its JSON is broken on line {error.lineno}: {error.msg} (column {error.colno}).{hint}"
        )
    except (RecursionError, ValueError):  # Deep nesting, or a huge number.
        pass
    return ""


def parse_toml(text: str) -> Data:
    """Returns the plain data in TOML text, whichever line endings it has."""

    text = io.StringIO(text, newline=None).read()
    try:
        return tomli.loads(text)
    except RecursionError:
        raise TerrainError("It is nested too deep.") from None
    except ValueError as error:
        hint = _name_lookalike(text, error.pos) if isinstance(error, tomli.TOMLDecodeError) else ""
        raise TerrainError(f"Its TOML is broken: {shorten(str(error), 160)}.{hint}") from None


def find_toml_line(text: str, path: KeyPath) -> int | None:
    """Returns the number of the line that states the value at `path`, or `None` if none is found.

    Parsed data knows no lines, so this finds the fewest lines that parse to data with that value.
    """
    lines = io.StringIO(text, newline=None).readlines()

    def is_stated_within(count: int) -> bool:
        """Returns whether the first `count` lines already state the value."""
        try:
            reduce(getitem, path, _parse_toml_start("".join(lines[:count])))  # type: ignore[arg-type]
        except LookupError:
            return False
        return True

    with suppress(TerrainError):
        if is_stated_within(len(lines)):
            return bisect_left(range(len(lines)), True, key=is_stated_within) or None
    return None


def _parse_toml_start(text: str) -> Data:
    """Parses the first lines of a TOML file, closing whatever is still open after them."""
    for closing in _TOML_CLOSINGS:
        with suppress(TerrainError):
            return parse_toml(text + closing)
    raise TerrainError("These lines end inside a value.")


def _name_lookalike(text: str, position: int) -> str:
    """Returns a hint if the character at `position` is a curly quote or a special space, or "".

    Word processors and web pages put those in, and they look like the right ones.
    """
    character = text[position : position + 1]
    if character.isspace() and not character.isascii():
        return " That is a special space. Type it again."
    return " That is a curly quote. Use a straight one." if character in set("“”‘’") else ""


def format_toml(data: Data) -> bytes:
    """Returns plain data as a TOML file."""
    import tomli_w  # The window starts without it.

    return tomli_w.dumps(data).encode()


def format_json(data: object) -> bytes:
    """Returns plain data as an indented JSON file, with each list of points on one line.

    With a line for every number, a board would be several times as long and hard to edit by hand.
    """
    return _indent(data, b"\n") + b"\n"


def _indent(value: Any, margin: bytes) -> bytes:
    """Returns a value as JSON. `margin` is the line break and the spaces that its last line has."""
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
    """Returns whether a value is a pair of numbers."""
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return all(type(number) in (int, float) for number in value)


def _on_one_line(value: object) -> bytes:
    """Returns a value as JSON with no line breaks, and a space after each comma."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0)
