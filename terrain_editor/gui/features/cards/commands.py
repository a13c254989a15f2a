"""Takes a card from a file or the clipboard, and opens the board that is read from it."""

from pathlib import Path

from PySide6.QtGui import QImage

from terrain_editor.cards.picture.source import Pages, open_card_file, take_picture
from terrain_editor.gui.base.dialogs.files import PICTURES, ask_for_file_to_open
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.cards.dialog import CardDialog
from terrain_editor.model import TerrainError
from terrain_editor.model.base.english import count_text

_CARDS = PICTURES.replace("Pictures (", "Pictures and PDFs (*.pdf ")


def browse_for_card(editor: Editor) -> None:
    """Asks for a picture or a PDF, and reads a card from it."""
    if path := ask_for_file_to_open(editor.window, "Read a layout card", _CARDS):
        read_card_from(editor, path)


def read_card_from(editor: Editor, source: Path | QImage) -> None:
    """Shows what is read from a card for the user to correct, and opens that in place of the board."""
    try:
        pages: Pages = open_card_file(source) if isinstance(source, Path) else take_picture(source)
        dialog = CardDialog(editor, pages)
    except TerrainError as error:
        show_warning(editor.window, str(error))
        return
    if not (traced := dialog.ask()):
        return
    board, document = traced.layout, editor.document
    if not editor.open_layout(board.but(pieces=(), underlay=None, symmetry="none")):
        return
    document.edit("read the card", board)
    document.select(traced.doubts)
    if traced.doubts:
        document.remarked.emit(
            f"Check {count_text(len(traced.doubts), 'selected piece')} against the picture, "
            "then choose Table > Remove the Picture."
        )
    elif not board.terrain:
        document.remarked.emit(
            "Trace the pieces with Draw, then choose Table > Remove the Picture."
        )
