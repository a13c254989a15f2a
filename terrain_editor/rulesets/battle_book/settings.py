"""What the players may decide before they begin."""

from terrain_editor.model import Layout
from terrain_editor.rules.settings import EDGES, SCENERY, WITHOUT, Choice, Distance, Number, Switch
from terrain_editor.rules.wishes import wished_crowding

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
    applies=lambda layout: wished_crowding(layout) == "usual",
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
OPTIONS = (EDGES, LONG_RIVER, CHOOSE, REMOVE, DENSE)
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


VILLAGE_SIZE = 3
_WISHED_COVERAGE = {"open": 10, "crowded": 28}
_MOST_IF_OPEN, _LEAST_IF_CROWDED = 15, 26


def coverage_target(layout: Layout) -> int:
    """Returns the percentage of the table that the computer covers before it stops."""
    usual = (GAME_COVERAGE if layout.progress.people else COVERAGE).of(layout)
    return _WISHED_COVERAGE.get(wished_crowding(layout), usual)


def is_crowded_as_wished(layout: Layout) -> bool:
    """Tells whether a board's coverage is that of an open table, or of a crowded one, as wished."""
    if wished_crowding(layout) == "open":
        return layout.coverage <= _MOST_IF_OPEN
    return layout.coverage >= _LEAST_IF_CROWDED
