"""The controls for the board's rules and its seed."""

from functools import partial

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator

from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.rulesets import offers, playing


class RulesChooser(Chooser[str]):
    """Offers the rule sets that suit the board's game."""

    def __init__(self, editor: Editor) -> None:
        """Lists the placement rules, and lists them again whenever the board settles."""
        super().__init__("Rules", self._set_rules)
        self._document = editor.document
        self.allow_shrinking()
        editor.document.settled.connect(self._show_rules)
        self._show_rules()

    def _set_rules(self, name: str) -> None:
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
