"""Says where a board's areas are marked and labelled. It needs no Qt."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.library.missions.known import MissionMark, list_mission_marks, mission_of
from terrain_editor.library.missions.objectives import marker_mm
from terrain_editor.model import Kind, Layout, Piece, Player, Point
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import Shape, centre_of
from terrain_editor.model.pieces.areas import TOUCHING, Area

_ROOM_FOR_A_NAME = 0.08
"""The share of the table's depth, along a closed edge, in which its name stands."""


@lru_cache(maxsize=64)
def seam_points(joined: tuple[Piece, ...]) -> list[Point]:
    """Returns a point on each seam at which two of the joined pieces touch."""
    shapes = np.array([piece.footprint for piece in joined], object)
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", TOUCHING).T
    seams = (
        shapes[i].buffer(TOUCHING, 2) & shapes[j].buffer(TOUCHING, 2) for i, j in pairs if i < j
    )
    return [centre_of(seam) for seam in seams if seam.area]


def label_point(area: Area) -> Shape:
    """Returns the point at which an area is labelled: in its largest piece, clear of the seams."""
    largest = max((piece.footprint for piece in area.pieces), key=lambda footprint: footprint.area)
    middle = largest.centroid
    return middle if middle.within(area.shape) else area.shape.representative_point()


def side_title(layout: Layout, player: Player) -> str:
    """Returns a player's name, with any part that the mission gives them: `Ann (attacker)`."""
    mission, name = mission_of(layout), layout.player_name(player)
    side = shorten(mission.sides[player - 1], 24).lower() if mission else ""
    return f"{name} ({side})" if side else name


def zone_label(layout: Layout, player: Player) -> str:
    """Returns the words that are written in a player's deployment zone."""
    return f"{side_title(layout, player)} deploys"


def list_drawn_marks(layout: Layout) -> list[MissionMark]:
    """Returns the marks of a board's mission, but for a territory that is all deployment zone."""
    return [
        mark
        for mark in list_mission_marks(layout)
        if not mark.player or mark.shape.area > layout.zone_of(mark.player).area + 1
    ]


def name_marks(
    layout: Layout, marks: list[MissionMark]
) -> Iterator[tuple[MissionMark, str, Shape]]:
    """Yields each mark that is labelled, with its words and the ground on which those stand.

    Of three or more with one name, only the first is labelled.
    """
    counts, named = Counter(mark.name for mark in marks), set()
    for mark in marks:
        if counts[mark.name] > 2 and mark.name in named:
            continue
        named.add(mark.name)
        text, ground = isolate_right_to_left(shorten(mark.name, 24)), mark.shape
        if mark.player:
            ground = ground.difference(layout.zone_of(mark.player).buffer(0.01))
        elif mark.role == "closed-edge":
            reach = _ROOM_FOR_A_NAME * min(layout.table.width, layout.table.depth)
            middle = ground.centroid.buffer(ground.length / 5)
            ground = (ground.buffer(reach) - ground.buffer(reach / 6)) & middle & layout.table.shape
        yield mark, text, ground


def name_markers(layout: Layout) -> Iterator[tuple[Piece, str]]:
    """Yields each marker of a special sort, with its own name, or else its size if sizes differ."""
    markers = layout.of_kind(Kind.OBJECTIVE)
    do_sizes_differ = len(set(map(marker_mm, markers))) > 1
    for marker in markers:
        size = f"{marker_mm(marker)} mm"
        if marker.name.removeprefix(size).strip().lower() not in ("", Kind.OBJECTIVE):
            yield marker, isolate_right_to_left(shorten(marker.name, 20))
        elif do_sizes_differ:
            yield marker, size
