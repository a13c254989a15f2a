"""One house or wall of a hamlet, as the inspector's sections see it."""

from collections.abc import Callable
from functools import partial

from terrain_editor.editing.loose_parts import LoosePart
from terrain_editor.gui.base.documents.subject import InspectedPieces
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.gui.features.terrain.selection.parts import edit_part
from terrain_editor.model import Piece


class InspectedPart(InspectedPieces):
    """A loose part that stands in for the selection, as a piece alone. Edits go into its hamlet."""

    @classmethod
    def within(cls, whole: InspectedPieces, part: LoosePart) -> "InspectedPart":
        return cls(
            whole.document,
            whole.layout,
            [part.alone],
            None,
            lambda index: whole.choose_part(part.index + (index or 0)),
            whole.edit_points,
        )

    def change(self, verb: str, change: Callable[[Piece], Piece]) -> None:
        edit_part(self.document, verb, change)

    def change_unlocked(self, verb: str, change: Callable[[Piece], Piece]) -> None:
        edit_part(self.document, verb, change)


def describe_way_out(form: LiveForm, whole: InspectedPieces) -> None:
    """Adds what the selected part belongs to, and the button that selects all of that again."""
    form.note(f"Part of {whole.pieces[0].label}.")
    form.button(Button("Back to the whole", partial(whole.choose_part, None), help="Or press Esc."))
