"""The dialog in which a card is read and corrected."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.cards.board import TracedBoard, list_tables
from terrain_editor.cards.picture.source import Pages
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.appearance import ADVICE, icon
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import confirm_discard
from terrain_editor.gui.base.dialogs.progress import CancelledError, show_progress
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.storage.stores import stored_games
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.mission_button import MissionButton
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.cards.colour_rows import ColourRows
from terrain_editor.gui.features.cards.draft import CardDraft
from terrain_editor.gui.features.cards.view import PictureView
from terrain_editor.library.games import game_choices, game_of
from terrain_editor.model import Game, Items, Table, TerrainError
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.rulesets.new_board import bare_board, with_usual_map

_SIDE_LETTERS = 48
_MOST_UNDONE = 12  # Each reading holds some tens of megabytes.
_Role = QDialogButtonBox.ButtonRole


class CardDialog(FormDialog):
    """Shows what was read over the card's picture, beside the few choices that bear on it."""

    def __init__(self, editor: Editor, pages: Pages, page: int) -> None:
        """Reads a page. It raises a `TerrainError` if that cannot be opened, or the user cancels."""
        blank = editor.document.blank_board(editor.owned.collections)
        with show_progress(editor.window, "Reading the card…"):
            first = CardDraft(
                pages.read_page(page).image, blank.but(symmetry="none"), page
            ).with_frame_found()
            first.work_out_all()
        super().__init__(editor.window, "Read a layout card", "Make the Board")
        self._editor, self._pages, self._drafts = editor, pages, [first]
        self._own_games = stored_games().read()
        self._is_by_hand = False
        self.view = PictureView(first)
        self.view.clicked.connect(
            lambda pixel: self._change(lambda draft: draft.with_click_at(pixel))
        )
        self.view.corners_moved.connect(
            lambda corners: self._change(lambda draft: draft.with_corners(corners))
        )
        row = QHBoxLayout()
        row.addWidget(self.view, 1)
        row.addWidget(self._make_side())
        self.form.addRow(row)
        self._add_buttons()
        self._show_draft()
        self.view.setFocus()
        self.resize((editor.window.size() * 0.94).boundedTo(QSize(1500, 950)))

    @property
    def draft(self) -> CardDraft:
        return self._drafts[-1]

    def ask(self, open_board: Callable[[TracedBoard], bool]) -> None:
        """Shows the dialog until the user cancels, or `open_board` takes the board and returns True."""

        def finish() -> None:
            draft = self.draft
            if not open_board(draft.make_empty_board() if self._is_by_hand else draft.make_board()):
                raise TerrainError("The board that is open was kept.")

        self.run_until_valid(finish)

    def reject(self) -> None:
        """Closes the dialog, but asks first if that would lose the user's corrections."""
        if not self.draft.is_corrected or confirm_discard(self, "this card"):
            super().reject()

    def _make_side(self) -> QWidget:
        self._page = QSpinBox(minimum=1, maximum=self._pages.count)
        self._page.setKeyboardTracking(False)
        self._page.setSuffix(f" of {self._pages.count}")
        self._page.valueChanged.connect(self._turn_to_page)
        self._game = Chooser[str | Game]("Game", self._choose_game).allow_shrinking()
        self._table = Chooser[Table](
            "Table", lambda table: self._change(lambda draft: draft.with_table(table))
        )
        self._stock = Chooser[Items | None]("Pieces", self._choose_stock).allow_shrinking()
        self._mission = MissionButton()
        self._mission.clicked.connect(self._choose_mission)
        self._outcome, self._advice = PlainLabel(bold=True), PlainLabel()
        set_look(self._advice, "quiet")
        self._cautions = PlainLabel()
        self._cautions.set_colour(ADVICE)
        self._colours = ColourRows(
            lambda sort, meaning: self._change(lambda draft: draft.with_answer(sort, meaning))
        )
        self._fields = fields = QFormLayout()
        rows = {"Page": self._page, "Game": self._game, "Table": self._table, "Pieces": self._stock}
        for label, field in (*rows.items(), ("Mission", self._mission)):
            field.setAccessibleName(label)
            fields.addRow(label, field)
        fields.setRowVisible(self._page, self._pages.count > 1)
        fields.setRowVisible(self._stock, any(self._editor.owned.collections.values()))
        side = QWidget()
        side.setFixedWidth(_SIDE_LETTERS * self.fontMetrics().averageCharWidth())
        column = QVBoxLayout(side)
        column.setContentsMargins(6, 0, 0, 0)
        column.addLayout(fields)
        column.addSpacing(8)
        for widget in (self._outcome, self._advice, self._cautions):
            column.addWidget(widget)
        column.addSpacing(8)
        column.addWidget(self._colours, 1)
        return side

    def _add_buttons(self) -> None:
        self._undo = self.buttons.addButton("Undo", _Role.ResetRole)
        self._undo.setIcon(icon("undo"))
        self._undo.setShortcut(QKeySequence.StandardKey.Undo)
        self._undo.clicked.connect(self._take_back)
        by_hand = self.buttons.addButton("Trace by Hand", _Role.ResetRole)
        by_hand.setToolTip("Lay the picture under an empty table, and draw the pieces yourself")
        by_hand.clicked.connect(self._trace_by_hand)
        for button in (self._undo, by_hand):
            button.setAutoDefault(False)

    def _change(self, change: Callable[[CardDraft], CardDraft]) -> None:
        """Makes a change to the draft, or says why it cannot be made."""
        try:
            with show_progress(self, "Reading the card…"):
                changed = change(self.draft)
                changed.work_out_all()
        except CancelledError:
            self._show_draft()
        except TerrainError as error:
            self._show_draft(str(error))
        else:
            self._drafts = [*self._drafts[-_MOST_UNDONE:], changed]
            self._show_draft()

    def _take_back(self) -> None:
        self._drafts.pop()
        self._show_draft()

    def _turn_to_page(self, number: int) -> None:
        if number != self.draft.page:
            self._change(
                lambda draft: replace(
                    draft, page=number, image=self._pages.read_page(number).image
                ).with_frame_found()
            )

    def _choose_game(self, game: str | Game) -> None:
        bare = with_usual_map(bare_board(game)).but(stock=self.draft.bare.stock)
        self._change(lambda draft: draft.with_board(bare))

    def _choose_stock(self, stock: Items | None) -> None:
        self._change(lambda draft: draft.with_board(draft.bare.but(stock=stock)))

    def _choose_mission(self) -> None:
        if key := self._editor.hook(hooks.CHOOSE_MISSION)(self, self.draft.bare, ()):
            self._change(lambda draft: draft.with_mission(key))

    def _trace_by_hand(self) -> None:
        self._is_by_hand = True
        self.buttons.accepted.emit()
        self._is_by_hand = False

    def _show_draft(self, problem: str = "") -> None:
        draft, bare = self.draft, self.draft.bare
        self.view.show_draft(draft)
        self._colours.show_draft(draft)
        self._page.setValue(draft.page)
        self._game.offer(game_choices(bare, self._own_games), bare.game)
        self._table.offer(((table, table.label) for table in list_tables(bare)), bare.table)
        owned = [
            (items, shorten(name))
            for name, items in self._editor.owned.collections.items()
            if items
        ]
        usual = "The game's standard set" if game_of(bare).pieces else "As the card draws them"
        self._stock.offer([(None, usual), *owned], bare.stock)
        self._mission.show_mission(bare, "Your own zones")
        outcome, advice = _describe(draft, self._pages.count)
        self._outcome.setText(outcome)
        self._advice.setText(advice)
        cautions = draft.list_cautions() if draft.reading and draft.reading.pieces else []
        self._cautions.setText("\n".join(cautions))
        self._cautions.setVisible(bool(cautions))
        self._undo.setEnabled(len(self._drafts) > 1)
        self.show_problem(problem)


def _describe(draft: CardDraft, page_count: int) -> tuple[str, str]:
    """Returns how the reading has turned out, and what the user can do about it."""
    turn = " Or turn to another page." if page_count > 1 else ""
    if not draft.reading:
        return (
            "No table was found in this picture.",
            f"Choose the card's game, or drag the four rings onto the table's corners.{turn}",
        )
    if not (pieces := draft.reading.pieces):
        return (
            "This does not look like a layout card.",
            f"If it is one, choose its game and check the rings, or click a piece of each colour.{turn}",
        )
    doubtful = sum(bool(piece.doubt) for piece in pieces)
    marked = f", {doubtful} of them doubtful" if doubtful else ""
    advice = "Click a missed piece to add it, or a wrong one to remove it."
    others = " Click another card on the page to read that instead." * (len(draft.frames) > 1)
    return f"Found {count_text(len(pieces), 'piece')}{marked}.", advice + others
