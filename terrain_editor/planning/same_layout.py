"""An event with one chosen layout on every table."""

from collections import Counter
from functools import partial

from terrain_editor.model import limits
from terrain_editor.model.collection import Item, items_of
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Event, EventTable
from terrain_editor.model.geometry import extent
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.wording import counted, listed
from terrain_editor.planning.events import scored
from terrain_editor.planning.search import Progress
from terrain_editor.planning.workers import Job
from terrain_editor.rules import stock
from terrain_editor.rules.deployment import deploy
from terrain_editor.rules.sharing import more_of

SAME_SIZE = 0.75
"""Inches by which an owned piece may differ from one that it stands in for."""
_Lack = Counter[tuple[str, str]]
"""How many of each kind and size."""


def same_layout_jobs(event: Event, layout: Layout) -> list[Job[EventTable]]:
    """With a collection, each table gets pieces to match the layout's."""
    most = limits.EVENT_POINTS // max(1, layout.point_count)
    if len(event.tables) * len(event.rounds) > most:
        raise TerrainError(
            f"That layout has so much detail that an event can hold {most} boards of it."
        )
    left = Counter({item: item.quantity for item in event.items})
    lacking: _Lack = Counter()
    jobs: list[Job[EventTable]] = []
    complete = 0
    for table in event.tables:
        pieces = [_matched(piece, left, lacking) for piece in layout.terrain] if event.items else []
        if not lacking:
            complete += 1
        share = items_of(stock.used(pieces, event.items))
        own = layout.with_pieces(pieces).but(stock=None, underlay=None)
        outline = event.but(items=(), tables=(table,))
        jobs.append(partial(_repeat, outline, table.but(size=layout.table, stock=share), own))
    if lacking:
        needed = listed(
            f"{more_of(kind, n)} of {size}" for (kind, size), n in lacking.most_common()
        )
        raise TerrainError(
            f"There is too little terrain for that layout on every table: it takes {needed}. "
            f"What there is builds it on {counted(complete, 'table')}."
        )
    return jobs


def _repeat(event: Event, table: EventTable, layout: Layout, _: Progress) -> EventTable:
    boards = []
    for number, name in enumerate(event.rounds, 1):
        deployed = deploy(layout, name) if name else layout
        boards.append(scored(deployed.but(title=event.heading(table.number, number))))
    return table.but(boards=tuple(boards))


def _matched(piece: Piece, left: Counter[Item], lacking: _Lack) -> Piece:
    """`piece` as the owned item that is nearest it in size, which is taken from `left`."""
    part = piece.parts[0]
    item = min(+left, key=lambda each: stock.misfit(each, part), default=None)
    if not item or stock.misfit(item, part) > SAME_SIZE:
        length, breadth = (round(side * 2) / 2 for side in extent(part.shape)[:2])
        lacking[part.kind, f"{length:g}×{breadth:g}"] += 1
        return piece
    left[item] -= 1
    return stock.built_from(piece, item)
