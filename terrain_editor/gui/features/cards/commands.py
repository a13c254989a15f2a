"""Takes a card from a file or the clipboard, and opens the board that is read from it."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from terrain_editor.cards.board import TracedBoard
from terrain_editor.cards.picture.source import open_card_file, take_picture
from terrain_editor.gui.base.dialogs.files import PICTURES, ask_for_file_to_open
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.dialogs.progress import CancelledError
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.cards.dialog import CardDialog
from terrain_editor.model import TerrainError
from terrain_editor.model.base.english import count_text

_CARDS = PICTURES.replace("Pictures (", "Pictures and PDFs (*.pdf ")


class CardCommands:
    """Reads cards into an editor. It opens a pack again at the page that was last read."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._last_pages: dict[Path | None, int] = {}

    def browse(self) -> None:
        """Asks for a picture or a PDF, and reads a card from it."""
        if path := ask_for_file_to_open(self._editor.window, "Read a layout card", _CARDS):
            self.read(path)

    def read(self, source: Path | QImage) -> None:
        """Shows what is read from a card for the user to correct, and opens that in place of the board."""
        path = source if isinstance(source, Path) else None
        try:
            pages = open_card_file(source) if isinstance(source, Path) else take_picture(source)
            dialog = CardDialog(
                self._editor, pages, min(self._last_pages.get(path, 1), pages.count)
            )
        except CancelledError:
            return
        except TerrainError as error:
            show_warning(self._editor.window, str(error))
            return
        dialog.ask(partial(_open_board, self._editor))
        self._last_pages[path] = dialog.draft.page


def _open_board(editor: Editor, traced: TracedBoard) -> bool:
    """Opens a traced board, with its doubtful pieces selected, unless the user keeps the present one."""
    board, document = traced.layout, editor.document
    if not editor.open_layout(board.but(pieces=(), underlay=None, symmetry="none")):
        return False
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
    return True
