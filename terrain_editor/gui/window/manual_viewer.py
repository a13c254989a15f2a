"""Shows the manual's Markdown pages, with their pictures and the links between them."""

import re
from collections.abc import Iterator
from itertools import product

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QPainter,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
    QTextTableCellFormat,
)
from PySide6.QtWidgets import QTextBrowser

from terrain_editor.library.resources import manual_folder

_MARGIN = 20  # Pixels round the page.
_LINE_HEIGHT = 115  # Percent.


class ManualViewer(QTextBrowser):
    """A reader for the manual, which opens at the user guide."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("User guide")
        self.setOpenExternalLinks(True)
        # A bar that came and went would change the pictures' width, and so the need for a bar.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.sourceChanged.connect(self._show_page)
        self.setSource(QUrl.fromLocalFile(manual_folder() / "guide.md"))

    def loadResource(self, kind: int, address: QUrl | str) -> object:
        """Reads a page, and rewords the two things in a table that Qt's Markdown misreads."""
        content = super().loadResource(kind, address)
        if kind != QTextDocument.ResourceType.MarkdownResource or not content:
            return content
        text = bytes(content.data()).decode().replace("\r\n", "\n")
        # It would show an escaped bar's backslash, and run a block of code into the first cell.
        return text.replace(r"\|", "\N{DIVIDES}").replace("```\n\n|", "```\n\n&nbsp;\n\n|")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._dress_page()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._dress_page()

    def _show_page(self, address: QUrl) -> None:
        """Dresses the page that has just been loaded, and goes to the heading that `address` names."""
        self._dress_page()
        self.scrollToAnchor(address.fragment())

    def _dress_page(self) -> None:
        """Adds what Qt's Markdown lacks, to suit the viewer's present width and colours."""
        editing = QTextCursor(self.document())
        editing.beginEditBlock()  # The page is then laid out once, at the end.
        for block in _blocks_of(self.document()):
            _dress_block(block)
            for cursor in _select_runs(block):
                if cursor.charFormat().isImageFormat():
                    self._fit_picture(cursor)
                elif cursor.charFormat().anchorHref():
                    self._dress_link(cursor)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                self._dress_table(frame)
        editing.endEditBlock()

    def _fit_picture(self, cursor: QTextCursor) -> None:
        """Scales the selected picture to the page's width, and frames it. Qt's own scaling is jagged."""
        form = cursor.charFormat().toImageFormat()
        picture = QImage(manual_folder() / form.name())
        if picture.isNull():
            return
        width = min(picture.width(), max(1, self.viewport().width() - 2 * _MARGIN))
        pixels = round(width * self.devicePixelRatioF())
        picture = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        with QPainter(picture) as painter:
            painter.setPen(self.palette().mid().color())
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        address = self.document().baseUrl().resolved(QUrl(form.name()))
        self.document().addResource(QTextDocument.ResourceType.ImageResource, address, picture)
        form.setWidth(width)
        cursor.setCharFormat(form)

    def _dress_link(self, cursor: QTextCursor) -> None:
        """Colours the selected link, or makes plain words of one to a file outside the manual."""
        form = cursor.charFormat()
        if form.anchorHref().startswith("../"):
            form = QTextCharFormat()
        else:
            form.setForeground(self.palette().link())
        cursor.setCharFormat(form)

    def _dress_table(self, table: QTextTable) -> None:
        """Gives a table room in its cells, and a thin rule under each row."""
        form = table.format()
        form.setBorderCollapse(True)
        form.setBorder(0)
        form.setCellPadding(6)
        table.setFormat(form)
        ruled = QTextTableCellFormat()
        ruled.setBottomBorder(1)
        ruled.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        ruled.setBottomBorderBrush(self.palette().midlight())
        for row, column in product(range(table.rows()), range(table.columns())):
            table.cellAt(row, column).setFormat(ruled)


def _dress_block(block: QTextBlock) -> None:
    """Spaces a paragraph, and gives a heading the anchor that it has on the web."""
    cursor, form = QTextCursor(block), block.blockFormat()
    if form.headingLevel():
        form.setTopMargin(_MARGIN if block.position() else 0)
        form.setBottomMargin(_MARGIN / 3)
        anchor = QTextCharFormat()
        anchor.setAnchor(True)
        anchor.setAnchorNames([re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")])
        cursor.movePosition(
            QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor
        )
        cursor.mergeCharFormat(anchor)
    elif not any(run.format.isImageFormat() for run in block.textFormats()):
        form.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    form.setNonBreakableLines(False)
    cursor.setBlockFormat(form)


def _blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    """Yields each paragraph, heading and cell of a document."""
    return map(document.findBlockByNumber, range(document.blockCount()))


def _select_runs(block: QTextBlock) -> Iterator[QTextCursor]:
    """Yields a cursor that selects each stretch of a paragraph that has one format."""
    for run in block.textFormats():
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + run.start)
        cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
        yield cursor
