"""Army lists, and sight between the models on a board."""

from pathlib import Path

from terrain_editor.analysis.armies.sightlines import Sighting, sightings
from terrain_editor.api.boards import AnyPath
from terrain_editor.files.exchange.army_list import read_army_list
from terrain_editor.model import Layout, Unit


def read_army(path: AnyPath) -> list[Unit]:
    """The units of a Warhammer 40,000 list."""
    return list(read_army_list(Path(path)).units)


def sight(layout: Layout) -> list[Sighting]:
    """For each model on the table and each enemy model."""
    return sightings(layout)
