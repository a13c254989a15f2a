"""Finds the datasheet that a list means by a name."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Any

from terrain_editor.files.exchange.warhammer_40k.army_list.vocabulary import name_key
from terrain_editor.files.exchange.warhammer_40k.dataset import DataRecord, dataset

Datasheet = Any
"""The package's view of one kind of unit."""

_NAMED_IN_HEADING = 1_000  # More votes than all of a list's units have.
_LIKENESS_OF_A_SLIP = 0.88


@cache
def _datasheets_by_name() -> dict[str, list[Datasheet]]:
    """Returns the datasheets under the key of each of their names. Factions share some names."""
    index = defaultdict(list)
    for sheet in dataset().units.all:
        for key in {name_key(name) for name in (sheet.name, *sheet.raw.get("aliases", ()))}:
            index[key].append(sheet)
    return dict(index)


@cache
def _factions_by_name() -> dict[str, str]:
    """Returns, under the key of each faction's names, the faction that has its datasheets."""
    return {
        name_key(name): faction.raw.get("parent_faction_id") or faction.id
        for faction in dataset().factions.all
        for name in (faction.name, *(faction.raw.get("aliases") or ()))
    }


@cache
def _names_of_detachments() -> set[str]:
    """Returns the keys of the names of all detachments and dispositions."""
    records = (*dataset().detachments.all, *dataset().force_dispositions.all)
    return {name_key(record["name"]) for record in records}


def is_faction(name: str) -> bool:
    """Returns whether a name is a faction's."""
    return name_key(name) in _factions_by_name()


def is_detachment(name: str) -> bool:
    """Returns whether a name is that of a detachment, or of a force's disposition."""
    return name_key(name) in _names_of_detachments()


def find_named(name: str) -> list[Datasheet]:
    """Returns every faction's datasheet of this name."""
    return _datasheets_by_name().get(name_key(name), [])


@cache
def _datasheets_by_word() -> dict[str, list[Datasheet]]:
    """Returns the datasheets under each word of their names, less Combat Patrol's copies."""
    index = defaultdict(list)
    for sheet in dataset().units.all:
        if not sheet.raw.get("game_modes"):
            for word in set(name_key(sheet.name).split()):
                index[word].append(sheet)
    return dict(index)


def find_shortened(name: str) -> list[Datasheet]:
    """Returns the datasheets whose names have all of this one's words, as `Warriors` does."""
    words = set(name_key(name).split())
    sheets = _datasheets_by_word().get(min(words, default=""), [])
    return [sheet for sheet in sheets if words <= set(name_key(sheet.name).split())]


def count_votes(heading: str, names: Iterable[str]) -> Counter[str]:
    """Returns how strongly a list's heading and its units' names speak for each faction."""
    votes = Counter(sheet.faction_id for name in names for sheet in find_named(name))
    words = f" {name_key(heading)} "
    for key in sorted(_factions_by_name(), key=len, reverse=True):
        if f" {key} " in words:
            votes[_factions_by_name()[key]] += _NAMED_IN_HEADING
            words = words.replace(f" {key} ", " , ")  # Chaos Space Marines are not Space Marines.
    return votes


def choose_datasheets(name: str, votes: Counter[str]) -> list[Datasheet]:
    """Returns the datasheets that a name fits best, which differ at most in their faction.

    The army's own faction comes first, so `Rhino` in a Chaos list is the Chaos one.
    """
    most, named = max(votes.values(), default=0), find_named(name)
    if own := [sheet for sheet in named if votes[sheet.faction_id] == most]:
        return [sheet for sheet in own if sheet.name == name] or own
    if shortened := [sheet for sheet in find_shortened(name) if votes[sheet.faction_id] == most]:
        fewest = min(len(name_key(sheet.name).split()) for sheet in shortened)
        nearest = [sheet for sheet in shortened if len(name_key(sheet.name).split()) == fewest]
        if len({sheet.name for sheet in nearest}) == 1:
            return nearest
    if named:
        return named
    slips = get_close_matches(name_key(name), _datasheets_by_name(), 1, _LIKENESS_OF_A_SLIP)
    alike = (sheet for key in slips for sheet in _datasheets_by_name()[key])
    return [sheet for sheet in alike if votes[sheet.faction_id] == most]


def composition_of(sheet: Datasheet) -> DataRecord:
    """Returns a datasheet's kinds of `models`, and the `tiers` in which they may be taken."""
    return {"models": [], "tiers": []} | (dataset().unit_composition_of(sheet.raw) or {})


def capacity_of(sheet: Datasheet) -> int:
    """Returns how many models a datasheet's unit can carry."""
    return int(sheet.raw.get("transport_capacity", {}).get("capacity", 0))


def may_join(leader: Datasheet, host: Datasheet) -> bool:
    """Returns whether the data lets one unit lead another, or does not say whom it leads."""
    rules = [rule for rule in dataset().leader_attachments if rule["leader_id"] == leader.id]
    keywords = {*host.keywords, *host.faction_keywords}
    for rule in rules:
        needed = set(rule.get("eligible_bodyguard_keywords", ()))
        has_keywords = host.name in needed or (needed and needed <= keywords)
        if has_keywords or host.id in rule["eligible_bodyguard_ids"]:
            return True
    return not rules and bool(leader.raw.get("attachment_role"))
