"""The tool with a unit in hand."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.editing import armies
from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.tools.aiming import find_start
from terrain_editor.gui.canvas.tools.allowed_region import paint_allowed_region
from terrain_editor.gui.canvas.tools.carrying import CarryingTool
from terrain_editor.model import Layout, Model, Point
from terrain_editor.model.base.geometry import NOTHING, Shape

Models = Sequence[Model]


class DeployTool(CarryingTool):
    """Shows a unit's models at the pointer, until a click puts them down."""

    hint = "Click, or the arrows and Enter, to put the unit down · R turns it · Esc puts it back"

    def __init__(
        self,
        document: Document,
        pose: Callable[[Point, float], Models],
        put: Callable[[Models], object],
        set_aside: Callable[[], None],
        objection: Callable[[Models], str] = lambda _: "",
        region: Shape = NOTHING,
    ) -> None:
        """Takes the functions that place the unit, and the `region` to light up for it.

        `pose` returns the models at a point, turned by so many degrees from their usual facing.
        `put` deploys them, `set_aside` is called on Esc, and `objection` says why they may not
        stand there, or returns "".
        """
        super().__init__(document)
        self._pose, self._put, self._set_aside = pose, put, set_aside
        self._objection, self._region = objection, region

    def take_up(self) -> None:
        """Holds the unit where it may stand, unless it is somewhere already."""
        self.at = self.at or find_start(
            self.document.committed,
            self._region,
            lambda at: not self._objection(self._pose(at, self.angle)),
        )
        self.update_preview()

    def leave(self) -> None:
        """Lets the unit go out of sight, unless it has a region to wait in for the arrow keys."""
        super().leave()
        if not self._region.is_empty:
            self.take_up()

    def update_preview(self) -> None:
        """Previews the board with the carried models deployed, or clears the preview if they are nowhere."""
        layout = self.document.committed
        self.document.preview(
            self.at and armies.deploy_models(layout, self._pose(self.at, self.angle))
        )

    def put_down(self, keep: bool) -> None:
        if self.at:
            self._put(self._pose(self.at, self.angle))

    def abort_gesture(self) -> None:
        self.document.preview(None)

    def cancel(self) -> None:
        self._set_aside()

    def paint(self, marker: MarkPainter) -> None:
        """Draws where the unit may deploy, the models' warnings, and any objection to the current spot."""
        paint_allowed_region(marker, self.document.layout.table, self._region, None)
        paint_model_warnings(self.document.layout, marker)
        if self.at and (objection := self._objection(self._pose(self.at, self.angle))):
            marker.paint_tag(self.at, objection, ERROR, below=34)


def paint_model_warnings(layout: Layout, marker: MarkPainter) -> None:
    """Puts a warning sign over each model that breaks a rule, or just one over a unit whose models all do."""
    marked: set[Model] = set()
    for advice in find_advice(layout):
        is_whole = len(advice.models) == len(layout.models_by_host[advice.unit])
        marked.update([min(advice.models, key=attrgetter("y", "x"))] if is_whole else advice.models)
    for model in marked:
        marker.paint_warning((model.x, model.footprint.bounds[1]))
