"""Checks for Linux's display and libraries before Qt starts, since Qt aborts without them."""

import ctypes
import os
import sys

from terrain_editor.model import TerrainError

_X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def check_display() -> None:
    """Raises `TerrainError` if Qt would need X11, and the display or one of its libraries is missing."""
    if not sys.platform.startswith("linux") or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return
    if os.environ.get("WAYLAND_DISPLAY"):
        return
    if not os.environ.get("DISPLAY"):
        raise TerrainError("The editor needs a display. The commands need none: see --help.")
    if missing := [
        package for library, package in _X11_LIBRARIES.items() if not _can_load(library)
    ]:
        raise TerrainError(
            "The window needs system libraries that are missing. On Debian or Ubuntu, run: "
            f"sudo apt-get install {' '.join(missing)}"
        )


def _can_load(library: str) -> bool:
    """Returns whether the system has a shared library of this name that loads."""
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
