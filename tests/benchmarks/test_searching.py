"""The whole jobs that search, in CPU time, beside a release that measured one random move at a time."""

import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from terrain_editor import api
from tests.benchmarks.conftest import RELEASE

COLLECTION = Path(__file__).parents[1] / "samples" / "eight-tables.csv"


def run_today(script):
    return subprocess.check_output([sys.executable, "-c", script])


PLANNING = """
import resource, subprocess, sys
words = "event --tables 8 --rounds 3 --seed {seed} --boards {boards}".split()
words += ["--collection", {collection!r}, "-o", {out!r}]
said = subprocess.check_output([sys.executable, "-m", "terrain_editor", *words], text=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, said.split(" of 24")[0].split()[-1])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Reads the workers' time from `resource`.")
@pytest.mark.parametrize(("boards", "target"), [("per-table", "1/5"), ("per-round", "1/8")])
def test_eight_tables(figures, run_release, tmp_path, boards, target):
    """The whole command, with its workers and its pack. The release is too slow for more than one seed."""

    def plan(run, seed, name):
        out = str(tmp_path / name)
        script = PLANNING.format(seed=seed, boards=boards, collection=str(COLLECTION), out=out)
        return tuple(map(float, run(script).split()))

    first = plan(run_today, 1, "1")
    then, fair_then = plan(partial(run_release, RELEASE), 1, "release")
    runs = [first, *(plan(run_today, seed, str(seed)) for seed in range(2, 6))]
    seconds, fair = zip(*runs, strict=True)
    what, baseline = f"8 tables × 3 rounds, {boards}", (f"{RELEASE}, {fair_then:.0f} fair", then)
    figures.report(f"{what}, seed 1, {fair[0]:.0f} fair", seconds[0], "s", target, baseline)
    what += f", seeds 1 to 5, {sum(fair):.0f} of 120 fair"
    figures.report(f"{what}, mean", statistics.mean(seconds), "s", target, baseline)
    figures.report(f"{what}, slowest", max(seconds), "s", "", baseline)


SEARCHING = """
import gc, time
from terrain_editor import api

api.generate(seed=999, **{request})
gc.freeze()
for seed in {seeds}:
    start = time.process_time()
    board = api.generate(seed=seed, fair=True, **{request})
    taken, measures = time.process_time() - start, api.analyse(board)
    print(1000 * taken, int(measures.fair), measures.visible, len(board.terrain))
"""


def search(run, request, seeds):
    lines = run(SEARCHING.format(request=request, seeds=seeds)).splitlines()
    return [tuple(map(float, line.split())) for line in lines]


def describe(rows):
    """Gives the boards' mean time, and words on what they are like."""
    taken, fair, visible, pieces = map(statistics.mean, zip(*rows, strict=True))
    words = (
        f"{fair * len(rows):.0f} of {len(rows)} fair, {visible:.0f}% visible, {pieces:.1f} pieces"
    )
    return words, taken


def test_a_fair_board(figures, run_release):
    """With the bare dice, as the release has. The two take turns, so that a change of speed falls on both."""
    request, now, then = {"rules": "battle-book", "table": "6x4"}, [], []
    for first in range(6):
        seeds = range(first, 60, 6)
        then += search(partial(run_release, RELEASE), request, seeds)
        now += search(run_today, request | {"shelf": "any"}, seeds)
    (words, taken), (old_words, old) = describe(now), describe(then)
    figures.report(
        f"`--fair` on 6×4 ft, {words}", taken, "ms", "1/3", (f"{RELEASE}, {old_words}", old)
    )


def test_a_fair_board_of_three_times_the_area(figures):
    request = {"game": "aos-4", "rules": "battle-book", "theme": "arctic"}
    small, large = (
        search(run_today, request | {"table": table}, range(162, 182)) for table in ("6x4", "12x6")
    )
    (words, taken), (small_words, least) = describe(large), describe(small)
    baseline = f"6×4 ft, {small_words}", least
    figures.report(f"Arctic `aos-4` on 12×6 ft, {words}", taken, "ms", "3 times", baseline)
    figures.report("The same, seed 162 alone", large[0][0], "ms", "3 times", baseline)


SURVEYING = """
import statistics, time
from terrain_editor import api
from terrain_editor.analysis.{module} import Grid, Survey

board = api.load({path!r})
areas = [piece.but(parts=piece.parts[:1]) for piece in board.terrain]
taken = []
for step in range(61):  # The twins shift a hair each time, so that nothing is at hand.
    shifts = (step / 1000 if area.id < area.twin else -step / 1000 for area in areas)
    fresh = board.with_pieces([area.moved(shift, 0) for area, shift in zip(areas, shifts)])
    start = time.process_time()
    sight = Survey(Grid(board.table, 2)).sight(fresh)
    visible = sight.exposure()[sight.standing].mean()
    taken.append(time.process_time() - start)
print(1000 * statistics.median(taken), visible)
"""


def test_visible_from_cold(figures, run_release, tmp_path):
    path = str(tmp_path / "board.json")
    board = "api.generate('tournament', '60x44in', 0)"
    run_release(RELEASE, f"from terrain_editor import api; api.export({board}, {path!r})")
    assert len(api.load(path).terrain) == 16
    runs = [
        (
            *run_release(RELEASE, SURVEYING.format(module="survey", path=path)).split(),
            *run_today(SURVEYING.format(module="sight.survey", path=path)).split(),
        )
        for _ in range(5)
    ]
    then, visible_then, now, visible = (
        statistics.median(map(float, column)) for column in zip(*runs, strict=True)
    )
    assert visible == pytest.approx(visible_then)
    what = "`visible` for 16 symmetric bare areas at 2 in"
    figures.report(what, now, "ms", "1/2", (RELEASE, then))
