"""Rows of a form for any list of settings."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSlider, QWidget

from terrain_editor.gui.base.widgets.field import WheelPassesThrough
from terrain_editor.gui.base.widgets.live_form import Handler, LiveForm
from terrain_editor.library.missions.deployment import redeploy
from terrain_editor.model import Layout, SettingValue
from terrain_editor.rules.settings import (
    AnySetting,
    Choice,
    DiceTable,
    Distance,
    Kinds,
    Number,
    Order,
    Slider,
    Switch,
)

Apply = Callable[[Callable[[], Layout]], object]


def describe_settings(
    form: LiveForm, settings: Sequence[AnySetting], layout: Layout, apply: Apply
) -> None:
    """Adds rows for the settings to `form`. On a change, `apply` gets a function that returns the
    new layout or raises.
    """

    def change(setting: AnySetting, value: SettingValue) -> None:
        apply(lambda: redeploy(setting.put(layout, value), layout))

    for setting in settings:
        put = partial(change, setting)
        match setting:
            case Switch():
                form.tick(setting.label, setting.of(layout), put)
            case Slider():
                slider = form.row("slider", partial(_make_slider, setting), setting.label, put)
                with QSignalBlocker(slider):
                    slider.setValue(setting.of(layout))
            case Number() if setting.step > 1:
                values = range(setting.low, setting.high + 1, setting.step)
                options = [(value, str(value)) for value in values]
                form.choice(setting.label, options, setting.of(layout), put)
            case Number():
                form.number(setting.label, setting.of(layout), setting.low, setting.high, put)
            case Distance():
                inches = setting.of(layout)
                form.length(setting.label, inches, layout.units, put, setting.low, setting.high)
            case Choice():
                form.choice(setting.label, setting.options.items(), setting.of(layout), put)
            case Kinds():
                with form.fold(setting.label):
                    holder = form.row(setting.key, partial(_make_kind_boxes, setting), handler=put)
                for kind, box in zip(setting.offered, holder.findChildren(QCheckBox), strict=True):
                    box.setChecked(kind not in setting.kinds(layout))
            case DiceTable():
                with form.fold(setting.label):
                    _describe_dice_table(form, setting, layout, put)
            case Order():
                with form.fold(setting.label):
                    _describe_order(form, setting, layout, put)
        form.set_row_tooltip(setting.help)


def _make_slider(setting: Slider, call: Handler) -> QSlider:
    """Returns a slider for the setting, which passes its value to `call` when it is let go."""
    slider = QSlider(Qt.Orientation.Horizontal)
    WheelPassesThrough(slider)
    slider.setRange(setting.low, setting.high)
    slider.setSingleStep(5)
    slider.setTracking(False)
    slider.valueChanged.connect(call)
    return slider


def _make_kind_boxes(setting: Kinds, call: Handler) -> QWidget:
    """Returns a grid with a check box for each kind. A click passes the unticked kinds to `call`,
    joined by commas.
    """
    holder = QWidget()
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(2)
    boxes = {kind: QCheckBox(kind.title()) for kind in setting.offered}

    def report() -> None:
        call(",".join(kind for kind, box in boxes.items() if not box.isChecked()))

    for index, box in enumerate(boxes.values()):
        box.clicked.connect(report)
        grid.addWidget(box, *divmod(index, 3))
    return holder


def _describe_dice_table(form: LiveForm, setting: DiceTable, layout: Layout, put: Handler) -> None:
    """Adds rows that choose a dice table's dice, and the result of each roll. `put` gets the
    setting's new text.
    """
    results = setting.results(layout)
    name = setting.label.split()[0]

    def set_dice_count(count: int) -> None:
        padded = [*results.values(), *setting.default.split(",")[len(results) :]]
        totals = 6 if count == 1 else 11
        put(",".join(padded[:totals]))

    def change(roll: int, result: str) -> None:
        put(",".join({**results, roll: result}.values()))

    form.note(setting.help if setting.of(layout) == setting.default else "")
    form.choice(f"{name} dice", ((1, "D6"), (2, "2D6")), setting.dice(layout), set_dice_count)
    for roll, result in results.items():
        form.choice(f"{name} {roll}", setting.options.items(), result, partial(change, roll))


def _describe_order(form: LiveForm, setting: Order, layout: Layout, put: Handler) -> None:
    """Adds a row for each place in an order, which chooses what comes there. `put` gets the
    setting's new text.
    """
    order = setting.order(layout)

    def move_to(place: int, name: str) -> None:
        others = [other for other in order if other != name]
        put(",".join([*others[:place], name, *others[place:]]))

    for place, name in enumerate(order):
        form.choice(f"Place {place + 1}", setting.options.items(), name, partial(move_to, place))
