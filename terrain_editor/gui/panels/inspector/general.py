"""A piece's name, owner and notes."""

from terrain_editor.gui.panels.inspector.subject import Subject, shared
from terrain_editor.gui.widgets.live_form import LiveForm
from terrain_editor.model.value import PLAYERS
from terrain_editor.rules.battle_book.checks import given_to
from terrain_editor.rules.battle_book.state import NAME
from terrain_editor.rules.pieces.drawn import AREA_KINDS, as_kind

_NOBODY = 0


def describe_name(form: LiveForm, subject: Subject) -> None:
    pieces = subject.pieces
    if not subject.only:
        form.note(f"{len(pieces)} pieces", bold=True)
    form.text(
        "Name", shared(piece.name for piece in pieces), lambda name: subject.set("name", name)
    )


def describe(form: LiveForm, subject: Subject) -> None:
    layout, pieces = subject.layout, subject.pieces
    form.heading("Other")
    if all(piece.kind in AREA_KINDS and not piece.parts[0].path for piece in pieces):
        form.choice(
            "Kind",
            [(kind, kind.title()) for kind in AREA_KINDS],
            shared(piece.kind for piece in pieces),
            lambda kind: subject.change("change the kind", lambda piece: as_kind(piece, kind)),
        )
    form.choice(
        "Owner",
        [(None, "Nobody"), *((player, layout.player_name(player)) for player in PLAYERS)],
        pieces[0].player
        if shared(piece.player or _NOBODY for piece in pieces) is not None
        else "several",
        lambda player: subject.change(
            "change the owner", lambda piece: given_to(layout, piece, player)
        ),
    )
    if layout.rules == NAME and all(piece.player for piece in pieces):
        form.tick(
            "Due in the battle zone",
            all(piece.due for piece in pieces),
            lambda due: subject.set("due", due),
        )
    form.text(
        "Notes",
        shared(piece.notes for piece in pieces),
        lambda notes: subject.set("notes", notes),
        "For the sheet",
    )
    form.tick(
        "Locked",
        all(piece.locked for piece in pieces),
        lambda locked: subject.set("locked", locked),
    )
