import pytest

from terrain_editor import api
from terrain_editor.rules.registry import ADD_ONS
from tests.boards import assert_on_table_and_apart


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
        "a plain overlap check of the board",
        figures.median(assert_on_table_and_apart, boards),
    )
    figures.report(
        f"Generate {rules}{' with all add-ons' * bool(add)}, {table}", taken, "ms", target, baseline
    )
