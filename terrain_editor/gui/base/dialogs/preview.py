"""A print preview of any sections, from which they are printed or saved as a PDF."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo, QPrintPreviewWidget
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from terrain_editor.files.disk import write_atomically
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_save, describe_place
from terrain_editor.gui.base.dialogs.focus import Dialog
from terrain_editor.gui.base.dialogs.progress import show_progress, warn_of_failure
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.model import TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.work import counted, stage
from terrain_editor.sheets.paper.printing import (
    LAYING_OUT,
    MARGIN,
    PAPERS,
    Paper,
    Section,
    lay_out_pages,
    pdf_bytes,
    print_pages,
    print_sections,
    record_page,
    usual_paper,
)


def last_paper() -> str:
    """Returns the name of the paper size that the user last chose, or else the usual one."""
    remembered = QSettings().value("paper")
    return str(remembered) if remembered in list(PAPERS) else usual_paper()


def make_paper_chooser(chosen: Callable[[], object] = lambda: None) -> Chooser[str]:
    """Returns a chooser of paper sizes, which remembers the user's choice and then calls `chosen`."""

    def choose(name: str) -> None:
        QSettings().setValue("paper", name)
        chosen()

    papers = [(name, f"{name.title()} paper") for name in PAPERS]
    return Chooser[str]("Paper", choose).offer(papers, last_paper())


def _paper_of(printer: QPrinter) -> Paper:
    """Returns the upright paper that the printer is set to, with a margin as wide as the printer needs."""
    page = printer.pageLayout()
    page.setUnits(QPageLayout.Unit.Point)
    size, edges = page.fullRect(), page.minimumMargins()
    margin = max(MARGIN, edges.left(), edges.top(), edges.right(), edges.bottom())
    return Paper(size.width(), size.height(), margin).with_orientation(landscape=False)


class PreviewDialog(Dialog):
    """Shows pages as they will print, with buttons that print them or save them as a PDF."""

    def __init__(
        self,
        parent: QWidget,
        name: str,
        compose: Callable[[Paper], Iterable[Section]],
        options: Sequence[QWidget] = (),
    ) -> None:
        """Takes the document's `name`, a function that lays it out on a paper, and `options` for
        the column beside the pages.
        """
        super().__init__(parent)
        self.setWindowTitle("Print preview")
        self._name = name
        self._compose = compose
        self._outcome = ""
        self._failure: TerrainError | None = None
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self._printer.setDocName(name)
        self.paper = make_paper_chooser(self.refresh)
        self._apply_paper_size()
        self.pages = QPrintPreviewWidget(self._printer)
        self.pages.setAccessibleName("Pages")
        self.pages.paintRequested.connect(self._paint_preview)
        self.pages.setZoomMode(QPrintPreviewWidget.ZoomMode.FitToWidth)

        side = QVBoxLayout()
        for widget in (self.paper, *options):
            if isinstance(widget, Chooser):
                side.addWidget(QLabel(widget.accessibleName()))
            side.addWidget(widget)
        count = QLabel()
        self.pages.previewChanged.connect(
            lambda: count.setText(count_text(self.pages.pageCount(), "page"))
        )
        side.addStretch()
        side.addWidget(count)

        def add_button(text: str, action: Callable[..., None]) -> QPushButton:
            button = QPushButton(text)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, Enter still prints.
            button.clicked.connect(action)
            side.addWidget(button)
            return button

        add_button("Whole page", self._toggle_zoom).setCheckable(True)
        add_button("Save as PDF…", self._save_pdf)
        add_button("Print…", self._print).setDefault(True)
        add_button("Close", self.reject)
        row = QHBoxLayout(self)
        row.addWidget(self.pages, 1)
        row.addLayout(side)
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1240, 1200)))

    def prepare(self) -> None:
        """Lays the pages out. Raises `TerrainError` if there are none, or if the user cancels."""
        self._apply_paper_size()
        self._failure = None
        self.pages.setUpdatesEnabled(False)  # Qt frees the old pages before it has the new.
        self.pages.updatePreview()
        if self._failure:
            raise self._failure
        self.pages.setUpdatesEnabled(True)

    def refresh(self) -> None:
        """Lays the pages out again, after the paper or an option has changed, or else closes."""
        with warn_of_failure(self):
            self.prepare()
        if self._failure:
            self.reject()

    def run(self) -> str:
        """Shows the dialog until it is closed, and then deletes it.

        Returns a sentence on where the pages went, or "" if they were neither saved nor printed.
        """
        if not self.pages.pageCount():
            with warn_of_failure(self._shown_window):
                self.prepare()
        if not self._failure:
            self.exec()
        self.deleteLater()
        return self._outcome

    @property
    def _shown_window(self) -> QWidget:
        """Gives the dialog that is on top, or else the window that this one is for."""
        return QApplication.activeModalWidget() or self.parentWidget() or self

    def _apply_paper_size(self) -> None:
        """Sets the printer to the chosen size of paper."""
        paper = PAPERS[self.paper.value]
        # A real printer would refuse a whole page layout that had no margins.
        self._printer.setPageSize(paper.page_size)

    def _toggle_zoom(self, whole: bool) -> None:
        """Fits the whole page in view, or else its width."""
        modes = QPrintPreviewWidget.ZoomMode
        self.pages.setZoomMode(modes.FitInView if whole else modes.FitToWidth)

    def _compose_sections(self, paper: Paper) -> Iterator[Section]:
        """Yields the sections for `paper`. None of the work is done until the first is asked for."""
        yield from self._compose(paper)

    def _paint_preview(self, printer: QPrinter) -> None:
        """Paints every page onto the preview, which stands in for the printer."""
        printer.setFullPage(True)  # A change of printer or of paper can switch this off.
        paper = _paper_of(printer)
        try:
            with show_progress(self._shown_window, "Laying out the pages…"):
                print_sections(self._compose_sections(paper), paper, printer)
        except TerrainError as error:  # Qt called this, so `prepare` raises it.
            self._failure = error

    def _send_to_printer(self) -> None:
        """Draws all the pages before it sends any, since Qt cannot take back a job on Linux."""
        self._printer.setFullPage(True)
        paper = _paper_of(self._printer)
        with show_progress(self, "Getting the pages ready to print…"):
            with stage(0, LAYING_OUT):
                pages = lay_out_pages(self._compose_sections(paper), paper)
            with stage(LAYING_OUT, 1):
                pages = list(map(record_page, counted(pages, "Page")))
        with show_progress(self, "Sending the pages to the printer…", can_cancel=False):
            print_pages(pages, paper, self._printer)
        if file := self._printer.outputFileName():
            self._outcome = f"Saved {describe_place(Path(file))}."
        else:
            self._outcome = (
                f"Sent {count_text(len(pages), 'page')} to {self._printer.printerName()}."
            )

    def _print(self) -> None:
        """Asks for a printer, prints the pages, and closes the preview if that worked."""
        dialog = QPrintDialog(self._printer, self)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        if dialog.exec():
            # On Linux the dialog goes back to the printer's usual paper, unless asked for another.
            usual = QPrinterInfo(self._printer).defaultPageSize()
            if self._printer.pageLayout().pageSize().isEquivalentTo(usual):
                self._apply_paper_size()
            with warn_of_failure(self):
                self._send_to_printer()
                self.accept()

    def _save_pdf(self) -> None:
        """Asks for a file, writes the pages to it as a PDF, and closes the preview if that worked."""
        if path := ask_for_file_to_save(self, "Save as PDF", self._name, {"pdf": "PDF"}):
            paper = PAPERS[self.paper.value]
            with warn_of_failure(self):
                with show_progress(self, "Saving the PDF…"):
                    pdf = pdf_bytes(self._compose_sections(paper), paper, self._name)
                write_atomically(path, pdf)
                self._outcome = f"Saved {describe_place(path)}."
                self.accept()
