"""Lays each finding at the door of one piece: the one that was moved last."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import shapely

from terrain_editor.model import Layout, Piece, Value
from terrain_editor.model.base.geometry import Shape
from terrain_editor.rules.checks.findings import Finding

MoveOrder = Mapping[str, int]
"""For the id of each piece that has been moved, a number that is higher the later that was."""


class Breach(Value, frozen=True):
    """All the open errors, or else all the advice, for which one piece answers."""

    piece: Piece
    findings: tuple[Finding, ...]
    mirrored: tuple[Finding, ...] = ()
    """Its twin's findings under the same rules, which are put right and agreed with its own."""

    @property
    def is_error(self) -> bool:
        return self.findings[0].is_open_error

    @property
    def all_findings(self) -> tuple[Finding, ...]:
        return self.findings + self.mirrored

    @property
    def lines(self) -> list[str]:
        """Returns what is wrong with the piece and what to do, saying nothing twice, not even its name."""
        name = f"{self.piece.label} "
        lines = (finding.words_for(self.piece.id) for finding in self.findings)
        unnamed = (
            f"It {line.removeprefix(name)}" if line.startswith(name) else line for line in lines
        )
        return list(dict.fromkeys(unnamed))

    @property
    def shape(self) -> Shape:
        """Returns just where the trouble is, which may be the whole piece."""
        shapes = [finding.shape for finding in self.findings]
        if any(shape.is_empty for shape in shapes):
            return self.piece.footprint
        return shapes[0] if len(shapes) == 1 else shapely.union_all(shapes)


def number_moves(order: MoveOrder, before: Layout, by_hand: Layout, after: Layout) -> MoveOrder:
    """Returns the places in the order of the pieces that one more edit moves.

    `by_hand` has only what the user changed. `after` also has what followed, such as twins, which
    counts as moved just before.
    """
    if after.pieces is before.pieces:
        return {}
    old = {piece.id: piece for piece in before.pieces}
    latest = max(order.values(), default=0)
    moves = {}
    for rank, layout in enumerate((after, by_hand), latest + 1):
        for piece in layout.pieces:
            if (was := old.get(piece.id)) is not piece and (not was or _differ(was, piece)):
                moves[piece.id] = rank
    return moves


def _differ(was: Piece, now: Piece) -> bool:
    """Tells whether a piece has changed in a way that a rule could mind."""
    return any(
        getattr(was, field) != getattr(now, field)
        for field in ("x", "y", "angle", "player", "parts")
    )


def list_breaches(layout: Layout, findings: Sequence[Finding], order: MoveOrder) -> list[Breach]:
    """Returns the open findings about pieces, by the piece that answers for each.

    Errors come before advice, and among each the piece that was moved last comes first.
    """
    still_open = [finding for finding in findings if finding.pieces and not finding.agreed]
    if not still_open:
        return []
    pieces = {piece.id: piece for piece in layout.pieces}
    errors = [finding for finding in still_open if finding.is_open_error]
    advice = [finding for finding in still_open if not finding.is_open_error]
    return [
        breach
        for group in (errors, advice)
        for breach in _fold_twins(_assign_findings(group, pieces, order), pieces, order)
    ]


def _assign_findings(
    findings: Sequence[Finding], pieces: Mapping[str, Piece], order: MoveOrder
) -> dict[str, list[Finding]]:
    """Returns the findings by the id of the suspect that was moved last.

    Where that is not known, as on a board that has just been opened, a piece is likelier at fault
    if it is not locked, and the more findings it is a suspect in.
    """
    counts = Counter(suspect for finding in findings for suspect in finding.suspects)

    def weigh(suspect: str) -> tuple[int, bool, int]:
        return order.get(suspect, 0), not pieces[suspect].locked, counts[suspect]

    assigned: dict[str, list[Finding]] = {}
    for finding in findings:
        assigned.setdefault(max(finding.suspects, key=weigh), []).append(finding)
    return assigned


def _fold_twins(
    assigned: dict[str, list[Finding]], pieces: Mapping[str, Piece], order: MoveOrder
) -> Iterable[Breach]:
    """Yields each piece's breach, the last moved first. It takes over what its twin merely repeats."""
    for piece_id in sorted(assigned, key=lambda suspect: -order.get(suspect, 0)):
        if not (own := assigned.pop(piece_id)):
            continue
        piece, rules = pieces[piece_id], {finding.rule for finding in own}
        twins = assigned.get(piece.twin, [])
        mirrored = tuple(finding for finding in twins if finding.rule in rules)
        twins[:] = [finding for finding in twins if finding.rule not in rules]
        yield Breach(piece, tuple(own), mirrored)
