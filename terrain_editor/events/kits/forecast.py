"""Forecasts how far a collection will go at an event, before anything is planned."""

import math
from collections import Counter

from terrain_editor.events.kits.choice import (
    count_buildable_tables,
    describe_shortage,
    find_shortage,
    kits_for,
)
from terrain_editor.events.kits.hall import least_coverage
from terrain_editor.events.kits.sharing import describe_more
from terrain_editor.events.request import EventRequest
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.classes import keep_classed_items
from terrain_editor.library.games import game_of
from terrain_editor.library.kits import total_area
from terrain_editor.library.pieces.items import can_be_laid_out
from terrain_editor.model import Item, Items
from terrain_editor.model.base.english import count_text, join_words, shorten
from terrain_editor.model.collection import tally

_MOST_NAMED = 10


def forecast(request: EventRequest) -> dict[str, str]:
    """Returns sentences, by heading, on what each table would get and how far the collection goes.

    Raises `TerrainError` if the tables that are asked for cannot be filled.
    """
    if not request.items:
        return {"Terrain": "With no collection, each table is taken to have what its maps need."}
    kits = kits_for(request)
    owned = tally(without_boxes(request.items))
    given = [tally(without_boxes(kit)) for kit in kits]
    count, needed_for_next = _count_tables_filled(request, kits)
    return {
        "Enough for": count_text(count, "table") + ".",
        "Each table": _describe_kits(given),
        "Left over": _list_items(owned - sum(given, Counter[Item]())) or "Nothing.",
        f"For {count + 1} tables": needed_for_next,
    }


def _count_tables_filled(request: EventRequest, kits: list[Items]) -> tuple[int, str]:
    """Returns how many tables the collection can fill, and a sentence on what one more needs."""
    if request.kits == "boxes":
        boxes = {item.box for item in request.items if item.box and can_be_laid_out(item)}
        return len(boxes), "Make or borrow one more box."
    if request.chosen_maps:
        count = count_buildable_tables(request)
        return count, f"Make or borrow {describe_shortage(find_shortage(request, count + 1))}."
    classed = keep_classed_items(game_of(request.rules), request.items)
    usable = tally(filter(can_be_laid_out, classed))
    least = least_coverage(game_of(request.rules)) if request.least is None else request.least
    owned_area = total_area(usable.elements())
    thinnest_kit = min(total_area(tally(kit).elements()) for kit in kits)
    area_per_table = least * request.tables[0].area / 100 or thinnest_kit
    count = max(len(kits), math.floor(owned_area / area_per_table))
    growth = max(0.01, (count + 1) * area_per_table / owned_area - 1)
    return count, f"Make or borrow about {_describe_growth(usable, growth)}."


def _describe_growth(owned: Counter[Item], growth: float) -> str:
    """Lists the pieces that would enlarge a collection by that share, the commonest kinds first."""
    pieces_due, phrases = growth * owned.total(), []
    for kind, count in Counter(item.kind for item in owned.elements()).most_common():
        if pieces_due > 0:
            more = math.ceil(count * growth)
            pieces_due -= more
            phrases.append(describe_more(kind, more))
    return join_words(phrases)


def _describe_kits(kits: list[Counter[Item]]) -> str:
    """Returns a sentence that lists the one kit, or if they differ, how many of each kind they have."""
    if all(kit == kits[0] for kit in kits):
        return _list_items(kits[0])
    kinds_by_kit = [Counter(item.kind for item in kit.elements()) for kit in kits]
    ranges = (
        f"{_describe_range([counts[kind] for counts in kinds_by_kit])} × {kind}"
        for kind in dict.fromkeys(kind for counts in kinds_by_kit for kind in counts)
    )
    totals = _describe_range([kit.total() for kit in kits])
    return f"{totals} pieces, not all the same: {', '.join(ranges)}."


def _describe_range(counts: list[int]) -> str:
    """Returns the least and the greatest count as "3–5", or as "3" if they are equal."""
    return "–".join(map(str, sorted({min(counts), max(counts)})))


def _list_items(kit: Counter[Item]) -> str:
    """Returns a sentence that lists the kit's commonest items; `""` if it is empty."""
    named = [f"{count} × {shorten(item.name)}" for item, count in kit.most_common(_MOST_NAMED)]
    if rest := kit.total() - sum(count for _, count in kit.most_common(_MOST_NAMED)):
        named.append(f"{rest} more")
    return f"{join_words(named)}." if named else ""
