"""The editor's own copy of the user's collection."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from terrain_editor.files.disk import write_atomically
from terrain_editor.files.stored.forms import COLLECTION, Data
from terrain_editor.files.stored.photos import with_photos_listed
from terrain_editor.files.stored.soundness import check_items
from terrain_editor.files.stored.store import Format
from terrain_editor.files.stored.versions import VERSION, current
from terrain_editor.files.text import convert, read_json, write_json
from terrain_editor.model import Item, Items


def items_from_bytes(data: bytes) -> tuple[Item, ...]:
    fields = COLLECTION.filled(current(convert(read_json(data), Data)))
    items: tuple[Item, ...] = convert(fields.get("items"), Items)
    check_items(items)
    return items


def items_to_bytes(items: Sequence[Item]) -> bytes:
    data = COLLECTION.trimmed({"version": VERSION, "items": msgspec.to_builtins(items)})
    return write_json(with_photos_listed(data))


def _write_items(items: Items, path: Path) -> None:
    write_atomically(path, items_to_bytes(items))


COLLECTION_FORMAT = Format("collection", ".json", items_from_bytes, _write_items)
