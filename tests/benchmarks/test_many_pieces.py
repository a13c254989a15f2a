"""Does a board cost in step with its number of pieces?"""

import subprocess
import sys

import pytest

from tests.benchmarks.conftest import RELEASE

GAME = """
name = "Club"
rules = "alternate"
pieces = [{{ name = "Piece", kind = "{kind}", quantity = {count}, width = {width}, depth = {depth} }}]
"""
TIMING = """
import gc, time
from terrain_editor import api

api.generate("alternate", seed=999)
gc.freeze()
start = time.process_time()
for seed in {seeds}:
    api.generate(game={game!r}, seed=seed)
print(1000 * (time.process_time() - start) / len({seeds}))
"""


@pytest.fixture
def write_script(tmp_path):
    def write(count, kind="hill", width=6, depth=4, seeds=range(1, 6)):
        game = tmp_path / f"{count}.toml"
        game.write_text(GAME.format(count=count, kind=kind, width=width, depth=depth))
        return TIMING.format(game=str(game), seeds=seeds)

    return write


def run(script):
    return float(subprocess.check_output([sys.executable, "-c", script]))


@pytest.mark.parametrize(
    ("count", "kind", "width", "depth"),
    [(100, "hill", 6, 4), (300, "hill", 6, 4), (300, "building", 2, 2)],
)
def test_beside_thirty_pieces(figures, write_script, count, kind, width, depth):
    """In CPU time. Of the 300 hills, fewer than half fit."""
    many, few = (run(write_script(number, kind, width, depth)) for number in (count, 30))
    what = f"CPU time to generate {count} {kind}s of {width}×{depth} in on 6×4 ft"
    figures.report(what, many, "ms", f"{count / 30:.1f} times", ("30 of them", few))


def test_beside_the_release(figures, run_release, write_script):
    script = write_script(100, seeds=range(1, 2))
    baseline = RELEASE, float(run_release(RELEASE, script))
    figures.report("CPU time to generate 100 hills on 6×4 ft", run(script), "ms", "", baseline)
