"""What a collection will do for an event, told before anything is planned."""

import math
from collections import Counter

from terrain_editor.events.kits import kits_for, lacking, tables_built
from terrain_editor.events.places import unboxed
from terrain_editor.events.request import Request
from terrain_editor.events.sharing import describe_more, least_coverage
from terrain_editor.library.games import game_of
from terrain_editor.library.kits import total_area
from terrain_editor.library.pieces.items import can_be_laid_out
from terrain_editor.model import Item, Items
from terrain_editor.model.base.english import counted, listed, shortened
from terrain_editor.model.collection import tally

_MOST_NAMED = 10


def forecast(request: Request) -> dict[str, str]:
    """Sentences, by their headings. It is refused if the tables that are asked for cannot be filled."""
    if not request.items:
        return {"Terrain": "With no collection, each table is taken to have what its maps need."}
    kits = kits_for(request)
    owned = tally(unboxed(request.items))
    given = [tally(unboxed(kit)) for kit in kits]
    count, wanting = _reach(request, kits)
    return {
        "Enough for": counted(count, "table") + ".",
        "Each table": _kit_text(given),
        "Left over": _named(owned - sum(given, Counter[Item]())) or "Nothing.",
        f"For {count + 1} tables": wanting,
    }


def _reach(request: Request, kits: list[Items]) -> tuple[int, str]:
    """How many tables can be filled, and what one more takes."""
    if request.kits == "boxes":
        boxes = {item.box for item in request.items if item.box and can_be_laid_out(item)}
        return len(boxes), "Make or borrow one more box."
    if request.chosen_maps:
        count = tables_built(request)
        lack = lacking(request, count + 1).most_common()
        named = (f"{describe_more(kind, n)} of {size}" for (kind, size), n in lack)
        return count, f"Make or borrow {listed(named)}."
    usable = tally(item for item in request.items if can_be_laid_out(item))
    least = least_coverage(game_of(request.rules)) if request.least is None else request.least
    owned, floor = total_area(usable.elements()), request.tables[0].area
    thinnest = min(total_area(tally(kit).elements()) for kit in kits)
    each = least * floor / 100 or thinnest
    count = max(len(kits), math.floor(owned / each))
    short = max(0.01, (count + 1) * each / owned - 1)
    kinds = Counter(item.kind for item in usable.elements()).most_common()
    # The commonest kinds first, until they make up the area.
    due, needed = short * usable.total(), []
    for kind, number in kinds:
        if due > 0:
            due -= (more := math.ceil(number * short))
            needed.append(describe_more(kind, more))
    return count, f"Make or borrow about {listed(needed)}."


def _kit_text(kits: list[Counter[Item]]) -> str:
    if all(kit == kits[0] for kit in kits):
        return _named(kits[0])
    kinds = [Counter(item.kind for item in kit.elements()) for kit in kits]
    each = (
        f"{_span([some[kind] for some in kinds])} × {kind}"
        for kind in dict.fromkeys(kind for some in kinds for kind in some)
    )
    return f"{_span([kit.total() for kit in kits])} pieces, not all the same: {', '.join(each)}."


def _span(counts: list[int]) -> str:
    return "–".join(map(str, sorted({min(counts), max(counts)})))


def _named(kit: Counter[Item]) -> str:
    named = [f"{count} × {shortened(item.name)}" for item, count in kit.most_common(_MOST_NAMED)]
    if rest := kit.total() - sum(count for _, count in kit.most_common(_MOST_NAMED)):
        named.append(f"{rest} more")
    return f"{listed(named)}." if named else ""
