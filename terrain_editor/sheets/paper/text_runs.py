"""Shares runs of text between the columns beside a map and those under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock

_Heights = Sequence[float]


@dataclass(frozen=True)
class TextRun:
    """Some blocks that are read one after another, such as a chapter."""

    blocks: Sequence[PageBlock]
    is_kept_together: bool = False
    """Whether it stays in one place: in one column, or in neighbours from the top of the first."""

    @property
    def height(self) -> float:
        return sum(block.height for block in self.blocks)


def share_out(
    runs: Sequence[TextRun], beside: _Heights, under: _Heights
) -> tuple[list[PageBlock], list[PageBlock]]:
    """Returns a column for each of these heights, `beside` first, and the blocks left over.

    As many as can be are set whole in one of the two places, and beside the map for choice,
    where those that are kept together have the first claim. The rest run on in the room left.
    """
    count, (first, second) = next(
        (count, shares)
        for count in range(len(runs), -1, -1)
        if (shares := _share_whole(runs[:count], beside, under))
    )
    side, rest = _fill([*first, *runs[count:]], beside)
    foot, rest = _fill([*second, *rest], under)
    return [*side, *foot], [block for run in rest for block in run.blocks]


def _share_whole(runs: Sequence[TextRun], *places: _Heights) -> tuple[list[TextRun], ...] | None:
    """Returns the runs for each place, such that none is split between them; or else None."""
    heights = [run.height for run in runs]
    choices = sorted(
        product(range(len(places)), repeat=len(runs)),
        key=lambda choice: [
            at for at, run in zip(choice, runs, strict=True) if run.is_kept_together
        ],
    )
    for choice in choices:
        chosen = [[i for i, at in enumerate(choice) if at == place] for place in range(len(places))]
        if any(
            sum(heights[i] for i in some) > sum(room)
            for some, room in zip(chosen, places, strict=True)
        ):
            continue
        shares = tuple([runs[i] for i in some] for some in chosen)
        if not any(_fill(some, room)[1] for some, room in zip(shares, places, strict=True)):
            return shares
    return None


def _fill(runs: Sequence[TextRun], heights: _Heights) -> tuple[list[PageBlock], list[TextRun]]:
    """Fills neighbouring columns in order, and returns them and the runs that are left over."""
    columns: list[list[PageBlock]] = [[] for _ in heights]
    at, used, rest = 0, 0.0, []
    for index, run in enumerate(runs):
        if run.is_kept_together and used and used + run.height > heights[at]:
            at, used = at + 1, 0
        room = [height - (0 if step else used) for step, height in enumerate(heights[at:])]
        filled, left_over = flow.fill_columns(run.blocks, room)
        if left_over and run.is_kept_together:
            rest = list(runs[index:])
            break
        for column, block in enumerate(filled, at):
            if block.height:
                columns[column].append(block)
                at, used = column, sum(block.height for block in columns[column])
        if left_over:
            rest = [TextRun(left_over), *runs[index + 1 :]]
            break
    return [flow.stack(column) for column in columns], rest
