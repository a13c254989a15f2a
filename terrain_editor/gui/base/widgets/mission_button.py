"""A button that shows a mission by its name and a small picture."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from terrain_editor.drawing.images.mission_pictures import mission_image
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import button_text, tooltip
from terrain_editor.library.missions.choice import set_up_empty_table
from terrain_editor.library.missions.known import mission_of
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.english import shorten


def mission_icon(layout: Layout, key: str, size: QSize, ratio: float) -> QIcon:
    """Returns a picture of a mission on a board's table, or with no `key` of the board's own zones.

    A table that has no room for the mission is shown bare.
    """
    try:
        shown = set_up_empty_table(layout, key) if key else layout.but(pieces=())
    except TerrainError:
        shown = Layout(table=layout.table)
    picture = QPixmap.fromImage(mission_image(shown, size * ratio))
    picture.setDevicePixelRatio(ratio)
    return QIcon(picture)


class MissionButton(QPushButton):
    """Shows a board's mission. Its picture is as high as so many `lines` of text."""

    def __init__(self, lines: int = 1) -> None:
        super().__init__(autoDefault=False)
        height = round((1.4 * lines - 0.3) * self.fontMetrics().height())
        self.setIconSize(QSize(round(1.5 * height), height))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_look(self, "picture")
        self._drawn_from: object = None
        self._lines: list[str] = []

    def show_mission(self, layout: Layout, otherwise: str, caption: str = "") -> None:
        """Shows the mission's name under any `caption`, or says `otherwise` if the board has none."""
        mission = mission_of(layout)
        name = shorten(mission.name, 60) if mission else otherwise
        self._lines = [line for line in (caption, name) if line]
        self.setAccessibleDescription(name)
        self.setToolTip(tooltip(f"{name}. Click to pick another, or to roll for it."))
        self._fit_text()
        source = (layout.game, layout.table, layout.deployment, layout.zones, layout.settings)
        if source != self._drawn_from:
            self._drawn_from, key = source, layout.deployment if mission else ""
            self.setIcon(mission_icon(layout, key, self.iconSize(), self.devicePixelRatioF()))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints the button, with an arrow to show that it leads on to a choice."""
        super().paintEvent(event)
        side = self.fontMetrics().height()
        arrow = QRect(self.width() - side - 2, (self.height() - side) // 2, side, side)
        with QPainter(self) as painter:
            icon("chevron-right").paint(painter, arrow, mode=QIcon.Mode.Disabled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()
        super().resizeEvent(event)

    def _fit_text(self) -> None:
        """Cuts each line to the room beside the picture, and sets it a little way off that."""
        metrics = self.fontMetrics()
        room = self.width() - self.iconSize().width() - 2 * metrics.height()
        lines = (
            metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in self._lines
        )
        self.setText("\n".join(f" {button_text(line)}" for line in lines))
