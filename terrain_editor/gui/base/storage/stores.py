"""Where the editor keeps what it remembers between runs, besides its settings."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from terrain_editor.files.stored.army_store import ARMY_FORMAT
from terrain_editor.files.stored.collection_store import COLLECTION_FORMAT
from terrain_editor.files.stored.game_file import game_from_bytes, write_game
from terrain_editor.files.stored.hull_store import HULL_FORMAT, Hulls
from terrain_editor.files.stored.store import StoredFile, StoredFolder, StoreFormat
from terrain_editor.files.stored.theme_file import theme_from_bytes, write_theme
from terrain_editor.model import Army, Game, Theme
from terrain_editor.model.collection import Collections


def data_folder(name: str = "") -> Path:
    """Returns the path of the editor's data folder, or of the file or folder `name` in it."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("TERRAIN_EDITOR_DATA") or usual) / name


def stored_collections() -> StoredFile[Collections]:
    """Returns the file that keeps the user's collections of terrain."""
    return StoredFile(data_folder("collection.json"), COLLECTION_FORMAT)


def stored_armies() -> StoredFolder[Army]:
    """Returns the folder that keeps the user's armies."""
    return StoredFolder(data_folder("armies"), ARMY_FORMAT)


def stored_hulls() -> StoredFile[Hulls]:
    """Returns the file that keeps the sizes of the hulls that the user has measured."""
    return StoredFile(data_folder("hulls.json"), HULL_FORMAT)


def stored_games() -> StoredFolder[Game]:
    """Returns the folder that keeps the user's own games and house rules."""
    form = StoreFormat("house rules", ".toml", game_from_bytes, write_game)
    return StoredFolder(data_folder("games"), form)


def stored_themes() -> StoredFolder[Theme]:
    """Returns the folder that keeps the user's own themes."""
    form = StoreFormat("theme", ".toml", theme_from_bytes, write_theme)
    return StoredFolder(data_folder("themes"), form)


def repair_stored_files() -> list[str]:
    """Repairs any stored file that is damaged, and returns what the user should be told."""
    news = [
        stored_collections().check(),
        *stored_armies().check(),
        stored_hulls().check(),
        *stored_games().check(),
        *stored_themes().check(),
    ]
    return [text for text in news if text]
