import json
import tomllib

import pytest
from click.testing import CliRunner

from terrain_editor import api
from terrain_editor.cli.analysing import analyse
from terrain_editor.library.resources import resource
from terrain_editor.search.verdict import compare_with_published, describe_objective
from tests.analysis.published_figures import STEPS, figures, tournament_ids
from tests.analysis.test_verdict import game_board
from tests.boards import block, board

PUBLISHED = "40kdc:bm-take-vs-take-01"
STORED = tomllib.loads(resource("published.toml").read_text(encoding="utf-8"))


def area(x, y, role):
    return block(x, y, 6, 4, "ruin", part={"objective": role})


def test_each_side_walks_to_the_edge_of_an_area_and_round_what_is_in_the_way():
    lake = block(36, 16, 14, 0.02, "lake")
    layout = board(area(36, 22, "centre"), area(10, 42, "home"), lake)
    home, centre = api.appraise(layout, step=2).objectives
    assert (home.name, home.walk) == ("South home", (0, 28))
    # North goes 4 to the lake's end, and then 4 across and 4 down to the area's corner.
    assert centre.walk == pytest.approx((12, 4 + 32**0.5), abs=0.1)


def test_a_marker_is_held_from_the_edge_of_its_range():
    layout = board(deployment="dawn-of-war", table="60x44in")
    midway = [each for each in api.appraise(layout, step=4).objectives if not each.player]
    walk = 10 - 3 - 20 / 25.4  # The range is from the rim of a 40 mm marker.
    assert [each.walk for each in midway] == [pytest.approx((walk, walk), abs=0.01)] * 3
    assert {(each.exposure, each.seen) for each in midway} == {(100, (100, 100))}


def test_a_wall_across_the_table_hides_an_objective_from_one_side():
    flat = block(36, 30, 6, 4, "rough", part={"objective": "expansion"})
    layout = board(flat, block(36, 24, 72, 2))
    [objective] = api.appraise(layout, step=2).objectives
    assert objective.exposure == pytest.approx(50, abs=3)
    assert (objective.seen, objective.walk) == ((100, 0), (4, None))
    assert describe_objective(layout, objective).endswith(
        "North cannot walk to it, and sees 0% of it from its zone."
    )


def test_objectives_that_are_alike_get_different_names():
    layout = board(area(60, 30, "expansion"), area(12, 30, "expansion"))
    names = [each.name for each in api.appraise(layout, step=4).objectives]
    assert names == ["South expansion, east", "South expansion, west"]


def test_a_board_is_ranked_only_if_it_was_measured_as_the_published_ones_were():
    layout = game_board("40k-11", area(36, 24, "centre"))
    assert compare_with_published(layout, api.appraise(layout, step=2)) == (
        "More open than any of the 45 published layouts (which are 60×44 in), "
        "with less room to hide than any of them."
    )
    assert not api.appraise(layout, step=3).published
    assert not api.appraise(layout, step=2, height=8).published
    assert not api.appraise(layout.but(game="old-world"), step=2).published


def test_the_command_ranks_a_published_layout_among_the_others():
    text, data = (
        CliRunner().invoke(analyse, [PUBLISHED, "--step=2", *flags]).stdout
        for flags in ([], ["--json"])
    )
    data, rows = json.loads(data), STORED["step-2"]
    own = rows[PUBLISHED.removeprefix("40kdc:")][1]
    lower = sum(row[1] < own for row in rows.values())
    higher = sum(row[1] > own for row in rows.values())
    assert data["published"]["visible"] == {"above": lower, "below": higher, "of": 45}
    assert data["standing"] in text
    assert f"More open than {lower} of the 45" in text
    roles = [each["role"] for each in data["objectives"]]
    assert roles == ["home", "home", "expansion", "expansion", "centre"]
    assert all(each["name"] in text for each in data["objectives"])


@pytest.mark.sweep
@pytest.mark.parametrize("step", STEPS)
def test_the_stored_figures_are_what_the_published_layouts_measure(seeds, step):
    ids, rows = tournament_ids(), STORED[f"step-{step}"]
    assert list(rows) == ids
    for index in seeds(len(ids), 1):
        layout_id = ids[index % len(ids)]
        assert figures(layout_id, step) == pytest.approx(rows[layout_id], abs=0.011)
