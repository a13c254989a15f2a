"""What the editor keeps between runs, besides its settings."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QStandardPaths

from terrain_editor.files.disk import make_folder, read_bytes, write_atomically
from terrain_editor.files.stored.army_store import read_stored_army, store_army
from terrain_editor.files.stored.collection_store import items_from_bytes, items_to_bytes
from terrain_editor.files.stored.game_file import read_game, write_game
from terrain_editor.files.stored.theme_file import read_theme, write_theme
from terrain_editor.model import Army, Game, Item, TerrainError, Theme
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug

T = TypeVar("T", Theme, Game, Army)
_THEMES, _GAMES, _ARMIES = Path("themes/*.toml"), Path("games/*.toml"), Path("armies/*.json")


def data_folder(name: str = "") -> Path:
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("TERRAIN_EDITOR_DATA") or usual) / name


def remember_theme(theme: Theme) -> None:
    _remember(_THEMES, theme, write_theme)


def remembered_themes() -> list[Theme]:
    return _remembered(_THEMES, read_theme)


def remember_game(game: Game) -> None:
    _remember(_GAMES, game, write_game)


def remembered_games() -> list[Game]:
    return _remembered(_GAMES, read_game)


def remember_army(army: Army) -> None:
    _remember(_ARMIES, army, store_army)


def remembered_armies() -> list[Army]:
    return _remembered(_ARMIES, read_stored_army)


def forget_army(name: str) -> None:
    with suppress(OSError):
        _path_of(_ARMIES, name).unlink()


def _path_of(shelf: Path, name: str) -> Path:
    return data_folder() / shelf.with_stem(slug(name)[:60] or "unnamed")


def _remember(shelf: Path, own: T, write: Callable[[T, Path], None]) -> None:
    """So that it stays in its list. The layout has its own copy whatever happens here."""
    path = _path_of(shelf, own.name)
    with suppress(TerrainError):
        make_folder(path.parent)
        write(own, path)


def _remembered(shelf: Path, read: Callable[[Path], T]) -> list[T]:
    found = []
    for path in sorted(data_folder().glob(shelf.as_posix())):
        with suppress(TerrainError):
            found.append(read(path))
    return found


def remember_collection(items: Sequence[Item]) -> None:
    make_folder(data_folder())
    write_atomically(data_folder("collection.json"), items_to_bytes(items))


def remembered_collection() -> tuple[Item, ...] | None:
    """A file that cannot be read is set aside, so that the next save does not destroy it."""
    path = data_folder("collection.json")
    try:
        return items_from_bytes(read_bytes(path, limits.FILE_BYTES))
    except OSError:
        return None
    except TerrainError:
        with suppress(OSError):
            path.replace(path.with_name(f"collection-unreadable-{time.time_ns()}.json"))
        return None
