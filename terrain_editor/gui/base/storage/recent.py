"""The files that were last opened or saved."""

from pathlib import Path

from PySide6.QtCore import QSettings

_MOST = 10


def files() -> list[Path]:
    """Returns the recent files that still exist, latest first."""
    paths = map(Path, str(QSettings().value("recent", "")).splitlines())
    return [path for path in paths if path.is_file()]


def remember_file(path: Path) -> None:
    """Puts a file at the head of the recent ones."""
    paths = list(dict.fromkeys([path.absolute(), *files()]))[:_MOST]
    QSettings().setValue("recent", "\n".join(map(str, paths)))
