"""Finds the table in a picture: the four long lines that close a box of its proportions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage

from terrain_editor.cards.picture.straightening import Frame, measure_misfit, read_pixels
from terrain_editor.cards.seeing.filters import Mask, Pixels, spread
from terrain_editor.model import Table
from terrain_editor.model.base.geometry import Array, as_points
from terrain_editor.model.base.work import allow_cancel

_SIZE = 900  # Pixels. The picture is searched at no more than this.
_GAP = 8  # Pixels between two cards on a page, at least.
_CONTRAST = 26  # Of 255, across an edge.
_SLOPES = np.linspace(-0.36, 0.36, 241)  # A photo may be askew by 20°.
_MOST_LINES = 72
_WOBBLE = 2  # Pixels by which a drawn line may stray.
_LEAST_DRAWN = 0.8  # The share of each side of a frame that must be there.
_LEAST_SIDE = 0.16  # As a share of the picture's longer side.
_BEYOND = (4, 12)  # Pixels from a corner, where a side must be drawn, and must not run on.
_FAR_BEYOND = (16, 40)
_MOST_FLAW = 0.4
_LEAST_NESTED = 0.1  # The share of its paper that a table may take and still be preferred to it.


class _Lines(NamedTuple):
    """Lines that run along a picture's rows. Those along its columns are found in its transpose."""

    starts: Array
    slopes: Array
    drawn: Array
    """For each line, how many of its pixels before each column lie on an edge."""

    def share_drawn(self, line: NDArray[np.intp], start: Array, end: Array) -> Array:
        """Returns the share of each line that is drawn between two columns."""
        first, last = (np.clip(at, 0, self.drawn.shape[1] - 1).astype(int) for at in (start, end))
        share: Array = (self.drawn[line, last] - self.drawn[line, first]) / np.maximum(
            1, end - start
        )
        return share


def find_frames(image: QImage, tables: Sequence[Table]) -> list[Frame]:
    """Returns each card in a picture, from the top down, for the first of these tables that suits it."""
    first = _find_frame(image, tables)
    frames = [first, *_find_frames_beside(image, first)] if first else []
    return sorted(
        frames, key=lambda frame: (round(frame.corners[0][1] / image.height(), 1), frame.corners[0])
    )


def _find_frames_beside(image: QImage, first: Frame) -> Iterator[Frame]:
    """Yields the cards of much the same size that lie above, below or to either side of one."""
    card = shapely.Polygon(first.corners)
    left, top, right, bottom = map(round, card.bounds)
    width, height = image.width(), image.height()
    for strip in (
        QRect(0, 0, width, top - _GAP),
        QRect(0, bottom + _GAP, width, height - bottom - _GAP),
        QRect(0, top - _GAP, left - _GAP, bottom - top + 2 * _GAP),
        QRect(right + _GAP, top - _GAP, width - right - _GAP, bottom - top + 2 * _GAP),
    ):
        if strip.width() > 0.9 * (right - left) and strip.height() > 0.9 * (bottom - top):
            strip &= image.rect()
            for frame in find_frames(image.copy(strip), [first.table]):
                if 0.8 < shapely.Polygon(frame.corners).area / card.area < 1.2:
                    yield frame._replace(
                        corners=as_points(np.add(frame.corners, (strip.x(), strip.y())))
                    )


def _find_frame(image: QImage, tables: Sequence[Table]) -> Frame | None:
    """Returns the largest card in a picture, if there is one.

    The picture's own border counts as a line, for a card that is cropped to its table.
    """
    allow_cancel()
    size = image.size()
    if max(size.width(), size.height()) > _SIZE:
        size = size.scaled(_SIZE, _SIZE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    pixels = read_pixels(image, size)
    if min(pixels.shape[:2]) < max(60, _LEAST_SIDE * max(pixels.shape[:2])):
        return None
    across, down = _find_edges(pixels)
    boxes, flaws = _find_boxes(_find_lines(across), _find_lines(down.T))
    misfits = np.array([measure_misfit(boxes, table) for table in tables])
    suits = misfits.min(axis=0) < 1
    if not suits.any():
        return None
    boxes, misfits = boxes[suits], misfits[:, suits]
    chosen = _choose_box(boxes, flaws[suits], misfits.min(axis=0))
    table = tables[int(np.argmax(misfits[:, chosen] < 1))]
    stretch = image.width() / size.width(), image.height() / size.height()
    return Frame(as_points(_true_up(pixels, boxes[chosen]) * stretch), table)


def _find_edges(pixels: Pixels) -> tuple[Mask, Mask]:
    """Returns where the picture has an edge that runs across it, and where one that runs down."""
    planes = np.pad(np.moveaxis(pixels, 2, 0).astype(np.int16), ((0, 0), (1, 1), (1, 1)), "edge")
    vertical = np.abs(planes[:, 2:, 1:-1] - planes[:, :-2, 1:-1]).max(axis=0)
    level = np.abs(planes[:, 1:-1, 2:] - planes[:, 1:-1, :-2]).max(axis=0)
    return vertical > np.maximum(_CONTRAST, level), level > np.maximum(_CONTRAST, vertical)


def _find_lines(edges: Mask) -> _Lines:
    """Returns the longest lines in a map of edges, from the top down, between its own borders."""
    height, width = edges.shape
    step = 1 + int(edges.sum()) // 14_000
    rows, columns = np.nonzero(edges[:, ::step])
    offsets = columns * step - width / 2

    def count_votes(voters: Mask) -> Array:
        """Returns how many of these edge pixels lie on the line of each slope and middle row."""
        middles = np.rint(rows[voters] - _SLOPES[:, None] * offsets[voters]).astype(np.int32)
        cells = (
            np.clip(middles + 1, 0, height + 1) + (height + 2) * np.arange(len(_SLOPES))[:, None]
        )
        counts = np.bincount(cells.ravel(), minlength=len(_SLOPES) * (height + 2))
        counts = counts.reshape(len(_SLOPES), -1)
        counts[:, [0, -1]] = 0
        return (counts[:, :-2] + counts[:, 1:-1] + counts[:, 2:]) * float(step)

    is_free = np.ones(len(rows), bool)
    votes = count_votes(is_free)
    # Of a grid's lines, the outer ones come first, since only they can be its frame.
    outwards = 1 + 4 * np.abs(np.arange(height) / height - 0.5)
    found = [(0.0, 0.0), (float(height), 0.0)]
    while len(found) < _MOST_LINES:
        index, row = np.unravel_index((votes * outwards).argmax(), votes.shape)
        if votes[index, row] < _LEAST_SIDE * max(height, width):
            break
        near = is_free & (np.abs(rows - _SLOPES[index] * offsets - row) <= _WOBBLE)
        slope, middle = np.polyfit(offsets[near], rows[near] + 0.5, 1)
        found.append((middle, slope))
        votes -= count_votes(near)
        is_free &= ~near
    middles, slopes = np.array(sorted(found)).T
    starts = middles - slopes * width / 2
    along = (starts[:, None] + slopes[:, None] * np.arange(width)).astype(int)
    drawn = spread(edges, _WOBBLE)[np.clip(along, 0, height - 1), np.arange(width)]
    drawn[(slopes == 0) & np.isin(starts, (0, height))] = True
    return _Lines(starts, slopes, np.pad(drawn.cumsum(axis=1), ((0, 0), (1, 0))).astype(float))


def _find_boxes(across: _Lines, down: _Lines) -> tuple[Array, Array]:
    """Returns the corners of each box whose sides are drawn, and how flawed its corners are."""
    x = (down.starts + down.slopes * across.starts[:, None]) / (
        1 - down.slopes * across.slopes[:, None]
    )
    y = across.starts[:, None] + across.slopes[:, None] * x
    least = _LEAST_SIDE * max(across.drawn.shape[1], down.drawn.shape[1])
    is_level_side, level_flaw = _judge_sides(across, x, least)
    is_upright_side, upright_flaw = _judge_sides(down, y.T, least)
    tops, bottoms = np.nonzero(is_upright_side.sum(axis=0) > 1)
    uprights = is_upright_side[:, tops, bottoms].T
    is_box = is_level_side[tops] & is_level_side[bottoms] & uprights[:, None] & uprights[..., None]
    pair, left, right = np.nonzero(is_box)
    top, bottom = tops[pair], bottoms[pair]
    flaws = level_flaw[top, left, right] + level_flaw[bottom, left, right]
    flaws += upright_flaw[left, top, bottom] + upright_flaw[right, top, bottom]
    is_closed = flaws[:, 0] / 8 < _MOST_FLAW
    crossings = np.dstack([x, y])
    meetings = ((top, left), (top, right), (bottom, right), (bottom, left))
    corners = [crossings[row[is_closed], column[is_closed]] for row, column in meetings]
    return np.stack(corners, axis=1), flaws[is_closed] / 8


def _judge_sides(lines: _Lines, crossings: Array, least: float) -> tuple[Mask, Array]:
    """Returns, for each line between any two crossings, whether it is drawn, and two flaws.

    The first is how much it stops short of them or runs on past them. The second is how much it runs
    on for longer than a tick.
    """
    line = np.arange(len(crossings))[:, None, None]
    start, end = crossings[:, :, None], crossings[:, None, :]
    is_side = (end - start > least) & (lines.share_drawn(line, start, end) > _LEAST_DRAWN)
    near, far = _BEYOND

    def measure_overrun(near: int, far: int) -> Array:
        before = lines.share_drawn(line, start - far, start - near)
        return before + lines.share_drawn(line, end + near, end + far)

    missing = 2 - lines.share_drawn(line, start + near, start + far)
    missing = missing - lines.share_drawn(line, end - far, end - near)
    return is_side, np.stack(
        [missing + measure_overrun(near, far), measure_overrun(*_FAR_BEYOND)], axis=-1
    )


def _choose_box(boxes: Array, flaws: Array, misfits: Array) -> int:
    """Returns the index of the table among boxes: the largest, unless that is only the paper round it."""
    shapes = np.asarray(shapely.polygons(boxes))
    areas = shapely.area(shapes)
    merits = np.log(areas) - flaws.sum(axis=1) - 0.1 * misfits
    chosen = int(merits.argmax())
    while True:
        margins = (boxes - boxes[chosen]) * [(1, 1), (-1, 1), (-1, -1), (1, -1)]
        is_within = shapely.covers(shapes[chosen].buffer(2 * _WOBBLE), shapes)
        is_within &= areas > _LEAST_NESTED * areas[chosen]
        # A zone shares a side with the table, which runs on past it. A frame may only have ticks.
        has_only_ticks = (margins > 2 * _WOBBLE).all(axis=(1, 2)) & (flaws[:, 1] < 0.1)
        is_within &= (flaws[:, 0] < _MOST_FLAW / 4) | has_only_ticks
        is_within &= areas < areas[chosen]
        if not is_within.any():
            return chosen
        chosen = int(np.where(is_within, merits, -np.inf).argmax())


def _true_up(pixels: Pixels, box: Array) -> Array:
    """Returns a box with each side on the middle of its line, whatever text or ticks lie beside that."""
    top, bottom = (_trace_side(pixels, box[ends]) for ends in ([0, 1], [3, 2]))
    turned = pixels.swapaxes(0, 1)
    left, right = (_trace_side(turned, box[ends, ::-1]) for ends in ([0, 3], [1, 2]))
    starts, slopes = np.array([top, top, bottom, bottom]).T
    upright_starts, upright_slopes = np.array([left, right, right, left]).T
    x = (upright_starts + upright_slopes * starts) / (1 - upright_slopes * slopes)
    return np.column_stack([x, starts + slopes * x])


def _trace_side(pixels: Pixels, ends: Array) -> tuple[float, float]:
    """Returns the start and the slope of the line along the rows that lies nearest to a side."""
    slope, start = np.polyfit(ends[:, 0], ends[:, 1], 1)
    height, width = pixels.shape[:2]
    if abs(start) + abs(slope) < 1e-6 or abs(start - height) + abs(slope) < 1e-6:
        return start, slope  # It is the picture's border.
    columns = np.clip(np.linspace(ends[0, 0], ends[1, 0], 200).astype(int), 0, width - 1)
    rows = np.rint(start + slope * columns).astype(int) + np.arange(-4, 4)[:, None]
    # A line that the picture's border cuts has the table's colour put beyond it, to give it two edges.
    shown = np.where(rows < 0, 5, np.where(rows >= height, height - 6, rows))
    profiles = pixels[shown, columns].astype(float)
    # The far edge of a thick frame may be the bolder, so nearness counts for more than boldness.
    boldness = np.minimum(np.abs(np.diff(profiles, axis=0)).max(axis=2), 2 * _CONTRAST)
    weights = (boldness**2 + 1e-6) * np.exp(-((rows[1:] - start - slope * columns) ** 2) / 8)
    levels = (weights * rows[1:]).sum(axis=0) / weights.sum(axis=0)
    slope = np.median((levels[100:] - levels[:100]) / np.maximum(1, columns[100:] - columns[:100]))
    return float(np.median(levels - slope * columns)), float(slope)
