"""Plans an event. A table keeps its pieces all day, so each table is one job."""

from collections.abc import Sequence
from functools import partial
from random import Random

import shapely

from terrain_editor.analysis.measures import Measures, measure
from terrain_editor.analysis.survey import Grid, Survey
from terrain_editor.model import limits
from terrain_editor.model.collection import Item
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.event import Board, Event, EventTable, Score
from terrain_editor.model.layout import Layout
from terrain_editor.model.table import Table, parse_table
from terrain_editor.model.terrain import Ground, Kind
from terrain_editor.planning import moves
from terrain_editor.planning.fair import fair_board, made_fair, needs_search
from terrain_editor.planning.search import Progress
from terrain_editor.planning.workers import Job
from terrain_editor.rules.deployment import deploy
from terrain_editor.rules.mending import faults
from terrain_editor.rules.sharing import LEAST, share_out
from terrain_editor.rules.tournament.settings import SYMMETRY

USUAL_ROUNDS = (
    "dawn-of-war",
    "hammer-and-anvil",
    "tipping-point",
    "search-and-destroy",
    "crucible-of-battle",
    "sweeping-engagement",
)
_UNBURYING_STEPS = 600


def table_sizes(count: int, usual: Table, others: Sequence[str]) -> list[Table]:
    """`others` are such as `3=8x4`."""
    sizes = [usual] * count
    for text in others:
        number, _, size = text.partition("=")
        if number.strip() not in map(str, range(1, count + 1)):
            raise TerrainError(
                f"Give a table's number and its size, such as 3=8x4, not {quoted(text)}."
            )
        sizes[int(number) - 1] = parse_table(size)
    return sizes


def draft_event(
    name: str, seed: int, rounds: Sequence[str], items: Sequence[Item], sizes: Sequence[Table]
) -> Event:
    """An event with nothing on its tables yet."""
    if not 1 <= len(sizes) <= limits.EVENT_TABLES or not 1 <= len(rounds) <= limits.EVENT_ROUNDS:
        raise TerrainError(
            f"An event has 1 to {limits.EVENT_TABLES} tables and 1 to {limits.EVENT_ROUNDS} rounds."
        )
    if len(sizes) * len(rounds) > limits.EVENT_BOARDS:
        raise TerrainError(
            f"An event has {limits.EVENT_BOARDS} boards at most: tables times rounds."
        )
    tables = tuple(EventTable(number, size) for number, size in enumerate(sizes, 1))
    return Event(name=name, seed=seed, rounds=tuple(rounds), items=tuple(items), tables=tables)


def planning_jobs(event: Event, rules: Layout, least: float = LEAST) -> list[Job[EventTable]]:
    """Shares the terrain out at once, or says why it cannot; the jobs then search.

    `rules` carries the rule set, its settings, the theme and the unit.
    """
    sizes = [table.size for table in event.tables]
    for size in set(sizes):
        for name in event.rounds:
            deploy(rules.but(table=size), name)
    in_pairs = needs_search(rules) and SYMMETRY.of(rules) != "none"
    shares = share_out(event.items, sizes, in_pairs, least)
    outline = event.but(items=(), tables=event.tables[:1])
    return [
        partial(_plan, outline, table.but(stock=share), rules)
        for table, share in zip(event.tables, shares, strict=True)
    ]


def scored(layout: Layout, measures: Measures | None = None) -> Board:
    found = measures or measure(layout, Survey(Grid.fitting(layout.table)))
    score = Score(
        _share(found.coverage), _share(found.visible), _share(found.imbalance), found.fair
    )
    return Board(layout, score)


def _share(measured: float | None) -> float:
    return round(min(100, measured or 0), 2)


def _plan(event: Event, table: EventTable, rules: Layout, progress: Progress) -> EventTable:
    empty = rules.but(table=table.size, stock=table.stock, pieces=(), agreements=(), underlay=None)
    bare = deploy(empty, event.rounds[0])
    seed = Random(f"{event.seed}/{table.number}").randrange(10**6)
    boards: list[Board] = []
    for index, name in enumerate(event.rounds):
        report = partial(part_of, progress, index, len(event.rounds))
        try:
            if boards:
                found = made_fair(_redeployed(boards[-1].layout, name), report)
            else:
                found = fair_board(bare, seed, report)
        except TerrainError as error:
            raise TerrainError(f"Table {table.number}: {error}") from None
        title = event.heading(table.number, index + 1)
        boards.append(scored(found.layout.but(title=title), found.measures))
    return table.but(boards=tuple(boards))


def part_of(progress: Progress, index: int, count: int, share: float) -> None:
    """Reports `share` of one round's work as progress with the whole table."""
    progress((index + share) / count)


def _redeployed(layout: Layout, name: str) -> Layout:
    """With the next round's map, and whatever would bury an objective moved off it."""
    own = layout.of_kind(Kind.OBJECTIVE)
    layout = deploy(layout, name)
    if own and not layout.of_kind(Kind.OBJECTIVE):
        layout = layout.adding(*own)
    markers = shapely.union_all([piece.footprint for piece in layout.of_kind(Kind.OBJECTIVE)])
    chance = Random(name)
    for _ in range(_UNBURYING_STEPS):
        burying = [
            each
            for each in moves.movable(layout)
            if each.parts[0].ground is Ground.IMPASSABLE and each.footprint.intersects(markers)
        ]
        if not burying:
            break
        moved = moves.propose(layout, burying[:1], chance, boldness=0.5)
        if moved and len(faults(moved)) <= len(faults(layout)):
            layout = moved
    return layout
