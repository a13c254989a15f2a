"""A river's, road's or wall's width and course, and the crossings on it."""

from functools import partial

from terrain_editor.editing import reshaping
from terrain_editor.editing.courses import CROSSING_WIDTH, CROSSINGS
from terrain_editor.gui.base.documents.subject import InspectedPieces
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.library.pieces.kinds.crossings import sort_crossing, with_styled_crossings
from terrain_editor.model import Kind, Piece
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.rules.play.hand import with_another_crossing


def describe_width(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the length and the width, if one river, road or plain wall is selected."""
    piece, layout = subject.only_piece, subject.layout
    if not piece or not piece.parts[0].path or (piece.kind is Kind.OBSTACLE and piece.parts[1:]):
        return

    def widen(width: float) -> None:
        """Rebuilds the selected course along the same points at this width, unless it is locked."""
        points = reshaping.points_of(piece, 0)

        def widened(course: Piece) -> Piece:
            return reshaping.with_points(course, 0, points, layout.table, width)

        subject.change_unlocked("change the width", widened)

    form.length("Width", piece.parts[0].width, layout.units, widen, low=0.25, high=12)
    form.note(f"{layout.units.text(piece.parts[0].line.length)} long.")
    form.button(Button("Edit the course", partial(subject.edit_points, piece, 0)))


def describe_crossings(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the fold with the bridges and fords, if one river is selected."""
    piece = subject.only_piece
    if not (piece and piece.parts[0].path and piece.kind in WATERWAYS):
        return
    with form.fold("Crossings", starts_open=True):
        decks = [index for index, part in enumerate(piece.parts) if part.kind is Kind.CROSSING]
        for number, index in enumerate(decks, 1):
            _describe_crossing(form, subject, piece, index, f"Crossing {number}")
        form.buttons([_add_crossing_button(subject, name) for name in CROSSINGS])


def _add_crossing_button(subject: InspectedPieces, name: str) -> Button:
    """Returns the button that adds a crossing of this name, such as a bridge, to the selected river."""

    def add(river: Piece) -> Piece:
        return with_styled_crossings(
            subject.layout, with_another_crossing(subject.layout, river, name)
        )

    return Button(f"Add a {name.lower()}", partial(subject.change_unlocked, "add a crossing", add))


def _describe_crossing(
    form: LiveForm, subject: InspectedPieces, piece: Piece, index: int, label: str
) -> None:
    """Adds rows for the sort and the width of the crossing that is the piece's part `index`."""
    deck = piece.parts[index]
    width = deck.width or CROSSING_WIDTH

    def change(name: str | None, width: float = width) -> None:
        """Rebuilds the crossing as the sort `name` at this width, or removes it if there is no name."""
        if name:
            rebuilt = partial(reshaping.with_crossing_as, index=index, name=name, width=width)
            subject.change_unlocked(
                "change a crossing",
                lambda river: with_styled_crossings(subject.layout, rebuilt(river)),
            )
        else:
            subject.change_unlocked(
                "remove a crossing", partial(reshaping.without_part, index=index)
            )

    options = [*((name, name) for name in CROSSINGS), (None, "Remove it")]
    form.choice(label, options, sort_crossing(deck.name), change)
    units = subject.layout.units
    form.length(f"{label} width", width, units, partial(change, deck.name), low=1, high=12)
