"""Shows on the table where the thing in hand may go."""

from collections.abc import Sequence

from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.model import Layout, Piece, Table
from terrain_editor.model.base.geometry import NOTHING, Shape
from terrain_editor.rulesets import registry

_ROUNDING = 0.35  # Inches.


def find_allowed_region(layout: Layout, pieces: Sequence[Piece]) -> Shape | None:
    """Returns where the first piece's centre may go if these pieces are dragged, if that can be told."""
    from terrain_editor.placement.space.leeway import find_leeway

    if (leeway := find_leeway(registry.rulebook(layout), layout, pieces)) is None:
        return None
    # Splinters that no hand could hit only make the table look broken.
    core = leeway.buffer(-_ROUNDING, quad_segs=3)
    return leeway if core.is_empty else core.buffer(0.95 * _ROUNDING, quad_segs=3)


def find_region_for_new(layout: Layout, pieces: Sequence[Piece]) -> Shape | None:
    """Returns where the first piece's centre may go if these pieces are added, with any twins."""
    # Far off the table, nothing stands on them and each has room for a twin.
    away = -2 * layout.table.length
    added = layout.with_added_pieces(*(piece.moved(away, away) for piece in pieces))
    board = sync_twins(layout, added)
    return find_allowed_region(board, board.pieces[len(layout.pieces) : len(added.pieces)])


def paint_lit_area(marker: MarkPainter, table: Table, region: Shape) -> None:
    """Shades the table but for `region`, with no hard outline, since it comes with every drag."""
    marker.paint_translucent_fill(table.shape.difference(region), "#101820", 0.17)
    marker.paint_translucent_fill(region, "#fffbd0", 0.18)
    marker.paint_plain_outline(region, "#60fff8d0", 1)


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
