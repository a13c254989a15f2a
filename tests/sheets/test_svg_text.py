"""An SVG is well formed, whatever its user's words hold."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from terrain_editor import api
from tests.boards import block, board

SAMPLES = Path(__file__).parents[1] / "samples"
AWKWARD = "".join(map(chr, [*range(32), 0x7F, 0x85, 0xFFFE, 0xFFFF])) + "<&\"']]>"
WORDS = {"name", "title", "credit", "notes", "text", "players", "effect", "purpose", "when_broken"}


def words_in(layout, folder, **options):
    api.export(layout, folder / "a.svg", **options)
    return " ".join(ElementTree.parse(folder / "a.svg").getroot().itertext())


def made_awkward(value, is_words=False):
    if isinstance(value, dict):
        return {key: made_awkward(inner, key in WORDS) for key, inner in value.items()}
    if isinstance(value, list):
        return [made_awkward(inner, is_words) for inner in value]
    return f"a\x01b{AWKWARD}{value}" if is_words and isinstance(value, str) else value


def test_a_control_character_in_a_title_is_left_out(tmp_path):
    assert "ab" in words_in(api.load(SAMPLES / "exchange" / "control-char.json"), tmp_path).split()


@pytest.mark.parametrize("options", [{"log": True}, {"sheet": "quick"}, {"map_only": True}])
@pytest.mark.parametrize("sample", ["board-plans", "board-house-rules", "board-hangar"])
def test_every_word_of_a_board_may_hold_anything(tmp_path, sample, options):
    data = json.loads((SAMPLES / "version-2" / f"{sample}.json").read_bytes())
    data |= {"title": "Title", "credit": "Credit", "players": ["Ann", "Bo"]}
    data["pieces"][0]["notes"] = "Note"
    (tmp_path / "a.json").write_text(json.dumps(made_awkward(data)))
    assert "ab" in words_in(api.load(tmp_path / "a.json"), tmp_path, **options)


def test_a_border_of_difficult_ground_has_dashes_of_under_an_inch(tmp_path):
    api.export(board(block(20, 20, 12, 12, "rough")), tmp_path / "a.svg")
    groups = ElementTree.parse(tmp_path / "a.svg").iter()
    dashes = {each.get("stroke-dasharray") for each in groups if each.get("stroke-width") == "0.13"}
    [[dash, gap]] = [each.split(",") for each in dashes]
    assert (float(dash), float(gap)) == pytest.approx((0.6, 0.36), abs=0.001)
