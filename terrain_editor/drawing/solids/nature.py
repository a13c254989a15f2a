"""Builds hills, trees and stones."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from terrain_editor.drawing.solids.mesh import Material, Mesh, lathe, mound, prism
from terrain_editor.drawing.solids.standing_part import MeshBuilder, StandingPart
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import centre_of

PlantBuilder = Callable[[StandingPart, Point, float, float], Iterator[Mesh]]
"""A function that yields the meshes of one tree, given its place, radius and height."""
_BARK = Material.of("#6b4d30")
_BALL = [(0, 0), (0.75, 0.12), (1, 0.45), (0.72, 0.82), (0, 1)]
_DOME = [(1, 0), (0.85, 0.55), (0.4, 0.92), (0, 1)]


def _revolve(
    standing: StandingPart,
    profile: list[tuple[float, float]],
    at: Point,
    size: tuple[float, float, float],
    material: Material,
    sides: int = 7,
) -> Mesh:
    """Returns a solid of revolution, from a profile whose radii and heights are shares of `size`.

    `size` is the full radius, and how far above the part's foot the solid begins and ends.
    """
    radius, low, high = size
    scaled = [(r * radius, standing.foot + low + z * (high - low)) for r, z in profile]
    return lathe(scaled, at, material, sides, standing.chance.uniform(0, math.tau))


def _build_trunk(standing: StandingPart, at: Point, radius: float, height: float) -> Mesh:
    """Returns a tapering tree trunk that reaches down to the table, even from a hill's slope."""
    return _revolve(standing, [(1, 0), (0.55, 1)], at, (radius, -standing.foot, height), _BARK, 5)


def _leaf_material(standing: StandingPart) -> Material:
    """Returns the part's colour in a random tone, so that neighbouring trees differ."""
    return standing.material.with_tone(standing.chance.uniform(-0.16, 0.1))


def build_broadleaf(
    standing: StandingPart, at: Point, radius: float, height: float
) -> Iterator[Mesh]:
    """Yields one leafy tree: a trunk, a round crown and three boughs."""
    material, turn = _leaf_material(standing), standing.chance.uniform(0, math.tau)
    yield _build_trunk(standing, at, radius * 0.17, height * 0.55)
    yield _revolve(standing, _BALL, at, (radius * 0.8, height * 0.48, height), material)
    for bearing in (turn, turn + 2.1, turn + 4.2):
        bough = (
            at[0] + radius * 0.42 * math.cos(bearing),
            at[1] + radius * 0.42 * math.sin(bearing),
        )
        low = height * standing.chance.uniform(0.33, 0.45)
        yield _revolve(
            standing, _BALL, bough, (radius * 0.58, low, low + height * 0.33), material, 6
        )


def build_pine(standing: StandingPart, at: Point, radius: float, height: float) -> Iterator[Mesh]:
    """Yields one pine: a trunk and three tiers."""
    tiers = [(0, 0), (1, 0), (0.42, 0.33), (0.76, 0.3), (0.26, 0.63), (0.5, 0.6), (0, 1)]
    yield _build_trunk(standing, at, radius * 0.15, height * 0.3)
    yield _revolve(
        standing, tiers, at, (radius * 0.9, height * 0.2, height), _leaf_material(standing)
    )


def build_palm(standing: StandingPart, at: Point, radius: float, height: float) -> Iterator[Mesh]:
    """Yields one palm: a tall trunk and two rings of fronds."""
    yield _build_trunk(standing, at, radius * 0.13, height * 0.95)
    for reach, low in ((1, 0.74), (0.7, 0.87)):
        size = (radius * reach, height * low, height)
        crown = _revolve(
            standing, [(1, 0), (0.55, 0.8), (0, 1)], at, size, _leaf_material(standing)
        )
        is_frond = slice(1, None, 2)  # Of the outer ring, the triangles that point outwards.
        yield Mesh(crown.corners[is_frond], crown.coats[is_frond])
        yield Mesh(crown.corners[len(crown.coats) // 2 :], crown.coats[len(crown.coats) // 2 :])


def _build_bare_tree(
    standing: StandingPart, at: Point, radius: float, height: float, girth: float
) -> Iterator[Mesh]:
    """Yields a stem with three bare boughs. `girth` is the stem's radius as a share of `radius`."""
    limb, turn = [(1, 0), (0.9, 0.85), (0, 1)], standing.chance.uniform(0, math.tau)
    yield _revolve(
        standing, limb, at, (radius * girth, -standing.foot, height), _leaf_material(standing), 6
    )
    for bearing, share in ((turn, 0.3), (turn + 2.4, 0.42), (turn + 4.4, 0.55)):
        low, long = height * share, height * 0.35
        bough = _revolve(
            standing, limb, at, (radius * girth * 0.6, low, low + long), _leaf_material(standing), 5
        )
        lean = ((bough.corners[..., 2] - standing.foot - low) / long).clip(0) ** 0.5 * radius * 0.6
        bough.corners[..., :2] += lean[..., None] * (math.cos(bearing), math.sin(bearing))
        yield bough


def build_wood(standing: StandingPart, plant: PlantBuilder, tone: float = -0.12) -> Iterator[Mesh]:
    """Yields a wood's floor and its trees, of which the first is as tall as the wood."""
    height = standing.part.height or 4
    radius = min(1.35, standing.thickness * 0.7, height * 0.4)
    yield standing.flat_ground(standing.material.with_tone(tone))
    for index, at in enumerate(standing.scatter(radius * 1.6, radius * 0.85)):
        yield from plant(
            standing, at, radius, height * (standing.chance.uniform(0.68, 1) if index else 1)
        )


def build_lone_plant(standing: StandingPart, plant: PlantBuilder) -> Iterator[Mesh]:
    """Yields one tree that fills the part."""
    radius = standing.thickness
    return plant(standing, centre_of(standing.shape), radius, standing.part.height or radius * 2.8)


def build_dome(standing: StandingPart) -> Iterator[Mesh]:
    """Yields one dome that fills the part, for a bush, a rock or a haystack."""
    size = (standing.thickness, 0, standing.part.height or standing.thickness * 1.1)
    yield _revolve(standing, _DOME, centre_of(standing.shape), size, standing.material)


def build_strewn_ground(
    standing: StandingPart, spacing: float, radius: float, sides: int
) -> Iterator[Mesh]:
    """Yields flat ground with small domes scattered on it, for scrub, boulders or wreckage."""
    yield standing.flat_ground()
    for at in standing.scatter(spacing, radius):
        share = standing.chance.uniform(0.55, 1)
        size = (min(radius, standing.thickness) * share, 0, (standing.part.height or 0.4) * share)
        material = standing.material.with_tone(standing.chance.uniform(-0.3, 0))
        yield _revolve(standing, _DOME, at, size, material, sides)


def build_hill(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a hill with sloping sides and a flat top."""
    run = min(standing.part.height * 1.1, standing.thickness * 0.5)
    if any(part.look == "cliff" for part in standing.piece_parts):
        # The slope must not sink behind the cliff.
        run = min(run, math.sqrt(standing.shape.area) * 0.15)
    contours = [(0.0, standing.foot), (run * 0.55, standing.height_at(0.7)), (run, standing.top)]
    yield mound(standing.shape, contours, standing.material.with_picture.as_ground)


def build_cliff(standing: StandingPart) -> Iterator[Mesh]:
    """Yields the sheer face of a hill, as a block of the hill's height."""
    yield prism(
        standing.shape,
        standing.foot,
        standing.top + 0.01,
        standing.material,
        standing.material.with_picture.as_ground,
    )


def build_crater(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a raised rim round a sunken floor."""
    rim, run = standing.foot + min(standing.part.height, 1), standing.thickness * 0.2
    contours = [(0.0, standing.foot), (run, rim), (run * 2.2, standing.foot + 0.02)]
    yield mound(standing.shape, contours, standing.material.with_picture.as_ground)


_build_dead_tree, _build_cactus = (
    partial(_build_bare_tree, girth=0.11),
    partial(_build_bare_tree, girth=0.26),
)
SOLID_BUILDERS: dict[str, MeshBuilder] = {
    "hill": build_hill,
    "steep": build_hill,
    "dune": build_hill,
    "cliff": build_cliff,
}
OPEN_BUILDERS: dict[str, MeshBuilder] = {
    "wood": partial(build_wood, plant=build_broadleaf),
    "pines": partial(build_wood, plant=build_pine, tone=0.1),
    "palms": partial(build_wood, plant=build_palm),
    "dead-trees": partial(build_wood, plant=_build_dead_tree, tone=0.15),
    "cacti": partial(build_wood, plant=_build_cactus, tone=0.3),
    "tree": partial(build_lone_plant, plant=build_broadleaf),
    "lone-pine": partial(build_lone_plant, plant=build_pine),
    "lone-palm": partial(build_lone_plant, plant=build_palm),
    "lone-dead-tree": partial(build_lone_plant, plant=_build_dead_tree),
    "lone-cactus": partial(build_lone_plant, plant=_build_cactus),
    **dict.fromkeys(("bush", "rock", "haystack"), build_dome),
    **dict.fromkeys(
        ("scrub", "briars"), partial(build_strewn_ground, spacing=1.5, radius=0.55, sides=6)
    ),
    "boulders": partial(build_strewn_ground, spacing=1.6, radius=0.75, sides=5),
    "wreckage": partial(build_strewn_ground, spacing=1.9, radius=0.6, sides=3),
    "crater": build_crater,
}
