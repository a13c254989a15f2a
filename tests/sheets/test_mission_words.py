"""A player who follows the sheet's words with a tape gets the mission's zones."""

import math
import re

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.model import Zone
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.measurements import measure_placements

GAMES = ("aos-4", "old-world", "kings-of-war", "warmachine", "horus-heresy", "40k-11")
EDGE = "(north|south|west|east)"


def bare(game, mission, table=None):
    return bare_board(None, table, deployment=mission, game=game)


def chapter(layout, title):
    found = next(one for one in sheet_content(layout).chapters if one.title.startswith(title))
    text = " ".join(entry.text for entry in found.entries).replace("\xa0", " ")
    return text.replace("¼", ".25").replace("½", ".5").replace("¾", ".75")


def tape(table, edge, x, y):
    return {"north": y, "south": table.depth - y, "west": x, "east": table.width - x}[edge]


def follows(words, table, x, y):
    """Whether a point is where the words say."""
    if corner := re.search(
        rf"triangle from the {EDGE}-{EDGE} corner, (\S+) in .* and (\S+) in", words
    ):
        across, down = tape(table, corner[2], x, y), tape(table, corner[1], x, y)
        return across / float(corner[3]) + down / float(corner[4]) < 1
    if steps := re.search(rf"along the {EDGE} edge \(.* from the {EDGE}", words):
        along = tape(table, steps[2], x, y)
        for depth, length in re.findall(r"([\d.]+) in deep for (\S+) in", words):
            if (along := along - float(length)) < 0:
                return tape(table, steps[1], x, y) < float(depth)
        return False
    reaches = re.findall(rf"(\S+) in of the {EDGE} edge", words)
    margins = re.findall(rf"at least (\S+) in from the {EDGE} and {EDGE}", words)
    circles = re.findall(r"over (\S+) in from the centre", words)
    assert reaches, words
    return (
        all(tape(table, edge, x, y) < float(reach) for reach, edge in reaches)
        and all(tape(table, edge, x, y) > float(gap) for gap, *both in margins for edge in both)
        and all(math.dist((x, y), table.centre) > float(radius) for radius in circles)
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_words_give_each_zone_of_each_mission(game):
    for key in api.missions(game):
        layout = bare(game, key)
        table, text = layout.table, chapter(layout, ("Mission", "Deployment"))
        said = re.findall(
            r"Player \d (?:\(\w+\) )?(?:deploys|has the territory) (.*?)\.(?: |$)", text
        )
        cells = [
            (x + 0.5, y + 0.5) for x in range(int(table.width)) for y in range(int(table.depth))
        ]
        points = cells[::7]
        for player, own, enemy in ((1, *said), (2, *said[::-1])):
            allowed = np.array([follows(own, table, *at) for at in points])
            if "Each deploys in their own, over 9 in from the enemy's" in text:
                theirs = np.array([at for at in cells if follows(enemy, table, *at)])
                gaps = np.maximum(
                    abs(np.array(points)[:, None] - theirs) - 0.5, 0
                )  # To each square inch.
                allowed &= np.linalg.norm(gaps, axis=2).min(axis=1) > 9
            zone = layout.zone_of(player)
            is_clear = shapely.distance(zone.boundary, shapely.points(points)) > 0.15
            assert allowed.any()
            assert (allowed == shapely.contains_xy(zone, points))[is_clear].all(), (key, own)


@pytest.mark.parametrize(
    ("game", "mission", "words"),
    [
        (
            "aos-4",
            "grasp-of-thorns",
            "That is within 13 in of the south edge or within 13 in of the north",
        ),
        ("aos-4", "roiling-roots", "Each deploys anywhere in their own."),
        ("aos-4", "the-liferoots", "Each deploys in their own, over 9 in from the enemy's."),
        ("kings-of-war", "control", "divided into 6 (3 by 2), each 24 × 24 in"),
        ("kings-of-war", "dominate", "Scoring circle: within 12 in of the centre of the table."),
        ("kings-of-war", "plunder", "O1 to O5: Loot, 40 mm, held within 3 in."),
        ("old-world", "flank-attack", "Flank zone (18 × 48 in): within 18 in of the west edge"),
        ("old-world", "mountain-pass", "The north and south edges are impassable."),
        (
            "warmachine",
            "trench-warfare",
            "Player 2 (defender) deploys within 11 in of the north edge",
        ),
        ("warmachine", "trench-warfare", "O7 and O8: Cache, 30 mm"),
        ("malifaux", "corner", "within 12 in of the south-west corner"),
        (
            "malifaux",
            "flank",
            "north edge (18 in deep for 9 in from the east, then 9 in deep for 9 in)",
        ),
        ("malifaux", "wedge", "to a point 12 in from the south and 18 in from the west to the"),
    ],
)
def test_the_sheet_says(game, mission, words):
    assert words in chapter(bare(game, mission), "Mission")


def test_the_words_are_in_the_board_s_unit():
    assert "within 30.5 cm of the centre" in chapter(
        bare("kings-of-war", "dominate").but(unit="cm"), "Mission"
    )


def test_an_intricate_zone_is_left_to_the_map():
    saw = ((0, 48), *((x, 40 - x % 16) for x in range(0, 73, 8)), (72, 48))
    layout = bare("kings-of-war", "kill")
    drawn = layout.but(deployment="", zones=(Zone(1, saw), layout.zones[1]))
    assert chapter(drawn, "Deployment") == "Player 2 deploys within 12 in of the north edge."


def test_marks_are_labelled_and_in_the_key():
    for game, mission, label in (
        ("old-world", "close-quarters", "Impassable edge"),
        ("kings-of-war", "dominate", "Scoring circle"),
        ("aos-4", "lifecycle", "Territory"),
    ):
        layout = bare(game, mission)
        assert label in [caption.text for caption in sheet_content(layout).map.captions]
        assert label.lower() in chapter(layout, "Key").lower()


def test_a_quick_sheet_does_not_round_an_objective_to_the_inch():
    layout = bare("aos-4", "cyclic-shifts")
    readings = measure_placements(layout, "quick")[0].spots[0].readings
    assert sorted(reading.number(layout.units) for reading in readings) == ["5½", "7½"]
