"""Where the editor keeps what it remembers between runs, besides its settings."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from terrain_editor.files.stored.army_store import ARMY_FORMAT
from terrain_editor.files.stored.collection_store import COLLECTION_FORMAT
from terrain_editor.files.stored.game_file import game_from_bytes, write_game
from terrain_editor.files.stored.store import Format, StoredFile, StoredFolder
from terrain_editor.files.stored.theme_file import theme_from_bytes, write_theme
from terrain_editor.model import Army, Game, Items, Theme


def data_folder(name: str = "") -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("TERRAIN_EDITOR_DATA") or usual) / name


def stored_collection() -> StoredFile[Items]:
    return StoredFile(data_folder("collection.json"), COLLECTION_FORMAT)


def stored_armies() -> StoredFolder[Army]:
    return StoredFolder(data_folder("armies"), ARMY_FORMAT)


def stored_games() -> StoredFolder[Game]:
    form = Format("house rules", ".toml", game_from_bytes, write_game)
    return StoredFolder(data_folder("games"), form)


def stored_themes() -> StoredFolder[Theme]:
    form = Format("theme", ".toml", theme_from_bytes, write_theme)
    return StoredFolder(data_folder("themes"), form)


def check_store() -> list[str]:
    """Repairs what is damaged, and returns whatever the user should be told."""
    news = [
        stored_collection().check(),
        *stored_armies().check(),
        *stored_games().check(),
        *stored_themes().check(),
    ]
    return [text for text in news if text]
