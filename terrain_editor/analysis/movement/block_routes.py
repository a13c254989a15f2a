"""The manoeuvres by which a block may have got from one place to another."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.movement.blocks import Block, Obstacles, heading_of
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.model.base.geometry import Array, bearing

_LEEWAY = 0.5  # Nobody drags a unit quite straight. So far off its line is still on it.
_NO_TURN = 0.5
_STRIDE = 0.1  # Between the poses that are tested, where some ground is slow.
_STRIDE_DEGREES = 3
SHUFFLING = 2
"""A step to the side or the rear costs so many times its length."""
_WHEELS_TRIED = 181
_JUMP = 2  # A greater change between two of them is where the second wheel changes sides.
_TRIES = 4


class Manoeuvre(NamedTuple):
    """Runs, with a turn between each two. A turn is in degrees clockwise."""

    runs: tuple[float, ...]
    turns: tuple[float, ...] = ()
    sidestep: int = 0
    """If set, the block goes so many quarter turns from straight ahead."""
    is_reform: bool = False
    """Whether it turns about its centre and does nothing else, which takes its whole move."""

    @property
    def pivots(self) -> int:
        """Returns how many pivots of up to a right angle it takes."""
        return sum(math.ceil((abs(turn) - _NO_TURN) / 90) for turn in self.turns)


def list_manoeuvres(start: Block, end: Block, is_wheel: bool) -> Iterator[Manoeuvre]:
    """Yields the simple manoeuvres that lead from one pose to the other."""
    shift, turn = np.subtract(end.centre, start.centre), _shortest_turn(end.angle - start.angle)
    distance = float(np.hypot(*shift))
    if abs(turn) <= _NO_TURN:
        for quarter in range(4):
            if math.dist(shift, distance * heading_of(start.angle + 90 * quarter)) <= _LEEWAY:
                yield Manoeuvre((distance,), sidestep=quarter)
    else:
        if distance <= _LEEWAY:
            yield Manoeuvre((0, 0), (turn,), is_reform=True)
        rest = shift - start.shift_by_turning(np.array(turn), is_wheel, start.angle)
        headings = heading_of(np.array([start.angle, end.angle]))
        both = np.linalg.lstsq(headings.T, rest, rcond=None)[0]
        for runs in np.maximum([both, *np.diag(headings @ rest)], 0):
            if math.dist(runs @ headings, rest) <= _LEEWAY:
                yield Manoeuvre(tuple(runs.tolist()), (turn,))
    yield from _turn_run_and_turn(start, end, is_wheel)


def _turn_run_and_turn(start: Block, end: Block, is_wheel: bool) -> Iterator[Manoeuvre]:
    """Yields the manoeuvres that turn toward the end, run straight there, and turn to its facing."""
    shift, whole = np.subtract(end.centre, start.centre), end.angle - start.angle
    if not is_wheel:
        first = _shortest_turn(bearing(start.centre, end.centre) + 90 - start.angle)
        yield Manoeuvre((0, float(np.hypot(*shift)), 0), (first, _shortest_turn(whole - first)))
        return
    firsts = np.linspace(-180, 180, _WHEELS_TRIED)
    between, seconds = start.angle + firsts, (whole - firsts + 180) % 360 - 180
    rest = shift - start.shift_by_turning(firsts, True, start.angle)
    rest -= start.shift_by_turning(seconds, True, between)
    runs, misses = ((rest * heading_of(between + side)).sum(axis=1) for side in (0, 90))
    steps = np.diff(misses)
    is_hit = (
        (misses[:-1] * misses[1:] <= 0) & (runs[:-1] >= 0) & (steps != 0) & (abs(steps) < _JUMP)
    )
    for hit in np.flatnonzero(is_hit)[:_TRIES]:  # The line of the run passes over the end here.
        at = hit - misses[hit] / steps[hit]
        first, run = (
            float(np.interp(at, range(_WHEELS_TRIED), values)) for values in (firsts, runs)
        )
        yield Manoeuvre((0, run, 0), (first, _shortest_turn(whole - first)))


def _shortest_turn(degrees: float) -> float:
    """Returns the same change of facing as an angle from -180 to 180."""
    return (degrees + 180) % 360 - 180


def price_manoeuvre(
    block: Block, manoeuvre: Manoeuvre, obstacles: Obstacles, is_wheel: bool
) -> tuple[float, Array]:
    """Returns what a manoeuvre costs, which is infinite if it is barred, and the centre's route."""
    is_wheel &= not manoeuvre.is_reform
    stride = _STRIDE if obstacles.slow else min(block.width, block.depth) / 2
    centres, angles, lengths = [np.array([block.centre])], [np.array([block.angle])], [np.zeros(1)]
    is_run = [np.zeros(1, bool)]

    def add(shifts: Array, turned: Array, length: float, runs: bool) -> None:
        """Adds the poses of one run or turn, given from the last pose so far."""
        centres.append(centres[-1][-1] + shifts)
        angles.append(angles[-1][-1] + turned)
        lengths.append(np.full(len(turned), length / len(turned)))
        is_run.append(np.full(len(turned), runs))

    for run, turn in zip(manoeuvre.runs, (*manoeuvre.turns, 0), strict=True):
        angle = angles[-1][-1]
        if run:
            steps = np.linspace(0, run, math.ceil(run / stride) + 1)[1:]
            length = run * (SHUFFLING if manoeuvre.sidestep else 1)
            add(
                steps[:, None] * heading_of(angle + 90 * manoeuvre.sidestep),
                0 * steps,
                length,
                True,
            )
        if turn:
            steps = np.linspace(0, turn, math.ceil(abs(turn) / _STRIDE_DEGREES) + 1)[1:]
            arc = is_wheel * block.width * math.radians(abs(turn))
            add(block.shift_by_turning(steps, is_wheel, angle), steps, arc, False)
    route = np.concatenate(centres)
    shapes = block.shapes_at(route, np.concatenate(angles), inset=3 * SLACK)
    shapely.prepare([obstacles.terrain, obstacles.units, *(shape for shape, _ in obstacles.slow)])
    is_barred = shapely.intersects(obstacles.terrain, shapes).any()
    is_barred |= shapely.intersects(obstacles.units, shapes[np.concatenate(is_run)]).any()
    rates = 1 + sum(price * shapely.intersects(shape, shapes) for shape, price in obstacles.slow)
    return math.inf if is_barred else float((np.concatenate(lengths) * rates).sum()), route
