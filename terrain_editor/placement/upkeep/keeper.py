"""Looks after the scenery of an open board. The code that does the work loads at the first edit."""

from collections import deque
from typing import TYPE_CHECKING

from terrain_editor.model import Kind, Layout

if TYPE_CHECKING:
    from terrain_editor.placement.upkeep.carrying import Carrier
    from terrain_editor.placement.upkeep.runs import Run

_RUNS_REMEMBERED = 50
_ROAD_CUT = "That leaves a road no way through. Move it again, or undo, to bring the road back."


class SceneryKeeper:
    """Carries scenery through each frame of a drag, and makes it follow each edit."""

    def __init__(self) -> None:
        self._carrier: Carrier | None = None
        self._runs: deque[Run] = deque(maxlen=_RUNS_REMEMBERED)
        self.remark = ""
        """What the user should be told about the last edit, if anything."""

    def carry(self, before: Layout, preview: Layout) -> Layout:
        """Returns a frame of a drag, with the scenery of the moving pieces taken along as it is."""
        if preview.pieces is before.pieces:
            return preview
        if not self._carrier or self._carrier.layout is not before:
            from terrain_editor.placement.upkeep.carrying import Carrier

            self._carrier = Carrier(before)
        return self._carrier.carry(preview)

    def follow(self, before: Layout, after: Layout) -> Layout:
        """Returns the edited board with its scenery put right."""
        self.remark = ""
        boards = (before, after, *(run.start for run in self._runs))
        if after.pieces is before.pieces or not any(
            board.of_kind(Kind.DECORATION, Kind.ROAD) for board in boards
        ):
            return after
        from terrain_editor.placement.upkeep.runs import extend_run

        run = extend_run(self._runs, before, after)
        if self._runs and self._runs[-1].ids == run.ids:
            self._runs.pop()
        self._runs.append(run)
        self.remark = _ROAD_CUT if run.has_cut_a_road else ""
        return run.result
