"""Lines things up, spaces them evenly, and changes which lies on top."""

from collections.abc import Collection, Sequence
from typing import TypeVar

import numpy as np
import shapely

from terrain_editor.model import Layout, Model, Note, Piece, TerrainError, Thing
from terrain_editor.model.base.geometry import Array

T = TypeVar("T", Piece, Model, Note)
_Block = list[Thing]
"""Things that move as one: a group of pieces, a unit, or a single thing."""


def align_things(layout: Layout, ids: Collection[str], axis: int, share: float) -> Layout:
    """Lines up the things with these ids, by moving them along x (`axis` 0) or y (1).

    `share` is 0 to align their west or north sides, 1 for the far sides, and 0.5 for their middles.
    If any of them is locked, the others are aligned with that.
    """
    blocks, spans = _blocks_along(layout, ids, axis, least=2)
    is_locked = np.array([any(thing.locked for thing in block) for block in blocks])
    guides = spans[is_locked] if is_locked.any() else spans
    line = guides[:, 0].min() * (1 - share) + guides[:, 1].max() * share
    return _shift_blocks(layout, blocks, line - spans @ np.array([1 - share, share]), axis)


def distribute_things(layout: Layout, ids: Collection[str], axis: int) -> Layout:
    """Spaces the things with equal gaps along x (`axis` 0) or y (1). The first and last stay."""
    blocks, spans = _blocks_along(layout, ids, axis, least=3)
    sizes = spans[:, 1] - spans[:, 0]
    gap = (spans[-1, 1] - spans[0, 0] - sizes.sum()) / (len(blocks) - 1)
    starts = spans[0, 0] + np.cumsum(sizes + gap) - sizes - gap
    return _shift_blocks(layout, blocks, starts - spans[:, 0], axis)


def restack_things(layout: Layout, ids: Collection[str], forward: bool) -> Layout:
    """Moves each thing over (`forward`) or under the next of its own type that it overlaps."""

    def reorder(things: Sequence[T]) -> tuple[T, ...]:
        """Returns the things in their new order of painting."""
        direction = 1 if forward else -1
        order = list(things)[::direction]
        for thing in [thing for thing in reversed(order) if thing.id in ids]:
            position = order.index(thing)
            for index, other in enumerate(order[position + 1 :], position + 1):
                if other.id not in ids and other.footprint.intersects(thing.footprint):
                    order.insert(index, order.pop(position))
                    break
        return tuple(order[::direction])

    step = layout.step.but(models=reorder(layout.models), notes=reorder(layout.step.notes))
    after = layout.but(pieces=reorder(layout.pieces), notes=reorder(layout.notes))
    if (after := after.with_step(step)) == layout:
        raise TerrainError(f"Nothing lies {'over' if forward else 'under'} that.")
    return after


def _blocks_along(
    layout: Layout, ids: Collection[str], axis: int, least: int
) -> tuple[list[_Block], Array]:
    """Returns the things as blocks, in order along the axis, and where each begins and ends.

    A group is one block. So is a unit, unless all the things are in it. Raises `TerrainError` if
    there are fewer than `least` blocks.
    """
    things = [thing for thing in layout.things if thing.id in ids]
    by_group: dict[str, _Block] = {}
    for thing in things:
        group = thing.unit if isinstance(thing, Model) else thing.group
        by_group.setdefault(f"/{group}" if group else thing.id, []).append(thing)
    is_one_unit = len(by_group) == 1 and isinstance(things[0], Model)
    blocks = [[thing] for thing in things] if is_one_unit else list(by_group.values())
    if len(blocks) < least:
        raise TerrainError(f"Select {'two' if least == 2 else 'three'} or more things first.")
    bounds = [shapely.total_bounds([thing.footprint for thing in block]) for block in blocks]
    spans = np.array(bounds)[:, axis::2]
    order = spans.sum(axis=1).argsort(kind="stable")
    return [blocks[index] for index in order], spans[order]


def _shift_blocks(layout: Layout, blocks: list[_Block], shifts: Array, axis: int) -> Layout:
    """Moves each block along the axis by its entry in `shifts`. Locked things stay."""
    return layout.with_things(
        thing.moved(0, shift) if axis else thing.moved(shift, 0)
        for block, shift in zip(blocks, shifts.tolist(), strict=True)
        for thing in block
        if not thing.locked
    )
