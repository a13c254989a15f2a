"""The flags that say what a generated board may use, and what is wished of it."""

from collections import Counter
from pathlib import Path

from terrain_editor import api


def test_wishes_are_met_and_the_command_agrees_with_the_api(run):
    status, _, errors = run(
        "generate --seed 3 --want Woods=5-6 --want river=none --shelf ANY -o b.json"
    )
    assert (status, errors) == (0, "")
    layout = api.load("b.json")
    kinds = Counter(piece.kind for piece in layout.terrain)
    assert kinds["wood"] in (5, 6)
    assert kinds["river"] + kinds["stream"] == 0
    same = api.generate(seed=3, shelf="any", want={"wood": (5, 6), "river": 0})
    assert [piece.name for piece in layout.pieces] == [piece.name for piece in same.pieces]


def test_a_wish_that_cannot_be_met_is_exit_2_and_writes_nothing(run):
    Path("club.csv").write_text("name,size,qty\nHill,10x7,2\nWood,9x6,3", encoding="utf-8")
    for flags, reason in [
        ("--collection club.csv --want hill=3", "your collection has only 2"),
        ("--want hill=1 --want hill=2", "two different wishes for hills"),
        ("--want hill", "KIND=N"),
        ("--want crate=2", "crate"),
    ]:
        status, _, errors = run(f"generate {flags} -o b.json")
        assert (status, reason in errors, Path("b.json").exists()) == (2, True, False), errors
