"""Puts one piece right by the board's own rules: moves it to a legal spot, or rolls it again."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

import shapely

from terrain_editor.analysis.sight import blockers_of
from terrain_editor.model import reshaping
from terrain_editor.model.courses import course_through, crossings_of
from terrain_editor.model.editing import movable
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.terrain import LANDSCAPE
from terrain_editor.rules import placing, registry
from terrain_editor.rules.dice import seeded, whim
from terrain_editor.rules.findings import Finding, agree
from terrain_editor.rules.ground import takes_room
from terrain_editor.rules.pieces.meander import courses
from terrain_editor.rules.room import Room

_TRIES = 30


def room_for(layout: Layout, piece: Piece) -> Room:
    """Where the rules let `piece` lie, among the rest of the layout."""
    others = layout.without([piece.id])
    limits = [rules.limits(others, piece) for rules in registry.in_force(layout)]
    areas = [each.within for each in limits if each.within is not None]
    within = shapely.intersection_all([layout.table.shape, *areas])
    if not takes_room(piece):
        return Room(others.but(pieces=()), within)
    barred = [each.barred for each in limits]
    if blockers_of(piece):
        barred.insert(0, placing.sight_lines(others))
    return Room(others, within, shapely.union_all(barred), max(each.gap for each in limits))


def faults(layout: Layout) -> set[str]:
    return {finding.key for finding in registry.check(layout) if not finding.agreed}


def fixed(layout: Layout, finding: Finding, favoured: Sequence[str] = ()) -> Layout:
    """`layout` with one of the finding's pieces at the nearest spot that cures it and breaks nothing.

    A piece in `favoured`, such as the one just dragged, is moved before any other.
    """
    if not finding.pieces:
        raise TerrainError("Moving a piece cannot fix that.")
    tolerated = faults(layout) - {finding.key}
    cures = []
    for piece in movable(layout, finding.pieces):
        for cure in _nearby(layout, piece):
            if faults(layout.with_pieces([cure])) <= tolerated:
                cures.append((piece.id not in favoured, math.dist(piece.centre, cure.centre), cure))
                break
    if not cures:
        raise TerrainError("No spot on the table fixes that. Change the piece, or agree to it.")
    return layout.with_pieces([min(cures, key=lambda cure: cure[:2])[2]])


def _nearby(layout: Layout, piece: Piece) -> Iterator[Piece]:
    if piece.parts[0].bends:
        first, *middle, last = map(layout.table.clamp, reshaping.points_of(piece, 0))
        bends = [layout.table.onto_edge(first), *middle, layout.table.onto_edge(last)]
        with suppress(TerrainError):  # It may lie so far off that only moving it whole can help.
            yield reshaping.with_points(piece, 0, bends, layout.table)
    room = room_for(layout, piece)
    for turn in (0, 90, 45, 135):
        if found := room.nearest(piece.turned(turn)):
            yield found


def rolled_again(layout: Layout, piece_id: str) -> Layout:
    """Another piece from the board's own dice table, in the old one's place or near it."""
    [old] = movable(layout, [piece_id])
    if old.kind not in LANDSCAPE:
        raise TerrainError(f"{old.label} is not from a dice table.")
    layout = seeded(layout)
    rest, chance = layout.without([old.id]), whim(layout, "again")
    tolerated = faults(rest) | faults(layout)
    is_course = bool(old.parts[0].bends)
    candidates = _new_courses if is_course else _new_pieces
    for new in candidates(rest, old, chance):
        after = layout.with_pieces([new])
        if is_course:
            after = _with_consent_kept(after, old.id)
        if faults(after) <= tolerated and not _is_in_error(after, old.id):
            text = f"{old.label} is rolled again, and becomes {new.label}."
            return after.logged(text, piece=old.id)
    raise TerrainError("Nothing else that the dice gave fits there.")


def _with_consent_kept(layout: Layout, river_id: str) -> Layout:
    """Consent to a long river goes with the river."""
    consented = {each.rule for each in layout.agreements if each.pieces == (river_id,)}
    findings = (each for each in registry.check(layout) if each.pieces == (river_id,))
    return agree(layout, [each for each in findings if each.rule in consented])


def _is_in_error(layout: Layout, piece_id: str) -> bool:
    return any(piece_id in each.pieces and each.is_open_error for each in registry.check(layout))


def _in_place_of(old: Piece, new: Piece) -> Piece:
    return new.but(
        id=old.id, player=old.player, turn=old.turn, due=old.due, twin=old.twin, group=old.group
    )


def _new_pieces(rest: Layout, old: Piece, chance: Random) -> Iterator[Piece]:
    rules = registry.rule_set(rest.rules or registry.DEFAULT_RULES)
    for _ in range(_TRIES):
        if rolled := rules.roll_piece(rest, chance):
            new = _in_place_of(old, rolled).at(old.centre).but(angle=old.angle)
            if found := room_for(rest, new).nearest(new):
                yield found


def _new_courses(rest: Layout, old: Piece, chance: Random) -> Iterator[Piece]:
    part = old.parts[0]
    for across in (part.line.length > rest.table.depth * 0.9, False):
        for bends in courses(Room(rest), part.width, chance, across=across):
            new = assemble(old.name, [course_through(part, bends, rest.table)], roll=old.roll)
            for crossing in crossings_of(old):
                new = placing.with_another_crossing(rest, new, crossing.name, crossing.player)
            yield _in_place_of(old, new)
