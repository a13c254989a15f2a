"""The short form in which the user says what they want of the next board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.base.widgets.settings_rows import describe_settings
from terrain_editor.gui.canvas.editor import Editor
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

_LABELS = {Kind.LAKE: "Lakes or ponds"}
_MOST_LISTED = 12
_ORDER = (Kind.HILL, Kind.WOOD, Kind.BUILDING, Kind.RUIN, Kind.ROUGH, Kind.OBSTACLE)


class WishesForm(LivePanel):
    """Rows for the wishes that the board's rules can serve. Each change is one undo step."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.document, editor.document.settled)
        self._editor = editor

    def describe(self) -> None:
        """Adds the wishes, the reason if they cannot be met, and the buttons that roll by them."""
        layout = self.document.committed
        cleared = clear_for_rolling(self.document.layout_for_new_board)
        served = registry.usual_rules(layout).wishes
        wishable, spans = wishing.count_wishable(cleared), WANT.spans(layout)
        rivers = wishable.get(Kind.RIVER, 0) + wishable.get(Kind.STREAM, 0)
        if rivers or Kind.RIVER in spans:
            self._describe_count("River", Kind.RIVER, {(1, 1): "One river or stream"})
        whole = [wish for wish in (VILLAGE, CROWDING) if wish in served and wish.applies(layout)]
        describe_settings(self, whole, layout, self._apply)
        self.heading("How many")
        for kind in dict.fromkeys((*_ORDER, *NOUNS)):
            most = 0 if kind is Kind.STREAM else min(wishable.get(kind, 0), _MOST_LISTED)
            if kind is not Kind.RIVER and (most or kind in spans):
                counts = {(count, count): str(count) for count in range(1, most + 1)}
                self._describe_count(_LABELS.get(kind, NOUNS[kind][1].capitalize()), kind, counts)
        describe_settings(self, [FAIR] if FAIR in served else [], layout, self._apply)
        self.note(wishing.explain_impossible_wishes(cleared), colour=ERROR)
        actions = self._editor.actions
        clear = partial(self._apply, partial(without_wishes, layout))
        self.buttons(
            [
                Button("Generate", partial(self._roll, actions["generate"].trigger)),
                Button("Show several…", partial(self._roll, actions["generate-several"].trigger)),
                Button("Clear", clear, "" if stated_wishes(layout) else "You have no wishes."),
            ],
            columns=3,
        )

    def _describe_count(self, label: str, kind: Kind, counts: dict[Span, str]) -> None:
        """Adds the choice of how many of a kind: any number, none, or one of these `counts`."""
        layout = self.document.committed
        options: dict[Span | None, str] = {None: "Any", (0, 0): "None"}
        options.update(counts.items())
        if span := WANT.spans(layout).get(kind):
            options.setdefault(span, " to ".join(map(str, dict.fromkeys(span))))

        def choose(chosen: Span | None) -> None:
            self._apply(partial(WANT.with_span, layout, kind, chosen))

        self.choice(label, options.items(), span, choose)

    def _apply(self, change: Callable[[], Layout]) -> None:
        """Changes the wishes, and remembers them for new windows."""
        if self.document.try_edit("change a wish", change):
            last_choices.remember_wishes(self.document.committed)

    def _roll(self, trigger: Callable[[], None]) -> None:
        """Closes the form's pop-up, so that the new board can be seen, and rolls."""
        self.window().close()
        trigger()


class WishesPopup(QFrame):
    """Holds the form under the button that opens it, until the user clicks elsewhere."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.window, Qt.WindowType.Popup)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # Or its button would open it again.
        self._form = WishesForm(editor)
        QVBoxLayout(self).addWidget(self._form)
        editor.document.settled.connect(self._fit_to_form, Qt.ConnectionType.QueuedConnection)

    def open_under(self, button: QWidget) -> None:
        """Shows the form under a button, as far as the screen has room there."""
        self._form.set_seen(True)
        self.show()
        self._fit_to_form()
        corner, screen = (
            button.mapToGlobal(QPoint(0, button.height())),
            button.screen().availableGeometry(),
        )
        self.move(
            min(corner.x(), screen.right() - self.width()),
            min(corner.y(), screen.bottom() - self.height()),
        )
        self._form.focusNextChild()

    def hideEvent(self, event: QHideEvent) -> None:
        self._form.set_seen(False)
        super().hideEvent(event)

    def _fit_to_form(self) -> None:
        """Makes the pop-up just high enough for its rows."""
        page, layout = self._form.widget(), self.layout()
        if self.isVisible() and page and layout:
            margins = layout.contentsMargins()
            width = self.fontMetrics().horizontalAdvance("Show several…") * 3 + 90
            inner = width - margins.left() - margins.right() - 2
            height = max(page.sizeHint().height(), page.heightForWidth(inner))
            self.resize(
                width,
                min(
                    height + margins.top() + margins.bottom() + 4,
                    self.screen().availableSize().height(),
                ),
            )
