"""Builds all that stands on a table, each thing in its own frame, so that a move builds nothing."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Blocker
from terrain_editor.analysis.sight.class_rules import with_climbable_as_hills
from terrain_editor.analysis.sight.scene import (
    Scene,
    SightOptions,
    ground_height_under,
    raise_pieces_onto_hills,
)
from terrain_editor.drawing.solids import nature, structures
from terrain_editor.drawing.solids.figures import build_figure
from terrain_editor.drawing.solids.mesh import Material, Mesh, flat_surface, join_meshes, prism
from terrain_editor.drawing.solids.standing_part import MeshBuilder, StandingPart
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Model, Part, Piece, Sight, Table
from terrain_editor.model.base.geometry import Array, Shape, rotate_and_move
from terrain_editor.model.base.value import PLAYER_COLOURS

_SOLID_BUILDERS = nature.SOLID_BUILDERS | structures.SOLID_BUILDERS
"""By look, the builders that fill a part's outline and reach its height, as a solid part must."""
_OPEN_BUILDERS = nature.OPEN_BUILDERS | structures.OPEN_BUILDERS
"""By look, the builders that leave gaps, and so suit only a part that is not solid."""
_LOW = 0.5  # What is no higher is only a picture.
_EARTH, _FRAME, _HAZE = map(Material.of, ("#7d6c50", "#5a4028", "#ff5a3c"))
_ENDLESS = 12.0  # How high an area is shown that blocks at any height.


@dataclass(frozen=True, eq=False)
class Prop:
    """A piece or a model, and its mesh in its own frame."""

    mesh: Mesh
    thing: Piece | Model


def props_of(layout: Layout) -> list[Prop]:
    """Returns every piece and model of a layout with its mesh, raised onto any hill under it."""
    hills, raised = raise_pieces_onto_hills(with_climbable_as_hills(game_of(layout), layout.pieces))
    props = [
        Prop(mesh_of(piece.parts, lifted.feet), piece)
        for piece, lifted in zip(layout.pieces, raised, strict=True)
    ]
    is_ranked = game_of(layout).armies.ranked
    for model in layout.models:
        outline, foot = (
            model.outline or model.base.outline,
            ground_height_under(hills, model.footprint),
        )
        colour, has_ranks = PLAYER_COLOURS[model.player], is_ranked and model.has_front
        props.append(Prop(build_figure(outline, model.height, foot, colour, has_ranks), model))
    return props


@lru_cache(maxsize=2048)
def mesh_of(parts: tuple[Part, ...], feet: tuple[float, ...]) -> Mesh:
    """Returns the mesh of a piece's parts. `feet` gives each one's height above the table."""
    standing_parts = (
        StandingPart(part, foot, parts) for part, foot in zip(parts, feet, strict=True)
    )
    return join_meshes(mesh for standing in standing_parts for mesh in _build_part(standing))


def _build_part(standing: StandingPart) -> Iterator[Mesh]:
    """Yields a part's meshes: its look, any upper floor, and earth under it if it is on a hill."""
    part = standing.part
    yield from _choose_builder(standing)(standing)
    if part.floor:
        level = standing.foot + part.floor
        yield prism(standing.shape, level - 0.15, level, standing.material.with_tone(-0.2))
    if standing.foot > part.elevation and part.kind is not Kind.DECORATION:  # Out over the slope.
        yield prism(standing.shape, 0, standing.foot - 0.01, _EARTH)


def _choose_builder(standing: StandingPart) -> MeshBuilder:
    """Returns the builder for a part's look; or a plain block or floor, if the look misleads."""
    part, look = standing.part, standing.look
    is_solid = part.sight is Sight.SOLID and part.height > 0
    if part.height and look in _SOLID_BUILDERS and (not part.photo or part.kind is Kind.HILL):
        return _SOLID_BUILDERS[look]
    if look in _OPEN_BUILDERS and not is_solid and (not part.photo or part.kind is Kind.WOOD):
        return _OPEN_BUILDERS[look]
    is_upright = part.height > _LOW and not part.is_area and part.kind is not Kind.ROUGH
    if is_solid or is_upright or part.is_feature:
        return structures.build_block
    return lambda flat: [flat.flat_ground()]


@lru_cache(maxsize=4)
def table_mesh(table: Table) -> Mesh:
    """Returns the mesh of the table: its playing surface and its wooden frame."""
    frame = table.shape.buffer(0.8, join_style="mitre")
    return join_meshes(
        [
            prism(frame, -1.6, -0.05, _FRAME),
            flat_surface(table.shape, 0, _EARTH.with_picture.as_ground),
        ]
    )


def blocking_mesh(layout: Layout, height: float, base: Shape) -> Mesh:
    """Returns a mesh of all that blocks the sight of a model of this height that stands on `base`."""
    blockers = Scene(layout, SightOptions(height)).blockers
    return join_meshes(
        _build_blocker(blocker)
        for blocker in blockers
        if blocker.limit is not None or not (blocker.area and blocker.area.intersects(base))
    )


@lru_cache(maxsize=1024)
def _build_blocker(blocker: Blocker) -> Mesh:
    """Returns a red block that shows where, and how high, one thing blocks sight."""
    shape = blocker.shape.buffer(0.03, join_style="mitre").simplify(0.02)
    return prism(shape, 0, blocker.top if math.isfinite(blocker.top) else _ENDLESS, _HAZE)


def find_first_hit(
    props: Iterable[Prop], start: Array, direction: Array
) -> tuple[Prop | None, Array | None]:
    """Returns the first prop that a ray hits, and the point at which it does.

    If it hits none, the prop is `None` and the point is where the ray reaches the table's level, or
    `None` if it never does.
    """
    nearest, hit = -start[2] / direction[2] if direction[2] < 0 else math.inf, None
    reach = start + direction * min(nearest, 1e4)
    path = shapely.LineString([start[:2], reach[:2]])
    for prop in reversed([prop for prop in props if prop.thing.footprint.dwithin(path, 0.1)]):
        thing = prop.thing
        flat = rotate_and_move(
            [start[:2] - (thing.x, thing.y), direction[:2]], (0, 0), -thing.angle
        )
        distance = prop.mesh.distance_along(*np.column_stack([flat, (start[2], direction[2])]))
        if distance < nearest + (-1e-6 if hit else 1e-6):
            nearest, hit = distance, prop
    return hit, start + direction * nearest if math.isfinite(nearest) else None
