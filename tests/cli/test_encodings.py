"""A command names the encoding that it takes for any file that is not Unicode."""

from pathlib import Path

import pytest

from terrain_editor.library.resources import resource
from tests.armies import LIST

THEME = resource("themes/temperate.toml").read_text("utf-8")


@pytest.mark.parametrize(("encoding", "has_note"), [("cp1252", True), ("utf-8", False)])
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('name = "Große Mühle"', "generate --game in.txt --seed 1 -o out.json"),
        (THEME.replace("Temperate", "Große Mühle"), "generate --theme in.txt --seed 1 -o out.json"),
        ("Große Mühle " + LIST.read_text("utf-8"), "army in.txt"),
    ],
    ids=["game", "theme", "army"],
)
def test_a_code_page_is_named(run, text, line, encoding, has_note):
    Path("in.txt").write_bytes(text.encode(encoding, "replace"))
    status, _, errors = run(line)
    assert (status, "(Windows-1252), as in “Große”" in errors) == (0, has_note)
