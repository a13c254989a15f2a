"""The settings of the board's rules, and of the add-ons."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget

from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.gui.base.widgets.settings_rows import describe_settings
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout, TerrainError
from terrain_editor.rulesets import offers, registry


def edit_settings(editor: Editor) -> None:
    """Lets the user change the settings of the board's rules, as one undo step."""
    if changed := SettingsDialog(editor.window, editor.document.committed).ask():
        editor.document.edit("change the settings", changed)


class SettingsDialog(FormDialog):
    """A dialog with a tab of settings for the board's rules, and one for each add-on."""

    def __init__(self, parent: QWidget, layout: Layout) -> None:
        """Builds a tab of settings for the board's rules, and one for each add-on on offer."""
        super().__init__(parent, "Settings")
        self._layout = layout
        own = registry.usual_rules(layout)
        add_ons = [add_on.rule_set for add_on in offers.add_ons_for(layout).values()]
        self._pages = [(rules, LiveForm()) for rules in (own, *add_ons)]
        tabs = QTabWidget(tabBarAutoHide=True)
        tabs.setAccessibleName("Rules")
        for rules, page in self._pages:
            tabs.addTab(page, rules.title)
        self.form.addRow(tabs)
        self._describe()
        self.resize(540, 540)

    def ask(self) -> Layout | None:
        """Shows the dialog, and returns the layout with its new settings, or `None` if the user cancels."""
        return self.run_until_valid(lambda: self._layout)

    def _describe(self) -> None:
        """Fills every tab from the settings as they now stand."""
        for rules, page in self._pages:
            with page.refill():
                page.note(rules.summary)
                switch = [registry.WITH[rules.name]] if rules.name in registry.WITH else []
                describe_settings(page, [*switch, *rules.settings], self._layout, self._apply)

    def _apply(self, change: Callable[[], Layout]) -> None:
        """Keeps the layout that `change` returns, or shows why the change is refused."""
        try:
            self._layout = change()
            self.show_problem("")
        except TerrainError as error:
            self.show_problem(str(error))
        self._describe()
