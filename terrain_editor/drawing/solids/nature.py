"""Hills, trees and stones."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from terrain_editor.drawing.solids.mesh import Coat, Mesh, heap, lathe, prism
from terrain_editor.drawing.solids.site import Builder, Site
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import centre_of

Plant = Callable[[Site, Point, float, float], Iterator[Mesh]]
"""Given its place, its radius and its height."""
_BARK = Coat.of("#6b4d30")
_BALL = [(0, 0), (0.75, 0.12), (1, 0.45), (0.72, 0.82), (0, 1)]
_DOME = [(1, 0), (0.85, 0.55), (0.4, 0.92), (0, 1)]


def _turned(
    site: Site,
    profile: list[tuple[float, float]],
    at: Point,
    size: tuple[float, float, float],
    coat: Coat,
    sides: int = 7,
) -> Mesh:
    """`size` is the radius that `profile` is a share of, and where it begins and ends above the foot."""
    radius, low, high = size
    scaled = [(r * radius, site.foot + low + z * (high - low)) for r, z in profile]
    return lathe(scaled, at, coat, sides, site.chance.uniform(0, math.tau))


def _trunk(site: Site, at: Point, radius: float, height: float) -> Mesh:
    return _turned(site, [(1, 0), (0.55, 1)], at, (radius, -site.foot, height), _BARK, 5)


def _leaves(site: Site) -> Coat:
    return site.coat.toned(site.chance.uniform(-0.16, 0.1))


def broadleaf(site: Site, at: Point, radius: float, height: float) -> Iterator[Mesh]:
    coat, turn = _leaves(site), site.chance.uniform(0, math.tau)
    yield _trunk(site, at, radius * 0.17, height * 0.55)
    yield _turned(site, _BALL, at, (radius * 0.8, height * 0.48, height), coat)
    for way in (turn, turn + 2.1, turn + 4.2):
        bough = (at[0] + radius * 0.42 * math.cos(way), at[1] + radius * 0.42 * math.sin(way))
        low = height * site.chance.uniform(0.33, 0.45)
        yield _turned(site, _BALL, bough, (radius * 0.58, low, low + height * 0.33), coat, 6)


def pine(site: Site, at: Point, radius: float, height: float) -> Iterator[Mesh]:
    tiers = [(0, 0), (1, 0), (0.42, 0.33), (0.76, 0.3), (0.26, 0.63), (0.5, 0.6), (0, 1)]
    yield _trunk(site, at, radius * 0.15, height * 0.3)
    yield _turned(site, tiers, at, (radius * 0.9, height * 0.2, height), _leaves(site))


def palm(site: Site, at: Point, radius: float, height: float) -> Iterator[Mesh]:
    yield _trunk(site, at, radius * 0.13, height * 0.95)
    for reach, low in ((1, 0.74), (0.7, 0.87)):
        size = (radius * reach, height * low, height)
        crown = _turned(site, [(1, 0), (0.55, 0.8), (0, 1)], at, size, _leaves(site))
        is_frond = slice(1, None, 2)  # Of the outer ring, the triangles that point outwards.
        yield Mesh(crown.corners[is_frond], crown.coats[is_frond])
        yield Mesh(crown.corners[len(crown.coats) // 2 :], crown.coats[len(crown.coats) // 2 :])


def _branched(site: Site, at: Point, radius: float, height: float, girth: float) -> Iterator[Mesh]:
    limb, turn = [(1, 0), (0.9, 0.85), (0, 1)], site.chance.uniform(0, math.tau)
    yield _turned(site, limb, at, (radius * girth, -site.foot, height), _leaves(site), 6)
    for way, share in ((turn, 0.3), (turn + 2.4, 0.42), (turn + 4.4, 0.55)):
        low, long = height * share, height * 0.35
        bough = _turned(site, limb, at, (radius * girth * 0.6, low, low + long), _leaves(site), 5)
        lean = ((bough.corners[..., 2] - site.foot - low) / long).clip(0) ** 0.5 * radius * 0.6
        bough.corners[..., :2] += lean[..., None] * (math.cos(way), math.sin(way))
        yield bough


def stand(site: Site, plant: Plant, tone: float = -0.12) -> Iterator[Mesh]:
    """The first tree is as tall as the wood."""
    height = site.part.height or 4
    radius = min(1.35, site.thickness * 0.7, height * 0.4)
    yield site.floor(site.coat.toned(tone))
    for index, at in enumerate(site.spots(radius * 1.6, radius * 0.85)):
        yield from plant(site, at, radius, height * (site.chance.uniform(0.68, 1) if index else 1))


def lone(site: Site, plant: Plant) -> Iterator[Mesh]:
    radius = site.thickness
    return plant(site, centre_of(site.shape), radius, site.part.height or radius * 2.8)


def clump(site: Site) -> Iterator[Mesh]:
    size = (site.thickness, 0, site.part.height or site.thickness * 1.1)
    yield _turned(site, _DOME, centre_of(site.shape), size, site.coat)


def strewn(site: Site, spacing: float, radius: float, sides: int) -> Iterator[Mesh]:
    yield site.floor()
    for at in site.spots(spacing, radius):
        share = site.chance.uniform(0.55, 1)
        size = (min(radius, site.thickness) * share, 0, (site.part.height or 0.4) * share)
        coat = site.coat.toned(site.chance.uniform(-0.3, 0))
        yield _turned(site, _DOME, at, size, coat, sides)


def hill(site: Site) -> Iterator[Mesh]:
    run = min(site.part.height * 1.1, site.thickness * 0.5)
    if any(each.look == "cliff" for each in site.whole):  # The slope must not sink behind it.
        run = min(run, math.sqrt(site.shape.area) * 0.15)
    contours = [(0.0, site.foot), (run * 0.55, site.level(0.7)), (run, site.top)]
    yield heap(site.shape, contours, site.coat.painted.ground)


def cliff(site: Site) -> Iterator[Mesh]:
    yield prism(site.shape, site.foot, site.top + 0.01, site.coat, site.coat.painted.ground)


def crater(site: Site) -> Iterator[Mesh]:
    rim, run = site.foot + min(site.part.height, 1), site.thickness * 0.2
    contours = [(0.0, site.foot), (run, rim), (run * 2.2, site.foot + 0.02)]
    yield heap(site.shape, contours, site.coat.painted.ground)


_dead_tree, _cactus = partial(_branched, girth=0.11), partial(_branched, girth=0.26)
CLOSED: dict[str, Builder] = {"hill": hill, "steep": hill, "dune": hill, "cliff": cliff}
OPEN: dict[str, Builder] = {
    "wood": partial(stand, plant=broadleaf),
    "pines": partial(stand, plant=pine, tone=0.1),
    "palms": partial(stand, plant=palm),
    "dead-trees": partial(stand, plant=_dead_tree, tone=0.15),
    "cacti": partial(stand, plant=_cactus, tone=0.3),
    "tree": partial(lone, plant=broadleaf),
    "lone-pine": partial(lone, plant=pine),
    "lone-palm": partial(lone, plant=palm),
    "lone-dead-tree": partial(lone, plant=_dead_tree),
    "lone-cactus": partial(lone, plant=_cactus),
    **dict.fromkeys(("bush", "rock", "haystack"), clump),
    **dict.fromkeys(("scrub", "briars"), partial(strewn, spacing=1.5, radius=0.55, sides=6)),
    "boulders": partial(strewn, spacing=1.6, radius=0.75, sides=5),
    "wreckage": partial(strewn, spacing=1.9, radius=0.6, sides=3),
    "crater": crater,
}
