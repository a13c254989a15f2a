"""The editor's own copy of an army, which goes onto any board."""

from pathlib import Path

import msgspec

from terrain_editor.files.disk import write_atomically
from terrain_editor.files.stored.forms import ARMY, Data
from terrain_editor.files.stored.soundness import check_army
from terrain_editor.files.stored.store import Format
from terrain_editor.files.stored.versions import VERSION, current
from terrain_editor.files.text import convert, read_json, write_json
from terrain_editor.model import Army


def _army_from_bytes(data: bytes) -> Army:
    army = convert(ARMY.filled(current(convert(read_json(data), Data))), Army)
    check_army(army)
    return army


def _write_army(army: Army, path: Path) -> None:
    fields = {"version": VERSION} | ARMY.trimmed(msgspec.to_builtins(army))
    write_atomically(path, write_json(fields))


def _essence(army: Army) -> object:
    """An army's side and its units' ids belong to the board that it is on."""
    return army.name, [unit.but(id="") for unit in army.units]


ARMY_FORMAT = Format("army", ".json", _army_from_bytes, _write_army, _essence)
