"""The commands that change what is selected, and those that work on it."""

from collections.abc import Callable, Collection
from functools import partial

from terrain_editor.editing import aligning, arranging
from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.terrain.selection import inside
from terrain_editor.gui.features.terrain.selection.parts import edit_part
from terrain_editor.gui.features.terrain.tools.points import open_piece
from terrain_editor.model import Layout
from terrain_editor.rulesets import repair


def select_all(editor: Editor) -> None:
    editor.document.select(thing.id for thing in editor.document.selectable)


def step_selection(editor: Editor, step: int) -> None:
    """Selects the next thing on the table if `step` is 1, or the one before if it is -1."""
    document = editor.document
    ids = [thing.id for thing in document.selectable][::step]
    if ids and not inside.step_inside(document, step):
        selected = [index for index, thing_id in enumerate(ids) if thing_id in document.selection]
        following = max(selected, default=-1) + 1
        document.select([ids[following % len(ids)]])
    editor.canvas.setFocus()


def open_selection(editor: Editor) -> None:
    """Goes into the selected group or hamlet, or else edits the selected piece's points."""
    open_piece(editor, editor.document.selected[0], None)


def cancel(editor: Editor) -> None:
    """Passes Esc to the canvas's tool, which drops what it is doing or else the selection."""
    editor.canvas.tool.cancel()
    editor.canvas.update()


def delete(editor: Editor) -> None:
    """Passes Delete to the canvas's tool, which removes its last point or else the selection."""
    editor.canvas.tool.delete()
    editor.canvas.update()


def turn(editor: Editor, degrees: float) -> None:
    """Has the canvas's tool turn what it holds, or else the selection, clockwise."""
    editor.canvas.tool.turn(degrees)
    editor.canvas.update()


def flip(editor: Editor, north_south: bool) -> None:
    """Mirrors the selection north to south, or else west to east."""
    if editor.document.feature:
        editor.document.edit_feature("flip", lambda feature: feature.flipped(north_south))
    elif editor.document.loose_part:
        edit_part(editor.document, "flip", lambda part: part.flipped(part.centre, north_south))
    else:
        _edit_selection(editor, "flip", partial(arranging.flip_pieces, north_south=north_south))


def align(editor: Editor, axis: int, share: float) -> None:
    """Lines up the selection on the x (0) or y (1) axis, by the point `share` of the way across each."""
    _edit_selection(editor, "align", partial(aligning.align_things, axis=axis, share=share))


def distribute(editor: Editor, axis: int) -> None:
    """Makes the gaps between the selected things equal along the x (0) or y (1) axis."""
    _edit_selection(editor, "distribute", partial(aligning.distribute_things, axis=axis))


def restack(editor: Editor, forward: bool) -> None:
    """Lays the selection over what it overlaps if `forward`, or else under it."""
    verb = "bring forward" if forward else "send back"
    _edit_selection(editor, verb, partial(aligning.restack_things, forward=forward))


def group(editor: Editor) -> None:
    """Makes the selected pieces a group, which is selected and moved as one."""
    _edit_selection(editor, "group", arranging.group_pieces)


def ungroup(editor: Editor) -> None:
    """Undoes the selected group, or takes a piece apart."""
    _edit_selection(editor, "ungroup", arranging.ungroup_pieces)


def toggle_lock(editor: Editor) -> None:
    """Locks the selection, or unlocks it if all of it is locked."""

    def with_lock_toggled(layout: Layout, ids: Collection[str]) -> Layout:
        things = [thing for thing in layout.things if thing.id in ids]
        locked = not all(thing.locked for thing in things)
        return layout.with_things(thing.but(locked=locked) for thing in things)

    _edit_selection(editor, "lock or unlock", with_lock_toggled)


def roll_again(editor: Editor) -> None:
    """Replaces each selected piece that is not locked with another from the dice."""

    def with_new_pieces(layout: Layout, ids: Collection[str]) -> Layout:
        for piece in arranging.require_movable_pieces(layout, ids):
            layout = sync_twins(layout, repair.reroll_piece(layout, piece.id))
        return layout

    _edit_selection(editor, "roll again", with_new_pieces)


def _edit_selection(
    editor: Editor, verb: str, change: Callable[[Layout, Collection[str]], Layout]
) -> None:
    """Applies `change` to the board and the selected ids, as one undo step named `verb`."""
    document = editor.document
    if document.try_edit(verb, lambda: change(document.committed, document.selection)):
        document.select(document.selection)  # A new group takes in its other members.
