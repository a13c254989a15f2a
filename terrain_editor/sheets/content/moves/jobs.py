"""Decides what is worth doing to each thing between two rounds, and how the table then lies."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import Shape
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import find_open_error_keys
from terrain_editor.search.room.nudges import LEAST_MOVE
from terrain_editor.sheets.content.moves.pairing import (
    IN_PLACE,
    BoardPair,
    Link,
    link_places,
)
from terrain_editor.sheets.content.moves.things import Handful, list_handfuls, measure_misfit

_LEAST_TURN = 1.0  # Inches. A turn that shifts no point of a piece further is not asked for.
_OVERLAP = 0.1  # Square inches.
_ROUNDING = 0.01
_PUBLISHED = "the layout is a published one"
_JOINED = "it is an objective, or joins another area"
_IN_THE_WAY = "it would otherwise lie wrongly against its neighbours"
_ILLEGAL = "the board would otherwise break a rule"


class Action(StrEnum):
    """What is done to one thing, in the order in which a volunteer works."""

    TAKE_OFF = "Take off"
    MOVE = "Move"
    TURN = "Turn"
    CHANGE = "Change"
    """It stays as it lies, but what stands on it or with it changes."""
    PUT_ON = "Put on"
    STAY = "Leave"


class Job(NamedTuple):
    """What is done to one thing on some boards."""

    link: Link
    action: Action
    reason: str = ""
    """Why terrain must move, though by less than `LEAST_MOVE`."""

    @property
    def is_left_off_its_place(self) -> bool:
        """Tells whether the thing is left a little way from where the map has it."""
        is_left = self.action in (Action.TURN, Action.CHANGE, Action.STAY)
        precision = self.link.boards[0].precision
        return is_left and any(_measure_gap(*pair) > precision for pair in self.link.list_pairs())


def plan_jobs(boards: Sequence[BoardPair]) -> list[Job]:
    """Returns a job for everything that is on these boards, before or after."""
    jobs = [_choose_job(link) for link in link_places(boards)]
    # Each piece that is put right may come up against another that was to stay.
    while needed := dict(found for board in boards for found in _find_needed_moves(board, jobs)):
        jobs = [
            Job(job.link, Action.MOVE, needed[job.link]) if job.link in needed else job
            for job in jobs
        ]
    return jobs


def carry_out(board: BoardPair, jobs: Sequence[Job]) -> Layout:
    """Returns the planned board, but with what these jobs leave behind lying where it is left."""
    left: dict[str, Piece] = {}
    for link, action, _ in jobs:
        if board not in link.boards or action not in (Action.TURN, Action.CHANGE, Action.STAY):
            continue
        was, now = board.old[link.old_id], board.new[link.new_id]
        if action is Action.STAY and _count_parts(was) == _count_parts(now):
            pieces = list(map(_keep_pose, was.pieces, now.pieces))
        else:
            shift = was.centre[0] - now.centre[0], was.centre[1] - now.centre[1]
            pieces = [piece.moved(*shift) for piece in now.pieces]
        left |= {piece.id: piece for piece in pieces}
    return board.after.with_pieces(left.values())


def do_most_move(boards: Sequence[BoardPair], jobs: Sequence[Job]) -> bool:
    """Tells whether more than half of the new map's terrain is moved or put on, on any board."""
    for board in boards:
        moves = [
            action in (Action.MOVE, Action.PUT_ON)
            for link, action, _ in jobs
            if link.new_id and board in link.boards and board.new[link.new_id].piece.is_terrain
        ]
        if 2 * sum(moves) > len(moves):
            return True
    return False


def _choose_job(link: Link) -> Job:
    """Returns the least that must be done for a link, judged by that thing alone."""
    if not (link.old_id and link.new_id):
        return Job(link, Action.PUT_ON if link.new_id else Action.TAKE_OFF)
    pairs = link.list_pairs()
    now, gap = pairs[0][1], max(_measure_gap(*pair) for pair in pairs)
    if gap > (IN_PLACE if link.is_marker else LEAST_MOVE - _ROUNDING):
        return Job(link, Action.MOVE)
    reason = _explain_exactness(link.boards[0].after, now)
    if reason and gap > IN_PLACE:
        return Job(link, Action.MOVE, reason)
    least_turn = IN_PLACE if reason else _LEAST_TURN
    can_turn = not (link.is_marker or now.is_course)
    if can_turn and any(measure_misfit(*pair, slides=True) > least_turn for pair in pairs):
        return Job(link, Action.TURN)
    is_changed = any(was.extras != now.extras for was, now in pairs)
    return Job(link, Action.CHANGE if is_changed else Action.STAY)


def _measure_gap(was: Handful, now: Handful) -> float:
    """Returns how far a thing's middle is from its new place or, for a course, its furthest point."""
    return measure_misfit(was, now) if now.is_course else math.dist(was.centre, now.centre)


def _explain_exactness(layout: Layout, handful: Handful) -> str:
    """Returns why a thing must lie exactly where the map has it, or nothing if it need not."""
    if layout.credit and handful.piece.is_terrain:
        return _PUBLISHED
    areas = (area for area in layout.areas if area.role or area.pieces[1:])
    return _JOINED if any(handful.piece in area.pieces for area in areas) else ""


def _find_needed_moves(board: BoardPair, jobs: Sequence[Job]) -> Iterator[tuple[Link, str]]:
    """Yields links whose things cannot be left off their places on this board, each with why."""
    astray = [job for job in jobs if board in job.link.boards and job.is_left_off_its_place]
    if not astray:
        return
    lying = carry_out(board, astray)
    handfuls = board.new | list_handfuls(lying)
    links = [job.link for job in astray]
    if misplaced := [
        link
        for link in links
        if _find_contacts(lying, handfuls, link.new_id)
        != _find_contacts(lying, board.new, link.new_id)
    ]:
        yield misplaced[0], _IN_THE_WAY
        return
    planned = find_open_error_keys(board.after)
    for finding in registry.check(lying):
        if finding.is_open_error and finding.key not in planned:
            at_fault = (
                link
                for link in links
                if any(piece.id in finding.pieces for piece in board.new[link.new_id].pieces)
            )
            yield next(at_fault, links[0]), _ILLEGAL
            return


def _find_contacts(layout: Layout, handfuls: dict[str, Handful], key: str) -> set[str]:
    """Returns the ids of all that one thing overlaps, and an empty id if it overhangs the table."""
    own: Shape = handfuls[key].footprint
    found = {
        other_key
        for other_key, other in handfuls.items()
        if other_key != key and own.intersection(other.footprint).area > _OVERLAP
    }
    overhangs = not handfuls[key].is_course and own.difference(layout.table.shape).area > _OVERLAP
    return found | {""} if overhangs else found


def _count_parts(handful: Handful) -> list[int]:
    """Returns how many parts each of a handful's pieces has."""
    return [len(piece.parts) for piece in handful.pieces]


def _keep_pose(was: Piece, now: Piece) -> Piece:
    """Returns a piece of the new board, with its new role, but lying as it did on the old one."""
    parts = (
        old.but(area=new.area, objective=new.objective)
        for old, new in zip(was.parts, now.parts, strict=True)
    )
    return now.but(x=was.x, y=was.y, angle=was.angle, parts=tuple(parts))
