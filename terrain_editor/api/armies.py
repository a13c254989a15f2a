"""Army lists, and sight and charges between the models on a board."""

from collections.abc import Callable
from pathlib import Path

from terrain_editor.analysis.armies.moves.charges import Threat, find_threats
from terrain_editor.analysis.armies.sightings import Sighting, find_sightings
from terrain_editor.api.boards import AnyPath
from terrain_editor.files.exchange.warhammer_40k.army_list.reading import read_army_list
from terrain_editor.model import Layout, Unit


def read_army(path: AnyPath, *, remark: Callable[[str], object] = lambda _: None) -> list[Unit]:
    """Returns the units of the army list in a file. `remark` is given each note on the list as a whole."""
    reading = read_army_list(Path(path))
    for note in reading.notes:
        remark(note)
    return list(reading.army.units)


def threat(layout: Layout) -> list[Threat]:
    """Returns, for each unit on the table and each enemy unit, the chance of a charge next turn."""
    return find_threats(layout)


def sight(layout: Layout) -> list[Sighting]:
    """Returns, for each model on the table and each enemy model, whether it sees it and how far."""
    return find_sightings(layout)
