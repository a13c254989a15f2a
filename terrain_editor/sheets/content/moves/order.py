"""Orders a change-over's steps so that nothing is put down where something else still stands."""

from collections.abc import Sequence
from dataclasses import replace

from terrain_editor.model.base.english import join_words
from terrain_editor.sheets.content.moves.jobs import Action, Job
from terrain_editor.sheets.content.moves.steps import ChangeStep

_SHIFTS = (Action.MOVE, Action.TURN)  # In the order in which a sheet lists them.
_OVERLAP = 0.1  # Square inches.


def put_in_working_order(jobs: Sequence[Job], steps: Sequence[ChangeStep]) -> list[ChangeStep]:
    """Returns the steps of these jobs, with each move or turn after those that clear its way.

    Where no order does that, as when two pieces swap, a step says what to lift first.
    """
    shifted = [at for action in _SHIFTS for at, job in enumerate(jobs) if job.action is action]
    in_the_way = {
        at: {other for other in shifted if other != at and _lands_on(jobs[at], jobs[other])}
        for at in shifted
    }
    # Markers may stand on terrain, so they wait for it unless they are in its way.
    waiting = {at for at in shifted if jobs[at].link.is_marker}.difference(*in_the_way.values())
    standing, ordered = set(shifted), []
    for action in _SHIFTS:
        todo = [at for at in shifted if jobs[at].action is action]
        while todo:
            at = min(todo, key=lambda at: (at in waiting, len(in_the_way[at] & standing)))
            lifted = sorted(in_the_way[at] & standing)
            ordered.append(_lift_first(steps[at], [steps[other] for other in lifted]))
            standing -= {at, *lifted}
            todo.remove(at)
    return [*ordered, *(step for step in steps if step.action not in _SHIFTS)]


def _lands_on(job: Job, other: Job) -> bool:
    """Tells whether, on any table, one job's thing goes where the other's lies before it is handled."""
    return any(
        board.new[job.link.new_id]
        .footprint.intersection(board.old[other.link.old_id].footprint)
        .area
        > _OVERLAP
        for board in job.link.boards
        if board in other.link.boards
    )


def _lift_first(step: ChangeStep, others: Sequence[ChangeStep]) -> ChangeStep:
    """Returns a step that begins by getting the things of some later steps out of its way."""
    if not others:
        return step
    names = join_words(dict.fromkeys(other.label for other in others))
    return replace(step, note=f"First lift {names} out of the way. {step.note}".rstrip())
