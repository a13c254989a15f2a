"""The controls under the table that choose an overlay, and the models that it is worked out for."""

from terrain_editor.analysis.movement.passage import bases_in
from terrain_editor.analysis.overlays import ON_FOOT, OVERLAY_TITLES, study_titles
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.library.games import game_of


class OverlayChooser(Chooser[str]):
    """Offers the overlays, or while a game is planned those about the selected unit."""

    def __init__(self, editor: Editor) -> None:
        """Asks the analyst for whichever overlay is chosen, and follows the analyst's question."""
        super().__init__("Overlay", self._choose)
        self._editor = editor
        self.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        editor.analyst.question_changed.connect(self._show_overlays)
        self._show_overlays()

    def _choose(self, name: str) -> None:
        """Asks for an overlay, and gives the keys back to the table."""
        self._editor.analyst.request_overlay(name=name)
        self._editor.canvas.setFocus()

    def _show_overlays(self) -> None:
        """Offers the overlays, or while planning the game's studies, and shows the current one."""
        document = self._editor.document
        titles = (
            study_titles(game_of(document.committed)) if document.is_planning else OVERLAY_TITLES
        )
        self.offer([("", "No overlay"), *titles.items()], self._editor.analyst.question.name)


class BaseChooser(Chooser[str]):
    """Offers the game's sizes of base, while the overlay depends on one."""

    def __init__(self, editor: Editor) -> None:
        """Asks the analyst for an overlay for the chosen base size, and follows the analyst's question."""
        super().__init__("Base size", lambda base: editor.analyst.request_overlay(base=base))
        self._editor = editor
        editor.analyst.question_changed.connect(self._show_bases)
        self._show_bases()

    def _show_bases(self) -> None:
        """Lists the game's bases, and shows this control only if the overlay needs one."""
        question, game = self._editor.analyst.question, game_of(self._editor.document.committed)
        self.offer(bases_in(game).items(), question.base_in(game))
        self._editor.menus.show_control("base-chooser", question.needs_base(game))


class WallsChooser(Chooser[bool]):
    """Asks whether walks go through walls, in a game where some models may."""

    def __init__(self, editor: Editor) -> None:
        """Tells the analyst whether overlays go through walls, and follows the analyst's question."""
        super().__init__(
            "Walls", lambda through: editor.analyst.request_overlay(through_walls=through)
        )
        self._editor = editor
        editor.analyst.question_changed.connect(self._show_choice)
        self._show_choice()

    def _show_choice(self) -> None:
        """Shows the present choice, and shows this control only if it matters to the overlay."""
        question, game = self._editor.analyst.question, game_of(self._editor.document.committed)
        self.offer([(False, "Not through walls"), (True, "Through walls")], question.through_walls)
        self.setToolTip(tooltip(f"{game.pass_walls} may pass through walls."))
        is_of_use = question.name in ON_FOOT and bool(game.pass_walls)
        self._editor.menus.show_control("walls-chooser", is_of_use)
