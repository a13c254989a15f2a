"""A game that is only a file works in every command."""

import json
import shutil
from pathlib import Path

import pypdf

from tests.pages import text_of

NINTH = Path(__file__).parents[1] / "samples" / "ninth-game.toml"


def test_a_ninth_game_works_in_the_commands(run):
    shutil.copy(NINTH, "ninth.toml")
    assert run("generate --game ninth.toml --seed 2 -o board.json")[0] == 0
    Path("ninth.toml").unlink()  # The board carries it.
    status, findings, _ = run("check board.json")
    assert (status, "A forest of crags" in findings) == (0, True)
    assert json.loads(run("analyse board.json --json")[1])["coverage"] > 0
    assert run("export board.json -o sheet.pdf")[0] == 0
    pages = pypdf.PdfReader("sheet.pdf").pages
    text = " ".join(" ".join(text_of(page) for page in pages).split())
    for words in ("Frostmarch", "Far Corners", "Only goats climb it.", "Snow falls on turn 3."):
        assert words in text
    assert "+ cover" not in text
