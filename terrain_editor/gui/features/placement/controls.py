"""The toolbar's controls for the board's rules, its seed and the user's wishes."""

from functools import partial

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QToolButton

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model.base.english import count_text
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.rules.wishes import WANT, stated_wishes
from terrain_editor.rulesets import offers, playing
from terrain_editor.rulesets.registry import usual_rules


class RulesChooser(Chooser[str]):
    """Offers the rule sets that suit the board's game."""

    def __init__(self, editor: Editor) -> None:
        """Lists the placement rules, and lists them again whenever the board settles."""
        super().__init__("Rules", self.set_rules)
        self._document = editor.document
        self.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        editor.document.settled.connect(self._show_rules)
        self._show_rules()

    def set_rules(self, name: str) -> None:
        """Puts the board under the rule set with this name, and remembers it for new windows."""
        document = self._document
        if name != document.committed.rules:
            change = partial(playing.switch_rules, document.committed, name)
            document.change_setup("change the rules", change, "These rules now check the board.")
        last_choices.remember_rules(document.committed.rules)
        self._show_rules()  # The change may have been refused.

    def _show_rules(self) -> None:
        layout = self._document.committed
        titles = [(name, rules.title) for name, rules in offers.rule_sets_for(layout).items()]
        self.offer([*titles, ("", "Ground rules only")], layout.rules)


class SeedField(TextField):
    """Shows the board's seed, and takes the seed for the next."""

    def __init__(self, editor: Editor) -> None:
        """Shows the board's seed, accepts up to 15 digits, and generates their board on Enter."""
        super().__init__("Seed")
        self._editor = editor
        self.setPlaceholderText("Seed")
        self.setToolTip("The seed of this board. Type one and press Enter to get its board.")
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,15}"), self))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("8" * 8))
        self.returnPressed.connect(self._generate_from_text)
        editor.document.settled.connect(self._show_seed)
        self._show_seed()

    def take_seed(self) -> int:
        """Returns the seed that has been typed since the last call, or else a random one."""
        typed = self.text() if self.isModified() else ""
        self.setModified(False)
        return int(typed) if typed else new_seed()

    def _generate_from_text(self) -> None:
        """Generates the board of the seed on show, whether or not the user typed it."""
        self.setModified(True)
        self._editor.actions["generate"].trigger()

    def _show_seed(self) -> None:
        """Shows the board's seed, unless the user is typing another."""
        if not self.isModified():
            seed = self._editor.document.committed.progress.seed
            self.setText("" if seed is None else str(seed))


class WishesButton(QToolButton):
    """Opens the wishes, and shows how many there are."""

    def __init__(self, editor: Editor) -> None:
        """Counts the board's wishes, and counts them again whenever the board settles."""
        super().__init__()
        self._editor = editor
        self.setAccessibleName("Wishes")
        self.setToolTip("Say what you want of the next board")
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.clicked.connect(self.open_form)
        editor.document.settled.connect(self._show_count)
        self._show_count()

    def open_form(self) -> None:
        """Shows the wishes under this button."""
        from terrain_editor.gui.features.placement.wishes import WishesPopup

        self._editor.instance(WishesPopup).open_under(self)

    def _show_count(self) -> None:
        """Shows how many wishes the next board will heed."""
        layout = self._editor.document.committed
        stated = stated_wishes(layout).keys() - {WANT.key}
        served = (wish for wish in usual_rules(layout).wishes if wish.applies(layout))
        count = len(WANT.spans(layout)) + sum(wish.key in stated for wish in served)
        self.setText(count_text(count, "wish", "wishes") if count else "Wishes")
        self.setIcon(icon("star" if count else "star-outline"))
