"""No command writes over a file that it reads."""

import shutil
from pathlib import Path

import pytest

from terrain_editor import api
from tests.boards import block, board

SAMPLES = Path(__file__).parents[1] / "samples"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "export b.json --format tts -o b.json",
        "export b.json --no-scenery -o ./b.json",
        "export b.json --format tts -o many/../b.json",
        "export b.json --format tts -o link.json",
        "export link.json --format tts -o b.json",
        "export m.png --map-only -o m.png",
        "generate --collection c.csv -o c.csv",
        "generate --collection many/2.csv --seed 1 --count 3 --format csv -o many",
        "pack event.html -o event.html",
    ],
)
def test_an_output_that_is_an_input_is_refused(run, line):
    api.save(board(block(20, 20)), "b.json")
    Path("link.json").symlink_to("b.json")
    Path("many").mkdir()
    for name in ("c.csv", "many/2.csv", "m.png"):
        Path(name).write_text("name,width,depth,quantity\nWood,8,6,12\n")
    shutil.copy(SAMPLES / "version-2" / "event.json", "event.html")
    before = contents()
    status, _, errors = run(line)
    assert (status, "is what this is made from" in errors, contents()) == (2, True, before)


def test_an_earlier_output_is_replaced(run):
    api.save(board(block(20, 20)), "b.json")
    Path("out.json").write_text("old")
    assert run("export b.json --format tts -o out.json")[0] == 0
    assert "ObjectStates" in Path("out.json").read_text()
