"""The choices that the scatter method leaves open."""

from terrain_editor.rules.settings import SCENERY, WITHOUT, Choice, Number, Switch

SECTIONS = Choice(
    "sections",
    "Sections",
    "auto",
    "How the table is split. By its length: 3×2 from 72 in up, else 2×2.",
    {"auto": "By its length", "3x2": "3×2", "2x2": "2×2"},
)
DISTANCE = Choice(
    "scatter",
    "Scatter",
    "2d6",
    "How far a marker scatters, in inches.",
    {"2d6": "2D6 in", "d6": "D6 in"},
)
HITS = Switch(
    "hit", "A Hit leaves a marker", False, "A scatter die's Hit, 2 faces of 6, moves nothing."
)
FILLERS = Number(
    "fillers", "Fillers at most", 2, "Extra markers in the large gaps, one a half at most.", 0, 2
)
FACING = Number(
    "facing",
    "Turn to centre (°)",
    15,
    "How far terrain is turned toward the table's centre.",
    0,
    45,
)
EDITION = Choice(
    "edition",
    "Area terrain",
    "5th",
    "Which edition's area terrain is built.",
    {"5th": "5th edition", "4th": "4th edition"},
)
DIFFICULT = Switch(
    "difficult-areas",
    "5th-edition areas are difficult",
    True,
    "In the 5th edition the players decide this.",
    applies=lambda layout: EDITION.of(layout) == "5th",
)
TOP_UP = Number(
    "top-up",
    "Top up to (%)",
    0,
    "Generate adds terrain up to this share of the table. 0 adds none.",
    0,
    50,
    suffix="%",
)
OPTIONS = (SECTIONS, DISTANCE, EDITION, HITS)
SETTINGS = (SECTIONS, DISTANCE, HITS, FILLERS, FACING, EDITION, DIFFICULT, TOP_UP, SCENERY, WITHOUT)
