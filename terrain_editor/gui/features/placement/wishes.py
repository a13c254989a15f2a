"""The rows in which the user says what they want of the next board."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button, Handler, LiveForm
from terrain_editor.gui.base.widgets.settings_rows import describe_settings
from terrain_editor.model import Kind, Layout
from terrain_editor.rules.wishes import (
    CROWDING,
    FAIR,
    NOUNS,
    VILLAGE,
    WANT,
    Span,
    stated_wishes,
    without_wishes,
)
from terrain_editor.rulesets import registry, wishing
from terrain_editor.rulesets.new_board import clear_for_rolling

_MOST_LISTED = 12
_COLUMNS = 3
_SHORT_NAMES = {Kind.OBSTACLE: "Walls"}
_ORDER = (Kind.HILL, Kind.WOOD, Kind.BUILDING, Kind.RUIN, Kind.ROUGH, Kind.OBSTACLE)


def describe_wishes(form: LiveForm, document: Document) -> None:
    """Adds the wishes that the board's rules can serve, and the reason if they cannot be met."""
    layout, apply = document.committed, partial(_change_wishes, document)
    cleared = clear_for_rolling(document.layout_for_new_board)
    served = registry.usual_rules(layout).wishes
    wishable, spans = wishing.count_wishable(cleared), WANT.spans(layout)

    def choose(kind: Kind, span: Span | None) -> None:
        apply(partial(WANT.with_span, layout, kind, span))

    form.heading("Wishes")
    if wishable.get(Kind.RIVER) or wishable.get(Kind.STREAM) or Kind.RIVER in spans:
        river = spans.get(Kind.RIVER)
        options = _list_options({(1, 1): "One river or stream"}, river)
        form.choice("River", options, river, partial(choose, Kind.RIVER))
    whole = [wish for wish in (VILLAGE, CROWDING) if wish in served and wish.applies(layout)]
    describe_settings(form, [*whole, FAIR] if FAIR in served else whole, layout, apply)
    counted = [
        kind
        for kind in dict.fromkeys((*_ORDER, *NOUNS))
        if kind is not Kind.RIVER
        and (kind in spans or (kind is not Kind.STREAM and wishable.get(kind)))
    ]
    if counted:
        with form.fold("How many of each") as fold:
            grid = form.row(tuple(counted), partial(_CountGrid, counted), handler=choose)
        if spans.keys() & counted:  # A wish that is in force is never out of sight.
            fold.set_open(True)
        grid.show_wishes(wishable, spans)
    form.note(wishing.explain_impossible_wishes(cleared), colour=ERROR)
    if stated_wishes(layout):
        form.button(Button("Clear my wishes", partial(apply, partial(without_wishes, layout))))


class _CountGrid(QWidget):
    """A small grid that asks how many of each kind of terrain are wanted."""

    def __init__(self, kinds: Sequence[Kind], choose: Handler) -> None:
        """Builds a chooser for each kind, which calls `choose` with the kind and the span."""
        super().__init__()
        self._boxes: dict[Kind, Chooser[Span | None]] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 2, 0, 2)
        grid.setVerticalSpacing(2)
        for index, kind in enumerate(kinds):
            name = _SHORT_NAMES.get(kind, NOUNS[kind][1].capitalize())
            label = PlainLabel(name)
            set_look(label, "quiet")
            box = self._boxes[kind] = Chooser[Span | None](name, partial(choose, kind))
            row, column = divmod(index, _COLUMNS)
            grid.addWidget(label, 2 * row, column)
            grid.addWidget(box.allow_shrinking(3), 2 * row + 1, column)
        for column in range(_COLUMNS):
            grid.setColumnStretch(column, 1)

    def show_wishes(self, wishable: Mapping[Kind, int], spans: Mapping[Kind, Span]) -> None:
        """Offers as many of each kind as are `wishable`, and marks those that are wished for."""
        for kind, box in self._boxes.items():
            numbers = range(1, min(wishable.get(kind, 0), _MOST_LISTED) + 1)
            counts = {(number, number): str(number) for number in numbers}
            box.offer(_list_options(counts, spans.get(kind)), spans.get(kind))
            set_look(box, "chosen" if kind in spans else None)


def _list_options(counts: dict[Span, str], chosen: Span | None) -> list[tuple[Span | None, str]]:
    """Returns the choices of how many: any number, none, one of these `counts`, or the `chosen`."""
    options: dict[Span | None, str] = {None: "Any", (0, 0): "None"}
    options.update(counts.items())
    if chosen:
        options.setdefault(chosen, " to ".join(map(str, dict.fromkeys(chosen))))
    return list(options.items())


def _change_wishes(document: Document, change: Callable[[], Layout]) -> None:
    """Changes the wishes as one undo step, and remembers them for new windows."""
    if document.try_edit("change a wish", change):
        last_choices.remember_wishes(document.committed)
