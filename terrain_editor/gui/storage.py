"""What the editor keeps between runs, besides its settings."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths

from terrain_editor.files.disk import make_folder, read_bytes, write_atomically
from terrain_editor.files.layout_file import contents
from terrain_editor.files.soundness import check_items
from terrain_editor.files.text import convert, read_json, write_json
from terrain_editor.files.theme_file import read_theme, write_theme
from terrain_editor.model import limits
from terrain_editor.model.collection import Item, Items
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


def remember_collection(items: Sequence[Item]) -> None:
    make_folder(data_folder())
    write_atomically(data_folder("collection.json"), write_json({"version": 1, "items": items}))


def remembered_collection() -> tuple[Item, ...]:
    """A file that cannot be read is set aside, so that the next save does not destroy it."""
    path = data_folder("collection.json")
    try:
        fields = contents(
            convert(read_json(read_bytes(path, limits.FILE_BYTES)), dict[str, Any]), 1
        )
        items: tuple[Item, ...] = convert(fields.get("items"), Items)
        check_items(items)
    except OSError:
        return ()
    except TerrainError:
        with suppress(OSError):
            path.replace(path.with_name(f"collection-unreadable-{time.time_ns()}.json"))
        return ()
    return items
