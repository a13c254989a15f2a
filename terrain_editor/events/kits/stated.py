"""Deals the kit that the organiser has stated: so many pieces of each class, and the rest spare."""

from collections.abc import Sequence

from terrain_editor.events.kits.even import with_larger_pieces_if_short
from terrain_editor.events.kits.hall import Hall, TooLittleTerrainError, count_free, count_residents
from terrain_editor.events.kits.needs import (
    Need,
    count_among,
    count_lacking,
    list_in_turn,
    list_stated_needs,
)
from terrain_editor.events.kits.rows import RowDealer
from terrain_editor.events.kits.wording import list_pieces
from terrain_editor.library.kits import Kit, total_area
from terrain_editor.model import Item, Kind, TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.model.collection import tally

_MOST_SHORT = (2, 0.1)  # How many tables may make do with other pieces: a number, or a share.
_TOO_BARE = 2 / 3  # The share of a full kit's area below which a table that makes do is too bare.
_TOO_CROWDED = 70  # The percentage of a table above which pieces cannot be laid out on it.


def states_terrain(hall: Hall) -> bool:
    """Tells whether the stated kit takes the usual one's place. Crates alone are added to that."""
    return any(line.of != Kind.CRATE for line in hall.kit)


def list_terrain_needs(hall: Hall) -> list[Need]:
    """Returns what the stated kit asks for, other than crates."""
    lines = [line for line in hall.kit if line.of != Kind.CRATE]
    return list_stated_needs(hall.classes, lines, hall.owned)


def list_crate_needs(hall: Hall) -> list[Need]:
    """Returns the stated kit's need of crates, or an empty list."""
    owned = count_free(hall.crates) + tally(crate for crate in hall.crates if crate.table)
    lines = [line for line in hall.kit if line.of == Kind.CRATE]
    return list_stated_needs(hall.classes, lines, owned)


def deal_stated_kits(hall: Hall) -> list[Kit]:
    """Returns the terrain that each table gets besides its residents.

    Raises `TerrainError` if the club is too short of it, or if it leaves no room on a table.
    """
    if not (needs := list_terrain_needs(hall)):
        raise TerrainError("The kit has no terrain in it. Ask for at least one piece.")
    dealt = with_larger_pieces_if_short(hall, lambda large: _deal(hall, needs, large))
    if (coverage := max(hall.list_coverages(dealt))) > _TOO_CROWDED:
        raise TerrainError(f"That kit would cover {coverage:.0f}% of a table. Ask for less.")
    return dealt


def deal_crates(hall: Hall) -> list[Kit]:
    """Returns the stated crates that each table gets besides its residents.

    Raises `TerrainError` if more than the last few tables would go short.
    """
    needs, residents = list_crate_needs(hall), count_residents(hall.crates, len(hall.tables))
    dealer = RowDealer(hall.classes, count_free(hall.crates), residents, prefers_large=False)
    gaps = _take_own_classes(dealer, needs, residents, hall.in_pairs)
    if sum(map(bool, gaps)) > _count_tolerated(hall) or (needs and not hall.crates):
        raise _explain_shortage(hall)
    return dealer.deal()


def _deal(hall: Hall, needs: Sequence[Need], prefers_large: bool) -> list[Kit]:
    """Deals the needs. A gap is filled with a class that plays alike, or else with any spare piece."""
    classes = hall.classes
    dealer = RowDealer(classes, hall.free.copy(), hall.residents, prefers_large)
    gaps = _take_own_classes(dealer, needs, hall.residents, hall.in_pairs)
    barred = {line.of for line in hall.kit if not line.count}
    allowed = {item for item in hall.owned if barred.isdisjoint((item.kind, classes[item].key))}
    for index, models in enumerate(gaps):
        for model in list(models):
            alike = {item for item in allowed if classes[item].family is classes[model].family}
            if dealer.take_row(alike, model, tables=[index]):
                models.remove(model)
    short = [index for index, models in enumerate(gaps) if models]
    if len(short) > _count_tolerated(hall):
        raise _explain_shortage(hall)
    for turn in range(max(map(len, gaps))):
        for index in short:
            if gaps[index][turn:]:
                dealer.take_row(allowed, gaps[index][turn], tables=[index])
    dealt = dealer.deal()
    areas = [
        total_area((kit + own).elements()) for kit, own in zip(dealt, hall.residents, strict=True)
    ]
    full_areas = [area for area, models in zip(areas, gaps, strict=True) if not models]
    full = min(full_areas or [sum(total_area(need.models) for need in needs)])
    if not prefers_large and any(areas[index] < _TOO_BARE * full for index in short):
        raise _explain_shortage(hall)
    return dealt


def _take_own_classes(
    dealer: RowDealer, needs: Sequence[Need], residents: Sequence[Kit], in_pairs: bool
) -> list[list[Item]]:
    """Takes each need's own pieces, for the first tables first. Returns what each table still lacks."""
    gaps: list[list[Item]] = [[] for _ in residents]
    for need in needs:
        left, due = count_among(dealer.pool, need.owned), []
        for kit in residents:
            own = count_among(kit, need.owned)
            given = min(left, max(0, len(need.models) - own))
            left -= given
            due.append(own + given)
        start = 0
        for _, model, size in list_in_turn([need], in_pairs):
            whole = [index for index, count in enumerate(due) if count >= start + size]
            is_paired = size > 1 and dealer.take_row(need.owned, model, size, whole)
            for place in range(start, start + size):
                tables = {index for index, count in enumerate(due) if count > place}
                singly = sorted(tables.difference(whole if is_paired else ()))
                dealer.take_row(need.owned, model, tables=singly)
            start += size
        for models, count in zip(gaps, due, strict=True):
            models += need.models[count:]
    return gaps


def _count_tolerated(hall: Hall) -> float:
    """Returns how many of the room's tables may go without a piece of the kit."""
    return max(_MOST_SHORT[0], _MOST_SHORT[1] * len(hall.tables))


def _explain_shortage(hall: Hall) -> TerrainError:
    """Returns the error that says what to borrow for the stated kit."""
    needs = list_terrain_needs(hall) + list_crate_needs(hall)
    lacking = count_lacking([needs] * len(hall.tables), hall.all_free, hall.all_residents)
    return TooLittleTerrainError(
        f"There is too little terrain for that kit on {count_text(len(hall.tables), 'table')}. "
        f"Make or borrow {list_pieces(hall.game, lacking, is_more=True)}, or ask for less."
    )
