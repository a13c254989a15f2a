"""Puts sections on paper, or into a PDF, a PNG or an SVG."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPicture,
)
from PySide6.QtSvg import QSvgGenerator

from terrain_editor.drawing.images.photos import image_bytes
from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.model import TerrainError
from terrain_editor.model.base.work import allow_cancel, counted, stage
from terrain_editor.sheets.paper.flow import (
    BODY,
    SMALL,
    STRONG,
    TITLE,
    PageBlock,
    paginate,
    paginate_evenly,
    shifted,
    stack,
)

_DASHES = re.compile(rb'(<g [^>]*stroke-dasharray=")([\d.,]+)("[^>]*stroke-width="([\d.]+))')
_POINTS_TO_AN_INCH = 72
MARGIN = 30.0
LAYING_OUT = 0.3
"""The share of the time to make some pages that goes on laying them out. Painting takes the rest."""
_HEAD = 36.0
_FOOT = 12.0
_NEARLY_BARE = 0.4  # The share of a page.
_ORIENTATIONS = {False: QPageLayout.Orientation.Portrait, True: QPageLayout.Orientation.Landscape}
_PNG_SCALE = 3.0
_PNG_MOST_PIXELS = 40e6
_PNG_TALLEST = 32_000  # QPainter reaches no further than 32,767.


@dataclass(frozen=True)
class Paper:
    """A size of paper and its margin, in points."""

    width: float
    height: float
    margin: float = MARGIN

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QSizeF(self.width, self.height), QPageSize.Unit.Point)

    @property
    def text_width(self) -> float:
        """The width between the margins."""
        return self.width - 2 * self.margin

    @property
    def text_height(self) -> float:
        """The height that is left for blocks, between a page's title and its footer."""
        return self.height - 2 * self.margin - _HEAD - _FOOT

    @property
    def full_height(self) -> float:
        """The height that is left for blocks on a page that has no title."""
        return self.text_height + _HEAD

    def with_orientation(self, landscape: bool) -> "Paper":
        """Returns the same paper, turned to landscape or to portrait."""
        short, long = sorted((self.width, self.height))
        return Paper(long, short, self.margin) if landscape else Paper(short, long, self.margin)


PAPERS = {"a4": Paper(595.28, 841.89), "letter": Paper(612, 792)}


def usual_paper() -> str:
    """Returns the name of the paper size that the shops sell where the user lives."""
    country = QLocale.Country
    letter = (country.UnitedStates, country.Canada, country.Mexico, country.Philippines)
    return "letter" if QLocale.system().territory() in letter else "a4"


@dataclass(frozen=True)
class Section:
    """Some blocks that start a new page, with a title that heads each page that they take."""

    title: str
    subtitle: str
    blocks: list[PageBlock]
    credit: str = ""
    landscape: bool = False
    has_head: bool = True
    """Whether the title and the subtitle are printed. If not, the blocks have their room too."""
    first_page: int | None = None
    """The number of its first page, in a book that numbers its own. A cover's is 0, and not shown."""
    running_title: str = ""
    """The name of that book, for the foot of each page."""


@dataclass(frozen=True)
class Picture:
    """Something to paint whole, on a canvas of its own size in points."""

    size: QSizeF
    paint: Callable[[QPainter], None]


def split_into_pages(section: Section, paper: Paper) -> list[list[PageBlock]]:
    """Returns the blocks of each of a section's pages. A nearly bare last page takes some from the one before."""
    page = paper.with_orientation(section.landscape)
    room = page.text_height if section.has_head else page.full_height
    pages = paginate(section.blocks, room)
    if len(pages) > 1 and stack(pages[-1]).height < _NEARLY_BARE * room:
        before, last = pages[-2:]
        has_header = len(last) > 1 and last[0] is last[1].header
        pages[-2:] = paginate_evenly([*before, *last[has_header:]], 2)
    return pages


class LaidOutPage(NamedTuple):
    """One page that is laid out, and what paints it from its top left corner, in points."""

    is_landscape: bool
    paint: Callable[[QPainter], None]


def lay_out_pages(sections: Iterable[Section], paper: Paper) -> list[LaidOutPage]:
    """Returns all the pages of the sections, with their numbers."""
    pages: list[LaidOutPage] = []
    for section in sections:
        allow_cancel()
        turned, parts = paper.with_orientation(section.landscape), split_into_pages(section, paper)
        for number, blocks in enumerate(parts, 1):
            label = _label_page(section, number, len(parts), len(pages) + 1)
            paint = partial(
                _paint_page, section=section, blocks=blocks, paper=turned, page_label=label
            )
            pages.append(LaidOutPage(section.landscape, paint))
    return pages


def record_page(page: LaidOutPage) -> LaidOutPage:
    """Returns the page with the work of drawing it done, so that painting only plays a recording."""
    recording = QPicture()
    with QPainter(recording) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        page.paint(painter)

    def play(painter: QPainter) -> None:
        device = (
            painter.device()
        )  # Qt would enlarge the recording by the ratio of their resolutions.
        painter.scale(
            recording.logicalDpiX() / device.logicalDpiX(),
            recording.logicalDpiY() / device.logicalDpiY(),
        )
        recording.play(painter)

    return page._replace(paint=play)


def print_pages(pages: Sequence[LaidOutPage], paper: Paper, device: QPagedPaintDevice) -> None:
    """Paints the pages on a printer or a PDF.

    A PDF's pages each face their own way. A printer's all face as the first, with the rest turned.
    """
    is_landscape = any(page.is_landscape for page in pages[:1])
    device.setPageOrientation(_ORIENTATIONS[is_landscape])
    painter = QPainter()
    if not painter.begin(device):
        raise TerrainError("The printer or the file would not take the sheet.")
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(
            device.logicalDpiX() / _POINTS_TO_AN_INCH, device.logicalDpiY() / _POINTS_TO_AN_INCH
        )
        for index, page in enumerate(counted(pages, "Page")):
            if isinstance(device, QPdfWriter) and page.is_landscape != is_landscape:
                is_landscape = page.is_landscape
                device.setPageOrientation(_ORIENTATIONS[is_landscape])
            if index:
                device.newPage()
            with saved_painter_state(painter):
                if page.is_landscape != is_landscape:
                    painter.translate(0, paper.with_orientation(page.is_landscape).width)
                    painter.rotate(-90)
                page.paint(painter)
    finally:
        painter.end()


def print_sections(sections: Iterable[Section], paper: Paper, device: QPagedPaintDevice) -> None:
    """Lays the sections out, and paints their pages on a printer or a PDF."""
    with stage(0, LAYING_OUT):
        pages = lay_out_pages(sections, paper)
    with stage(LAYING_OUT, 1):
        print_pages(pages, paper, device)


def pdf_bytes(sections: Iterable[Section], paper: Paper, title: str) -> bytes:
    """Returns the sections as a PDF that has this title."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(paper.page_size)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Terrain Editor")
    print_sections(sections, paper, writer)
    return bytes(buffer.data().data())


def as_one_long_page(section: Section, paper: Paper) -> Picture:
    """Returns a section as a single page, as wide as the paper and as tall as it needs to be."""
    paper = paper.with_orientation(section.landscape)
    height = stack(section.blocks).height + paper.height - paper.text_height
    page = Paper(paper.width, height, paper.margin)
    paint = partial(_paint_page, section=section, blocks=section.blocks, paper=page, page_label="")
    return Picture(QSizeF(page.width, height), paint)


def png_bytes(picture: Picture) -> bytes:
    """Returns the picture as a PNG on white, at three pixels to a point unless that is too large."""
    size = picture.size
    within_memory = math.sqrt(_PNG_MOST_PIXELS / size.width() / size.height())
    scale = min(_PNG_SCALE, within_memory, _PNG_TALLEST / size.height())
    image = QImage((size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        picture.paint(painter)
    return image_bytes(image, quality=60)  # A third quicker than the default, and no larger.


def svg_bytes(picture: Picture) -> bytes:
    """Returns the picture as an SVG on white."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(math.ceil(picture.size.width()), math.ceil(picture.size.height())))
    generator.setViewBox(QRectF(0, 0, picture.size.width(), picture.size.height()))
    generator.setTitle("Terrain Editor")
    generator.setDescription("")
    with QPainter(generator) as painter:
        painter.fillRect(generator.viewBoxF(), QColor("white"))
        picture.paint(painter)
    return _DASHES.sub(_scale_thin_dashes, bytes(buffer.data().data()))


def _scale_thin_dashes(found: re.Match[bytes]) -> bytes:
    """Returns the start of an SVG group with true dashes. Qt spaces a thin pen's as if it were 1 wide."""
    before, dashes, after, width = found.groups()
    scale = float(width) if 0 < float(width) < 0.5 else 1
    return before + b",".join(b"%g" % (float(dash) * scale) for dash in dashes.split(b",")) + after


def _label_page(section: Section, number: int, count: int, printed: int) -> str:
    """Returns the label of page `number` of a section's `count`, which is page `printed` of the whole."""
    if section.first_page is None:
        return f"Part {number} of {count} · " * (count > 1) + f"Page {printed}"
    return f"Page {section.first_page + number - 1}" if section.first_page else ""


def _paint_page(
    painter: QPainter, section: Section, blocks: list[PageBlock], paper: Paper, page_label: str
) -> None:
    """Paints one page of a section: its title, these blocks, and a footer with `page_label`."""
    width, foot = paper.text_width, paper.full_height + 4
    with saved_painter_state(painter):
        painter.translate(paper.margin, paper.margin)
        footer = " · ".join(
            filter(None, (section.running_title or "Made with Terrain Editor", section.credit))
        )
        if section.has_head:
            TITLE.draw(painter, 0, -2, TITLE.shorten_to_width(section.title, width))
            BODY.draw(painter, 0, 21, BODY.shorten_to_width(section.subtitle, width))
        shifted(stack(blocks), 0, _HEAD * section.has_head).paint(painter)
        label = STRONG if section.running_title else SMALL
        room = width - label.width(page_label) - 12
        SMALL.draw(painter, 0, foot, SMALL.shorten_to_width(footer, room))
        label.draw(painter, width, foot + SMALL.size - label.size, page_label, align=1)
