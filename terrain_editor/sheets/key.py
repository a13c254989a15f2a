"""The key on a sheet: what the terrain on this board looks like, and what it does."""

from collections.abc import Iterable
from functools import partial

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.borders import border
from terrain_editor.drawing.looks.buildings import paint_opening_sign
from terrain_editor.drawing.pieces import paint_piece_in, paint_strokes
from terrain_editor.drawing.sketch import Style
from terrain_editor.library.games import class_name, has_saves
from terrain_editor.model import Ground, Layout, Part
from terrain_editor.model.base.english import isolated, shortened
from terrain_editor.model.base.geometry import rectangle
from terrain_editor.model.enclosures import is_floor
from terrain_editor.model.piece import assemble
from terrain_editor.model.profile import OpeningSort
from terrain_editor.model.terrain import WEIGHTLESS
from terrain_editor.sheets import wording
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import SMALL, Block

# The least width of a column.
_TERRAIN_COLUMN = 170
_BORDER_COLUMN = 130
_SAMPLE_HEIGHT = 12
_SIGNS: dict[OpeningSort, str] = {
    "doors": "Door: a way in",
    "fire_points": "Window: a fire point",
    "ladders": "Ladder: a way up",
}


def key(layout: Layout, width: float) -> list[Block]:
    """Each sort of terrain on this board, then the borders and signs that it has."""
    pieces = (piece for piece in layout.pieces if not is_floor(piece))
    parts = [part for piece in pieces for part in piece.parts if part.kind not in WEIGHTLESS]
    if not parts:
        return []
    return [*_terrain(layout, parts, width), Block(2), *_borders(layout, parts, width)]


def _terrain(layout: Layout, parts: list[Part], width: float) -> list[Block]:
    alike: dict[tuple[str, str], list[Part]] = {}
    for part in parts:
        sort = class_name(layout, part) or part.kind
        alike.setdefault((wording.effects(layout, part), sort), []).append(part)
    across = int(width // _TERRAIN_COLUMN) or 1
    # A game's effects are longer, and have colons of their own.
    across, stop = (across, ":") if has_saves(layout) else (min(across, len(alike)), ".")
    entries = []
    # By length, so that entries side by side are about as high.
    for (effects, _), some in sorted(alike.items(), key=lambda entry: len(entry[0][0])):
        names = _title(layout, some)
        text = flow.stacked(flow.paragraph(f"{names}{stop} {effects}", width / across - 26, SMALL))
        entries.append(flow.beside(partial(_sample, some[0]), 22, text, _SAMPLE_HEIGHT))
    return flow.columns(entries, across, width)


def _title(layout: Layout, parts: list[Part]) -> str:
    """The game's word for them, if it has one, and what they are called on this board."""
    sort = class_name(layout, parts[0])
    names = _joined(shortened(part.name) for part in parts if part.name.lower() != sort.lower())
    return f"{isolated(sort)} ({names})" if sort and names else names or isolated(sort)


def _joined(names: Iterable[str]) -> str:
    text = shortened(", ".join(dict.fromkeys(names)), 200)
    return ", ".join(map(isolated, text.split(", "))) if text else ""  # So that each is closed.


def _borders(layout: Layout, parts: list[Part], width: float) -> list[Block]:
    across = int(width // _BORDER_COLUMN) or 1
    grounds = [ground for ground in Ground if any(part.ground is ground for part in parts)]
    if grounds == [Ground.OPEN] and not has_saves(layout):
        return []
    entries = []
    for ground in grounds:
        sorts = (class_name(layout, part) for part in parts if part.ground is ground)
        plain = f"{ground.label.capitalize()}: {wording.GROUNDS[ground]}"
        meaning = _joined(filter(None, sorts)) or plain
        text = flow.stacked(flow.paragraph(meaning, width / across - 29, SMALL))
        entries.append(flow.beside(partial(_border_sample, ground), 27, text, _SAMPLE_HEIGHT))
    for sort, meaning in _SIGNS.items() if has_saves(layout) else ():
        if any(part.profile and part.profile.places(sort) for part in parts):
            text = flow.stacked(flow.paragraph(meaning, width / across - 29, SMALL))
            entries.append(flow.beside(partial(_sign_sample, sort), 27, text, _SAMPLE_HEIGHT))
    return flow.columns(entries, across, width)


def _sign_sample(sort: OpeningSort, painter: QPainter) -> None:
    paint_opening_sign(painter, sort, QRectF(0, -1, 24, _SAMPLE_HEIGHT))


def _sample(part: Part, painter: QPainter) -> None:
    paint_piece_in(painter, assemble("", [part]), QRectF(0, -1, 19, _SAMPLE_HEIGHT), Style.PAPER)


def _border_sample(ground: Ground, painter: QPainter) -> None:
    painter.translate(12, 5)
    painter.scale(6, 6)
    paint_strokes(painter, border(shapely.Polygon(rectangle(3.6, 1.4)), ground))
