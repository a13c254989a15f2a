"""Reads an army list from a file or from text."""

import io
import zipfile
import zlib
from collections import Counter
from pathlib import Path

from terrain_editor.files.disk import check_size, failing_to, read_bytes
from terrain_editor.files.exchange.warhammer_40k.army_list import vocabulary
from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import count_votes
from terrain_editor.files.exchange.warhammer_40k.army_list.entries import ListOutline
from terrain_editor.files.exchange.warhammer_40k.army_list.links import Member, link_members
from terrain_editor.files.exchange.warhammer_40k.army_list.outline import outline_list
from terrain_editor.files.exchange.warhammer_40k.army_list.rosters import NO_LIST, as_list_text
from terrain_editor.files.exchange.warhammer_40k.army_list.units import make_members
from terrain_editor.files.exchange.warhammer_40k.army_list.wargear import NO_WEAPONS
from terrain_editor.files.text import decode_text
from terrain_editor.model import Army, TerrainError, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input

_MANY = 3
_MOST_CHARACTERS = 60_000  # Ten times what 2,000 points take.
_BATTLESCRIBE_SUFFIXES = (".ros", ".cat", ".gst", ".xml")


class ListReading(Value, frozen=True):
    """What was made of an army list."""

    army: Army
    """Its units, as player 1's."""
    notes: tuple[str, ...]
    """A sentence on each line that was not understood, and on any doubt that many units share."""


def read_army_list(path: Path) -> ListReading:
    """Reads a file with an army list."""
    text = load_list_text(path)
    with failing_to("read", path):
        return read_list_text(text)


def load_list_text(path: Path) -> str:
    """Returns the list in a file as text, whether the file is text, JSON or a BattleScribe roster."""
    with failing_to("read", path):
        data = read_bytes(path, limits.ARMY_LIST_BYTES)
        return as_list_text(decode_text(_unzip(data) if data.startswith(b"PK\3\4") else data).text)


def _unzip(data: bytes) -> bytes:
    """Returns the file in one of BattleScribe's archives."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [n for n in archive.namelist() if n.lower().endswith(_BATTLESCRIBE_SUFFIXES)]
            contents = None
            if len(names) == 1:
                with archive.open(names[0]) as file:
                    contents = file.read(limits.ARMY_LIST_BYTES + 1)
    except (EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise TerrainError("It is a damaged archive. Save the roster again.") from None
    if contents is None:
        raise TerrainError("It is an archive, but not a BattleScribe roster.")
    return check_size(contents, limits.ARMY_LIST_BYTES)


def read_list_text(text: str) -> ListReading:
    """Reads the text of a list, or raises if it is not one or is too large."""
    text = as_list_text(text)
    lines = text.splitlines()
    if len(lines) > limits.ARMY_LIST_LINES or max(map(len, lines), default=0) > limits.TEXT:
        raise TerrainError(
            f"An army list can have {limits.ARMY_LIST_LINES:,} lines at most, of {limits.TEXT:,} characters."
        )
    if len(text) > _MOST_CHARACTERS:
        raise TerrainError(f"An army list can have {_MOST_CHARACTERS:,} characters at most.")
    outline = outline_list(text)
    names = (entry.line.name for entry in outline.entries)
    members = make_members(outline.entries, count_votes(" , ".join(outline.heading), names))
    if not _is_army(outline, members):
        raise TerrainError(NO_LIST)
    link_members(members)
    units = tuple(member.unit for member in members)
    notes = [
        f"Line {line.number} was not understood: {quote_input(line.text)}."
        for line in outline.unread
    ]
    if (
        unarmed := sum(NO_WEAPONS in unit.doubts for unit in units)
    ) >= _MANY:  # Said so often, it would hide the rest.
        notes.insert(
            0, f"The list names no weapons for {unarmed} units, so they have their usual ranges."
        )
        units = tuple(
            unit.but(doubts=tuple(doubt for doubt in unit.doubts if doubt != NO_WEAPONS))
            for unit in units
        )
    name = outline.title[: limits.NAME] or _name_faction(members)
    return ListReading(Army(1, name, units), tuple(notes))


def _name_faction(members: list[Member]) -> str:
    """Returns the faction that most of the units belong to, or `Army` if none of them is known."""
    factions = Counter(member.sheet.faction.name for member in members if member.sheet)
    return max(factions, key=factions.__getitem__, default="Army")


def _is_army(outline: ListOutline, members: list[Member]) -> bool:
    """Returns whether a text has a priced unit, or known units that are not there by chance."""
    if any(vocabulary.PRICE.search(member.entry.line.text) for member in members):
        return True
    known = sum(member.unit.is_known for member in members)
    return known > 0 and (known > 1 or not outline.unread)
