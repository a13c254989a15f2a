"""Shows on the table where the thing in hand may go."""

from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.model import Piece, Table
from terrain_editor.model.base.geometry import NOTHING, Shape


def paint_allowed_region(
    marker: MarkPainter, table: Table, region: Shape, laid: Piece | None
) -> None:
    """Brightens `region` and dims the rest of the table, but spares the piece that is `laid`."""
    if not region.is_empty:
        spared = laid.footprint if laid else NOTHING
        marker.paint_translucent_fill(
            table.shape.difference(region).difference(spared), "#000000", 0.17
        )
        marker.paint_translucent_fill(region.difference(spared), "#fffbd0", 0.3)
        marker.paint_outline(region, "#fff2a0", 0.6)
