"""What the players may decide before they begin."""

from terrain_editor.model import Layout
from terrain_editor.rules.settings import EDGES, SCENERY, WITHOUT, Choice, Distance, Number, Switch

CHOOSE = Switch("choose", "Choose a result once", False, "Each player may once pick a result.")
REMOVE = Switch("remove", "Remove a piece once", False, "Each player may once remove any piece.")
DENSE = Switch(
    "dense", "Dense: 2D6+3 in the zone", False, "2D6+3 pieces in the battle zone at least."
)
COVERAGE = Number(
    "coverage",
    "Generate covers (%)",
    20,
    "Generate goes on until this share of the table is covered. 0 is the bare rules.",
    0,
    50,
    suffix="%",
)
GAME_COVERAGE = Number(
    "game-coverage",
    "Computer covers (%)",
    0,
    "The same, for a computer that plays with a person.",
    0,
    50,
    suffix="%",
    applies=lambda layout: bool(layout.progress.people),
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
    {"length": "Centre line", "span": "Span"},
)
SETTINGS = (
    EDGES,
    CHOOSE,
    REMOVE,
    DENSE,
    SCENERY,
    WITHOUT,
    COVERAGE,
    GAME_COVERAGE,
    ZONE,
    MARGIN,
    LONG_RIVER,
)


def coverage_target(layout: Layout) -> int:
    """Returns the percentage of the table that the computer covers before it stops."""
    return (GAME_COVERAGE if layout.progress.people else COVERAGE).of(layout)
