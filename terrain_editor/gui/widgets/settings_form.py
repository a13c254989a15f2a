"""A form for any list of settings."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QGroupBox, QSpinBox, QWidget

from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.gui.widgets.length_field import LengthField
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout, SettingValue
from terrain_editor.rules.deployment import redeploy
from terrain_editor.rules.settings import AnySetting, Choice, Distance, Kinds, Number, Switch

_Field = tuple[QWidget, Callable[[], SettingValue]]


class SettingsForm(QWidget):
    def __init__(self, settings: Sequence[AnySetting], layout: Layout) -> None:
        super().__init__()
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        self._readers = []
        for setting in settings:
            widget, read = _field(setting, layout)
            widget.setObjectName(setting.key)
            widget.setAccessibleName(setting.label)
            widget.setToolTip(setting.help)
            if isinstance(setting, Switch | Kinds):
                form.addRow(widget)
            else:
                form.addRow(setting.label, widget)
            self._readers.append((setting, read, read()))

    def applied_to(self, layout: Layout) -> Layout:
        """`layout` with the settings that the user changed here."""
        changed = layout
        for setting, read, at_first in self._readers:
            if (value := read()) != at_first:
                changed = setting.put(changed, value)
        return redeploy(changed, layout)


def _field(setting: AnySetting, layout: Layout) -> _Field:
    match setting:
        case Switch():
            box = QCheckBox(setting.label)
            box.setChecked(setting.of(layout))
            return box, box.isChecked
        case Number():
            spin = QSpinBox(
                minimum=setting.low,
                maximum=setting.high,
                singleStep=setting.step,
                suffix=setting.suffix,
            )
            spin.setValue(setting.of(layout))
            return spin, spin.value
        case Distance():
            return _length(setting, layout)
        case Choice():
            chooser = Chooser[str](setting.label).offer(setting.options.items(), setting.of(layout))
            return chooser, lambda: chooser.value
        case Kinds():
            return _kinds(setting, layout)
    raise TypeError(setting)


def _length(setting: Distance, layout: Layout) -> _Field:
    field = LengthField(setting.label, low=setting.low, high=setting.high)
    field.show_length(setting.of(layout), layout.units)

    def read() -> float:
        field.take_text()
        if field.problem or field.inches is None:
            raise TerrainError(field.problem)
        return field.inches

    return field, read


def _kinds(setting: Kinds, layout: Layout) -> _Field:
    group = QGroupBox(setting.label)
    grid = QGridLayout(group)
    grid.setContentsMargins(6, 4, 2, 4)
    grid.setSpacing(2)
    boxes = {kind: QCheckBox(kind.title()) for kind in setting.offered}
    for index, (kind, box) in enumerate(boxes.items()):
        box.setChecked(kind not in setting.kinds(layout))
        grid.addWidget(box, *divmod(index, 3))
    return group, lambda: ",".join(kind for kind, box in boxes.items() if not box.isChecked())
