import pytest

from terrain_editor import api
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.rulesets.registry import ADD_ONS


@pytest.mark.parametrize("table", ["6x4", "8x4"])
@pytest.mark.parametrize(
    ("rules", "add", "target"),
    [
        ("battle-book", (), 50),
        ("scatter", (), 100),
        ("impetus", (), 100),
        *((rules, tuple(ADD_ONS), 500) for rules in ("battle-book", "scatter", "impetus")),
    ],
)
def test_generating(figures, rules, add, table, target):
    boards = []
    taken = figures.median(
        lambda seed: boards.append(api.generate(rules, table, seed, add=add)), range(60)
    )
    baseline = (
        "opening and checking it",
        figures.median(
            lambda data: api.check(layout_from_bytes(data)), map(layout_to_bytes, boards)
        ),
    )
    figures.report(
        f"Generate {rules}{' with all add-ons' * bool(add)}, {table}", taken, "ms", target, baseline
    )


@pytest.mark.parametrize("rules", ["battle-book", "alternate"])
def test_the_largest_table(figures, rules):
    def for_each_square_foot(table, feet, seeds):
        taken = figures.times(lambda seed: api.generate(rules, table, seed), range(seeds))
        return sum(taken) / seeds / feet

    baseline = "6×4 ft", for_each_square_foot("6x4", 24, 40)
    what = f"{rules} on 480×480 in, for each square foot"
    figures.report(what, for_each_square_foot("480x480in", 1600, 2), "ms", "1 time", baseline)
