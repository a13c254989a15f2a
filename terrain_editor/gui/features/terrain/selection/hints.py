"""What the status bar says while the Select tool is idle."""

from terrain_editor.editing.loose_parts import loose_parts_of
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.features.terrain.selection.openings import openings_on
from terrain_editor.library.games import class_name, effect_text
from terrain_editor.model import Kind, Layout, Piece

_USUAL = "Drag a piece to move it · Double-click reshapes it · Wheel zooms · Space-drag pans"
ON_FEATURE = "Drag it · R turns it · Delete takes it off · Esc selects its area"
_INSIDE = "Drag a part to move it · Double-click reshapes it · ] selects the next · Esc leaves"


def describe(document: Document, under: list[Piece]) -> str:
    """Returns the line about the top piece `under` the pointer, or else about what can be done."""
    if document.entered_group or document.loose_part:
        return _INSIDE
    if not under:
        return _USUAL
    piece = under[0]
    text = _describe_effects(document.layout, piece)
    if piece.locked or not (piece.group or loose_parts_of(piece)):
        return text
    return f"{text} · Double-click to move one part"


def _describe_effects(layout: Layout, piece: Piece) -> str:
    """Returns a piece's name, and what it does in the game."""
    part = piece.parts[0]
    if piece.kind is Kind.DECORATION:
        how = " · Drag it to bend it" if part.path and not piece.locked else ""
        return f"{piece.label}: scenery, with no effect on the game{how}"
    if sort := class_name(layout, part):
        if part.nominal:
            sort += (
                f", {' × '.join(map(layout.units.tape_text, part.nominal))}{layout.units.suffix}"
            )
        if part.objective:
            sort += f", {part.objective} objective"
        locked = ", locked" if piece.locked else ""
        return f"{piece.label}: {sort}{locked}. {effect_text(layout, part)}".strip()
    facts = [f"{part.ground.label} ground"]
    if part.cover:
        facts.append(f"{part.cover}+ cover")
    facts.append(f"{part.sight} to sight")
    if piece.locked:
        facts.append("locked")
    elif openings_on(piece):
        facts[-1] += " · Select it to drag its doors, windows and ladders"
    return f"{piece.label}: {', '.join(facts)}"
