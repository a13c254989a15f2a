"""Opens the file that a card is in: a picture, or a PDF with a card on any of its pages."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from terrain_editor.drawing.images.photos import (
    LARGEST,
    decode_large_image,
    measure_image,
    shrink_to_fit,
)
from terrain_editor.files.disk import check_size, failing_to, read_bytes
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text

_POINTS_TO_PIXELS = 2  # Pixels of a page are counted at 144 to the inch.


@dataclass(frozen=True)
class Page:
    """A picture to read a card from."""

    image: QImage
    full_size: QSize
    """The size in which a user counts its pixels. A large picture's `image` is smaller."""


@dataclass(frozen=True)
class Pages:
    """The pages of a PDF, or the one page of a picture."""

    count: int
    read_page: Callable[[int], Page]
    """Returns the page with a number, counted from 1."""


def open_card_file(path: Path) -> Pages:
    """Opens a picture file or a PDF, unless it is past the limits. A page is decoded when it is read."""
    with failing_to("open", path):
        data, count = read_bytes(path, limits.PACK_BYTES), 1
        if is_pdf := data.startswith(b"%PDF"):
            with _open_pdf(data) as document:
                count = len(document)

    def read_page(number: int) -> Page:
        with failing_to("open", path):
            if not 1 <= number <= count:
                raise TerrainError(f"It has {count_text(count, 'page')}, so no page {number}.")
            if is_pdf:
                with _open_pdf(data) as document:
                    return _render_page(document[number - 1])
            image = decode_large_image(check_size(data, limits.PICTURE_BYTES))
            return Page(image, measure_image(data))

    return Pages(count, read_page)


def take_picture(image: QImage) -> Pages:
    """Returns a picture that was pasted or dropped as a page, no larger than one from a file."""
    page = Page(shrink_to_fit(image, LARGEST).copy(), image.size())
    page.image.setDevicePixelRatio(1)  # A screenshot may have another, which a painter would obey.
    return Pages(1, lambda _: page)


@contextmanager
def _open_pdf(data: bytes) -> Iterator[Any]:
    """Yields a PDF's document, and turns the library's errors into ours."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.PACK_PAGES:
                raise TerrainError(f"It has more than {limits.PACK_PAGES:,} pages.")
            yield document
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
        reason = "It needs a password." if is_locked else "It is a damaged PDF."
        raise TerrainError(reason) from error


def _render_page(page: Any) -> Page:
    """Draws a page of a PDF as large as any picture that is kept, whatever its paper."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE, FPDFBitmap_BGRx

    for picture in page.get_objects(filter=[FPDF_PAGEOBJ_IMAGE]):
        width, height = picture.get_px_size()
        if width * height > limits.PICTURE_PIXELS:
            most = limits.PICTURE_PIXELS // 10**6
            raise TerrainError(f"A picture on that page has more than {most} million pixels.")
    width, height = page.get_size()
    bitmap = page.render(
        scale=LARGEST.width() / max(width, height), force_bitmap_format=FPDFBitmap_BGRx
    )
    layout = (bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_RGB32)
    full_size = QSize(round(width * _POINTS_TO_PIXELS), round(height * _POINTS_TO_PIXELS))
    return Page(QImage(bytes(bitmap.buffer), *layout).copy(), full_size)
