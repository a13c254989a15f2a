"""The `army`, `sight` and `threat` commands, and plans in files."""

import json
from pathlib import Path

import pypdf
import pytest
import shapely

from terrain_editor import api
from terrain_editor.editing import plans
from tests.armies import LIST, with_unit
from tests.boards import block, board, errors
from tests.pages import text_of


def test_a_list_gives_true_bases_moves_and_ranges_and_drops_nothing(run):
    status, said, notes = run(f"army {LIST.as_posix()} --json")
    units = {each.pop("name"): each for each in json.loads(said)}
    assert (status, len(json.loads(said))) == (0, 13)
    assert units["Intercessor Squad"] == {
        "models": 10,
        "base": [32, 32],
        "move": 6,
        "ranges": [12, 24],
        "known": True,
        "id": "u4",
        "hull": False,
        "leader": False,
        "leads": None,
        "rides_in": None,
        "in_reserve": False,
        "deep_strike": False,
        "infiltrators": False,
        "scouts": 0,
        "capacity": 0,
        "doubts": [],
    }
    assert (units["Outrider Squad"]["base"], units["Terminator Squad"]["base"]) == (
        [90, 52.5],
        [40, 40],
    )
    assert (units["Rhino"]["base"], units["Rhino"]["known"]) == (None, True)
    assert (
        units["Grumbling Wombats"].items()
        >= {
            "models": 5,
            "base": None,
            "move": None,
            "ranges": [],
            "known": False,
        }.items()
    )
    assert ("Rhino has no base" in notes, "Wombats is not recognised" in notes) == (True, True)


def test_links_are_printed_and_doubts_go_to_standard_error(run):
    Path("a.txt").write_text("Captain + 11 Intercessors in Rhino\nWombats\nRhino")
    status, said, notes = run("army a.txt")
    assert (status, "leads Intercessor Squad" in said, "rides in Rhino" in said) == (0, True, True)
    assert "Check Intercessor Squad: The list has 11 models" in notes
    assert "Line 2 was not understood" in notes
    captain, squad, rhino = json.loads(run("army a.txt --json")[1])
    assert (captain["leads"], squad["rides_in"], rhino["hull"]) == (squad["id"], rhino["id"], True)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_list_saved_another_way_reads_the_same(tmp_path, encoding):
    (tmp_path / "a.txt").write_text(LIST.read_text("utf-8"), encoding, newline="\r\n")
    assert api.read_army(tmp_path / "a.txt") == api.read_army(LIST)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("eggs\nmilk\nRhino", "not an army list"),
        ('{"roster": {"forces": 3}}', "not an army list"),
        ("x\n" * 3000, "2,000 lines"),
        ("x" * 2_100_000, "2 MB"),
        (LIST.read_text("utf-8").replace("9x", "90x"), "300 models"),
    ],
    ids=range(6),
)
def test_what_is_no_list_or_too_long_is_refused(run, text, cause):
    Path("a.txt").write_text(text, encoding="utf-8")
    status, _, said = run("army a.txt")
    assert (status, cause in said) == (2, True), said


def feature(shape, **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": shapely.geometry.mapping(shape),
    }


def test_sight_between_another_program_s_models(run):
    features = [
        feature(shapely.box(20, 10, 21, 20), sight="solid", height=4),
        feature(
            shapely.Point(10, 15).buffer(1), role="model", piece="a", player=1, unit="x", height=2
        ),
        feature(
            shapely.Point(30, 15).buffer(1), role="model", piece="b", player=2, unit="x", height=2
        ),
        feature(
            shapely.box(29, 16.5, 31, 18), role="model", piece="c", player=2, unit="x", height=9
        ),
        feature(shapely.Point(5, 5), role="note", text="Go left"),
        feature(shapely.LineString([(5, 5), (9, 9)]), role="arrow"),
        feature(shapely.Point(5, 5), role="camera"),
    ]
    data = {"table": {"width": 60, "depth": 44}, "game": "classic", "features": features}
    Path("a.geojson").write_text(json.dumps(data))
    status, said, notes = run("sight a.geojson --json")
    found = {(each["from"], each["to"]): each["sees"] for each in json.loads(said)}
    assert (status, "Skipped 1 feature" in notes, json.loads(said)[0]["distance"]) == (0, True, 18)
    assert found == {("a", "b"): False, ("a", "c"): True, ("b", "a"): False, ("c", "a"): True}
    layout = api.load("a.geojson")
    assert (len(layout.pieces), [each.form for each in layout.notes]) == (1, ["text", "arrow"])


def planned():
    layout = with_unit(
        board(block(20, 20)), 1, (30, 42), "100x80 square", angle=30, name="<b>Guard</b>"
    )
    layout = with_unit(layout, 2, (12, 6), models=2)
    return plans.with_notes(
        layout, [plans.note_along([(5, 30)], "text", "Hold here")], in_step=False
    )


def test_models_and_notes_survive_both_formats_and_never_count_as_terrain(tmp_path):
    layout = planned()
    for name in ("a.json", "a.geojson"):
        api.export(layout, tmp_path / name)
        again = api.load(tmp_path / name)
        assert (again.armies, again.models, again.notes) == (
            layout.armies,
            layout.models,
            layout.notes,
        )
    assert (layout.coverage, errors(layout)) == (
        board(block(20, 20)).coverage,
        errors(board(block(20, 20))),
    )


def test_each_step_is_one_page_and_the_setup_sheet_has_no_models(run):
    layout = plans.with_new_plan(planned())
    for _ in range(5):
        layout = plans.with_new_step(layout)
    api.save(layout, "a.json")
    assert (run("export a.json --plans -o p.pdf")[0], run("export a.json -o s.pdf")[0]) == (0, 0)
    first, *_, last, sheet = (
        " ".join(text_of(page).split())
        for name in "ps"
        for page in pypdf.PdfReader(f"{name}.pdf").pages
    )
    assert ("Going first" in first, "<b>Guard</b>" in first, "Turn 5" in last) == (
        True,
        True,
        True,
    )
    assert "30 W, 6 S" in first
    assert ("Guard" in sheet, "Hold here" in sheet) == (False, True)


def test_impetus_deploys_type_by_type_with_the_defender_first():
    order = "skirmishers,mounted,heavy,light,artillery"
    layout = api.generate(game="impetus", seed=2, settings={"deploy": True, "order": order})
    log = [each.text for each in layout.progress.log]
    defender = next(each.player for each in layout.progress.log if " defends, " in each.text)
    turns = [
        (order.index(layout.roster[m.unit].unit.name.split()[0].lower()), m.player != defender)
        for m in layout.models
    ]
    assert (len(turns), turns, log[-1]) == (20, sorted(turns), "Both armies are deployed.")
    assert all(layout.zone_of(m.player).buffer(0.01).covers(m.footprint) for m in layout.models)
    together = shapely.union_all([each.footprint for each in layout.models])
    assert together.area == pytest.approx(sum(each.footprint.area for each in layout.models))
    assert not api.generate(game="impetus", seed=2).models


def test_threat_gives_each_pair_of_units_its_chance_or_what_bars_it(run, tmp_path):
    layout = with_unit(board().but(game="40k-11"), 1, (30, 40), "50.8", name="Boyz")
    layout = with_unit(layout, 2, (30, 25), "50.8", move=0, name="Bunker")
    api.save(layout, tmp_path / "plan.json")
    status, said, notes = run("threat plan.json --json")
    assert (status, notes) == (0, "")
    assert json.loads(said) == [
        {"from": "u1", "to": "u2", "chance": 58.3, "why": ""},
        {"from": "u2", "to": "u1", "chance": 0, "why": "too far: 13 in away, and it reaches 12 in"},
    ]
    assert run("threat plan.json")[1].startswith(
        "Player 1's Boyz (unit 1) at Bunker (unit 1): 58%\n"
    )
    assert run("threat plan.json --game horus-heresy --json")[1:] == (
        "[]\n",
        "Note: This game's charges are not worked out.\n",
    )
