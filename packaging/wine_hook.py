"""Keeps Qt from asking Wine about the desktop's theme, which makes Qt abort.

It runs before the editor does: as a hook in the folder build, and as `sitecustomize` in the Python
that wine.py sets up. On Windows itself, and on any other system, it does nothing.
"""

import ctypes
import sys

if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
    from PySide6.QtGui import QGuiApplication

    QGuiApplication.setDesktopSettingsAware(False)
