"""Which enemy units some models see, and are seen by."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from terrain_editor.analysis.armies.clear_line import Segment
from terrain_editor.analysis.armies.concealment import Concealment
from terrain_editor.analysis.armies.sightings import SightMatrix
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.armies.standing import list_enemies, union_of_bases
from terrain_editor.model import Layout, Model

_Pair = tuple[int, int]


class Contact(NamedTuple):
    """An enemy unit that has a line of sight to or from some models."""

    unit: str
    """The enemy unit's id."""
    seen: tuple[Model, ...]
    """Its models that ours see."""
    seeing: tuple[Model, ...]
    """Its models that see ours."""
    line: Segment | None
    """A line that proves that it sees ours, or else that ours see it."""
    distance: float
    """The gap between the nearest bases."""
    is_undetected: bool
    """Whether ours would see it, but that it is Hidden."""
    fails_to_detect: bool
    """Whether it would see ours, but that they are Hidden."""


class _Outlook:
    """Sight from the models of one side to those of the other."""

    def __init__(
        self,
        matrix: SightMatrix,
        viewers: Sequence[Model],
        targets: Sequence[Model],
        hiding: Concealment,
    ) -> None:
        self.matrix, self._viewers, self._targets, self._hiding = matrix, viewers, targets, hiding

    def find_pair(self, pairs: Iterator[_Pair], detected: bool = True) -> _Pair | None:
        """Returns a pair with a line of sight, among those whose target is `detected` or is not."""
        detects = self._hiding.detects
        return self.matrix.find_seeing_pair(
            (viewer, target)
            for viewer, target in pairs
            if detects(self._viewers[viewer], self._targets[target]) == detected
        )


def find_contacts(layout: Layout, sight: Sightlines, ours: Sequence[Model]) -> list[Contact]:
    """Returns the enemy units that have a line of sight to or from these models, the nearest first."""
    enemies = list_enemies(layout, ours[0].player)
    our_figures, enemy_figures = (list(map(sight.figure, side)) for side in (ours, enemies))
    hiding, rows = Concealment(layout), range(len(ours))
    matrix = SightMatrix(sight, our_figures, enemy_figures)
    back = matrix.reversed() if sight.is_mutual else SightMatrix(sight, enemy_figures, our_figures)
    outward, inward = _Outlook(matrix, ours, enemies, hiding), _Outlook(back, enemies, ours, hiding)
    our_bases, found = union_of_bases(ours), []
    for unit, theirs in layout.models_by_host.items():
        columns = [column for column, enemy in enumerate(enemies) if enemy in theirs]
        # For each of its models, a viewer and a target that prove sight in each direction, or None.
        seen = {column: outward.find_pair(product(rows, [column])) for column in columns}
        seeing = {column: inward.find_pair(product([column], rows)) for column in columns}
        proofs = [(back, pair) for pair in seeing.values()] + [
            (matrix, pair) for pair in seen.values()
        ]
        line = next((own.find_line(*pair) for own, pair in proofs if pair), None)
        is_undetected = not any(seen.values()) and outward.find_pair(product(rows, columns), False)
        fails = not any(seeing.values()) and inward.find_pair(product(columns, rows), False)
        if line or is_undetected or fails:
            found.append(
                Contact(
                    unit,
                    tuple(enemies[column] for column in columns if seen[column]),
                    tuple(enemies[column] for column in columns if seeing[column]),
                    line,
                    our_bases.distance(union_of_bases(theirs)),
                    bool(is_undetected),
                    bool(fails),
                )
            )
    return sorted(found, key=lambda contact: contact.distance)
