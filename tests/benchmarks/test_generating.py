import subprocess
import sys

import pytest

from terrain_editor import api
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.rulesets.registry import ADD_ONS
from tests.benchmarks.conftest import RELEASE

TIMING = """
import gc, time
from terrain_editor import api

api.generate(seed=999, **{request})
gc.freeze()
start = time.process_time()
for seed in {seeds}:
    api.generate(seed=seed, **{request})
print(1000 * (time.process_time() - start))
"""


@pytest.mark.parametrize(
    ("what", "asked", "boards", "target"),
    [
        ("battle-book with scenery, 6x4", {"rules": "battle-book", "table": "6x4"}, 120, "1/2"),
        ("scatter", {"rules": "scatter"}, 40, "1 time"),
        ("impetus", {"rules": "impetus"}, 40, "1 time"),
        ("alternate", {"rules": "alternate"}, 40, "1 time"),
        ("tournament", {"rules": "tournament"}, 40, "1 time"),
        ("40k-11", {"game": "40k-11"}, 40, "1/2"),
    ],
)
def test_beside_the_release(figures, run_release, what, asked, boards, target):
    """In CPU time. The two take turns, so that a machine's changes of speed fall on both."""
    now = before = 0
    for first in range(4):
        script = TIMING.format(request=asked, seeds=range(first, boards, 4))
        before += float(run_release(RELEASE, script))
        now += float(subprocess.check_output([sys.executable, "-c", script]))
    baseline = RELEASE, before / boards
    figures.report(f"CPU time to generate {what}", now / boards, "ms", target, baseline)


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
