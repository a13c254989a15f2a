"""Puts one piece right by the board's own rules: moves it to a legal spot, or rolls it again."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random

import shapely

from terrain_editor.editing import reshaping
from terrain_editor.editing.arranging import carry_stacked_pieces, require_movable_pieces
from terrain_editor.editing.courses import course_through, crossings_of, is_on_table_edge
from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.library.games import with_game_effects
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.base.work import counted
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import LANDSCAPE
from terrain_editor.placement.places import find_nearest_place
from terrain_editor.placement.scenery.meander import propose_courses
from terrain_editor.placement.space.leeway import find_leeway
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.checks.blame import Breach, MoveOrder
from terrain_editor.rules.checks.findings import Finding, agree
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import chance_for, ensure_seed
from terrain_editor.rulesets import registry

_NO_SPOT = "No spot on the table fixes that. Change the piece, or agree to it."
_TRIES = 30
_SHIFTS = (-8, -4, -2, -1, 0, 1, 2, 4, 8)


def room_for(layout: Layout, piece: Piece) -> Room:
    """Returns where the rules let `piece` lie, among the rest of the layout."""
    return Room.under_rules(registry.rulebook(layout, piece.kind), layout, piece)


def find_open_finding_keys(layout: Layout) -> set[str]:
    """Returns the keys of the board's findings, errors and advice alike, that are not agreed."""
    return {finding.key for finding in registry.check(layout) if not finding.agreed}


def find_open_error_keys(layout: Layout) -> set[str]:
    """Returns the keys of the board's errors that are not agreed."""
    return {finding.key for finding in registry.check(layout) if finding.is_open_error}


def fix_finding(layout: Layout, finding: Finding, favoured: Sequence[str] = ()) -> Layout:
    """Moves one of a finding's pieces to the nearest spot that cures it and breaks nothing else.

    A piece whose id is in `favoured`, such as the one just dragged, is moved before any other.
    """
    if not finding.pieces:
        raise TerrainError("Moving a piece cannot fix that.")
    tolerated = find_open_finding_keys(layout) - {finding.key}
    cures = []
    for piece in require_movable_pieces(layout, finding.suspects):
        for cure in _propose_fixes(layout, piece):
            if find_open_finding_keys(layout.with_pieces([cure])) <= tolerated:
                cures.append((piece.id not in favoured, math.dist(piece.centre, cure.centre), cure))
                break
    if not cures:
        raise TerrainError(_NO_SPOT)
    return layout.with_pieces([min(cures, key=lambda cure: cure[:2])[2]])


def cure_breaches(layout: Layout, breaches: Sequence[Breach], order: MoveOrder) -> Layout:
    """Moves each breach's piece to the nearest spot that cures all that a move can, with no new error.

    The rest of its group goes too, if it was moved with it. Twins and loads are left to follow.
    Raises `TerrainError` if none of the pieces has such a spot.
    """
    fixed = layout
    for breach in counted(breaches, "Piece"):
        fixed = fixed.with_pieces(_find_cure(_with_followers(layout, fixed), breach, order))
    if fixed == layout:
        raise TerrainError(_NO_SPOT)
    return fixed


def _with_followers(before: Layout, after: Layout) -> Layout:
    """Returns `after` with twins, and whatever stands on a piece, moved to follow the edit."""
    return sync_twins(before, carry_stacked_pieces(before, after))


def _find_cure(layout: Layout, breach: Breach, order: MoveOrder) -> list[Piece]:
    """Returns the pieces that must move to cure a breach, in their new places; or none if it is
    cured already, or cannot be.
    """
    [piece] = require_movable_pieces(layout, [breach.piece.id])
    still_open = find_open_finding_keys(layout)
    wanted = still_open & {finding.key for finding in breach.all_findings if finding.cures}
    if not wanted:
        return []
    mates = _list_moved_with(layout, piece, order)
    # A group is parted only if the trouble lies between its own pieces.
    if any(mate.id in finding.suspects for finding in breach.findings for mate in mates):
        mates = []
    for moved in _propose_moves(layout, [piece, *mates]):
        findings = registry.check(_with_followers(layout, layout.with_pieces(moved)))
        if not any(
            finding.key in wanted or (finding.is_open_error and finding.key not in still_open)
            for finding in findings
            if not finding.agreed
        ):
            return moved
    return []


def _list_moved_with(layout: Layout, piece: Piece, order: MoveOrder) -> list[Piece]:
    """Returns the other pieces of this one's group or enclosure that last moved when it did."""

    def group_of(member: Piece) -> str:
        return layout.floors.get(member.id, member).group

    return [
        other
        for other in layout.pieces
        if other.id != piece.id and not other.locked and group_of(other) == group_of(piece) != ""
        if order.get(other.id, 0) == order.get(piece.id, 0)
    ]


def _propose_moves(layout: Layout, pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Yields the pieces in places that might cure the first one's findings, the likeliest first."""
    leeway = find_leeway(registry.rulebook(layout), layout, pieces)
    if leeway is not None and not leeway.is_empty:
        end, start = shapely.shortest_line(leeway, shapely.Point(pieces[0].centre)).coords
        yield [piece.moved(end[0] - start[0], end[1] - start[1]) for piece in pieces]
    if len(pieces) == 1:
        yield from ([piece] for piece in _propose_fixes(layout, pieces[0]))


def _propose_fixes(layout: Layout, piece: Piece) -> Iterator[Piece]:
    """Yields the piece in places near its own that might cure a finding, the likeliest first."""
    if piece.parts[0].bends:
        led = list(_lead_to_edges(layout, piece))
        ends = reshaping.points_of(piece, 0)[:: len(piece.parts[0].bends) - 1]
        table = layout.table
        reaches_an_edge = any(is_on_table_edge(table, table.clamp(end)) for end in ends)
        # Moved whole, it would be stranded in mid-table. Only a loose stretch may be.
        if led and (
            reaches_an_edge
            or find_open_finding_keys(layout.with_pieces(led[:1])) < find_open_finding_keys(layout)
        ):
            yield from led
            return
    for other in layout.pieces:
        if other.id != piece.id and "" != other.parts[0].area == piece.parts[0].area:
            start, end = shapely.shortest_line(piece.footprint, other.footprint).coords
            yield piece.moved(end[0] - start[0], end[1] - start[1])
    room = room_for(layout, piece)
    for turn in (0, 90, 45, 135):
        if found := find_nearest_place(room, piece.turned(turn)):
            yield found


def _lead_to_edges(layout: Layout, course: Piece) -> Iterator[Piece]:
    """Yields the course with both its ends on edges: where it lies, and then ever further aside."""
    table = layout.table
    for shift in sorted(product(_SHIFTS, repeat=2), key=lambda shift: math.hypot(*shift)):
        moved = course.moved(*shift)
        first, *middle, last = map(table.clamp, reshaping.points_of(moved, 0))
        inner = [bend for bend in middle if not is_on_table_edge(table, bend)]
        with suppress(TerrainError):  # It may lie too far off the table.
            bends = [table.nearest_border_point(first), *inner, table.nearest_border_point(last)]
            yield reshaping.with_points(moved, 0, bends, table)


def reroll_piece(layout: Layout, piece_id: str) -> Layout:
    """Replaces a piece with another from the board's own dice table, in its place or near it."""
    [old] = require_movable_pieces(layout, [piece_id])
    if old.kind not in LANDSCAPE:
        raise TerrainError(f"{old.label} is not from a dice table.")
    layout = ensure_seed(layout)
    rest, chance = layout.without_pieces([old.id]), chance_for(layout, "again")
    tolerated = find_open_finding_keys(rest) | find_open_finding_keys(layout)
    is_course = bool(old.parts[0].bends)
    candidates = _draw_replacement_courses if is_course else _roll_replacements
    for new in candidates(rest, old, chance):
        after = layout.with_pieces([new])
        if is_course:
            after = _with_consent_kept(after, old.id)
        if find_open_finding_keys(after) <= tolerated and not _is_in_error(after, old.id):
            text = f"{old.label} is rolled again, and becomes {new.label}."
            return after.with_log_line(text, piece=old.id)
    raise TerrainError("Nothing else that the dice gave fits there.")


def _with_consent_kept(layout: Layout, river_id: str) -> Layout:
    """Renews the agreements to an old river for the new one with its id, such as consent to its
    length.
    """
    consented = {
        agreement.rule for agreement in layout.agreements if agreement.pieces == (river_id,)
    }
    findings = (finding for finding in registry.check(layout) if finding.pieces == (river_id,))
    return agree(layout, [finding for finding in findings if finding.rule in consented])


def _is_in_error(layout: Layout, piece_id: str) -> bool:
    """Tells whether a piece is part of any error that is not agreed."""
    return any(
        piece_id in finding.pieces and finding.is_open_error for finding in registry.check(layout)
    )


def _in_place_of(old: Piece, new: Piece) -> Piece:
    """Returns the new piece with the old one's id, owner, turn, twin and group."""
    return new.but(id=old.id, player=old.player, turn=old.turn, twin=old.twin, group=old.group)


def _roll_replacements(rest: Layout, old: Piece, chance: Random) -> Iterator[Piece]:
    """Yields newly rolled pieces, each as near to the old one's place as the `rest` leaves room."""
    rules = registry.usual_rules(rest)
    for _ in range(_TRIES):
        if rolled := rules.roll_piece(rest, chance):
            new = (
                _in_place_of(old, with_game_effects(rest, rolled))
                .at(old.centre)
                .but(angle=old.angle)
            )
            if found := find_nearest_place(room_for(rest, new), new):
                yield found


def _draw_replacement_courses(rest: Layout, old: Piece, chance: Random) -> Iterator[Piece]:
    """Yields new courses for an old river or road, with as many crossings, among the `rest`."""
    part = old.parts[0]
    for across in (part.line.length > rest.table.depth * 0.9, False):
        for bends in propose_courses(Room.among_terrain(rest), part.width, chance, across=across):
            new = assemble_piece(old.name, [course_through(part, bends, rest.table)], roll=old.roll)
            for crossing in crossings_of(old):
                new = hand.with_another_crossing(rest, new, crossing.name, crossing.player)
            yield _in_place_of(old, new)
