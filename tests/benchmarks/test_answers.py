from terrain_editor.rules.play.prompts import Put
from terrain_editor.rulesets import playing
from tests.benchmarks.test_window import SETTLING, repainting
from tests.boards import board


def test_answers_in_the_panel(editor, figures):
    """Whole games against the computer: each click, with the reply to it and the repaint."""
    taken = []
    for seed in range(8):
        user = editor(
            playing.start(board(choose="on", remove="on", **{"game-coverage": 20}), seed, (1,)),
            (1600, 1000),
        )
        user.qtbot.wait(SETTLING)
        while (prompt := user.referee.prompt) and not prompt.is_closing:
            taken += figures.times(
                user.push, ["Place it for me" if isinstance(prompt, Put) else "Decide for me"]
            )
        baseline = repainting(user, figures)
        user.window.hide()
    figures.report(
        "An answer in the panel, median", sorted(taken)[len(taken) // 2], "ms", 100, baseline
    )
    figures.report(
        f"An answer in the panel, slowest of {len(taken)}", max(taken), "ms", 100, baseline
    )
