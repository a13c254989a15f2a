"""What a layout from a file must satisfy beyond its types, before anything else may use it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely

from terrain_editor.model import limits
from terrain_editor.model.collection import Item
from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.layout import Layout
from terrain_editor.model.theme import Theme
from terrain_editor.model.value import Points
from terrain_editor.rules import play, registry
from terrain_editor.rules.settings import setting_named
from terrain_editor.rules.themes import checked_theme, theme_of

_LEAST_AREA = 1e-4


def check_outline(outline: Points, holes: tuple[Points, ...], owner: str) -> None:
    if any(len(set(ring)) < 3 for ring in (outline, *holes)):
        raise TerrainError(f"The outline of {owner} has fewer than three corners.")
    polygon = shapely.Polygon(outline, holes)
    if polygon.convex_hull.area < _LEAST_AREA:
        raise TerrainError(f"The outline of {owner} has no area.")
    if not polygon.is_valid:
        raise TerrainError(f"The outline of {owner} crosses itself.")
    if polygon.area < _LEAST_AREA:
        raise TerrainError(f"The outline of {owner} has no area.")


def check_point_count(count: int) -> None:
    if count > limits.LAYOUT_POINTS:
        raise TerrainError(f"It has more than {limits.LAYOUT_POINTS:,} points.")


def check_items(items: Sequence[Item]) -> None:
    for item in items:
        if item.outline:
            check_outline(item.outline, (), quoted(item.name))


def sound(layout: Layout) -> Layout:
    """`layout` with its settings in their proper types, if it can be used at all."""
    _check_shapes(layout)
    check_items(layout.stock or ())
    for piece_id, count in Counter(piece.id for piece in layout.pieces).most_common(1):
        if count > 1:
            raise TerrainError(f"{count} pieces have the id {quoted(piece_id)}.")
    ids = {piece.id for piece in layout.pieces}
    for piece in layout.pieces:
        links = {piece.twin or piece.id, *(piece.device.links if piece.device else ())}
        if dangling := links - ids:
            raise TerrainError(
                f"Piece {quoted(piece.id)} is linked to {quoted(min(dangling))}, which is not there."
            )
    if isinstance(layout.theme, Theme):
        checked_theme(layout.theme)
    theme_of(layout)
    typed = layout.but(settings={}, rules=layout.rules and registry.rule_set(layout.rules).name)
    for key, value in layout.settings.items():
        typed = setting_named(key, registry.all_settings()).put(typed, value)
    play.check_game(typed)
    return typed


def _check_shapes(layout: Layout) -> None:
    parts = [(piece, part) for piece in layout.pieces for part in piece.parts]
    check_point_count(layout.point_count)
    for piece, part in parts:
        owner = f"piece {quoted(piece.id)}"
        check_outline(part.outline, part.holes, owner)
        for line in filter(None, (part.path, part.bends)):
            if not np.ptp(line, axis=0).any():
                raise TerrainError(f"The centre line of {owner} has no length.")
    for zone in layout.zones:
        check_outline(zone.outline, zone.holes, f"player {zone.player}'s zone")
