"""The rows of the controls, which follow the task: finding a display, lining it up, and building."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from terrain_editor.gui.base.appearance import ADVICE, ERROR
from terrain_editor.gui.base.dialogs.preview import make_paper_chooser
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.gui.features.projector.projection import Projection
from terrain_editor.model.base.units import Units
from terrain_editor.sheets.projection.patches import (
    SMALLEST_PATCH,
    TableShare,
    describe_corner,
    size_of,
)
from terrain_editor.sheets.projection.stage import Beam

_UNPLUGGED = "The display has been unplugged. Plug it in again to carry on."
_ONE_DISPLAY = "Plug in a projector, or a screen to lay flat, and set the computer to extend its desktop to it."
_SAME_PICTURE = "If the projector only copies this display, use this one. Esc brings you back."
_CROSSED = "The sides cross or bend inwards. Drag the corners apart, or press Start again."
_DRAG = (
    "Drag each ring onto its place on the {size} table. The arrow keys nudge the yellow one, and "
    "1 to 4 choose another. Then check that a sheet of paper just fills the blue outline."
)
_LEGEND = "A dashed outline is where a piece is now. A white one is where it goes."
_OUT_OF_REACH = "If the light cannot reach a corner, choose a half or another part."
_OTHER_PART = "For a screen laid flat, drag the rings to its corners, and measure between them."


class LightForm(LiveForm):
    """Describes the projection's state, and offers what can be done next."""

    def __init__(self, projection: Projection, after_choice: Callable[[], object]) -> None:
        """`after_choice` is called after each button and choice, to give the keys back to the light."""
        super().__init__()
        self._projection, self._after_choice = projection, after_choice

    def describe(self, units: Units) -> None:
        """Fills the form for the task in hand, with lengths in `units`."""
        projection, displays = self._projection, self._projection.displays
        with self.refill():
            if displays.is_put_aside:
                again = partial(displays.choose, displays.lit_id)
                self.button(Button("Show it full screen", self._make_handler(again)))
            if not displays.lit:
                self._offer_displays()
                self._explain_darkness()
            elif projection.line_up.is_open:
                self._offer_displays()
                self._offer_patch(units)
                self._offer_corners(units)
            else:
                self._offer_event()
                self._offer_stages()
                self._offer_lining_up()

    def _make_handler(
        self, change: Callable[..., object], starts_over: bool = False
    ) -> Callable[..., None]:
        """Returns a handler that makes a change, and then lights the table anew."""

        def handle(*arguments: object) -> None:
            change(*arguments)
            (self._projection.start_over if starts_over else self._projection.refresh)()
            self._after_choice()

        return handle

    # Finding a display.

    def _offer_displays(self) -> None:
        """Adds the choice of display, if there are several."""
        displays = self._projection.displays
        if len(options := displays.list_options()) > 1:
            self.choice("Display", options, displays.lit_id, self._make_handler(displays.choose))

    def _explain_darkness(self) -> None:
        """Adds the rows that say why nothing is lit, and offer the editor's own display."""
        displays = self._projection.displays
        self.note(_UNPLUGGED if displays.was_unplugged else _ONE_DISPLAY, bold=True)
        self.note(_SAME_PICTURE)
        use_own = self._make_handler(lambda: displays.choose(displays.own_id))
        self.button(Button("Use this display", use_own))

    # Lining up.

    def _offer_patch(self, units: Units) -> None:
        """Adds the rows that say which part of the table is lit."""
        line_up = self._projection.line_up
        shares = [(share, share.label) for share in TableShare]
        choose = self._make_handler(line_up.choose_share, starts_over=True)
        self.choice("Light falls on", shares, line_up.share, choose)
        if line_up.share is not TableShare.OTHER:
            return
        table, values = line_up.table, [*line_up.patch[:2], *size_of(line_up.patch)]

        def enter(index: int, inches: float) -> None:
            entered = [*values[:index], inches, *values[index + 1 :]]
            left, top, width, depth = entered
            line_up.set_patch((left, top), (width, depth))
            self._projection.start_over()

        fields = (
            ("Width", 2, SMALLEST_PATCH, table.width),
            ("Depth", 3, SMALLEST_PATCH, table.depth),
            ("From West", 0, 0, table.width - values[2]),
            ("From North", 1, 0, table.depth - values[3]),
        )
        for label, index, low, high in fields:
            self.length(label, values[index], units, partial(enter, index), low, high)
        self.note(_OTHER_PART)

    def _offer_corners(self, units: Units) -> None:
        """Adds the rows that tell how to place the corners, and the buttons that change or confirm them."""
        line_up = self._projection.line_up
        handler, problem = self._make_handler, "" if line_up.alignment.is_sound else _CROSSED
        self.row("paper", make_paper_chooser, "Check with", handler(lambda: None))
        buttons = [
            Button(
                "Turn", handler(line_up.turn), help="For a picture that lies the wrong way round"
            ),
            Button("Mirror", handler(line_up.mirror), help="For words that read backwards"),
            Button("Start again", handler(line_up.start_again)),
        ]
        self.buttons(buttons, columns=3)
        done = self.row("done", _make_done_button, handler=handler(line_up.confirm))
        done.setEnabled(not problem)
        if other := line_up.other_table:
            sizes = f"{other.label}, and this board is {line_up.table.label}"
            self.note(
                f"It was lined up for a table of {sizes}. Set the rings for it.", colour=ADVICE
            )
        place = describe_corner(line_up.table, line_up.patch, line_up.chosen, units)
        self.note(f"Ring {line_up.chosen + 1}: {place}", bold=True)
        self.note(
            problem or _DRAG.format(size=line_up.table.label), colour=ERROR if problem else ""
        )
        self.note(_OUT_OF_REACH if line_up.share is TableShare.WHOLE else "")

    # Building.

    def _offer_event(self) -> None:
        """Adds the choice of table, and of showing only the change-over, for a board of an event."""
        source = self._projection.source
        if len(source.tables) > 1:
            tables = [(number, f"Table {number}") for number in sorted(source.tables)]
            choose = self._make_handler(partial(setattr, source, "table_number"), starts_over=True)
            self.choice("Build", tables, source.table_number, choose)
        if source.round:
            switch = self._make_handler(partial(setattr, source, "is_only_moves"), starts_over=True)
            self.tick(f"Only what moves after round {source.round}", source.is_only_moves, switch)

    def _offer_stages(self) -> None:
        """Adds the buttons that step through the stages, and the words of the one on show."""
        projection = self._projection
        index, last = projection.index, projection.last_index

        def make_button(text: str, target: int, keys: str) -> Button:
            blocked = "" if 0 <= target <= last else "There are no more."
            handler = self._make_handler(partial(projection.go_to, target))
            return Button(text, handler, blocked, help=keys)

        self.buttons(
            [
                make_button("Back", index - 1, "Left or Backspace"),
                make_button("Next" if index else "One at a time", index + 1, "Right or Space"),
                make_button("Show all", 0, "A"),
                make_button("Zones and objectives", last, "Z"),
            ]
        )
        headings = {0: "All at once", last: "Zones and objectives"}
        self.note(headings.get(index, f"Step {index} of {last - 1}"), bold=True)
        stage = projection.stages[index]
        self.note(stage.text)
        self.note(_LEGEND * any(lit.beam is Beam.LEAVING for lit in stage.shapes))

    def _offer_lining_up(self) -> None:
        """Adds the buttons that open the corners again, for this part of the table or the other half."""
        line_up = self._projection.line_up
        self.heading(f"Light falls on {line_up.share.phrase}")
        why = "If the grey rim no longer lies where it should, or to use another display or part"
        buttons = [Button("Line up again", self._make_handler(line_up.open), help=why)]
        if line_up.share.is_half:
            other = line_up.share.other_half
            go_on = self._make_handler(partial(line_up.choose_share, other), starts_over=True)
            buttons.append(Button(f"Do the {other.title()} half", go_on))
        self.buttons(buttons)


def _make_done_button(clicked: Callable[[], object]) -> QPushButton:
    """Returns the button that confirms the corners, which stands out as the main thing to do."""
    button = QPushButton("Done: show the board", autoDefault=False)
    set_look(button, "primary")
    button.clicked.connect(lambda: clicked())
    return button
