"""Printing footprints at full size."""

from PySide6.QtWidgets import QCheckBox

from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.dialogs.preview import PreviewDialog
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout, TerrainError
from terrain_editor.sheets.footprints.pages import footprint_pages
from terrain_editor.sheets.paper.printing import PAPERS, Paper, Section


def preview_footprints(editor: Editor) -> None:
    """Opens the print preview of the selected terrain's footprints, or of all if none is selected."""
    parent, document = editor.window, editor.document
    layout, ids, name = document.committed, document.selection, document.file_stem
    chosen = layout.but(pieces=tuple(piece for piece in layout.pieces if piece.id in ids))
    board = chosen if chosen.terrain else layout
    if refusal := _find_refusal(board):
        show_warning(parent, refusal)
        return
    only_chosen = QCheckBox("Only the selected pieces")
    only_chosen.setChecked(board is chosen)
    only_chosen.setEnabled(board is chosen and not _find_refusal(layout))

    def compose(paper: Paper) -> list[Section]:
        return footprint_pages([chosen if only_chosen.isChecked() else layout], paper)

    options = [only_chosen] if board is chosen else []
    dialog = PreviewDialog(parent, f"{name} footprints", compose, options)
    only_chosen.toggled.connect(dialog.refresh)
    if outcome := dialog.run():
        document.remarked.emit(outcome)


def _find_refusal(layout: Layout) -> str:
    """Returns why the footprints cannot be printed, or "". It is asked first, so that no
    choice in the preview can fail.
    """
    try:
        for paper in PAPERS.values():
            footprint_pages([layout], paper)
    except TerrainError as error:
        return str(error)
    return ""
