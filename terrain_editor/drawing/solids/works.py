"""Buildings, ruins, walls and bridges."""

from collections.abc import Iterator

import numpy as np
import shapely

from terrain_editor.drawing.solids.mesh import Coat, Mesh, heap, panels, prism
from terrain_editor.drawing.solids.site import Builder, Site
from terrain_editor.model import Kind
from terrain_editor.model.base.geometry import Array, Shape, edges_of, extent, posed, station
from terrain_editor.model.profile import OpeningSort

_PLASTER, _GLASS, _TIMBER = map(Coat.of, ("#e6dac0", "#39434d", "#6e4a2a"))
_STOREY = 3.0
_PROUD = 0.015  # How far a door or a window stands off its wall.
_MOST_WINDOWS = 60  # To a storey.


def block(site: Site) -> Iterator[Mesh]:
    """Its outline, to its height, with its picture on top."""
    yield prism(site.shape, site.foot, site.top, site.coat.toned(-0.08), site.coat.painted)
    if site.part.kind in (Kind.BUILDING, Kind.BUNKER) and site.look != "container":
        yield from _openings(site, site.part.height)


def house(site: Site) -> Iterator[Mesh]:
    """Its ridge is at its height."""
    widest = shapely.maximum_inscribed_circle(site.part.shape).length
    run = min(extent(site.shape)[1] / 2, widest) - 0.05
    eaves = site.top - min(run * 0.75, site.part.height * 0.36)
    yield panels(edges_of(site.shape), site.foot, eaves, _PLASTER)
    yield heap(site.shape, [(0, eaves), (max(run, 0), site.top)], site.coat.painted)
    yield _course(site.shape, site.foot, min(0.3, site.part.height / 8), _PLASTER.toned(-0.4))
    yield _course(site.shape, eaves - 0.14, 0.14, _TIMBER)
    yield from _openings(site, eaves - site.foot)


def rounded(site: Site) -> Iterator[Mesh]:
    shoulder, run = site.level(0.78), min(site.thickness * 0.3, site.part.height * 0.3)
    yield panels(edges_of(site.shape), site.foot, shoulder, site.coat.toned(-0.08))
    yield heap(site.shape, [(0, shoulder), (run, site.top)], site.coat.painted)
    if site.part.kind is Kind.BUNKER:
        yield panels(_along(site.shape, 2, 1.2), site.level(0.5), site.level(0.62), _GLASS)
        yield from _marked(site, "doors", 1, (0, site.part.height * 0.7), _GLASS)


def ruin_wall(site: Site) -> Iterator[Mesh]:
    """Its windows are blind, since it is solid. A corner has a floor at each storey."""
    shape, coat, height = site.shape, site.coat, site.part.height
    yield prism(shape, site.foot, site.top, coat.toned(0.08), coat.toned(-0.45))
    within = shape.convex_hull.buffer(-0.1, join_style="mitre")
    for low in np.arange(site.foot, site.top - 1.7, _STOREY)[:12].tolist():
        sill, head = low + 0.9, min(low + 2.3, site.top - 0.35)
        yield _course(shape, low, 0.22, coat.toned(-0.22))
        yield panels(_along(shape, 1.7, 0.7), sill, head, _GLASS)
        yield panels(_along(shape, 1.7, 0.4), head, head + 0.16, _GLASS)
        if low > site.foot and height > 4 and within.area > 1.5 * shape.area:
            yield prism(within, low - 0.15, low, coat.toned(-0.3), coat.toned(-0.12))


def bridge(site: Site) -> Iterator[Mesh]:
    deck = site.foot + max(site.part.height, 0.3)
    river = site.whole[0].shape.buffer(0.3)
    rim = site.shape.difference(site.shape.buffer(-0.25, join_style="mitre"))
    yield prism(site.shape, site.foot, deck, site.coat.toned(-0.3), site.coat.painted.ground)
    if site.whole[0] is not site.part:
        yield prism(rim & river.buffer(-0.1), deck, deck + 0.5, site.coat.toned(-0.1))


def wreck(site: Site) -> Iterator[Mesh]:
    body = site.shape.buffer(-site.thickness * 0.15, join_style="mitre")
    run = site.thickness * 0.3
    contours = [(0, site.foot), (0.05, site.level(0.55)), (run, site.level(0.65))]
    yield site.floor()
    yield heap(body, [*contours, (run * 1.4, site.top)], site.coat.painted)


def _openings(site: Site, wall: float) -> Iterator[Mesh]:
    """Those that are recorded; or else a door and rows of windows, which mean nothing."""
    profile, door = site.part.profile, (0, min(1.8, wall * 0.7))
    if profile and (profile.doors or profile.fire_points or profile.ladders):
        yield from _marked(site, "doors", 1.1, door, _TIMBER)
        yield from _marked(site, "fire_points", 0.8, (wall * 0.45, wall * 0.45 + 0.7), _GLASS)
        for rung in np.arange(0.2, wall, 0.4)[:40].tolist():
            yield from _marked(site, "ladders", 0.7, (rung, rung + 0.1), _TIMBER)
        return
    windows, storeys = _along(site.shape, 1.9, 0.75), min(12, max(1, round(wall / 2.4)))
    if wall > 1.5:
        yield panels(windows[:1], site.foot, site.foot + door[1], _TIMBER)
        for index in range(storeys):
            sill = site.foot + (index + 0.38) * wall / storeys
            yield panels(windows[not index :], sill, sill + min(0.9, wall * 0.3), _GLASS)


def _marked(
    site: Site, sort: OpeningSort, width: float, levels: tuple[float, float], coat: Coat
) -> Iterator[Mesh]:
    ring = site.part.shape.exterior
    out = -2 * _PROUD if ring.is_ccw else 2 * _PROUD
    for share in site.part.profile.places(sort) if site.part.profile else ():
        ends = posed(
            [(-width / 2, out), (width / 2, out)], *station(ring, share * ring.length, 0.05)
        )
        yield panels(ends, site.foot + levels[0], site.foot + levels[1], coat)


def _course(shape: Shape, low: float, height: float, coat: Coat) -> Mesh:
    edges = edges_of(shape.buffer(_PROUD / 2, join_style="mitre"))
    return panels(edges, low, low + height, coat)


def _along(shape: Shape, spacing: float, width: float) -> Array:
    """Lines of this width, spread along each wall. A curve counts as one wall."""
    proud = shape.buffer(_PROUD, join_style="mitre")
    edges = edges_of(proud)
    walls = shapely.linestrings(
        edges[np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1) > width * 1.6]
    )
    lines = np.asarray(walls).tolist() or [shape.buffer(0.06).exterior]
    spacing = max(spacing, proud.length / _MOST_WINDOWS)
    ends = [
        shapely.line_interpolate_point(line, [middle - width / 2, middle + width / 2])
        for line in lines
        for count in [max(1, int(line.length / spacing))]
        for middle in (np.arange(count) + 0.5) * line.length / count
    ]
    return shapely.get_coordinates(ends).reshape(-1, 2, 2)


CLOSED: dict[str, Builder] = {
    "roof": house,
    "ruin-wall": ruin_wall,
    **dict.fromkeys(("bunker", "hedge", "sandbags", "tanks", "statue"), rounded),
}
OPEN: dict[str, Builder] = {
    **dict.fromkeys(("bridge", "stone-bridge"), bridge),
    **dict.fromkeys(("vehicle", "ship"), wreck),
}
