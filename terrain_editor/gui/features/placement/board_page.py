"""The side panel's page while nothing is selected: what the next board is to be like."""

from functools import partial

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.fold import Fold
from terrain_editor.gui.base.widgets.live_form import Button, Handler
from terrain_editor.gui.base.widgets.settings_rows import describe_settings
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.placement.controls import SeedField
from terrain_editor.gui.features.placement.log import LogPanel
from terrain_editor.gui.features.placement.wishes import describe_wishes
from terrain_editor.rules.play.prompts import Option
from terrain_editor.rulesets import playing, registry


class BoardPage(LivePanel):
    """The choices and wishes for the next board, and how this one was rolled."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.document, editor.document.settled)
        self._editor = editor

    def describe(self) -> None:
        """Adds the features' choices, the wishes, and what the rules offer and tell of this board."""
        for label, control in self._editor.menus.controls_in("board-choices"):
            self.row("control", partial(_given, control), label)
        describe_wishes(self, self.document)
        self._describe_design()
        self.heading("This board")
        self._describe_follow_ups()
        self.row("seed", lambda _: self._editor.instance(SeedField), "Seed")
        self.row("log", lambda _: Fold("How it was rolled", LogPanel(self._editor)))

    def _describe_follow_ups(self) -> None:
        """Adds a button for each thing that the rules offer to do to the finished board."""
        layout = self.document.committed
        for rules in registry.list_rule_sets_in_force(layout):
            for follow_up in rules.follow_ups(layout):
                option = follow_up.option
                self.note(follow_up.text)
                self.button(Button(option.label, partial(self._take, option), option.blocked))

    def _take(self, option: Option) -> None:
        """Carries out an option, and any computer's turns after it, as one undo step."""
        self.document.try_edit(option.label.lower(), lambda: playing.advance(option.take()))

    def _describe_design(self) -> None:
        """Adds the settings of rules that design a board. Those of other rules are set as a game starts."""
        layout = self.document.committed
        rules = registry.usual_rules(layout)
        if rules.is_designed:
            settings = [setting for setting in rules.settings if setting.applies(layout)]
            apply = partial(self.document.try_edit, "change a setting")
            with self.fold("Design"):
                describe_settings(self, settings, layout, apply)


def _given(widget: QWidget, _handler: Handler) -> QWidget:
    """Returns a widget that is already made, for a row of the form."""
    return widget
