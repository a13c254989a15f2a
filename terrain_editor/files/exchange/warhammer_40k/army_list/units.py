"""Makes a unit from what a list says of it and what its datasheet says."""

import re
from collections import Counter

from terrain_editor.files.exchange.warhammer_40k.army_list import models
from terrain_editor.files.exchange.warhammer_40k.army_list.bases import with_bases
from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import (
    Datasheet,
    capacity_of,
    choose_datasheets,
    find_named,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.entries import ListEntry
from terrain_editor.files.exchange.warhammer_40k.army_list.links import Member
from terrain_editor.files.exchange.warhammer_40k.army_list.wargear import (
    is_weapon_of,
    split_wargear,
    with_wargear,
)
from terrain_editor.files.exchange.warhammer_40k.published import GAME
from terrain_editor.library.games import builtin_game
from terrain_editor.model import TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input

_ON_FOOT = {"Infantry", "Beast", "Beasts", "Swarm", "Mobile"}


def make_members(entries: list[ListEntry], votes: Counter[str]) -> list[Member]:
    """Returns the units that a list's entries stand for, or raises if they are too many."""
    members: list[Member] = []
    for entry in entries:
        sheets = choose_datasheets(entry.line.name, votes)
        copies = models.count_copies(entry, sheets[0]) if sheets else 1
        if copies > 1:
            entry.line = entry.line.but(count=None, copies=entry.line.copies * copies)
        unit = _read_unit(entry, sheets) if sheets else _read_unknown_unit(entry)
        total = sum(member.unit.models for member in members) + unit.models * entry.line.copies
        if total > limits.ARMY_MODELS:
            raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
        if unit.models > limits.UNIT_MODELS:
            raise TerrainError(f"A unit can have {limits.UNIT_MODELS} models at most.")
        for _ in range(max(1, entry.line.copies)):
            numbered = unit.but(id=f"u{len(members) + 1}")
            members.append(Member(numbered, entry, next(iter(sheets), None)))
    return members


def _read_unknown_unit(entry: ListEntry) -> Unit:
    """Returns a unit that has no datasheet, with only its name and its number of models."""
    count = max(entry.line.count or 1, models.count_listed(models.list_model_lines(entry, None)))
    return Unit(id="u", name=entry.line.name[: limits.NAME], models=count, is_known=False)


def _read_unit(entry: ListEntry, sheets: list[Datasheet]) -> Unit:
    """Returns an entry's unit by the first of the datasheets that its name fits."""
    unit, *others = (_read_by_datasheet(entry, sheet) for sheet in sheets)
    doubts = []
    if sheets[0] not in find_named(entry.line.name):
        doubts.append(f"The list calls it {quote_input(entry.line.name)}.")
    if any(other.but(doubts=()) != unit.but(doubts=()) for other in others):
        faction = sheets[0].faction.name
        doubts.append(f"The list does not say whose it is, so it is read as {faction}.")
    return unit.but(doubts=(*doubts, *unit.doubts))


def _read_by_datasheet(entry: ListEntry, sheet: Datasheet) -> Unit:
    """Returns an entry's unit with the figures of one datasheet."""
    heights, keywords = builtin_game(GAME).heights, set(sheet.keywords)
    abilities = sheet.raw.get("ability_ids", ())
    count, doubt = models.count_models(entry, sheet)
    unit = Unit(
        id="u",
        name=sheet.name,
        models=count,
        height=max(heights.get(word, heights["Infantry"]) for word in keywords | {"Infantry"}),
        move=min(profile["M"] for profile in sheet.profiles),
        passes_walls=bool(keywords & _ON_FOOT),
        flies="Fly" in keywords,
        arrives_anywhere="deep-strike" in abilities,
        infiltrates="infiltrators" in abilities,
        capacity=capacity_of(sheet),
        is_leader=bool(sheet.raw.get("attachment_role")) or "leader" in abilities,
        doubts=(doubt,) if doubt else (),
    )
    if "Transport" in keywords and not unit.capacity:
        unit = unit.but(doubts=(*unit.doubts, "The data does not say how many it can carry."))
    if count > limits.UNIT_MODELS:
        return unit
    model_lines = models.list_model_lines(entry, sheet)
    names = (
        line.name
        for line in entry.details
        if line not in model_lines or is_weapon_of(line.name, sheet)
    )
    things = split_wargear([*names, *(line.wargear for line in (entry.line, *entry.details))])
    things = [thing for thing in things if not models.is_only_model(thing, sheet)]
    return with_wargear(with_bases(_with_scouts(unit, sheet), sheet, model_lines), sheet, things)


def _with_scouts(unit: Unit, sheet: Datasheet) -> Unit:
    """Returns a unit with its Scouts move, or with a doubt where the data has several."""
    moves = re.findall(r"\bscouts-(\d+)\b", " ".join(sheet.raw.get("ability_ids", ())))
    if len(moves) > 1:
        return unit.but(doubts=(*unit.doubts, "The data is unclear on whether it has Scouts."))
    return unit.but(scouts=int(moves[0])) if moves else unit
