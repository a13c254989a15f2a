"""How the store keeps the user's collections."""

from pathlib import Path

from terrain_editor.files.disk import write_atomically
from terrain_editor.files.stored.migrations import COLLECTION_MIGRATIONS
from terrain_editor.files.stored.photos import index_photos
from terrain_editor.files.stored.soundness import check_items
from terrain_editor.files.stored.store import StoreFormat
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.files.syntax import format_json, parse_json
from terrain_editor.files.text import decode_document
from terrain_editor.forms.conversion import Data, from_stored, to_stored
from terrain_editor.forms.faults import convert
from terrain_editor.model import Items, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.collection import Collections, Name


def collections_from_bytes(data: bytes) -> Collections:
    """Returns the collections in the contents of the store's file."""
    document = upgrade(convert(parse_json(decode_document(data).text), Data), COLLECTION_MIGRATIONS)
    collections: dict[str, Items] = {}
    for record in convert(document.get("collections"), list[Data], "collections"):
        name: str = from_stored(record.get("name"), Name, "name")
        collections[name] = from_stored(record.get("items"), Items, "items")
        check_items(collections[name])
    return collections


def collections_to_bytes(collections: Collections) -> bytes:
    """Returns the contents of the store's file for these collections."""
    records = [
        {"name": name, "items": list(map(to_stored, items))} for name, items in collections.items()
    ]
    return format_json(index_photos({"version": VERSION, "collections": records}))


def _write_collections(collections: Collections, path: Path) -> None:
    """Saves the collections as the store's file, unless that could not be read again."""
    if len(data := collections_to_bytes(collections)) > limits.FILE_BYTES:
        raise TerrainError("Together, the collections are too large to keep. Remove some photos.")
    write_atomically(path, data)


COLLECTION_FORMAT = StoreFormat("collection", ".json", collections_from_bytes, _write_collections)
