import re
from pathlib import Path

import pytest

from terrain_editor import api
from tests.boards import block, board

GENERATE = "generate --seed 1 --table 4x4"
SAME = "event --layout a.json --tables 1 --rounds 1 -o cup"
SMALL = "--rules tournament --table 44x30in --set density=25 --seed 1"
PLANNED = f"event {SMALL} --collection club.csv --tables 1 --rounds 1 -o cup"


@pytest.mark.parametrize(
    ("line", "idle"),
    [
        (f"{GENERATE} -o b.pdf --set dense=on --paper a4 --log --unit cm", []),
        (f"{GENERATE} -o b.json --set density=20", ["--set density"]),
        (f"{GENERATE} -o b.json --set dense=on --set dense=off", ["--set dense=on"]),
        (f"{GENERATE} -o b --count 2 --paper a4 --log --unit cm", ["--paper", "--log"]),
        (
            f"{GENERATE} -o b.json --deployment dawn-of-war --deployment pitched-battle",
            ["--deployment dawn-of-war"],
        ),
        (f"generate {SMALL} --collection club.csv -o b.json --fair", ["--fair"]),
        ("export a.json -o b.pdf --map-only --paper a4", ["--map-only"]),
        (f"{GENERATE} -o b.json --shelf any --want hill=1 --set village=flank", []),
        (f"{GENERATE} -o b.json --shelf any --collection club.csv", ["--shelf"]),
        (f"{GENERATE} -o b.json --shelf usual --rules scatter", ["--shelf"]),
        (f"{GENERATE} -o b.json --set crowding=open --rules impetus", ["--set crowding"]),
        ("export a.json -o b.pdf --log", ["--log"]),
        ("export a.json -o b.svg --map-only --unit cm --paper a4", ["--paper"]),
        ("export a.json -o b.svg --paper a4", []),
        ("export a.json -o b.dd2vtt --unit cm", ["--unit"]),
        (f"{SAME} --paper a4 --unit cm", []),
        (
            f"{SAME} --table 6x4 --seed 1 --least-coverage 5",
            ["--table", "--seed", "--least-coverage"],
        ),
        (
            f"{PLANNED} --set dense=on --table-size 1=8x4 --table-size 1=44x30in",
            ["--set dense", "--table-size 1=8x4", "--table"],
        ),
    ],
)
def test_just_the_flags_with_no_effect_get_a_note(run, line, idle):
    api.save(board(block(20, 20)), "a.json")
    Path("club.csv").write_text("name,kind,size,qty\nA,ruin,11x7,2\nB,ruin,6x4,6", encoding="utf-8")
    status, _, errors = run(line)
    assert (status, re.findall(r"Note: (.*) has no effect", errors)) == (0, idle)


def test_no_scenery_leaves_it_off_and_says_when_there_is_none(run):
    assert run("generate --seed 4 -o a.json")[0] == 0
    assert run("export a.json -o b.json --no-scenery") == (0, "", "")
    assert "--no-scenery has no effect" in run("export b.json -o b.pdf --no-scenery")[2]
