"""A Warhammer 40,000 army list as text, read through the `wh40kdc` package's importer."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from terrain_editor.files.disk import check_size, failing_to, read_bytes
from terrain_editor.files.exchange.warhammer_40k.dataset import DataRecord, dataset
from terrain_editor.files.exchange.warhammer_40k.published import GAME
from terrain_editor.files.text import decode_text
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Army, Base, TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug

_ON_FOOT = {"Infantry", "Beast", "Beasts", "Swarm", "Mobile"}
_NO_LIST = (
    "That is not an army list. Copy all of the text that the Warhammer app, New Recruit or "
    "ListForge exports, with its points; or add the units by hand."
)


def read_army_list(path: Path) -> Army:
    """Reads a text file with an army list, as player 1's army."""
    with failing_to("read", path):
        return army_from_text(decode_text(read_bytes(path, limits.ARMY_LIST_BYTES)).text)


def army_from_text(text: str) -> Army:
    """Returns player 1's army from the text of a list, or raises if it is not one or is too large."""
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
    roster = _import_roster("\n".join(lines))
    if sum(map(_count_models, roster["units"])) > limits.ARMY_MODELS:
        raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
    entries = enumerate(roster["units"], 1)
    units = (_read_unit(entry, roster["faction_id"], number) for number, entry in entries)
    return Army(1, (roster.get("name") or "Army")[: limits.NAME], tuple(units))


def _import_roster(text: str) -> DataRecord:
    """Returns the importer's roster for a list, with its faction put right.

    The importer takes "Space Marines" for the Chaos ones, so a faction's other name is replaced.
    """
    factions = {faction.id: faction for faction in dataset().factions.all}
    roster = _run_importer(text)
    taken = factions.get(roster["faction_id"])
    if taken and slug(taken.name) in slug(text):
        return roster
    for faction in factions.values():
        for alias in faction.raw.get("aliases") or ():
            renamed, count = re.subn(re.escape(alias), faction.name, text, flags=re.IGNORECASE)
            if count:
                return _run_importer(renamed) | {
                    "faction_id": faction.id,
                    "name": roster.get("name"),
                }
    return roster


def _run_importer(text: str) -> DataRecord:
    """Returns the roster that the package reads from a text, or raises if it finds no units."""
    from wh40kdc import try_import_roster  # Slow to load.

    try:
        result = try_import_roster(text, dataset())
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):  # On odd JSON.
        raise TerrainError(_NO_LIST) from None
    if not result["ok"] or not result["roster"]["units"]:
        raise TerrainError(_NO_LIST)
    roster: DataRecord = result["roster"]
    return roster


def _count_models(entry: DataRecord) -> int:
    """Returns how many models a roster's entry has, which is at least one."""
    return max(1, int(entry["model_count"] or 1))


def _read_unit(entry: DataRecord, faction: str | None, number: int) -> Unit:
    """Returns the unit for a roster's entry, with what its datasheet says if one is known."""
    name = str(entry["ref"]["raw_name"])[: limits.NAME]
    if _count_models(entry) > limits.UNIT_MODELS:
        raise TerrainError(f"A unit can have {limits.UNIT_MODELS} models at most.")
    unit = Unit(id=f"u{number}", name=name, models=_count_models(entry), is_known=False)
    if not (sheet := _find_datasheet(entry["ref"]["id"], faction)):
        return unit
    heights, keywords = builtin_game(GAME).heights, set(sheet.keywords)
    base = _read_base(sheet.raw.get("base_size_mm"))
    return unit.but(
        is_known=True,
        base=base,
        other_bases=tuple(
            other for other in _list_model_bases(entry, sheet) if base and other != base
        ),
        height=max(
            heights.get(keyword, heights["Infantry"]) for keyword in keywords | {"Infantry"}
        ),
        move=sheet.profiles[0]["M"],
        ranges=_weapon_ranges(entry, sheet),
        passes_walls=bool(keywords & _ON_FOOT),
        flies="Fly" in keywords,
    )


def _find_datasheet(unit_id: str | None, faction: str | None) -> Any:
    """Returns a unit's datasheet, or `None`: its faction's, else its parent faction's, else any."""
    if not unit_id:
        return None
    units, own = dataset().units, faction and dataset().factions.get(faction)
    factions = filter(None, (faction, own and own.raw.get("parent_faction_id")))
    found = (units.get_in_faction(unit_id, owner) for owner in factions)
    return next(filter(None, found), None) or units.get_any(unit_id)


def _read_base(size: DataRecord | None) -> Base | None:
    """Returns the base that a datasheet's size describes, or `None` if it gives none."""
    if size and "diameter" in size:
        return Base(size["diameter"], size["diameter"])
    return Base(size["width"], size["length"]) if size and "width" in size else None


def _list_model_bases(entry: DataRecord, sheet: Any) -> Iterator[Base]:
    """Yields the base of each model that the list names, or else of those that the unit must have."""
    sorts = (dataset().unit_composition_of(sheet.raw) or {}).get("models", ())
    groups = entry.get("loadout_groups") or ()
    for sort in sorts:
        named = sum(group["count"] for group in groups if group["model_name"] == sort["name"])
        if base := _read_base(sort.get("base_size_mm")):
            yield from [base] * min(named if groups else sort["min"], _count_models(entry))


def _weapon_ranges(entry: DataRecord, sheet: Any) -> tuple[float, ...]:
    """Returns the ranges of the weapons that a unit is given, or of all that it may have."""
    given = [gear["ref"] for gear in entry["wargear"]]
    known = {ref["id"] for ref in given} | {slug(ref["raw_name"]) for ref in given}
    weapons = (
        weapon for weapon in sheet.weapons if not given or {weapon.id, slug(weapon.name)} & known
    )
    ranges = {profile["range"] for weapon in weapons for profile in weapon.profiles}
    lengths = {min(length, limits.LARGEST_TABLE) for length in ranges if isinstance(length, int)}
    return tuple(sorted(lengths - {0})[-limits.RANGES :])
