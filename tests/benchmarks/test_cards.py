"""How long a card takes to read, beside searches for a fair board."""

import time

import pytest

from terrain_editor import api
from tests.drawn_cards import STYLES, as_photographed, as_shared, draw_card, ruins_board


def cpu_ms(action):
    start = time.process_time()
    action()
    return 1000 * (time.process_time() - start)


@pytest.fixture(scope="module")
def three_searches():
    api.generate(table="6x4", seed=0, fair=True)
    searches = [
        cpu_ms(lambda seed=seed: api.generate(table="6x4", seed=seed, fair=True))
        for seed in range(1, 10)
    ]
    return sum(searches) / 3


@pytest.mark.parametrize(
    "what", ["a JPEG of 12 ruins", "a photo of 16 ragged areas", "a photocopy in outline"]
)
def test_reading_a_card(figures, three_searches, tmp_path, what):
    board = api.load("40kdc:bm-take-vs-take-01") if "ragged" in what else ruins_board()
    style = STYLES["zoned" if "ragged" in what else "photocopy" if "outline" in what else "bright"]
    image, corners = draw_card(board, style)
    path = tmp_path / "card.jpg"
    (as_photographed(image, corners)[0] if "ragged" in what else as_shared(image)).save(str(path))
    taken = sorted(cpu_ms(lambda: api.trace(path, game=board.game)) for _ in range(3))[1]
    figures.report(
        f"Reading {what}", taken, "ms", "1 times", ("three fair-board searches", three_searches)
    )
