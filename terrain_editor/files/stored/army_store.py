"""How the store keeps an army, which can then go onto any board."""

from pathlib import Path

from terrain_editor.files.disk import write_atomically
from terrain_editor.files.stored.migrations import ARMY_MIGRATIONS
from terrain_editor.files.stored.soundness import check_army
from terrain_editor.files.stored.store import StoreFormat
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.files.syntax import format_json, parse_json
from terrain_editor.files.text import decode_document
from terrain_editor.forms.conversion import Data, from_stored, to_stored
from terrain_editor.forms.faults import convert
from terrain_editor.model import Army
from terrain_editor.model.army import with_ids_changed


def _army_from_bytes(data: bytes) -> Army:
    """Returns the army in the contents of one of the store's files."""
    document = convert(parse_json(decode_document(data).text), Data)
    army = from_stored(upgrade(document, ARMY_MIGRATIONS), Army)
    check_army(army)
    return army


def _write_army(army: Army, path: Path) -> None:
    """Saves an army as one of the store's files."""
    write_atomically(path, format_json({"version": VERSION} | to_stored(army)))


def _identify_army(army: Army) -> object:
    """Returns an army's name and units, without the side and the ids that a board gives them."""
    return army.name, with_ids_changed(army.units, list(map(str, range(len(army.units)))))


ARMY_FORMAT = StoreFormat("army", ".json", _army_from_bytes, _write_army, _identify_army)
