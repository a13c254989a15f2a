"""What a designed board is made of, and what it should be like."""

from collections.abc import Mapping
from functools import cache

from terrain_editor.analysis.movement.passage import BASES
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import side_of
from terrain_editor.library.missions.evenness import pairing_symmetry
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Items, Layout, SettingValue, Symmetry, Value
from terrain_editor.model.base.units import Units
from terrain_editor.rules.settings import Choice, Distance, Slider
from terrain_editor.rules.wishes import wished_crowding


class PieceSet(Value, frozen=True):
    name: str
    gap: float
    pieces: Items


@cache
def piece_sets() -> Mapping[str, PieceSet]:
    """Returns the built-in sets of pieces, by their keys."""
    return read_resource("tournament.toml", dict[str, PieceSet])


SET = Choice(
    "set",
    "Pieces",
    "areas",
    "Which set is laid out.",
    {key: piece_set.name for key, piece_set in piece_sets().items()},
    applies=lambda layout: (
        layout.stock is None and not (game_of(layout).pieces or game_of(layout).terrain)
    ),
)
SYMMETRY = Choice(
    "symmetry",
    "Symmetry",
    "rotational",
    "How the two sides are made alike.",
    {"rotational": "180°", "mirrored": "Mirrored", "none": "Free, but balanced"},
)
DENSITY = Slider(
    "density",
    "Open to dense",
    50,
    "How little can be seen: 0 is open and 100 dense.",
    0,
    100,
    applies=lambda layout: wished_crowding(layout) == "usual",
)
SUITS = Choice(
    "suits",
    "Made for",
    "both",
    "Shooting keeps lanes from the zones into the middle; melee screens the way forward.",
    {"both": "Shooting and melee", "shooting": "Shooting", "melee": "Melee"},
)


class _Gap(Distance):
    """The least gap. Its usual value goes with the game or the set, so any that a user gives is kept."""

    def put(self, layout: Layout, value: SettingValue) -> Layout:
        gap = self.read(value, Units("in", layout.h_mm))
        return layout.but(settings={**layout.settings, self.key: gap})

    def of(self, layout: Layout) -> float:
        game = game_of(layout)
        usual = piece_sets()[SET.of(layout)].gap if game.plain_sets else game.spacing.between
        return float(layout.settings.get(self.key, usual))


GAP = _Gap(
    "gap",
    "Least gap",
    2.0,
    "The least distance between pieces; 3 in for rank and flank.",
    0,
    12,
    overrides=lambda game: (game.spacing.between, game.pieces),
)
BASE = Choice(
    "base",
    "Must let through",
    "none",
    "A base that must be able to cross the table.",
    {"none": "No base", **BASES},
)
SETTINGS = (SET, SYMMETRY, DENSITY, SUITS, GAP, BASE)


def density_of(layout: Layout) -> int:
    """Returns how dense the board is to be. A wish for an open or a crowded table overrules the setting."""
    return {"open": 10, "crowded": 90}.get(wished_crowding(layout), DENSITY.of(layout))


def symmetry_for(layout: Layout) -> Symmetry:
    """Returns the symmetry that the board is set to have, given where its zones lie."""
    if SYMMETRY.of(layout) == "mirrored":
        return "north-south" if side_of(layout, 1).axis else "west-east"
    return pairing_symmetry(layout) if SYMMETRY.of(layout) == "rotational" else "none"
