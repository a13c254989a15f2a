"""How each look in `resources/looks.toml` is drawn: one function, its artist, for each."""

from terrain_editor.drawing.looks import (
    buildings,
    fittings,
    land,
    obstacles,
    plants,
    scenery,
    water,
)
from terrain_editor.drawing.sketch import Artist

ARTISTS: dict[str, Artist] = {
    **land.ARTISTS,
    **plants.ARTISTS,
    **water.ARTISTS,
    **buildings.ARTISTS,
    **obstacles.ARTISTS,
    **fittings.ARTISTS,
    **scenery.ARTISTS,
}
