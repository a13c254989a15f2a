"""A Warhammer 40,000 army list as text, read through the `wh40kdc` package's importer."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from terrain_editor.files.disk import check_size, failing_to, read_bytes
from terrain_editor.files.exchange.published import GAME, dataset
from terrain_editor.files.text import decode
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Army, Base, TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug

_ON_FOOT = {"Infantry", "Beast", "Beasts", "Swarm", "Mobile"}
_NO_LIST = (
    "That is not an army list. Copy all of the text that the Warhammer app, New Recruit or "
    "ListForge exports, with its points; or add the units by hand."
)
_Record = dict[str, Any]


def read_army_list(path: Path) -> Army:
    with failing_to("read", path):
        return army_from_text(decode(read_bytes(path, limits.ARMY_LIST_BYTES)).text)


def army_from_text(text: str) -> Army:
    if not text.strip():
        raise TerrainError(_NO_LIST)
    check_size(text.encode(errors="replace"), limits.ARMY_LIST_BYTES)
    lines = [line.rstrip() for line in text.replace("\N{NO-BREAK SPACE}", " ").splitlines()]
    is_prose = not text.lstrip().startswith("{")
    if is_prose and (
        len(lines) > limits.ARMY_LIST_LINES or max(map(len, lines), default=0) > limits.TEXT
    ):
        raise TerrainError(
            f"An army list can have {limits.ARMY_LIST_LINES:,} lines at most, of {limits.TEXT:,} characters."
        )
    roster = _roster("\n".join(lines))
    if sum(map(_count, roster["units"])) > limits.ARMY_MODELS:
        raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
    units = (_unit(each, roster["faction_id"], n) for n, each in enumerate(roster["units"], 1))
    return Army(1, (roster.get("name") or "Army")[: limits.NAME], tuple(units))


def _roster(text: str) -> _Record:
    """The importer takes "Space Marines" for the Chaos ones, so a faction's other name is replaced."""
    factions = {each.id: each for each in dataset().factions.all}
    roster = _imported(text)
    taken = factions.get(roster["faction_id"])
    if taken and slug(taken.name) in slug(text):
        return roster
    for each in factions.values():
        for alias in each.raw.get("aliases") or ():
            renamed, count = re.subn(re.escape(alias), each.name, text, flags=re.IGNORECASE)
            if count:
                return _imported(renamed) | {"faction_id": each.id, "name": roster.get("name")}
    return roster


def _imported(text: str) -> _Record:
    from wh40kdc import try_import_roster  # Slow to load.

    try:
        result = try_import_roster(text, dataset())
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):  # On odd JSON.
        raise TerrainError(_NO_LIST) from None
    if not result["ok"] or not result["roster"]["units"]:
        raise TerrainError(_NO_LIST)
    roster: _Record = result["roster"]
    return roster


def _count(entry: _Record) -> int:
    return max(1, int(entry["model_count"] or 1))


def _unit(entry: _Record, faction: str | None, number: int) -> Unit:
    name = str(entry["ref"]["raw_name"])[: limits.NAME]
    if _count(entry) > limits.UNIT_MODELS:
        raise TerrainError(f"A unit can have {limits.UNIT_MODELS} models at most.")
    unit = Unit(id=f"u{number}", name=name, models=_count(entry), is_known=False)
    if not (sheet := _datasheet(entry["ref"]["id"], faction)):
        return unit
    heights, keywords = builtin_game(GAME).heights, set(sheet.keywords)
    base = _base(sheet.raw.get("base_size_mm"))
    return unit.but(
        is_known=True,
        base=base,
        other_bases=tuple(each for each in _bases(entry, sheet) if base and each != base),
        height=max(heights.get(each, heights["Infantry"]) for each in keywords | {"Infantry"}),
        move=sheet.profiles[0]["M"],
        ranges=_ranges(entry, sheet),
        passes_walls=bool(keywords & _ON_FOOT),
        flies="Fly" in keywords,
    )


def _datasheet(unit_id: str | None, faction: str | None) -> Any:
    """Factions share some ids, and a chapter's units are its parent's."""
    if not unit_id:
        return None
    units, own = dataset().units, faction and dataset().factions.get(faction)
    factions = filter(None, (faction, own and own.raw.get("parent_faction_id")))
    found = (units.get_in_faction(unit_id, each) for each in factions)
    return next(filter(None, found), None) or units.get_any(unit_id)


def _base(size: _Record | None) -> Base | None:
    if size and "diameter" in size:
        return Base(size["diameter"], size["diameter"])
    return Base(size["width"], size["length"]) if size and "width" in size else None


def _bases(entry: _Record, sheet: Any) -> Iterator[Base]:
    """Of the models that the list names; or else of those that the unit must have."""
    sorts = (dataset().unit_composition_of(sheet.raw) or {}).get("models", ())
    groups = entry.get("loadout_groups") or ()
    for sort in sorts:
        named = sum(each["count"] for each in groups if each["model_name"] == sort["name"])
        if base := _base(sort.get("base_size_mm")):
            yield from [base] * min(named if groups else sort["min"], _count(entry))


def _ranges(entry: _Record, sheet: Any) -> tuple[float, ...]:
    """Of the weapons that it is given, or of all that it may have if the list names none."""
    given = [each["ref"] for each in entry["wargear"]]
    known = {each["id"] for each in given} | {slug(each["raw_name"]) for each in given}
    weapons = (each for each in sheet.weapons if not given or {each.id, slug(each.name)} & known)
    ranges = {profile["range"] for each in weapons for profile in each.profiles}
    lengths = {min(each, limits.LARGEST_TABLE) for each in ranges if isinstance(each, int)}
    return tuple(sorted(lengths - {0})[-limits.RANGES :])
