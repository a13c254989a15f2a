"""How the palette's rows look: a heading right across, or a picture over a name in whole words."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

ICON = QSize(64, 46)
Index = QModelIndex | QPersistentModelIndex
_NARROWEST = 84
_PADDING = 3
_SMALLEST_TYPE = 0.7  # Of the usual size.
_Align = Qt.AlignmentFlag


def is_heading(index: Index) -> bool:
    """Returns whether a row of the palette is a heading, and not a piece."""
    return Qt.ItemFlag.ItemIsSelectable not in index.flags()


class PaletteView(QListView):
    """A grid of pieces under their headings."""

    def __init__(self, name: str) -> None:
        """Builds the empty grid, which a screen reader calls by this `name`."""
        super().__init__()
        self.setAccessibleName(name)
        # With a viewport that Qt made, PySide would load every widget class to learn its type.
        self.setViewport(QWidget())
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMovement(QListView.Movement.Static)
        self.setItemDelegate(_PaletteDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class _PaletteDelegate(QStyledItemDelegate):
    """Sizes and paints the palette's headings and pieces."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        view = self._view
        # The view leaves room for a scroll bar, whether or not one shows.
        room = view.maximumViewportSize().width() - view.verticalScrollBar().sizeHint().width() - 4
        if is_heading(index):
            return QSize(room, view.fontMetrics().height() + 4 * _PADDING)
        width = room // max(1, room // _NARROWEST)
        font, flags = self._fit_name(index.data(), width - _PADDING)
        name = QFontMetrics(font).boundingRect(0, 0, width - _PADDING, 0, flags, index.data())
        return QSize(width, ICON.height() + name.height() + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if is_heading(index):
            self._paint_heading(painter, option.rect, index.data())
        else:
            self._paint_piece(painter, option, index)
        painter.restore()

    def _paint_heading(self, painter: QPainter, cell: QRect, text: str) -> None:
        palette, font = self._view.palette(), self._view.font()
        band = cell.adjusted(0, _PADDING, 4, -_PADDING)
        painter.fillRect(band, palette.window())
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(palette.windowText().color())
        line = band.adjusted(2 * _PADDING, 0, 0, 0)
        text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width())
        painter.drawText(line, _Align.AlignVCenter, text)

    def _paint_piece(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Paints a piece's picture over its name, highlighted if it is selected."""
        palette, cell, ink = self._view.palette(), option.rect, QPalette.ColorRole.Text
        if QStyle.StateFlag.State_Selected in option.state:
            painter.fillRect(cell, palette.highlight())
            ink = QPalette.ColorRole.HighlightedText
        picture = index.data(Qt.ItemDataRole.DecorationRole)
        painter.drawPixmap(cell.center().x() - ICON.width() // 2, cell.top() + _PADDING, picture)
        below = cell.adjusted(1, ICON.height() + _PADDING, 1 - _PADDING, 0)
        font, flags = self._fit_name(index.data(), below.width())
        painter.setFont(font)
        painter.setPen(palette.color(ink))
        painter.drawText(below, flags, index.data())

    def _fit_name(self, name: str, width: int) -> tuple[QFont, int]:
        """Returns the font and text flags that fit `name` in `width` pixels. Type shrinks before a
        word breaks.
        """
        font, metrics = self._view.font(), self._view.fontMetrics()
        longest = max(map(metrics.horizontalAdvance, name.split()), default=0)
        share = (width - 2) / max(1, longest)
        if longest > width:
            font.setPixelSize(int(self._view.fontInfo().pixelSize() * max(share, _SMALLEST_TYPE)))
        wrap = Qt.TextFlag.TextWordWrap if share >= _SMALLEST_TYPE else Qt.TextFlag.TextWrapAnywhere
        return font, int(_Align.AlignHCenter) | int(wrap)
