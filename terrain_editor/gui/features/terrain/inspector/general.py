"""A piece's name, owner and notes."""

from functools import partial

from terrain_editor.gui.base.documents.subject import InspectedPieces, common_value
from terrain_editor.gui.base.widgets.live_form import LiveForm
from terrain_editor.library.games import with_game_effects
from terrain_editor.library.pieces.drawn import AREA_KINDS, as_kind
from terrain_editor.model import Kind, Player
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rulesets import registry


def describe_name(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the row for the name, under a count of the pieces if there are several."""
    pieces = subject.pieces
    if not subject.only_piece:
        form.note(f"{len(pieces)} pieces", bold=True)
    form.text("Name", common_value(piece.name for piece in pieces), partial(subject.set, "name"))
    if subject.is_scenery:
        form.note("Scenery has no effect on the game.")


def describe(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the last section: the kind, the owner, the notes and the lock."""
    pieces = subject.pieces
    form.heading("Other")
    if all(piece.kind in AREA_KINDS and not piece.parts[0].path for piece in pieces):
        _describe_kind(form, subject)
    if not subject.is_scenery:
        _describe_owner(form, subject)
    notes = common_value(piece.notes for piece in pieces)
    form.text("Notes", notes, partial(subject.set, "notes"), hint="For the sheet")
    form.tick("Locked", all(piece.locked for piece in pieces), partial(subject.set, "locked"))


def _describe_kind(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the choice that turns the selected pieces into another kind of area terrain."""

    def convert(kind: Kind) -> None:
        subject.change(
            "change the kind", lambda piece: with_game_effects(subject.layout, as_kind(piece, kind))
        )

    kinds = [(kind, kind.title()) for kind in AREA_KINDS]
    form.choice("Kind", kinds, common_value(piece.kind for piece in subject.pieces), convert)


def _describe_owner(form: LiveForm, subject: InspectedPieces) -> None:
    """Adds the choice of the player whom the selected pieces belong to."""
    layout = subject.layout

    def give(player: Player | None) -> None:
        """Gives the selected pieces to `player`, or to nobody, as one undo step."""
        given_to, given = registry.usual_rules(layout).given_to, layout
        for piece in subject.pieces:
            given = given.with_pieces([given_to(given, piece, player)])
        subject.document.edit("change the owner", given)

    options = [(None, "Nobody"), *((player, layout.player_name(player)) for player in PLAYERS)]
    owners = {piece.player for piece in subject.pieces}
    # Not `common_value`, whose None would read as "Nobody".
    form.choice("Owner", options, owners.pop() if len(owners) == 1 else "several", give)
