"""Missions by name and by a roll, in commands, events and exchanged files."""

import json
import subprocess
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.events.request import usual_round_deployments
from tests.pages import needs_poppler


@pytest.mark.parametrize("typed", ["fools-gold", "Fool's Gold", "FOOL’S GOLD"])
def test_a_mission_is_named_in_any_spelling(typed):
    assert bare_board(None, None, deployment=typed, game="kings-of-war").deployment == "fools-gold"


def test_a_roll_follows_from_the_seed_and_keeps_to_a_group(run):
    line = "generate --game old-world --deployment roll:matched-play --seed 1 --count 2 -o boards"
    status, out, _ = run(line)
    assert status == 0
    second = api.load("boards/2.json")
    assert f"rolled {second.deployment}" in out.splitlines()[1]
    for asked in ("roll:Matched play", second.deployment):
        same = api.generate(game="old-world", deployment=asked, seed=2)
        assert (same.zones, len(same.pieces)) == (second.zones, len(second.pieces))
    rolled = {
        bare_board(None, None, None, "roll:matched-play", None, "old-world", seed).deployment
        for seed in range(40)
    }
    assert rolled == set(list(api.missions("old-world"))[6:])


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--game aos-4 --deployment loot", "“loot” belongs to Kings of War"),
        ("--game aos-4 --deployment cyclic-shift", "Did you mean cyclic-shifts?"),
        ("--game aos-4 --deployment roll:matched", "not in groups"),
        ("--game old-world --deployment roll:siege", "pitched-battles, matched-play"),
    ],
)
def test_a_wrong_name_is_explained(run, flags, words):
    status, _, errors = run(f"generate {flags} -o board.json")
    assert (status, words in errors, Path("board.json").exists()) == (2, True, False), errors


def test_a_game_s_missions_are_listed(run):
    lines = run("list missions --game old-world")[1].splitlines()
    assert len(lines) == 12
    assert lines[7].split()[0] == "king-of-the-hill"
    assert "King of the Hill (Matched play): A hill" in lines[7]
    assert "with --game aos-4" in run("list missions")[1]


def test_an_event_starts_with_real_missions_that_differ():
    usual = usual_round_deployments(bare_board(None, None, game="kings-of-war"))
    assert (len(set(usual[:12])), usual[12]) == (12, "pitched-battle")


@needs_poppler
def test_an_event_s_pages_carry_each_round_s_mission(run, qapp):
    line = 'event --game kings-of-war --tables 1 --rounds 2 --seed 1 -o cup --mission Dominate --mission "Fool\'s Gold"'
    assert run(f"{line} --moves none")[0] == 0
    boards = [api.load(f"cup/round-{number}/table-1.json") for number in (1, 2)]
    assert [board.deployment for board in boards] == ["dominate", "fools-gold"]
    printed = subprocess.check_output(["pdftotext", "cup/pack.pdf", "-"], encoding="utf-8")
    pages = [" ".join(page.split()) for page in printed.split("\f")]
    for title in (
        "Overview",
        "Table 1 · Round 1",
        "Schedule",
        "Round 1 Dominate Kings",
        "Table 1 Round 1",
    ):
        page = next(page for page in pages if title in page)
        assert "Dominate" in page
        assert "Units score within" in page
    assert "Units score within" in Path("cup/index.html").read_text("utf-8")


def test_geojson_keeps_the_mission_and_its_markers(tmp_path):
    layout = bare_board(None, None, deployment="trench-warfare", game="warmachine")
    api.export(layout, tmp_path / "board.geojson")
    back = api.load(tmp_path / "board.geojson")
    markers = [(piece.name, round(piece.size * 25.4)) for piece in back.of_kind("objective")]
    assert back.deployment == "trench-warfare"
    assert [size for _, size in markers] == [50, 50, 40, 40, 30, 30, 30, 30]
    assert [name for name, _ in markers[4:]] == ["Flag", "Flag", "Cache", "Cache"]


@pytest.mark.parametrize(
    ("game", "mission", "lines"),
    [("kings-of-war", "control", 8), ("old-world", "mountain-pass", 4)],
)
def test_tabletop_simulator_gets_a_line_round_each_zone_and_mark(tmp_path, game, mission, lines):
    api.export(
        bare_board(None, None, deployment=mission, game=game), tmp_path / "t.json", format="tts"
    )
    drawn = json.loads((tmp_path / "t.json").read_text("utf-8"))["VectorLines"]
    assert [len(line["points3"]) for line in drawn] == [4] * lines
