"""How the store keeps the sizes of hulls, by the names of their units."""

from collections.abc import Mapping
from pathlib import Path

from terrain_editor.files.disk import write_atomically
from terrain_editor.files.stored.store import StoreFormat
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.files.syntax import format_json, parse_json
from terrain_editor.files.text import decode_document
from terrain_editor.forms.conversion import Data, from_stored, to_stored
from terrain_editor.forms.faults import convert
from terrain_editor.model import Base

Hulls = Mapping[str, Base]


def _hulls_from_bytes(data: bytes) -> Hulls:
    """Returns the sizes in the contents of the store's file."""
    document = upgrade(convert(parse_json(decode_document(data).text), Data))
    return from_stored(document.get("hulls"), dict[str, Base], "hulls")


def _write_hulls(hulls: Hulls, path: Path) -> None:
    """Saves the sizes as the store's file."""
    records = {name: to_stored(size) for name, size in hulls.items()}
    write_atomically(path, format_json({"version": VERSION, "hulls": records}))


HULL_FORMAT = StoreFormat("hull sizes", ".json", _hulls_from_bytes, _write_hulls)
