"""Finds and reads the data that ships with the program."""

from pathlib import Path
from typing import Any, TypeVar

import tomli

from terrain_editor.forms.conversion import from_stored

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parents[1]


def resource(name: str) -> Path:
    """Returns the path of a resource. A wheel has `resources/` in the package, and a checkout beside it."""
    installed = _PACKAGE / "resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources") / name


def manual_folder() -> Path:
    """Returns the folder of the manual. A wheel has it among the resources, and a checkout beside them."""
    installed = resource("docs")
    return installed if installed.is_dir() else _PACKAGE.parent / "docs"


def read_resource(name: str, form: type[T]) -> T:
    """Reads a TOML resource as a value of this type, by the same form as a user's file."""
    return from_stored(read_plain_resource(name), form)


def read_plain_resource(name: str) -> dict[str, Any]:
    """Reads a TOML resource as plain data."""
    return tomli.loads(resource(name).read_text(encoding="utf-8"))


def read_first_key(name: str) -> dict[str, str]:
    """Reads only the first key of a TOML resource, and returns it with its value."""
    with resource(name).open(encoding="utf-8") as lines:
        return next(filter(None, map(tomli.loads, lines)))
