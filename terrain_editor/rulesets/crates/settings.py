"""The crates' settings."""

from terrain_editor.model import Layout
from terrain_editor.rules.settings import Choice, Distance, Number

FORM = Choice(
    "crates",
    "Crates stand in",
    "barricades",
    "How crates are laid out.",
    {"barricades": "Barricades", "hangar": "A hangar"},
)


def is_indoors(layout: Layout) -> bool:
    """Tells whether the board's crates stand in a hangar, and not in barricades."""
    return FORM.of(layout) == "hangar"


BARRICADES = Number(
    "barricades",
    "Barricades",
    4,
    "How many barricades are scattered.",
    1,
    30,
    applies=lambda layout: not is_indoors(layout),
)
WIDTH = Distance(
    "hangar-width",
    "Hangar length",
    20.0,
    "The hangar's size along its rows.",
    4,
    72,
    applies=is_indoors,
)
DEPTH = Distance(
    "hangar-depth",
    "Hangar depth",
    14.0,
    "The hangar's size across its rows.",
    2,
    48,
    applies=is_indoors,
)
AISLE = Distance(
    "aisle", "Aisles", 2.5, "The width of a hangar's aisles.", 1, 12, applies=is_indoors
)
SETTINGS = (FORM, BARRICADES, WIDTH, DEPTH, AISLE)
