"""What the players may decide before they begin."""

from terrain_editor.model.layout import Layout
from terrain_editor.rules.settings import EDGES, WITHOUT, Choice, Distance, Number, Switch

CHOOSE = Switch("choose", "Choose a result once", False, "Each player may once pick a result.")
REMOVE = Switch("remove", "Remove a piece once", False, "Each player may once remove any piece.")
DENSE = Switch(
    "dense", "Dense: 2D6+3 in the zone", False, "2D6+3 pieces in the battle zone at least."
)
COVERAGE = Number(
    "coverage",
    "Computer aims to cover",
    20,
    "A computer player goes on until this share of the table is covered. 0 is the bare rules.",
    0,
    50,
    suffix="%",
)
ZONE = Distance(
    "battle-zone", "Battle zone", 12.0, "Its reach either side of the centre line.", 1, 240
)
MARGIN = Distance(
    "side-margin", "Side margin", 0.0, "How far the zone stops from the sides.", 0, 240
)
LONG_RIVER = Choice(
    "long-river",
    "Measure rivers",
    "length",
    "What is compared with half the table's length.",
    {"length": "By their centre line", "span": "By their span along the table"},
)
SETTINGS = (EDGES, CHOOSE, REMOVE, DENSE, COVERAGE, ZONE, MARGIN, LONG_RIVER, WITHOUT)


def coverage_target(layout: Layout) -> int:
    """In a game with a person the computer plays the bare rules, unless told otherwise."""
    return 0 if layout.game.people and COVERAGE.key not in layout.settings else COVERAGE.of(layout)
