"""How the store keeps the user's collection."""

from collections.abc import Sequence
from pathlib import Path

from terrain_editor.files.disk import write_atomically
from terrain_editor.files.stored.photos import index_photos
from terrain_editor.files.stored.soundness import check_items
from terrain_editor.files.stored.store import StoreFormat
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.files.syntax import format_json, parse_json
from terrain_editor.files.text import decode_document
from terrain_editor.forms.conversion import Data, from_stored, to_stored
from terrain_editor.forms.faults import convert
from terrain_editor.model import Item, Items


def items_from_bytes(data: bytes) -> tuple[Item, ...]:
    """Returns the items in the contents of the store's collection file."""
    document = convert(parse_json(decode_document(data).text), Data)
    items: tuple[Item, ...] = from_stored(upgrade(document).get("items"), Items, "items")
    check_items(items)
    return items


def items_to_bytes(items: Sequence[Item]) -> bytes:
    """Returns the contents of the store's collection file for these items."""
    return format_json(index_photos({"version": VERSION, "items": list(map(to_stored, items))}))


def _write_items(items: Items, path: Path) -> None:
    """Saves the items as the store's collection file."""
    write_atomically(path, items_to_bytes(items))


COLLECTION_FORMAT = StoreFormat("collection", ".json", items_from_bytes, _write_items)
