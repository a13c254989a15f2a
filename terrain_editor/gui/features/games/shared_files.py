"""Opening the TOML files in which players share a game or a theme."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from terrain_editor.files.reading import notes_on_text_file
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_open
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.model import TerrainError


def open_shared_file(parent: QWidget, noun: str, use: Callable[[Path], object]) -> None:
    """Asks for the file of a "game" or a "theme", hands it to `use`, and tells of any trouble."""
    if not (path := ask_for_file_to_open(parent, f"Open a {noun}", f"{noun.title()}s (*.toml)")):
        return
    try:
        use(path)
        for note in notes_on_text_file(path):
            show_warning(parent, f"{path.name}: {note}")
    except TerrainError as error:
        show_warning(parent, str(error))
