"""One function for each look in `resources/looks.toml`."""

from collections.abc import Callable

from terrain_editor.drawing.looks import buildings, fittings, land, obstacles, plants, water
from terrain_editor.drawing.sketch import Artist, Sketch

ARTISTS: dict[str, Artist] = {
    **land.ARTISTS,
    **plants.ARTISTS,
    **water.ARTISTS,
    **buildings.ARTISTS,
    **obstacles.ARTISTS,
    **fittings.ARTISTS,
}
