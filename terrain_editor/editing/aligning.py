"""Lines things up, spaces them evenly, and changes which lies on top."""

from collections.abc import Collection, Sequence
from typing import TypeVar

import numpy as np
import shapely

from terrain_editor.model import Layout, Model, Note, Piece, TerrainError, Thing
from terrain_editor.model.base.geometry import Array

T = TypeVar("T", Piece, Model, Note)
_Lot = list[Thing]


def aligned(layout: Layout, ids: Collection[str], axis: int, share: float) -> Layout:
    """`share` is 0 for their west or north sides, 1 for the far ones, and a half for their middles.

    They go to a locked one, if there is any.
    """
    lots, spans = _lots(layout, ids, axis, least=2)
    is_held = np.array([any(each.locked for each in lot) for lot in lots])
    guides = spans[is_held] if is_held.any() else spans
    line = guides[:, 0].min() * (1 - share) + guides[:, 1].max() * share
    return _shifted(layout, lots, line - spans @ np.array([1 - share, share]), axis)


def distributed(layout: Layout, ids: Collection[str], axis: int) -> Layout:
    """With equal gaps between them. The first and the last stay."""
    lots, spans = _lots(layout, ids, axis, least=3)
    sizes = spans[:, 1] - spans[:, 0]
    gap = (spans[-1, 1] - spans[0, 0] - sizes.sum()) / (len(lots) - 1)
    starts = spans[0, 0] + np.cumsum(sizes + gap) - sizes - gap
    return _shifted(layout, lots, starts - spans[:, 0], axis)


def restacked(layout: Layout, ids: Collection[str], forward: bool) -> Layout:
    """Past the next thing of their own sort that they overlap."""

    def reordered(things: Sequence[T]) -> tuple[T, ...]:
        way = 1 if forward else -1
        order = list(things)[::way]
        for thing in [each for each in reversed(order) if each.id in ids]:
            at = order.index(thing)
            for index, other in enumerate(order[at + 1 :], at + 1):
                if other.id not in ids and other.footprint.intersects(thing.footprint):
                    order.insert(index, order.pop(at))
                    break
        return tuple(order[::way])

    step = layout.step.but(models=reordered(layout.models), notes=reordered(layout.step.notes))
    after = layout.but(pieces=reordered(layout.pieces), notes=reordered(layout.notes))
    if (after := after.with_step(step)) == layout:
        raise TerrainError(f"Nothing lies {'over' if forward else 'under'} that.")
    return after


def _lots(layout: Layout, ids: Collection[str], axis: int, least: int) -> tuple[list[_Lot], Array]:
    """What moves as one, in order along the axis, and where each begins and ends.

    A group is one; so is a unit, unless all that is selected is in it.
    """
    things = [each for each in layout.things if each.id in ids]
    found: dict[str, _Lot] = {}
    for each in things:
        together = each.unit if isinstance(each, Model) else each.group
        found.setdefault(f"/{together}" if together else each.id, []).append(each)
    is_one_unit = len(found) == 1 and isinstance(things[0], Model)
    lots = [[each] for each in things] if is_one_unit else list(found.values())
    if len(lots) < least:
        raise TerrainError(f"Select {'two' if least == 2 else 'three'} or more things first.")
    spans = np.array([shapely.total_bounds([e.footprint for e in lot])[axis::2] for lot in lots])
    order = spans.sum(axis=1).argsort(kind="stable")
    return [lots[index] for index in order], spans[order]


def _shifted(layout: Layout, lots: list[_Lot], shifts: Array, axis: int) -> Layout:
    return layout.with_things(
        each.moved(*((0, shift) if axis else (shift, 0)))
        for lot, shift in zip(lots, shifts.tolist(), strict=True)
        for each in lot
        if not each.locked
    )
