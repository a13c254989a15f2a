"""The choice among a game's optional sets of objectives."""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.library.games import game_of
from terrain_editor.model.base.english import count_text
from terrain_editor.rules.settings import OBJECTIVES


class ObjectiveSetChooser(Chooser[int]):
    """Offers the numbers of objectives that the game has places for. It hides in a game with none."""

    def __init__(self, editor: Editor) -> None:
        """Lists the numbers, and lists them again whenever the board settles."""
        super().__init__(OBJECTIVES.label, self._choose)
        self._editor = editor
        self.allow_shrinking()
        editor.document.settled.connect(self.show_counts)

    def show_counts(self) -> None:
        """Lists the game's numbers, with the board's chosen. The box needs a parent by then."""
        layout = self._editor.document.committed
        counts = [len(points) for points in game_of(layout).objectives.sets]
        options = [(count, count_text(count, "objective")) for count in counts]
        self.offer([(0, "No added objectives"), *options], OBJECTIVES.of(layout))
        self.setVisible(bool(counts))

    def _choose(self, count: int) -> None:
        """Gives the board so many objectives. An untouched board is rolled anew round them."""
        before = self._editor.document.committed
        if count != OBJECTIVES.of(before):
            change = partial(OBJECTIVES.put, before, count)
            self._editor.hook(hooks.CHANGE_SETUP)(
                "change the objectives", change, "The pieces stay where they were."
            )
        self.show_counts()  # The change may have been refused.
