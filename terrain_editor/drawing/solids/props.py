"""All that stands on a table, each thing in its own frame, so that moving it builds nothing."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Blocker
from terrain_editor.analysis.sight.scene import Models, Scene, ground_under, standing_on_hills
from terrain_editor.drawing.solids import nature, works
from terrain_editor.drawing.solids.figures import figure
from terrain_editor.drawing.solids.mesh import Coat, Mesh, joined, prism, sheet
from terrain_editor.drawing.solids.site import Builder, Site
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Model, Part, Piece, Sight, Table
from terrain_editor.model.base.geometry import Array, Shape, posed
from terrain_editor.model.base.value import PLAYER_COLOURS

_CLOSED = nature.CLOSED | works.CLOSED
"""Those that fill a part's outline and reach its height, as a solid part must."""
_OPEN = nature.OPEN | works.OPEN
_LOW = 0.5  # What is no higher is only a picture.
_EARTH, _FRAME, _HAZE = map(Coat.of, ("#7d6c50", "#5a4028", "#ff5a3c"))
_ENDLESS = 12.0  # How high an area is shown that blocks at any height.


@dataclass(frozen=True, eq=False)
class Prop:
    mesh: Mesh
    thing: Piece | Model


def props_of(layout: Layout) -> list[Prop]:
    hills, feet = standing_on_hills(layout.pieces)
    props = [Prop(mesh_of(piece.parts, each), piece) for piece, each in feet]
    is_ranked = game_of(layout).armies.ranked
    for model in layout.models:
        outline, foot = model.outline or model.base.outline, ground_under(hills, model.footprint)
        colour, has_ranks = PLAYER_COLOURS[model.player], is_ranked and model.has_front
        props.append(Prop(figure(outline, model.height, foot, colour, has_ranks), model))
    return props


@lru_cache(maxsize=2048)
def mesh_of(parts: tuple[Part, ...], feet: tuple[float, ...]) -> Mesh:
    sites = (Site(part, foot, parts) for part, foot in zip(parts, feet, strict=True))
    return joined(mesh for site in sites for mesh in _built(site))


def _built(site: Site) -> Iterator[Mesh]:
    part = site.part
    yield from _builder(site)(site)
    if part.floor:
        level = site.foot + part.floor
        yield prism(site.shape, level - 0.15, level, site.coat.toned(-0.2))
    if site.foot > part.elevation and part.kind is not Kind.DECORATION:  # Out over the slope.
        yield prism(site.shape, 0, site.foot - 0.01, _EARTH)


def _builder(site: Site) -> Builder:
    part, look = site.part, site.look
    is_solid = part.sight is Sight.SOLID and part.height > 0
    if part.height and look in _CLOSED and (not part.photo or part.kind is Kind.HILL):
        return _CLOSED[look]
    if look in _OPEN and not is_solid and (not part.photo or part.kind is Kind.WOOD):
        return _OPEN[look]
    stands = part.height > _LOW and not part.is_area and part.kind is not Kind.ROUGH
    return works.block if is_solid or stands or part.is_feature else lambda site: [site.floor()]


@lru_cache(maxsize=4)
def table_mesh(table: Table) -> Mesh:
    frame = table.shape.buffer(0.8, join_style="mitre")
    return joined([prism(frame, -1.6, -0.05, _FRAME), sheet(table.shape, 0, _EARTH.painted.ground)])


def blocking_mesh(layout: Layout, height: float, base: Shape) -> Mesh:
    """What sight takes for a block, for a model of this height that stands on `base`."""
    blockers = Scene(layout, Models(height)).blockers
    return joined(
        _haze(each) for each in blockers if not (each.area and each.area.intersects(base))
    )


@lru_cache(maxsize=1024)
def _haze(blocker: Blocker) -> Mesh:
    shape = blocker.shape.buffer(0.03, join_style="mitre").simplify(0.02)
    return prism(shape, 0, blocker.top if math.isfinite(blocker.top) else _ENDLESS, _HAZE)


def first_met(props: Iterable[Prop], start: Array, way: Array) -> tuple[Prop | None, Array | None]:
    """What a ray meets first, and where: on the table's level, if it meets nothing else."""
    nearest, met = -start[2] / way[2] if way[2] < 0 else math.inf, None
    reach = start + way * min(nearest, 1e4)
    path = shapely.LineString([start[:2], reach[:2]])
    for prop in reversed([each for each in props if each.thing.footprint.dwithin(path, 0.1)]):
        thing = prop.thing
        flat = posed([start[:2] - (thing.x, thing.y), way[:2]], (0, 0), -thing.angle)
        distance = prop.mesh.distance_along(*np.column_stack([flat, (start[2], way[2])]))
        if distance < nearest + (-1e-6 if met else 1e-6):
            nearest, met = distance, prop
    return met, start + way * nearest if math.isfinite(nearest) else None
