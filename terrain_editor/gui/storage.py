"""What the editor keeps between runs, besides its settings."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from terrain_editor.files.disk import make_folder
from terrain_editor.files.theme_file import read_theme, write_theme
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.theme import Theme
from terrain_editor.model.wording import slug


def data_folder(name: str = "") -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("TERRAIN_EDITOR_DATA") or usual) / name


def remember_theme(theme: Theme) -> None:
    """So that it stays in the list of themes. The layout has its own copy whatever happens here."""
    with suppress(TerrainError):
        make_folder(data_folder("themes"))
        write_theme(theme, data_folder("themes") / f"{slug(theme.name)[:60] or 'theme'}.toml")


def remembered_themes() -> list[Theme]:
    themes = []
    for path in sorted(data_folder("themes").glob("*.toml")):
        with suppress(TerrainError):
            themes.append(read_theme(path))
    return themes
