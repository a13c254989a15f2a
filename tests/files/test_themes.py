import pytest

from terrain_editor import api
from terrain_editor.files.stored.theme_file import read_theme, theme_from_bytes, write_theme
from terrain_editor.library.resources import resource
from terrain_editor.library.themes import builtin_theme, theme_names

GOOD = resource("themes/temperate.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", theme_names())
def test_a_theme_saves_and_reads_back(tmp_path, name):
    write_theme(builtin_theme(name), tmp_path / "a.toml")
    assert read_theme(tmp_path / "a.toml") == builtin_theme(name)


def test_each_theme_has_pieces_of_its_own():
    names = {
        name: {each.name for each in builtin_theme(name).pieces.values()} for name in theme_names()
    }
    assert len(names) == 6
    for name, own in names.items():
        assert len(own.difference(*(others for key, others in names.items() if key != name))) >= 15


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_theme_from_notepad_reads_the_same(encoding):
    assert theme_from_bytes(GOOD.replace("\n", "\r\n").encode(encoding)) == builtin_theme(
        "temperate"
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name = "Temperate"', "name = Temperate", "line 1"),
        ("rolls = [8]", "rolls = [7]", "no result for a roll of 8"),
        ("rolls = [8]", "rolls = [8, 7]", "more than one result for 7"),
        ("rolls = [8]", "rolls = [13]", r"table\[6\].rolls"),
        ('["steep-hill"]', '["step-hill"]', "result for 5 names “step-hill”"),
        ('kind = "lake"', 'kind = "sea"', r"pieces.lake.kind.*sea"),
        ('look = "pines"', 'look = "pine"', "pieces.pine-wood.*Did you mean pines"),
        ('"#93ad6b"', '"green"', "mat.colour.*a colour such as"),
        ("size = [4, 5]", "size = [5, 4]", "pieces.tower: size"),
        ("height = 9", "hieght = 9", "pieces.tower.*hieght"),
        ('name = "Temperate"', 'version = 4\nname = "T"', "newer"),
    ],
)
def test_a_faulty_theme_is_refused_with_the_place_and_the_cause(old, new, cause):
    with pytest.raises(api.TerrainError, match=cause):
        theme_from_bytes(GOOD.replace(old, new).encode())
