"""The version, licence and credits."""

from PySide6.QtWidgets import QMessageBox, QWidget

from terrain_editor import __version__
from terrain_editor.files.published import CREDIT, LINK

_TEXT = f"""<h3>Terrain Editor {__version__}</h3>
<p>Rolls, checks and prints tables for tabletop wargames. It is unofficial: no publisher of any
game has made or endorsed it.</p>
<p>MIT licence. Built with Qt for Python (LGPL), shapely, NumPy, pyqtgraph and Material Design
Icons.</p>
<p>Published layouts: <a href="{LINK}">{CREDIT}</a> ({LINK}).</p>"""


def show_about(parent: QWidget) -> None:
    QMessageBox.about(parent, "About", _TEXT)
