"""Fits templates to a card. Each is tried everywhere, and the largest good fits are taken first."""

import heapq
import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely

from terrain_editor.cards.pieces.found import Found, Template
from terrain_editor.cards.seeing.evidence import Evidence, Probe
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.work import allow_cancel

SURE = 0.87
"""The quality from which a fit needs no second look."""
LIKELY = 0.72
POSSIBLE = 0.64
"""The least quality of a piece that lies against another with no line between them."""
_SPOT_STEP = 4  # Pixels between the places that are tried.
_ANGLE_STEP = 5
_MOST_TRIED = 6000  # Poses of one template that are judged in full.
# Once the set has run out of its like, a piece is worth less unless its quality is near perfect.
_SPARE_WORTH = ((0.88, 0.96), (0.3, 1))
_MOST_SETTLED = 3  # Rough fits of one template in one neighbourhood. A logo offers hundreds.
_MOST_SETTLED_IN_ALL = 400  # Only a picture that is no card comes near this.
_NEIGHBOURHOOD = 20  # Pixels.
_MOST_OVERLAP = 0.1  # The share of a piece that may lie on others, by the errors of both.
_NEARLY_SQUARE = 7  # Degrees.
_SQUARE_MERIT = 0.92
_NUDGES = np.array(list(itertools.product((0, -1, 1), repeat=3)), float)


def list_spots(evidence: Evidence, taken: Sequence[Found]) -> Array:
    """Returns places all over the terrain that is not yet taken, at which a piece's middle could be."""
    card = evidence.card
    rows, columns = np.nonzero(card.terrain[::_SPOT_STEP, ::_SPOT_STEP])
    spots: Array = (np.c_[columns, rows] * _SPOT_STEP + 0.5) * card.pixel
    ground = shapely.union_all([piece.shape for piece in taken])
    shapely.prepare(ground)
    return spots[~shapely.contains_xy(ground, *spots.T)]


def list_candidates(
    evidence: Evidence, template: Template, spots: Array, least: float
) -> Iterator[Found]:
    """Yields the best rough fits of a template at these spots, no two of them much alike."""
    turns = [angle for angle, is_mirrored in template.likenesses if not is_mirrored]
    has_hands = len(turns) == len(template.likenesses)
    for is_mirrored in (False, True)[: 1 + has_hands]:
        probe = template.probes[is_mirrored]
        angles = range(0, 360 // len(turns), _ANGLE_STEP)
        poses = np.concatenate([evidence.list_filled_poses(probe, spots, turn) for turn in angles])
        if len(poses) > _MOST_TRIED:
            sparse = probe._replace(border=probe.border[::5], outwards=probe.outwards[::5])
            poses = poses[np.argsort(-evidence.measure_crispness(sparse, poses))[:_MOST_TRIED]]
        quality = evidence.match(probe, poses, is_rough=True).quality
        order = np.argsort(-quality)[: np.count_nonzero(quality > least)]
        cells = poses[order] // (
            _SPOT_STEP * 3 * evidence.card.pixel,
            _SPOT_STEP * 3 * evidence.card.pixel,
            20,
        )
        for index in order[np.unique(cells, axis=0, return_index=True)[1]]:
            rough = Found(template, (0, 0), 0, is_mirrored, quality=float(quality[index]))
            yield rough.posed(poses[index])


def settle(evidence: Evidence, found: Found) -> Found:
    """Moves a rough fit to where its border lies best on the card's edges, and judges it there.

    Most pieces are square to the table, so a ragged one is taken to be unless it plainly is not.
    """
    pose, merit = _climb(evidence, found.probe, found.pose, _NUDGES)
    square = 90 * round(pose[2] / 90)
    if 0.5 < abs(pose[2] - square) < _NEARLY_SQUARE:
        sideways = _NUDGES[_NUDGES[:, 2] == 0]
        squared, its_merit = _climb(evidence, found.probe, np.append(pose[:2], square), sideways)
        pose = squared if its_merit > merit * _SQUARE_MERIT else pose
    match = evidence.match(found.probe, pose[None])
    return found.posed(pose).but(quality=float(match.quality[0]), exposed=float(match.exposed[0]))


def _climb(evidence: Evidence, probe: Probe, pose: Array, nudges: Array) -> tuple[Array, float]:
    """Returns the best pose that ever smaller nudges reach, and its merit."""
    pixel = evidence.card.pixel
    # A step of the angle moves the far corners as much as a step sideways does.
    unit = np.array([pixel, pixel, np.degrees(pixel / np.hypot(*probe.border.T).max())])
    for step in (3, 2, 1, 1, 0.5, 0.25):
        poses = pose + nudges * unit * step
        merits = evidence.measure_sharpness(probe, poses)
        if step >= 1:
            match = evidence.match(probe, poses)
            merits = merits + match.quality + match.exposed / 2
        pose = poses[merits.argmax()]
    return pose, float(merits.max())


def choose_fits(
    evidence: Evidence,
    candidates: Sequence[Found],
    taken: Sequence[Found],
    accepts: Callable[[Found], bool],
) -> list[Found]:
    """Returns those candidates, settled, that explain most of the card and keep off one another."""
    chosen = list(taken)
    order = itertools.count()

    def worth(found: Found) -> float:
        used = sum(other.template is found.template for other in chosen)
        is_spare = bool(found.template.items) and used >= found.template.quantity
        share = np.interp(found.quality, *_SPARE_WORTH) if is_spare else 1
        return float(found.template.shape.area * found.quality**4 * share)

    queue = [(-worth(found), next(order), found, False) for found in candidates]
    heapq.heapify(queue)
    ground = shapely.union_all([piece.shape for piece in chosen])
    settled = Counter[object]()
    while queue:
        promised, _, found, is_settled = heapq.heappop(queue)
        where = (found.template, *(at // (_NEIGHBOURHOOD * evidence.card.pixel) for at in found.at))
        if shapely.contains_xy(ground, *found.at) or (
            not is_settled and settled[where] >= _MOST_SETTLED
        ):
            continue
        allowed = _MOST_OVERLAP if is_settled else 2 * _MOST_OVERLAP
        if found.shape.intersection(ground).area > allowed * found.shape.area:
            continue
        if not is_settled:
            if settled.total() >= _MOST_SETTLED_IN_ALL:
                continue
            allow_cancel()
            settled[where] += 1
            found = settle(evidence, found)
            heapq.heappush(queue, (-worth(found), next(order), found, True))
        elif worth(found) < -promised:
            heapq.heappush(queue, (-worth(found), next(order), found, True))
        elif accepts(found):
            chosen.append(found)
            ground = ground.union(found.shape)
    return chosen[len(taken) :]
