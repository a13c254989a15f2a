"""The pages of a PDF as pixels, for judging what reaches the paper."""

import io
import re
import shutil
import subprocess

import numpy as np
import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, NameObject
from PySide6.QtGui import QImage

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="It needs poppler-utils.")

# A line of a page's contents that only shapes, colours or paints a path. Qt writes one to a line.
_DRAWING = re.compile(
    rb"^(?:[-\d. \[\]]+|/\w+ |(?:re|scn|SCN|cs|CS|gs|[mlchnwjJMdSBfW])\*?(?: |$))*+\n", re.MULTILINE
)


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


def share_used(page, tile=36):
    """The share of the half-inch squares between the margins and the footer that have any ink."""
    body = page[30:-44, 30:-30]
    rows, columns = (side // tile for side in body.shape)
    tiles = body[: rows * tile, : columns * tile].reshape(rows, tile, columns, tile)
    return (tiles.min(axis=(1, 3)) < 250).mean()


def text_of(page, **visitors):
    """What pypdf reads on a page. It is spared the drawings, which take most of its time."""
    contents = DecodedStreamObject()
    contents.set_data(_DRAWING.sub(b"", page.get_contents().get_data()))
    bare = pypdf.PageObject(page.pdf)
    bare.update({**page, NameObject("/Contents"): contents})
    return bare.extract_text(**visitors)


def texts_of(pdf):
    """Each page's words, with one space between them."""
    pages = pypdf.PdfReader(io.BytesIO(pdf)).pages
    return [" ".join(text_of(page).split()) for page in pages]
