"""What have you got? The user's collections, seen as pictures with − and +."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.dialogs.form import FormDialog, ask_for_text
from terrain_editor.gui.base.dialogs.messages import ask, confirm_discard
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.shelf.cards import CardView
from terrain_editor.library.games import game_of, with_game_effects
from terrain_editor.library.pieces.items import area_of, piece_of
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.library.shelf_cards import (
    Card,
    CardGroup,
    drop_unowned_cards,
    list_card_groups,
    list_other_cards,
)
from terrain_editor.model import Item, Items, Kind, Layout, Piece
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.collection import FIRST_COLLECTION, Collections, tally
from terrain_editor.model.pieces.terrain import LANDSCAPE

_COLUMNS = 2  # Of groups, each of up to three cards.
_IN_A_GROUP = 3
_MOST_OTHERS = 36  # A longer list is easier to work as a list.
_ADVICE = "Press + for each piece that you have. The nearest size will do."


class PictureDialog(FormDialog):
    """Edits the user's collections by pictures, and lets them choose the one that boards are to use."""

    def __init__(
        self, parent: QWidget, collections: Collections, name: str, layout: Layout
    ) -> None:
        """Shows the collection called `name`, with the terrain of the board's game."""
        super().__init__(parent, "What have you got?", "Use these pieces")
        self._layout = layout
        self._groups = list_card_groups(game_of(layout))
        self._collections, self._name = {**collections, name: collections.get(name, ())}, name
        self._original = dict(self._collections)
        self._views: list[CardView] = []
        self._chooser = Chooser[str]("Collection", self._show_collection).allow_shrinking(16)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._total = PlainLabel(bold=True)
        self._total.setAccessibleName("Total")
        self.form.addRow(self._make_top_row())
        self.form.addRow(self._scroller)
        self.form.addRow(self._total)
        details = self.buttons.addButton(
            "Names, sizes, boxes, photos, import…", QDialogButtonBox.ButtonRole.ResetRole
        )
        details.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Or Enter would press it again.
        details.clicked.connect(self._edit_as_a_list)
        self._show_collection(name)
        self._fit_to_cards()

    def ask(self) -> tuple[Collections, str] | None:
        """Shows the dialog. Returns the edited collections and the chosen one's name, unless cancelled."""
        return self.run_until_valid(lambda: (self._tidied(), self._name))

    def reject(self) -> None:
        """Closes the dialog, but asks first if that would lose changes."""
        if self._tidied() == self._tidied(self._original) or confirm_discard(
            self, "what you have got"
        ):
            super().reject()

    @property
    def _items(self) -> Items:
        """Returns the items of the collection on show."""
        return self._collections[self._name]

    def _tidied(self, collections: Collections | None = None) -> Collections:
        """Returns the collections without the rows that only say that there is none of a piece."""
        return {
            name: drop_unowned_cards(self._groups, items)
            for name, items in (collections or self._collections).items()
        }

    def _make_top_row(self) -> QHBoxLayout:
        """Returns the row with the advice, the choice of collection, and the buttons that manage them."""
        row = QHBoxLayout()
        row.addWidget(PlainLabel(_ADVICE), stretch=1)
        actions: list[tuple[str, Callable[[], None]]] = [
            ("Another collection…", self._add_collection),
            ("Rename…", self._rename_collection),
            ("Delete…", self._delete_collection),
        ]
        if game_of(self._layout).pieces:
            row.addWidget(self._make_button("I have the standard set", self._add_standard_set))
        row.addWidget(self._chooser)
        for text, action in actions:
            row.addWidget(self._make_button(text, action))
        return row

    def _make_button(self, text: str, action: Callable[[], None]) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(action)
        return button

    def _fit_to_cards(self) -> None:
        """Makes the dialog large enough for all its cards, as far as the screen allows."""
        page = self._scroller.widget()
        assert page
        cards = page.minimumSizeHint()
        cards.setHeight(page.heightForWidth(cards.width()))
        bar = self._scroller.verticalScrollBar().sizeHint().width()
        around = QSize(4 * bar, self.sizeHint().height() - self._scroller.sizeHint().height())
        self.resize((cards + around).boundedTo(self.screen().availableSize() * 0.94))

    # The cards.

    def _show_collection(self, name: str) -> None:
        """Shows the cards for the collection of this name: the game's, and any others that it lists."""
        self._name = name
        self._chooser.offer([(known, shorten(known)) for known in self._collections], name)
        others = list_other_cards(self._groups, self._items)
        shown = others[:_MOST_OTHERS]
        groups = [
            CardGroup("" if start else "Your own pieces", tuple(shown[start : start + _IN_A_GROUP]))
            for start in range(0, len(shown), _IN_A_GROUP)
        ]
        self._views = []
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self._make_grid(groups))
        if unshown := len(others) - len(shown):
            column.addWidget(
                PlainLabel(f"{count_text(unshown, 'more is', 'more are')} in the list.")
            )
        column.addLayout(self._make_grid(self._groups))
        column.addStretch()
        self._scroller.setWidget(page)
        self._show_counts()

    def _make_grid(self, groups: Sequence[CardGroup]) -> QGridLayout:
        """Returns a grid with each group's heading over its cards."""
        grid = QGridLayout()
        grid.setSpacing(3)
        grid.setColumnMinimumWidth(_IN_A_GROUP, 12)
        for index, group in enumerate(groups):
            row, column = 2 * (index // _COLUMNS), index % _COLUMNS * (_IN_A_GROUP + 1)
            if group.heading and (not index or group.heading != groups[index - 1].heading):
                grid.addWidget(PlainLabel(group.heading, bold=True), row, column, 1, _IN_A_GROUP)
            for place, card in enumerate(group.cards):
                view = CardView(card, self._make_piece(card.item), self._layout.units)
                view.stepped.connect(partial(self._step, card))
                grid.addWidget(view, row + 1, column + place)
                self._views.append(view)
        grid.setColumnStretch(_COLUMNS * (_IN_A_GROUP + 1), 1)
        return grid

    def _make_piece(self, item: Item) -> Piece:
        """Returns an item as it will look on this board."""
        owned = self._layout.but(stock=(item,))
        if item.features:
            return build_set_piece(owned, design_of(owned, item))
        return with_game_effects(owned, piece_of(item))

    def _step(self, card: Card, step: int) -> None:
        """Counts one more of a card's piece, or one fewer."""
        self._collections[self._name] = card.add_to(self._items, step)
        self._show_counts()

    def _show_counts(self) -> None:
        """Shows each card's count, and what the whole collection comes to."""
        for view in self._views:
            view.show_count(view.card.count_in(self._items))
        pieces, table = sum(item.quantity for item in self._items), self._layout.table
        area = sum(
            area_of(item) * item.quantity
            for item in self._items
            if item.kind in LANDSCAPE - {Kind.ROAD}
        )
        share = 100 * area / table.area
        covers = "enough to fill" if share > 30 else f"which cover {share:.0f}% of"
        text = f"{count_text(pieces, 'piece')}, {covers} your {table.label} table."
        self._total.setText(text if pieces else "Nothing yet.")

    def _add_standard_set(self) -> None:
        """Adds whatever the collection lacks of the game's standard set."""
        for item, wanted in tally(game_of(self._layout).pieces).items():
            card = Card(item, "")
            for _ in range(wanted - card.count_in(self._items)):
                self._collections[self._name] = card.add_to(self._items, 1)
        self._show_collection(self._name)

    def _edit_as_a_list(self) -> None:
        """Goes a step further in, to the collection's rows."""
        from terrain_editor.gui.features.shelf.list_dialog import ListDialog

        items = drop_unowned_cards(self._groups, self._items)
        if (edited := ListDialog(self, items, game_of(self._layout), self._name).ask()) is not None:
            self._collections[self._name] = edited
            self._show_collection(self._name)

    # The collections.

    def _ask_for_name(self, title: str, suggested: str, own: str = "") -> str:
        """Asks for a name that no collection has, but for its `own`. Returns "" if there is none."""
        name = " ".join(ask_for_text(self, title, "Name", suggested).split())
        others = {known.casefold() for known in self._collections if known != own}
        is_taken = name.casefold() in others
        self.show_problem(f"You already have a collection called {quote_input(name)}." * is_taken)
        return "" if is_taken else name

    def _add_collection(self) -> None:
        """Starts an empty collection, under a name that the user need not type."""
        names = ("The club" if number == 1 else f"Collection {number}" for number in count(1))
        free = next(name for name in names if name not in self._collections)
        if name := self._ask_for_name("Another collection", free):
            self._collections[name] = ()
            self._show_collection(name)

    def _rename_collection(self) -> None:
        """Gives the collection on show another name."""
        if name := self._ask_for_name("Rename the collection", self._name, self._name):
            self._collections = {
                name if old == self._name else old: items
                for old, items in self._collections.items()
            }
            self._show_collection(name)

    def _delete_collection(self) -> None:
        """Drops the collection on show, once the user has agreed."""
        question = f"Delete the collection {quote_input(self._name)}?"
        if ask(self, question, ("Delete", "Cancel"), default=1) == "Delete":
            del self._collections[self._name]
            self._collections = self._collections or {FIRST_COLLECTION: ()}
            self._show_collection(next(iter(self._collections)))
