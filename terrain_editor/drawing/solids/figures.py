"""Builds a model as a playing piece of its height on its base."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely import affinity

from terrain_editor.drawing.solids.mesh import Material, Mesh, join_meshes, lathe, prism
from terrain_editor.model import Points

_PAWN = [(0.8, 0), (0.5, 0.3), (0.92, 0.66), (0.3, 0.74), (0.48, 0.83), (0.42, 0.95), (0, 1)]
_BASE = Material.of("#26221e")
_WIDEST_PAWN = 2.2  # A wider base has ranks on it, or else a hull.


@lru_cache(maxsize=256)
def build_figure(outline: Points, height: float, foot: float, colour: str, is_ranked: bool) -> Mesh:
    """Returns the mesh of a model whose base has this outline and lies `foot` above the table.

    On a hill's slope it has a post under it, since sight takes it to be on the top.
    """
    base, deck = shapely.Polygon(outline), foot + min(0.14, height / 4)
    meshes = [prism(base, foot, deck, _BASE)]
    meshes += _build_body(base, deck, foot + height, Material.of(colour).with_tone(0.1), is_ranked)
    return join_meshes(
        [*meshes, lathe([(0.12, 0), (0.12, foot)], (0, 0), _BASE)] if foot else meshes
    )


def _build_body(
    base: shapely.Polygon, low: float, high: float, material: Material, is_ranked: bool
) -> Iterator[Mesh]:
    """Yields what stands on a base, from `low` to `high`: a pawn, ranks of pawns, or a hull."""
    corner, sides = np.array(base.bounds[:2]), np.ptp(base.exterior.coords, axis=0)
    if sides.min() > _WIDEST_PAWN and not is_ranked:
        shoulder = low + (high - low) * 0.6
        yield prism(affinity.scale(base, 0.9, 0.9), low, shoulder, material)
        yield prism(affinity.scale(base, 0.5, 0.45), shoulder, high, material.with_tone(0.15))
        return
    counts = np.clip(np.floor(sides / 0.95), 1, 10).astype(int) if is_ranked else np.ones(2, int)
    radius = float((sides / counts).min()) * 0.4
    profile = [(r * radius, low + z * (high - low)) for r, z in _PAWN]
    for place in np.ndindex(*counts):
        x, y = (corner + (np.array(place) + 0.5) * sides / counts).tolist()
        yield lathe(profile, (x, y), material, 10)
