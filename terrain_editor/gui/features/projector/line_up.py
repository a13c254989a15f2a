"""Where the table is on one display, and the user's work of lining the two up."""

from PySide6.QtCore import QSize

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.gui.features.projector import memory
from terrain_editor.model import Point, Table
from terrain_editor.sheets.projection.alignment import Alignment
from terrain_editor.sheets.projection.patches import TableShare, fit_on_table, patch_of, size_of


class LineUp:
    """The alignment of one display with one size of table.

    A board is shown only by an alignment that the user has confirmed for just that display, size of
    table and share of it. Any other is only a start for the corners, so no scale is ever assumed.
    """

    def __init__(self, display: str, size: QSize, table: Table) -> None:
        """Takes up the remembered alignment of the display with this key, or else opens a new one."""
        self.display, self.table, self._size = display, table, size
        self.chosen = 0
        """The corner that the keys move."""
        self.paper_at: Point = (0.5, 0.5)
        self._confirmed = memory.recall_alignment(display, table)
        self.is_open = not self._confirmed
        """Whether the corners are on show to be moved, in place of the board."""
        latest = self._confirmed or memory.recall_latest_alignment(display)
        self.other_table = latest.table if latest and not self._confirmed else None
        """The size of table that the display was last lined up for, until this one is confirmed."""
        self.share = latest.share if latest else TableShare.WHOLE
        if not latest:
            self.alignment = Alignment.guess(patch_of(table, self.share), size)
        elif self._confirmed:
            self.alignment = latest.alignment
        else:
            old = latest.alignment.patch
            kept = fit_on_table(table, old[:2], size_of(old))
            patch = kept if self.share is TableShare.OTHER else patch_of(table, self.share)
            # The same four points would still lie on the old table's corners, and so look right.
            self.alignment = latest.alignment.carried_to(patch) or Alignment.guess(patch, size)

    @property
    def patch(self) -> Bounds:
        return self.alignment.patch

    @property
    def can_cancel(self) -> bool:
        """Tells whether the corners are open, and there is a confirmed alignment to go back to."""
        return self.is_open and bool(self._confirmed)

    def open(self) -> None:
        """Shows the corners, to be checked or moved."""
        self.is_open = True

    def confirm(self) -> None:
        """Takes the corners as right and remembers them, unless they cross."""
        if self.alignment.is_sound:
            self._confirmed = memory.KeptAlignment(self.table, self.share, self.alignment)
            memory.remember_alignment(self.display, self._confirmed)
            self.is_open, self.other_table = False, None

    def cancel(self) -> None:
        """Goes back to the alignment that was last confirmed, if there is one."""
        if self._confirmed:
            _, self.share, self.alignment = self._confirmed
            self.is_open = False

    def choose_share(self, share: TableShare) -> None:
        """Opens the corners for another share of the table, since the projector or the table must move."""
        patch = patch_of(self.table, share)
        if kept := memory.recall_alignment(self.display, self.table, share):
            self.alignment = kept.alignment
        elif self.share.is_half and share is self.share.other_half:
            self.alignment = Alignment(patch, self.alignment.corners)
        elif share is not self.share:
            self.alignment = Alignment.guess(patch, self._size)
        self.share, self.is_open = share, True

    def set_patch(self, corner: Point, size: tuple[float, float]) -> None:
        """Says which part of the table the four corners stand on, and leaves them where they are."""
        self.alignment = Alignment(fit_on_table(self.table, corner, size), self.alignment.corners)

    def move_corner(self, at: Point) -> None:
        """Puts the chosen corner at a point, which is given in shares of the display."""
        self.alignment = self.alignment.with_corner(self.chosen, at)

    def nudge_corner(self, east: float, south: float) -> None:
        """Moves the chosen corner by so many inches on the table."""
        self.alignment = self.alignment.nudged(self.chosen, east, south)

    def move_paper(self, at: Point) -> None:
        """Puts the middle of the sheet of paper at a point of the table, or as near as the patch allows."""
        (width, depth), patch = size_of(self.patch), self.patch
        x, y = (at[0] - patch.left) / width, (at[1] - patch.top) / depth
        self.paper_at = min(max(x, 0), 1), min(max(y, 0), 1)

    def turn(self) -> None:
        self.alignment = self.alignment.turned()

    def mirror(self) -> None:
        self.alignment = self.alignment.mirrored()

    def start_again(self) -> None:
        """Puts the corners back in the middle of the display."""
        self.alignment = Alignment.guess(self.patch, self._size)
