"""A river's, road's or wall's width and course, and the crossings on it."""

from functools import partial

from terrain_editor.gui.panels.inspector.subject import Subject
from terrain_editor.gui.widgets.live_form import Button, LiveForm
from terrain_editor.model import reshaping
from terrain_editor.model.courses import CROSSING_WIDTH, CROSSINGS
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import WATERWAYS, Kind
from terrain_editor.rules.placing import with_another_crossing


def describe(form: LiveForm, subject: Subject) -> None:
    piece, layout = subject.only, subject.layout
    if not piece or not piece.parts[0].path or (piece.kind is Kind.OBSTACLE and piece.parts[1:]):
        return

    def widen(width: float) -> None:
        points = reshaping.points_of(piece, 0)
        subject.reshape(
            "change the width",
            lambda each: reshaping.with_points(each, 0, points, layout.table, width),
        )

    form.heading("Course")
    form.note(f"{layout.units.text(piece.parts[0].line.length)} long.")
    form.length("Width", piece.parts[0].width, layout.units, widen, 0.25, 12)
    form.buttons([Button("Edit the course", partial(subject.toolbox.edit_points, piece, 0))])
    if piece.kind in WATERWAYS:
        decks = [index for index, part in enumerate(piece.parts) if part.kind is Kind.CROSSING]
        for number, index in enumerate(decks, 1):
            _describe_crossing(form, subject, piece, index, f"Crossing {number}")
        adders = {name: partial(with_another_crossing, layout, name=name) for name in CROSSINGS}
        form.buttons(
            [
                Button(f"Add a {name.lower()}", partial(subject.reshape, "add a crossing", add))
                for name, add in adders.items()
            ]
        )


def _describe_crossing(
    form: LiveForm, subject: Subject, piece: Piece, index: int, label: str
) -> None:
    deck = piece.parts[index]

    def change(name: str | None, width: float = deck.width or CROSSING_WIDTH) -> None:
        if name:
            subject.reshape(
                "change a crossing",
                lambda each: reshaping.with_crossing_as(each, index, name, width),
            )
        else:
            subject.reshape("remove a crossing", lambda each: reshaping.without_part(each, index))

    form.choice(
        label, [*((name, name) for name in CROSSINGS), (None, "Remove it")], deck.name, change
    )
    form.length(
        f"{label} width",
        deck.width or CROSSING_WIDTH,
        subject.layout.units,
        partial(change, deck.name),
        1,
        12,
    )
