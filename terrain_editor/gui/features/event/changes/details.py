"""The dialog for what an event's cover says: its name, date, place, logo and the organiser's words."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from terrain_editor.drawing.images.photos import image_of, read_logo
from terrain_editor.gui.base.dialogs.files import PICTURES, ask_for_file_to_open
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import Event, EventDetails, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.sheets.event.contents import normalise_web_address


def edit_details(window: QWidget, document: EventDocument) -> None:
    """Asks for the event's details, and takes them as one undo step."""
    if changed := EventDetailsDialog(window, document.current).ask():
        document.edit("change the details", changed)


class EventDetailsDialog(FormDialog):
    """Edits an event's name, its details and its web address."""

    def __init__(self, parent: QWidget, event: Event) -> None:
        """Builds the form, filled from the event."""
        super().__init__(parent, "The event's details")
        self._event, details = event, event.details
        self._name = QLineEdit(event.name, maxLength=limits.NAME)
        self._date = QLineEdit(details.date, maxLength=limits.NAME)
        self._place = QLineEdit(details.place, maxLength=limits.NAME)
        self._words = QPlainTextEdit(details.words, tabChangesFocus=True)
        self._words.setPlaceholderText("A welcome, house rules, lunch… for the booklet's cover")
        self._link = QLineEdit(
            event.link, placeholderText="Of the page for phones, for the cards' QR codes"
        )
        self._logo, self._picture = "", QLabel()
        self._remove = QPushButton("Remove the logo", autoDefault=False)
        self._remove.clicked.connect(lambda: self._show_logo(""))
        self.add("Name", self._name)
        self.add("Date", self._date)
        self.add("Place", self._place)
        self.form.addRow("Logo", self._make_logo_row())
        self.add("Your words", self._words)
        self.add("Web address", self._link)
        self._show_logo(details.logo)
        self.setMinimumWidth(66 * self.fontMetrics().horizontalAdvance("0"))

    def ask(self) -> Event | None:
        """Shows the dialog, and returns the event with the new details, or `None` on Cancel."""
        return self.run_until_valid(self._read)

    def _read(self) -> Event:
        """Returns the event as the fields have it, or raises `TerrainError` for one that will not do."""
        name, words = self._name.text().strip(), self._words.toPlainText().strip()
        if not name:
            raise TerrainError("Give the event a name.")
        if len(words) > limits.TEXT:
            raise TerrainError(f"Your words have {len(words)} characters, and {limits.TEXT} fit.")
        details = EventDetails(
            date=self._date.text().strip(),
            place=self._place.text().strip(),
            words=words,
            logo=self._logo,
        )
        return self._event.but(
            name=name, details=details, link=normalise_web_address(self._link.text())
        )

    def _make_logo_row(self) -> QHBoxLayout:
        """Returns the row with the logo, and the buttons that choose and remove it."""
        choose = QPushButton("Choose a picture…", autoDefault=False)
        choose.clicked.connect(self._choose_logo)
        row = QHBoxLayout()
        for widget in (self._picture, choose, self._remove):
            row.addWidget(widget)
        row.addStretch()
        return row

    def _choose_logo(self) -> None:
        """Asks for a picture's file, and takes it as the logo or says why it cannot."""
        if path := ask_for_file_to_open(self, "The event's logo", PICTURES):
            try:
                self._show_logo(read_logo(path))
            except TerrainError as error:
                self.show_problem(str(error))

    def _show_logo(self, logo: str) -> None:
        """Takes an encoded picture as the logo, or with "" none, and shows it."""
        self._logo, image = logo, image_of(logo)
        self.show_problem("")
        self._picture.setVisible(bool(image))
        self._remove.setVisible(bool(logo))
        if image:
            ratio = self.devicePixelRatioF()
            room = QSize(8, 3) * (self.fontMetrics().height() * ratio)
            small = image.scaled(
                room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            small.setDevicePixelRatio(ratio)
            self._picture.setPixmap(QPixmap.fromImage(small))
