"""Browses the published tournament layouts."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from terrain_editor.files.published import CREDIT, LINK, published_layout, published_layouts
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.gui.widgets.gallery import Gallery
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout


class PublishedDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Published layouts", "Open")
        self._all = self._shown = published_layouts()
        self._mission = self._filter("Mission", {each.mission for each in self._all})
        self._deployment = self._filter("Deployment", {each.deployment for each in self._all})
        filters = QHBoxLayout()
        filters.addWidget(self._mission)
        filters.addWidget(self._deployment)
        filters.addStretch()
        filters.addWidget(QLabel(f'<a href="{LINK}">{CREDIT}</a>', openExternalLinks=True))
        self.gallery = Gallery("Layouts", 220)
        self.gallery.itemDoubleClicked.connect(self.buttons.accepted)
        self.form.addRow(filters)
        self.form.addRow(self.gallery)
        self._show()
        self.resize(990, 620)

    def ask(self) -> Layout | None:
        return self.answer(self._chosen)

    def _filter(self, name: str, values: set[str]) -> Chooser[str]:
        options = [("", f"Every {name.lower()}"), *((value, value) for value in sorted(values))]
        return Chooser[str](name, self._show).offer(options, "")

    def _show(self, _: str = "") -> None:
        mission, deployment = self._mission.value, self._deployment.value
        self._shown = [
            each
            for each in self._all
            if mission in ("", each.mission) and deployment in ("", each.deployment)
        ]
        boards = [
            (f"{each.name}\n{each.deployment}", partial(published_layout, each.id))
            for each in self._shown
        ]
        self.gallery.show_boards(boards)
        self.complain("" if self._shown else "No layout has both that mission and that deployment.")

    def _chosen(self) -> Layout:
        if not self._shown:
            raise TerrainError("Choose a layout first.")
        return published_layout(self._shown[self.gallery.currentRow()].id)
