"""The File menu: starting, opening and saving a board."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QMenu

from terrain_editor.drawing.images.file_opening import open_file
from terrain_editor.files.picture_formats import OnlyAPictureError
from terrain_editor.files.reading import OpenedFile
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_open
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.dialogs.progress import CancelledError, show_progress
from terrain_editor.gui.base.documents.document import symmetry_text
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.base.storage import recent
from terrain_editor.gui.base.widgets.labels import button_text
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Event, Layout, TerrainError
from terrain_editor.model.base.english import shorten

_FILES = "Boards and events (*.terrain *.json *.geojson *.png *.dd2vtt *.df2vtt *.uvtt)"


def start_empty_table(editor: Editor) -> None:
    """Replaces the board with an empty one for the same game, if the user lets it go."""
    blank = editor.document.blank_board(editor.owned.collections)
    if editor.open_layout(blank) and blank.symmetry != "none":
        editor.document.remarked.emit(symmetry_text(blank))


def browse_for_file(editor: Editor) -> None:
    """Asks the user for a file, and opens the board or the event in it."""
    if path := ask_for_file_to_open(editor.window, "Open a board or an event", _FILES):
        open_source(editor, str(path))


def open_source(editor: Editor, source: str) -> None:
    """Opens a board or an event, given a file's path or a published layout's name, or reads a card."""
    path = Path(source).absolute()
    try:
        with show_progress(editor.window, f"Opening {shorten(path.name)}…"):
            published = None if QFileInfo.exists(source) else _load_published(source)
            opened = OpenedFile(published, is_ours=False) if published else open_file(path)
    except CancelledError:
        return
    except OnlyAPictureError:
        editor.hook(hooks.READ_CARD)(path)
        return
    except TerrainError as error:
        show_warning(editor.window, str(error))
        return
    file = FileRecord.from_path(path) if opened.is_ours else None
    if not published:
        recent.remember_file(path)
    if isinstance(opened.content, Event):
        editor.hook(hooks.OPEN_EVENT)(opened.content, file)
    elif editor.open_layout(opened.content, file) and opened.remarks:
        editor.document.remarked.emit(" ".join(opened.remarks))


def open_dropped(editor: Editor, dropped: Path | QImage) -> None:
    """Opens a file that was dropped or pasted, or reads a picture as a layout card."""
    if isinstance(dropped, Path):
        open_source(editor, str(dropped))
    else:
        editor.hook(hooks.READ_CARD)(dropped)


def _load_published(source: str) -> Layout | None:
    """Returns the published layout that `source` names, or `None` if it is not that sort of name."""
    from terrain_editor import api
    from terrain_editor.files.exchange.warhammer_40k.published import PREFIX

    return api.load(source) if source.lower().startswith(PREFIX) else None


def list_recent_files(editor: Editor, menu: QMenu) -> None:
    """Adds an item to `menu` for each file that was lately opened or saved."""
    for path in recent.files():
        text = f"{shorten(path.name, 50)}  ({shorten(path.parent.name, 30)})"
        menu.addAction(button_text(text), partial(open_source, editor, str(path)))
    if menu.isEmpty():
        menu.addAction("Nothing yet").setEnabled(False)


def save(editor: Editor) -> None:
    """Saves the board to its file, or asks for one if it has none."""
    editor.saver.save()


def save_as(editor: Editor) -> None:
    """Asks for a file, and saves the board to it."""
    editor.saver.save_as()


def close_window(editor: Editor) -> None:
    editor.window.close()
