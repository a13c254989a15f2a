"""Zoom, the layers on the table, and the unit."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QObject, QSettings

from terrain_editor.drawing.board import Layer
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.appearance import use_scheme
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.model.base.units import UnitName

_ZOOM_STEP = 1.4
_SCHEMES = ("system", "light", "dark")
_LAYERS = {f"show-{str(layer.name).lower()}": layer for layer in Layer}


class ViewCommands(QObject):
    def __init__(self, canvas: Canvas, actions: Actions) -> None:
        super().__init__(canvas)
        self._canvas, self._actions = canvas, actions
        actions.on("zoom-in", partial(canvas.zoom, _ZOOM_STEP))
        actions.on("zoom-out", partial(canvas.zoom, 1 / _ZOOM_STEP))
        actions.on("zoom-fit", canvas.fit)
        for name in _LAYERS:
            actions.on(name, self._show_layers)
        for unit in get_args(UnitName):
            actions.on(f"unit-{unit}", partial(self._set_unit, unit))
        for scheme in _SCHEMES:
            actions.on(f"scheme-{scheme}", partial(self._set_scheme, scheme))
        if (remembered := QSettings().value("scheme")) in _SCHEMES[1:]:
            actions[f"scheme-{remembered}"].trigger()
        canvas.document.settled.connect(self._show_unit)
        self._show_unit()

    def _show_layers(self) -> None:
        shown = Layer(0)
        for name, layer in _LAYERS.items():
            shown |= layer if self._actions[name].isChecked() else Layer(0)
        self._canvas.show_layers(shown)

    def _set_unit(self, unit: UnitName) -> None:
        document = self._canvas.document
        QSettings().setValue("unit", unit)
        document.edit("change the unit", document.committed.but(unit=unit))

    def _set_scheme(self, scheme: str) -> None:
        QSettings().setValue("scheme", scheme)
        use_scheme(scheme)

    def _show_unit(self) -> None:
        self._actions[f"unit-{self._canvas.document.committed.unit}"].setChecked(True)
