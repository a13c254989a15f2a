"""Works out a unit's ranges from the wargear that its list gives it."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from terrain_editor.files.exchange.warhammer_40k.army_list import vocabulary
from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import (
    Datasheet,
    composition_of,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.vocabulary import name_key
from terrain_editor.files.exchange.warhammer_40k.dataset import dataset
from terrain_editor.model import Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.errors import quote_input

Ranges = dict[str, set[int]]
"""The ranges of some weapons, under the key of each one's name."""

_DRONES: Ranges = {
    "gun drone": {20},
    "twin pulse carbine": {20},
    "missile drone": {30},
    "missile pod": {30},
    "recon drone": {18},
    "drone burst cannon": {18},
    "mv15 gun drone": {10},
    "twin pulse blaster": {10},
}
"""The data ties no drone to its weapon."""
NO_WEAPONS = "The list names none of its weapons, so its ranges are a guess."
_FACTION_WITH_DRONES = "tau-empire"

_SEPARATOR = re.compile(r"[,;:()\[\]]| \+ |\bw/|(?:^| )(?:with|avec|mit|con) ", re.IGNORECASE)
_COUNT = re.compile(r"^\d+ ?[x×]? |\b[x×]\d+$")
_LIKENESS_OF_A_SLIP = 0.88
_MOST_QUOTED = 3


@cache
def _names_of_equipment() -> set[str]:
    """Returns the keys of all that a list may give a unit, other than weapons."""
    data = dataset()
    records = (*data.wargear.all, *data.enhancements.all, *(a.raw for a in data.abilities.all))
    return {name_key(record["name"].partition("(")[0]) for record in records}


@cache
def _all_weapons() -> Ranges:
    """Returns the ranges of every faction's weapons."""
    return _DRONES | _index_ranges(dataset().weapons.all)


@cache
def _weapons_of_faction(faction: str) -> Ranges:
    """Returns the ranges of all of a faction's weapons."""
    weapons = dataset().weapons.all
    return _index_ranges(weapon for weapon in weapons if weapon.raw.get("faction_id") == faction)


def _index_ranges(weapons: Iterable[Any]) -> Ranges:
    """Returns the ranges of the package's weapons. One for close combat has none."""
    index: Ranges = {}
    for weapon in weapons:
        lengths = (profile.get("range") for profile in weapon.profiles)
        ranges = index.setdefault(name_key(weapon.name), set())
        ranges.update(length for length in lengths if isinstance(length, int) and length)
    return index


def is_wargear(name: str) -> bool:
    """Returns whether a name is that of any faction's weapon or equipment."""
    return name_key(name) in _all_weapons() or name_key(name) in _names_of_equipment()


def is_weapon_of(name: str, sheet: Datasheet) -> bool:
    """Returns whether a name is that of one of a datasheet's weapons."""
    return any(name_key(weapon.name) == name_key(name) for weapon in sheet.weapons)


def split_wargear(texts: Iterable[str]) -> list[str]:
    """Returns each different thing that some texts name, without its count."""
    parts = (_COUNT.sub("", part.strip()) for text in texts for part in _SEPARATOR.split(text))
    things = dict.fromkeys(parts)
    return [
        thing
        for thing in things
        if not vocabulary.NO_WARGEAR.fullmatch(vocabulary.plain_words(thing))
    ]


def with_wargear(unit: Unit, sheet: Datasheet, things: list[str]) -> Unit:
    """Returns a unit with the ranges and abilities that these things give it, and any doubts."""
    own = _index_ranges(sheet.weapons)
    weapons = (_DRONES if sheet.faction_id == _FACTION_WITH_DRONES else {}) | own
    keys = set(map(name_key, things))
    if "pulse accelerator drone" in keys:
        weapons["pulse carbine"] = {length + 6 for length in own.get("pulse carbine", ())}
    found = {thing: set(_find_weapons(name_key(thing), weapons)) for thing in things}
    named = set().union(*found.values())
    ranges = {length for key in named for length in weapons[key]}
    strange = [thing for thing in things if not (found[thing] or _has_no_range(name_key(thing)))]
    for thing in strange:
        if len(borrowed := _weapons_of_faction(sheet.faction_id).get(name_key(thing), ())) == 1:
            ranges.update(borrowed)
    doubts = [_doubt_of_strange(strange)] if strange else []
    if not named & own.keys():
        usual = _list_usual_ranges(sheet)
        ranges |= usual
        if usual != set().union(*own.values()):
            doubts.append(NO_WEAPONS)
    if "jump pack" in keys and not unit.flies:
        doubts.append("The data has it only without a jump pack, so check its move.")
    if "hover drone" in keys:
        unit = unit.but(move=10, flies=True)
    lengths = sorted({min(length, limits.LARGEST_TABLE) for length in ranges})
    return unit.but(
        ranges=tuple(lengths[-limits.RANGES :]),
        infiltrates=unit.infiltrates or "recon drone" in keys,
        doubts=(*unit.doubts, *doubts),
    )


def _has_no_range(key: str) -> bool:
    """Returns whether a thing is known, and is nothing that shoots."""
    return not _all_weapons()[key] if key in _all_weapons() else key in _names_of_equipment()


def _find_weapons(key: str, weapons: Ranges) -> Iterator[str]:
    """Yields the weapons that a phrase names, as `bolt pistol and chainsword` names two."""
    if key in weapons:
        yield key
    elif key not in _all_weapons() and key not in _names_of_equipment():
        rest = f" {key} "
        for weapon in sorted(weapons, key=len, reverse=True):
            if f" {weapon} " in rest:
                rest = rest.replace(f" {weapon} ", " , ")
                yield weapon
        if "," not in rest:
            longer = [weapon for weapon in weapons if rest in f" {weapon} "]
            slips = get_close_matches(key, weapons, 1, _LIKENESS_OF_A_SLIP)
            yield from longer if len(longer) == 1 else slips


def _list_usual_ranges(sheet: Datasheet) -> set[int]:
    """Returns the ranges of the weapons that a datasheet's models have if nothing is chosen."""
    kinds = [kind for kind in composition_of(sheet)["models"] if kind["min"]]
    ids = {weapon for kind in kinds for weapon in kind.get("default_weapon_ids", ())}
    usual = (weapon for weapon in sheet.weapons if weapon.id in ids or not ids)
    return set().union(*_index_ranges(usual).values())


def _doubt_of_strange(things: list[str]) -> str:
    """Returns the doubt about wargear that a unit's datasheet does not have."""
    names = [quote_input(thing) for thing in things[:_MOST_QUOTED]]
    if len(things) > _MOST_QUOTED:
        names.append(f"{len(things) - _MOST_QUOTED} more")
    return f"Its datasheet does not have {join_words(names, 'or')}, so check its ranges."
