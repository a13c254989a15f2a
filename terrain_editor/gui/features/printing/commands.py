"""Print and Export."""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.files import describe_place
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.printing.sheets import export_board, preview_plan, preview_sheet


def preview_board(editor: Editor) -> None:
    """Opens the print preview of the setup sheet, or of the plan while one is being made."""
    document, overlay = editor.document, editor.analyst.overlay
    layout, name = document.committed, document.file_stem
    if document.is_planning and layout.plans:
        outcome = preview_plan(editor.window, layout, overlay, name)
    else:
        picture = editor.hook(hooks.PICTURE_OF_3D_VIEW)()
        outcome = preview_sheet(editor.window, layout, overlay, picture, name)
    if outcome:
        document.remarked.emit(outcome)


def export(editor: Editor) -> None:
    """Asks for a format and a file, and writes the board to it."""
    picture = editor.hook(hooks.PICTURE_OF_3D_VIEW)()
    if path := export_board(editor.window, editor.document, editor.analyst.overlay, picture):
        editor.document.remarked.emit(f"Exported {describe_place(path)}.")
