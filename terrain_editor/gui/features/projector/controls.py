"""The small window beside the editor from which the light is worked. The light lasts as long as it."""

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtWidgets import QVBoxLayout

from terrain_editor.gui.base.dialogs.focus import Dialog
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.projector.form import LightForm
from terrain_editor.gui.features.projector.projection import Projection
from terrain_editor.gui.features.projector.view import LightView, LightWindow

# In heights of the font.
_WIDTH = 22
_COPY = QSize(21, 12)
_MARGIN = 3


class LightControls(Dialog):
    """Shows a small copy of the light over its form, and keeps the lit display filled."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.window)
        self._document = editor.document
        self.setWindowTitle("Build by Light")
        self.projection = projection = Projection(editor, self)
        self.light: LightWindow | None = None
        self.copy = LightView(projection)
        self.copy.setAccessibleName("What the table shows")
        self._form = LightForm(projection, self.copy.setFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 8, 4, 4)
        column.addWidget(self.copy, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addWidget(self._form, 1)
        self.copy.escaped.connect(self.reject)
        projection.changed.connect(self._show_projection)
        line = self.fontMetrics().height()
        self.resize(_WIDTH * line, line)
        corner = editor.window.geometry().topRight()
        self.move(corner + QPoint(-(_WIDTH + 1) * line, _MARGIN * line))
        self._show_projection()

    def come_forward(self) -> None:
        """Brings the window to the front, with the keys going to the light."""
        self.show()
        self._fit_height()
        self.raise_()
        self.activateWindow()
        self.copy.setFocus()

    def done(self, result: int) -> None:
        """Puts the light out, however the window is closed."""
        self.projection.changed.disconnect(self._show_projection)
        self._put_out()
        super().done(result)

    def _show_projection(self) -> None:
        """Brings the form, the small copy and the lit display up to date."""
        projection = self.projection
        room = _COPY * self.fontMetrics().height()
        size = projection.display_size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.copy.setFixedSize(size)
        self.copy.setVisible(bool(projection.displays.lit))
        self._form.describe(self._document.layout.units)
        QTimer.singleShot(0, self, self._fit_height)  # New rows have no height until then.
        self._fill_display()

    def _fit_height(self) -> None:
        """Makes the window as tall as its rows, as far as there is room under it."""
        page = self._form.widget()
        assert page
        rows = page.heightForWidth(self.width() - 8) + 2 * self.fontMetrics().height()
        wanted = rows + (0 if self.copy.isHidden() else self.copy.height())
        room = self.screen().availableGeometry().bottom() - self.geometry().top()
        self.resize(self.width(), min(wanted, max(room, self.height())))

    def _fill_display(self) -> None:
        """Opens the light on the chosen display, anew if that has changed its place or size."""
        displays = self.projection.displays
        screen = None if displays.is_put_aside else displays.lit
        if self.light and self.light.filled != (displays.lit_id, screen and screen.geometry()):
            self._put_out()
        if screen and not self.light:
            self.light = LightWindow(self.projection, screen)
            self.light.escaped.connect(self._leave_light)
            self.light.closed.connect(self._leave_light)
        if self.light and displays.covers_editor and self.isActiveWindow():
            self.light.raise_()
            self.light.activateWindow()

    def _leave_light(self) -> None:
        """Uncovers the editor if the light is over it, and otherwise ends it all."""
        if self.projection.displays.covers_editor:
            self.projection.displays.put_aside()
            self.come_forward()
        else:
            self.reject()

    def _put_out(self) -> None:
        if light := self.light:
            self.light = None
            light.hide()
            light.deleteLater()
