"""Builds a folder that runs Terrain Editor with no Python, for the system that it is built on.

python -m pip install --editable ".[folder]"
python packaging/build.py [--output dist]
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from notices import write_notices

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
ICON = ROOT / "resources" / "icon.svg"
ICON_PIXELS = 256  # The most that an .ico file holds.


def draw_icon(path: Path) -> None:
    """In the format that the suffix names."""
    from PySide6.QtGui import QImage, QPainter  # Here, so that `main` can say what to install.
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(ICON_PIXELS, ICON_PIXELS, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    if not image.save(str(path)):
        sys.exit(f"Could not write {path}.")


def build(output: Path, work: Path) -> Path:
    draw_icon(work / "icon.ico")
    places = ["--distpath", str(output), "--workpath", str(work)]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places]
    if subprocess.call([*command, str(PACKAGING / "terrain-editor.spec")]):
        sys.exit("PyInstaller failed: see above.")
    folder = output / "terrain-editor"
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    write_notices(json.loads((work / "bundled.json").read_bytes()), folder / "licences")
    draw_icon(folder / "terrain-editor.png")
    if sys.platform == "win32":
        shutil.copy(work / "icon.ico", folder / "terrain-editor.ico")
    if sys.platform.startswith("linux"):
        shutil.copy(ICON, folder / "terrain-editor.svg")
        shutil.copy(PACKAGING / "terrain-editor.desktop", folder)
        shutil.copy(PACKAGING / "add-to-menu", folder)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description="Build a folder that runs with no Python.")
    parser.add_argument(
        "--output", type=Path, default=ROOT / "dist", help="where to put it (default: dist)"
    )
    output = parser.parse_args().output.resolve()
    if not (find_spec("PyInstaller") and find_spec("PySide6")):
        sys.exit(f'First run:\n\n    {sys.executable} -m pip install --editable "{ROOT}[folder]"\n')
    with tempfile.TemporaryDirectory() as work:
        print(f"Built {build(output, Path(work))}")


if __name__ == "__main__":
    main()
