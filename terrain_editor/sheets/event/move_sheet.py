"""The sheet that turns one round's board into the next by moving only what differs."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import product

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.editing import battle
from terrain_editor.editing.symmetry import are_alike
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.english import count_text, isolate_right_to_left, shorten
from terrain_editor.sheets.content.sheet import map_content
from terrain_editor.sheets.content.shelf import footprint_name
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.measurements import measure_placements
from terrain_editor.sheets.pages.readings_table import readings_table
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import HEADING, PageBlock
from terrain_editor.sheets.paper.printing import Paper

_LEGEND = "A dashed outline is where a piece was, and its line leads to where it goes."
_MAP_SHARES = (0.5, 0.6)  # Of the page. The map gives way a little, if that saves a page.
_MOST_TRAILS = 10  # Any more would hide the readings.


@dataclass(frozen=True)
class BoardChanges:
    """What must be moved, put on and taken off to turn one board into another."""

    moves: list[tuple[Piece, Piece]]
    """Each piece of terrain as it was, and as it is to be."""
    added: list[Piece]
    """The terrain that is new, and the objectives that lie somewhere new."""
    gone: list[Piece]
    spare_objectives: int
    """How many fewer objective markers there are."""


def changes_between(before: Layout, after: Layout) -> BoardChanges:
    """Returns what differs between two boards.

    Pieces that are alike can stand in for each other, so the nearest are paired first.
    """
    old = {}
    new = {piece.id: piece for piece in after.pieces if piece.kind is not Kind.DECORATION}
    for piece in before.pieces:
        if same := next((other for other in new.values() if are_alike(piece, other)), None):
            del new[same.id]
        elif piece.is_terrain:
            old[piece.id] = piece
    pairs = [
        pair for pair in product(old.values(), new.values()) if _are_the_same_thing(after, *pair)
    ]
    moves = []
    for was, now in sorted(pairs, key=lambda pair: math.dist(pair[0].centre, pair[1].centre)):
        if was.id in old and now.id in new:
            moves.append((old.pop(was.id), new.pop(now.id)))
    spare = len(before.of_kind(Kind.OBJECTIVE)) - len(after.of_kind(Kind.OBJECTIVE))
    return BoardChanges(moves, list(new.values()), list(old.values()), max(0, spare))


def move_sheet(before: Layout, after: Layout, paper: Paper) -> list[PageBlock]:
    """Returns a summary, a map and a table of readings for only what differs between two boards."""
    before, after = battle.before_battle(before), battle.before_battle(after)
    width, changes = paper.text_width, changes_between(before, after)
    listed = {now.id for _, now in changes.moves} | {piece.id for piece in changes.added}
    measured = [
        placement
        for placement in measure_placements(after)
        if any(piece.id in listed for piece in placement.pieces)
    ]
    trails = _trail_overlay(changes) if len(changes.moves) <= _MOST_TRAILS else None
    summary = flow.paragraph(_describe_changes(changes), width, HEADING)
    table = readings_table(after, measured, width)
    legend = 2 * flow.SMALL.height if trails else 0
    room = paper.text_height - flow.stack([*summary, *table]).height - legend - 1
    least, most = (share * paper.text_height for share in _MAP_SHARES)
    height = room if least <= room < most else most
    chart = TableMap(map_content(after.without_armies, measured), width, height, overlay=trails)
    return [*summary, chart.block, *table]


def _are_the_same_thing(layout: Layout, first: Piece, second: Piece) -> bool:
    """Tells whether one real piece could serve as both, since they have one name, kind and size."""
    is_same_size = math.isclose(first.size, second.size, abs_tol=0.05)
    if nominal := first.parts[0].nominal:  # A published feature may jut out of its footprint.
        is_same_size |= nominal == second.parts[0].nominal
    is_same_name = footprint_name(layout, first) == footprint_name(layout, second)
    return is_same_name and first.kind == second.kind and is_same_size


def _describe_changes(changes: BoardChanges) -> str:
    """Returns the sentences that say how much moves, and what to take off and put on."""
    count = len(changes.moves)
    sentences = [f"Move {count_text(count, 'piece')} of terrain." if count else "No terrain moves."]
    for verb, labels in zip(("Take off", "Put on"), _count_removed_and_added(changes), strict=True):
        if labels:
            things = (
                f"{number} × {isolate_right_to_left(label)}" for label, number in labels.items()
            )
            sentences.append(f"{verb}: {', '.join(things)}.")
    if not all(piece.is_terrain for piece in changes.added):
        sentences.append("Put the objectives that are listed in their new places.")
    if changes.spare_objectives:
        sentences.append(f"Take off {count_text(changes.spare_objectives, 'spare objective')}.")
    return " ".join(sentences)


def _count_removed_and_added(changes: BoardChanges) -> tuple[Counter[str], Counter[str]]:
    """Counts what leaves the table and what comes to it.

    A wall that stood with a marsh, as one piece, and now stands alone does neither.
    """
    added = [piece for piece in changes.added if piece.is_terrain]
    grouped_before = _count_companions([*(was for was, _ in changes.moves), *changes.gone])
    grouped_after = _count_companions([*(now for _, now in changes.moves), *added])
    off = Counter(piece.label for piece in changes.gone) + grouped_before
    on = Counter(piece.label for piece in added) + grouped_after
    staying = off & on & (grouped_before + grouped_after)
    return off - staying, on - staying


def _count_companions(pieces: list[Piece]) -> Counter[str]:
    """Counts the owned items that are put down together with another, as parts of one piece."""
    parts = (part for piece in pieces for part in piece.parts[1:])
    return Counter(shorten(part.item) for part in parts if part.item and not part.attached)


def _trail_overlay(changes: BoardChanges) -> Overlay | None:
    """Returns an overlay of where pieces were and where they go, or None if none moves or leaves."""
    lines = [(was.centre, now.centre, "") for was, now in changes.moves]
    lines += [(piece.centre, piece.centre, "Take off") for piece in changes.gone]
    old = [*(was for was, _ in changes.moves), *changes.gone]
    ghosts = tuple(piece.footprint for piece in old)
    return Overlay(_LEGEND, lines=tuple(lines), ghosts=ghosts) if ghosts else None
