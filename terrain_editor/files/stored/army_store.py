"""The editor's own copy of an army, which goes onto any board."""

from pathlib import Path

import msgspec

from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.stored.forms import ARMY, Data
from terrain_editor.files.stored.soundness import check_army
from terrain_editor.files.stored.versions import VERSION, current
from terrain_editor.files.text import convert, read_json, write_json
from terrain_editor.model import Army
from terrain_editor.model.base import limits


def read_stored_army(path: Path) -> Army:
    with failing_to("read", path):
        data = convert(read_json(read_bytes(path, limits.FILE_BYTES)), Data)
        check_army(army := convert(ARMY.filled(current(data)), Army))
        return army


def store_army(army: Army, path: Path) -> None:
    write_atomically(
        path, write_json({"version": VERSION} | ARMY.trimmed(msgspec.to_builtins(army)))
    )
