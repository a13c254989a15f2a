import math
import statistics
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSize
from PySide6.QtTest import QTest

from terrain_editor import api
from terrain_editor.drawing import mat, pieces
from terrain_editor.drawing.images.pictures import board_image
from terrain_editor.drawing.labels import tags
from terrain_editor.editing.arranging import stretch_piece
from terrain_editor.rulesets.catalogue import list_palette_entries
from tests.boards import board
from tests.gui.user import LEFT

SETTLING = 1000  # Milliseconds for a new window to draw its palette.


def full_table(count):
    """`count` pieces of every sort, spread over a 6×4 table."""
    layout = board()
    sorts = [row.piece for row in list_palette_entries(layout)[:30] if not row.piece.parts[0].bends]
    columns = math.ceil(math.sqrt(count * 1.5))
    step = 72 / columns
    spots = [((i % columns + 0.5) * step, (i // columns + 0.5) * step * 0.9) for i in range(count)]
    chosen = [sorts[i % len(sorts)] for i in range(count)]
    shrunk = [stretch_piece(piece, *[min(1, 0.85 * step / piece.size)] * 2) for piece in chosen]
    return layout.with_added_pieces(
        *(
            piece.at(spot).but(player=1 + (spot[1] < 24))
            for piece, spot in zip(shrunk, spots, strict=True)
        )
    )


def repainting(user, figures):
    """The baseline for anything that shows: one repaint of the window as it stands."""
    return "repainting the window", figures.median(lambda _: user.window.repaint(), range(21))


def drag_frames(user, figures, piece=None):
    """Milliseconds for each mouse move of a drag over the table, with its checks and repaint."""
    user.qtbot.wait(SETTLING)
    start = (piece or user.layout.pieces[3]).centre
    user.press(start)
    path = [(36 + 30 * math.cos(step / 40), 24 + 18 * math.sin(step / 25)) for step in range(300)]
    frames = figures.times(lambda point: user.hover(point, held=LEFT), path)
    user.release(path[-1])
    assert user.steps == 1
    return statistics.quantiles(frames, n=20)[-1]


@pytest.mark.parametrize(("count", "target"), [(30, 16), (300, 33)])
def test_dragging(editor, figures, count, target):
    user = editor(full_table(count), (1600, 1000))
    frame = drag_frames(user, figures)
    figures.report(
        f"A drag's frame, {count} pieces, 95th percentile",
        frame,
        "ms",
        target,
        repainting(user, figures),
    )


def fresh_painting(user, figures):
    """Milliseconds to paint the board at the canvas's scale, with no picture or stroke kept."""
    for cached in (pieces._part_strokes, mat._mottled_image, mat._flecks, tags._make_place_ranker):
        cached.cache_clear()
    table, scale = user.layout.table, user.canvas.view.scale
    size = QSize(round(table.width * scale), round(table.depth * scale))
    return figures.times(lambda layout: board_image(layout, size), [user.layout])[0]


def test_generating(editor, figures):
    user = editor(api.generate(table="8x4", seed=0))
    user.qtbot.wait(SETTLING)
    button = user.window.toolbar.widgetForAction(user.window.editor.actions["generate"])

    def click(_):
        QTest.mouseClick(button, LEFT)
        QTest.qWait(0)  # The window paints.

    clicks, paintings = [], []
    for seed in range(1, 42):
        user.type("Seed", str(seed), enter=False)
        clicks += figures.times(click, [seed])
        assert (user.layout.progress.seed, bool(user.layout.of_kind("decoration"))) == (seed, True)
        paintings.append(fresh_painting(user, figures))
    figures.report(
        "Generate on 8×4, from the click to the painted board with scenery",
        statistics.median(clicks),
        "ms",
        "6 times",
        ("a fresh painting of it", statistics.median(paintings)),
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Reads the memory from /proc.")
def test_undo_memory(editor, figures):
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20

    user = editor(full_table(300), (1600, 1000))
    user.drag(user.layout.pieces[0].centre, (3, 3))
    before = resident()
    for step in range(1000):
        user.document.select([user.layout.pieces[step % 300].id])
        user.keys("Right" if step % 4 else "R")
    assert user.steps > 1000
    figures.report(
        f"{user.steps} undo steps on 300 pieces",
        resident() - before,
        "MB",
        50,
        ("the editor before them", before),
    )
