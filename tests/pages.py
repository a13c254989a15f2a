"""The pages of a PDF as pixels, for judging what reaches the paper."""

import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtGui import QImage

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="It needs poppler-utils.")


def rendered(path, dots=72):
    """Each page as rows of grey levels, with `dots` to the inch."""
    stem = path.with_suffix("")
    subprocess.run(["pdftoppm", "-gray", "-r", str(dots), path, stem], check=True)
    return [_greys(QImage(page)) for page in sorted(path.parent.glob(f"{stem.name}-*.pgm"))]


def _greys(image):
    rows = np.array(image.constBits()).reshape(image.height(), image.bytesPerLine())
    return rows[:, : image.width()]


def margins(page):
    """How many pixels are blank at the left, top, right and bottom."""
    rows, columns = np.nonzero(page < 250)
    height, width = page.shape
    return columns.min(), rows.min(), width - 1 - columns.max(), height - 1 - rows.max()
