from PySide6.QtCore import QSize

from terrain_editor.drawing.pictures import board_image
from terrain_editor.rules import play
from terrain_editor.rules.prompts import Put
from tests.benchmarks.test_window import SETTLING
from tests.boards import board


def test_answers_in_the_panel(editor, figures):
    """Whole games against the computer: each click, with the reply to it and the repaint."""
    taken = []
    for seed in range(8):
        user = editor(
            play.start(board(choose="on", remove="on", **{"game-coverage": 20}), seed, (1,)),
            (1600, 1000),
        )
        user.qtbot.wait(SETTLING)
        while (prompt := user.window.referee.prompt) and not prompt.is_closing:
            taken += figures.times(
                user.push, ["Place it for me" if isinstance(prompt, Put) else "Decide for me"]
            )
        user.window.hide()
    baseline = (
        "painting the board afresh",
        figures.median(lambda _: board_image(user.layout, QSize(1080, 720)), range(5)),
    )
    figures.report(
        "An answer in the panel, median", sorted(taken)[len(taken) // 2], "ms", 100, baseline
    )
    figures.report(
        f"An answer in the panel, slowest of {len(taken)}", max(taken), "ms", 100, baseline
    )
