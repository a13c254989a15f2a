"""The Board page's control for the mission."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.mission_button import MissionButton
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.missions.objective_sets import ObjectiveSetChooser
from terrain_editor.library.missions.known import mission_noun, mission_of
from terrain_editor.model.base.english import shorten
from terrain_editor.rulesets.playing import switch_mission


def choose_mission(editor: Editor) -> None:
    """Asks for a mission, and sets the board up for it as one undo step.

    An untouched board is rolled anew. The choice is kept for new windows.
    """
    document = editor.document
    before = document.committed
    shown = document.layout_for_new_board if document.is_untouched else before
    if not (key := editor.hook(hooks.CHOOSE_MISSION)(editor.window, shown, ())):
        return
    if key != before.deployment:
        editor.hook(hooks.CHANGE_SETUP)(
            f"change the {mission_noun(before).lower()}",
            partial(switch_mission, before, key),
            "The pieces stay where they were.",
        )
    if key == document.committed.deployment:  # The change may have been refused.
        document.mark_chosen_by_user("map")
        last_choices.remember_mission(key)


class MissionControl(QWidget):
    """Shows the board's mission, with its set-up line in small print. A click opens the gallery."""

    def __init__(self, editor: Editor) -> None:
        """Shows the mission, and shows it again whenever the board settles."""
        super().__init__()
        self._document = editor.document
        self._button, self._notes = MissionButton(lines=2), PlainLabel()
        self._button.clicked.connect(editor.actions["mission"].trigger)
        set_look(self._notes, "quiet")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self._button)
        column.addWidget(self._notes)
        column.addWidget(objectives := ObjectiveSetChooser(editor))
        objectives.show_counts()
        editor.document.settled.connect(self._show_mission)
        self._show_mission()

    def _show_mission(self) -> None:
        layout = self._document.committed
        mission, noun = mission_of(layout), mission_noun(layout)
        self._button.setAccessibleName(noun)
        self._button.show_mission(layout, "This board's own zones", caption=noun)
        self._notes.setText(shorten(mission.notes, 200) if mission else "")
        self._notes.setVisible(bool(self._notes.text()))
