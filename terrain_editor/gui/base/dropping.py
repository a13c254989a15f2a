"""Finds what can be opened in something that was dropped or pasted."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage


def find_file_or_picture(data: QMimeData) -> Path | QImage | None:
    """Returns the first local file, or else the picture, such as one from a browser or a chat."""
    if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
        return paths[0]
    image = QImage(data.imageData()) if data.hasImage() else QImage()
    return None if image.isNull() else image
