"""Builds buildings, ruins, walls and bridges."""

from collections.abc import Iterator

import numpy as np
import shapely

from terrain_editor.drawing.solids.mesh import Material, Mesh, mound, prism, upright_panels
from terrain_editor.drawing.solids.standing_part import MeshBuilder, StandingPart
from terrain_editor.library.pieces.kinds.obstacles import centre_line_of
from terrain_editor.model import Kind
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    edges_of,
    extent,
    point_along,
    polygons_in,
    rotate_and_move,
)
from terrain_editor.model.pieces.profile import OpeningSort

_PLASTER, _GLASS, _TIMBER = map(Material.of, ("#e6dac0", "#39434d", "#6e4a2a"))
_STOREY = 3.0
_PROUD = 0.015  # How far a door or a window stands off its wall.
_MOST_POSTS = 80
_MOST_WINDOWS = 60  # To a storey.


def build_block(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a block of the part's outline and height, with its picture on top."""
    yield prism(
        standing.shape,
        standing.foot,
        standing.top,
        standing.material.with_tone(-0.08),
        standing.material.with_picture,
    )
    if standing.part.kind in (Kind.BUILDING, Kind.BUNKER) and standing.look != "container":
        yield from _build_openings(standing, standing.part.height)


def build_house(standing: StandingPart) -> Iterator[Mesh]:
    """Yields plastered walls, doors and windows under a hipped roof, up to the part's height."""
    widest = shapely.maximum_inscribed_circle(standing.part.shape).length
    run = min(extent(standing.shape)[1] / 2, widest) - 0.05
    eaves = standing.top - min(run * 0.75, standing.part.height * 0.36)
    yield upright_panels(edges_of(standing.shape), standing.foot, eaves, _PLASTER)
    yield mound(
        standing.shape, [(0, eaves), (max(run, 0), standing.top)], standing.material.with_picture
    )
    yield _build_band(
        standing.shape, standing.foot, min(0.3, standing.part.height / 8), _PLASTER.with_tone(-0.4)
    )
    yield _build_band(standing.shape, eaves - 0.14, 0.14, _TIMBER)
    yield from _build_openings(standing, eaves - standing.foot)


def build_rounded_block(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a block with bevelled shoulders. A bunker also gets slits and doors."""
    shoulder, run = (
        standing.height_at(0.78),
        min(standing.thickness * 0.3, standing.part.height * 0.3),
    )
    yield upright_panels(
        edges_of(standing.shape), standing.foot, shoulder, standing.material.with_tone(-0.08)
    )
    yield mound(
        standing.shape, [(0, shoulder), (run, standing.top)], standing.material.with_picture
    )
    if standing.part.kind is Kind.BUNKER:
        yield upright_panels(
            _space_along_walls(standing.shape, 2, 1.2),
            standing.height_at(0.5),
            standing.height_at(0.62),
            _GLASS,
        )
        yield from _build_recorded_openings(
            standing, "doors", 1, (0, standing.part.height * 0.7), _GLASS
        )


def build_ruin_wall(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a ruined wall with blind windows. A tall corner also gets a floor at each storey."""
    shape, material, height = standing.shape, standing.material, standing.part.height
    yield prism(
        shape, standing.foot, standing.top, material.with_tone(0.08), material.with_tone(-0.45)
    )
    within = shape.convex_hull.buffer(-0.1, join_style="mitre")
    for low in np.arange(standing.foot, standing.top - 1.7, _STOREY)[:12].tolist():
        sill, head = low + 0.9, min(low + 2.3, standing.top - 0.35)
        yield _build_band(shape, low, 0.22, material.with_tone(-0.22))
        yield upright_panels(_space_along_walls(shape, 1.7, 0.7), sill, head, _GLASS)
        yield upright_panels(_space_along_walls(shape, 1.7, 0.4), head, head + 0.16, _GLASS)
        if low > standing.foot and height > 4 and within.area > 1.5 * shape.area:
            yield prism(
                within, low - 0.15, low, material.with_tone(-0.3), material.with_tone(-0.12)
            )


def build_bridge(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a bridge's deck, and parapets where it passes over its river."""
    deck = standing.foot + max(standing.part.height, 0.3)
    river = standing.piece_parts[0].shape.buffer(0.3)
    rim = standing.shape.difference(standing.shape.buffer(-0.25, join_style="mitre"))
    yield prism(
        standing.shape,
        standing.foot,
        deck,
        standing.material.with_tone(-0.3),
        standing.material.with_picture.as_ground,
    )
    if standing.piece_parts[0] is not standing.part:
        yield prism(rim & river.buffer(-0.1), deck, deck + 0.5, standing.material.with_tone(-0.1))


def build_fence(standing: StandingPart) -> Iterator[Mesh]:
    """Yields posts, and three strands between them."""
    line, dark = centre_line_of(standing.part), standing.material.with_tone(-0.35)
    bays = min(_MOST_POSTS, max(1, round(line.length / 1.5)))
    for at in shapely.line_interpolate_point(line, np.linspace(0, line.length, bays + 1)):
        yield prism(at.buffer(0.07, cap_style="square"), standing.foot, standing.top, dark)
    strand = line.buffer(0.025, cap_style="flat", join_style="mitre")
    for share in (0.25, 0.55, 0.85):
        low, high = standing.height_at(share), standing.height_at(share + 0.07)
        yield prism(strand, low, high, standing.material)


def build_wreck(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a stepped hull on flat ground, for a wrecked vehicle or ship."""
    body = standing.shape.buffer(-standing.thickness * 0.15, join_style="mitre")
    run = standing.thickness * 0.3
    contours = [
        (0, standing.foot),
        (0.05, standing.height_at(0.55)),
        (run, standing.height_at(0.65)),
    ]
    yield standing.flat_ground()
    yield mound(body, [*contours, (run * 1.4, standing.top)], standing.material.with_picture)


def _build_openings(standing: StandingPart, wall_height: float) -> Iterator[Mesh]:
    """Yields a building's recorded doors, windows and ladders.

    If none is recorded, it gets a door and rows of windows that are only for show.
    """
    profile, door = standing.part.profile, (0, min(1.8, wall_height * 0.7))
    if profile and (profile.doors or profile.fire_points or profile.ladders):
        yield from _build_recorded_openings(standing, "doors", 1.1, door, _TIMBER)
        yield from _build_recorded_openings(
            standing, "fire_points", 0.8, (wall_height * 0.45, wall_height * 0.45 + 0.7), _GLASS
        )
        for rung in np.arange(0.2, wall_height, 0.4)[:40].tolist():
            yield from _build_recorded_openings(
                standing, "ladders", 0.7, (rung, rung + 0.1), _TIMBER
            )
        return
    windows, storeys = (
        _space_along_walls(standing.shape, 1.9, 0.75),
        min(12, max(1, round(wall_height / 2.4))),
    )
    if wall_height > 1.5:
        yield upright_panels(windows[:1], standing.foot, standing.foot + door[1], _TIMBER)
        for index in range(storeys):
            sill = standing.foot + (index + 0.38) * wall_height / storeys
            yield upright_panels(
                windows[not index :], sill, sill + min(0.9, wall_height * 0.3), _GLASS
            )


def _build_recorded_openings(
    standing: StandingPart,
    sort: OpeningSort,
    width: float,
    levels: tuple[float, float],
    material: Material,
) -> Iterator[Mesh]:
    """Yields a panel at each of the part's recorded openings of one sort.

    `levels` are the heights of the panel's bottom and top above the part's foot.
    """
    ring = standing.part.shape.exterior
    out = -2 * _PROUD if ring.is_ccw else 2 * _PROUD
    for share in standing.part.profile.opening_places(sort) if standing.part.profile else ():
        ends = rotate_and_move(
            [(-width / 2, out), (width / 2, out)], *point_along(ring, share * ring.length, 0.05)
        )
        yield upright_panels(ends, standing.foot + levels[0], standing.foot + levels[1], material)


def _build_band(shape: Shape, low: float, height: float, material: Material) -> Mesh:
    """Returns a level band that runs round a shape's walls, standing just off them."""
    edges = edges_of(shape.buffer(_PROUD / 2, join_style="mitre"))
    return upright_panels(edges, low, low + height, material)


def _space_along_walls(shape: Shape, spacing: float, width: float) -> Array:
    """Returns the ends of lines `width` long, spread along the outside of each wall, for windows.

    A curve counts as one wall.
    """
    proud = shape.buffer(_PROUD, join_style="mitre")
    edges = edges_of(proud)
    walls = shapely.linestrings(
        edges[np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1) > width * 1.6]
    )
    lines = np.asarray(walls).tolist() or [polygons_in(shape.buffer(0.06))[0].exterior]
    spacing = max(spacing, proud.length / _MOST_WINDOWS)
    ends = [
        shapely.line_interpolate_point(line, [middle - width / 2, middle + width / 2])
        for line in lines
        for count in [max(1, int(line.length / spacing))]
        for middle in (np.arange(count) + 0.5) * line.length / count
    ]
    return shapely.get_coordinates(ends).reshape(-1, 2, 2)


SOLID_BUILDERS: dict[str, MeshBuilder] = {
    "roof": build_house,
    "ruin-wall": build_ruin_wall,
    **dict.fromkeys(("bunker", "hedge", "sandbags", "tanks", "statue"), build_rounded_block),
}
OPEN_BUILDERS: dict[str, MeshBuilder] = {
    **dict.fromkeys(("bridge", "stone-bridge"), build_bridge),
    **dict.fromkeys(("fence", "wire"), build_fence),
    **dict.fromkeys(("vehicle", "ship"), build_wreck),
}
