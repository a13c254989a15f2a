"""A printed plan is something to deploy from."""

import numpy as np
import pytest

from terrain_editor.editing import armies, plans
from terrain_editor.library.games import builtin_game
from terrain_editor.model.plan import Waiting
from terrain_editor.sheets.pages.plan import plan_pages
from terrain_editor.sheets.paper.printing import PAPERS, pdf_bytes
from tests.armies import with_unit
from tests.boards import bare_board_of, board
from tests.pages import margins, needs_poppler, rendered, texts_of

pytestmark = pytest.mark.usefixtures("qapp")


def printed(layout, paper="a4"):
    return pdf_bytes(plan_pages(layout, PAPERS[paper]), PAPERS[paper], "Plan")


def changed(layout, unit, **details):
    return armies.with_unit(layout, layout.roster[unit].unit.but(**details))


def with_army(layout, player, units):
    for index in range(units):
        at = (3 + 5.2 * (index % 9), 3 + 4 * (index // 9))
        at = (at[0], layout.table.depth - at[1]) if player == 1 else at
        layout = with_unit(layout, player, at, "25", 3, name=f"Squad {player}-{index} of the line")
    return layout


def span_of_long_lines(is_dark):
    """The pixels between the first and the last row that is dark for over half of the page."""
    [rows] = np.nonzero(is_dark.mean(axis=1) > 0.55)
    return rows.max() - rows.min() - 2  # Less the lines' own thickness.


@needs_poppler
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("table", ["60x44", "72x48", "48x48"])
@pytest.mark.long_cases("letter")
def test_the_table_covers_half_of_the_sheet_and_one_army_fits_round_it(table, paper, tmp_path):
    path = tmp_path / "plan.pdf"
    path.write_bytes(printed(with_army(board(table=table), 1, 14), paper))
    [page] = rendered(path, 144)
    is_dark = page < 110
    assert span_of_long_lines(is_dark) * span_of_long_lines(is_dark.T) >= page.size / 2
    assert min(margins(page)) >= 54


def test_armies_that_cannot_share_a_page_have_one_each_with_the_map():
    first, second = texts_of(printed(with_army(with_army(board(), 1, 16), 2, 16)))
    for player, page in ((1, first), (2, second)):
        assert all(f"Squad {player}-{index} " in page for index in range(16))
        assert "NORTH EDGE" in page


def test_an_army_too_long_for_the_page_loses_no_unit():
    first, second = texts_of(printed(with_army(board(), 1, 27), "letter"))
    assert [(first + second).count(f"Squad 1-{index} ") for index in range(27)] == [1] * 27
    assert "Player 1" in second


def test_a_leader_is_listed_and_measured_with_its_unit():
    layout = with_unit(board(), 1, (20, 42), models=5, name="Guard")
    layout = changed(with_unit(layout, 1, (23, 42), name="Captain"), "u2", leads="u1")
    [page] = texts_of(printed(layout))
    assert "Guard ×5, with Captain" in page
    assert "Captain (unit 2): 23 W, 6 S" in page


def test_units_off_the_table_are_listed_for_as_long_as_they_wait():
    layout = with_unit(bare_board_of(builtin_game("40k-11")), 1, (6, 6), name="Truck", capacity=6)
    for name, waiting in (
        ("Riders", Waiting("u2", rides_in="u1")),
        ("Jumpers", Waiting("u3", in_reserve=True)),
        ("Spares", Waiting("u4")),
    ):
        layout = with_unit(layout, 1, (6, 20), name=name, arrives_anywhere=True)
        layout = plans.with_unit_waiting(layout, waiting)
    deployment, turn = texts_of(printed(plans.with_new_step(layout)))
    for page in (deployment, turn):
        assert "Riders In Truck (unit 1)" in page
        assert "Jumpers In reserve (Deep Strike)" in page
    assert "Carries Riders." in deployment
    assert ("Spares" in deployment, "Not placed" in deployment, "Spares" in turn) == (
        True,
        True,
        False,
    )


def test_a_later_step_tells_what_each_unit_did_and_leaves_out_the_idle():
    layout = bare_board_of(builtin_game("40k-11"))
    for index, name in enumerate(("Runners", "Strays", "Gunners", "Idlers", "Fallen")):
        layout = with_unit(layout, 1, (5, 5 + 6 * index), name=name)
    layout = plans.with_new_step(layout)
    runner, stray, gunner, idler, _ = layout.models
    models = (runner.moved(9, 0), stray.moved(8, 0), gunner, idler)
    layout = layout.with_step(layout.step.but(models=models, advanced=("u1",), shot=("u3",)))
    _, turn = texts_of(printed(layout))
    assert "Moved 9 in of 12 (Advance, on 3+)." in turn
    assert "Moved 8 in of 6. Moved too far." in turn
    assert ("Shot." in turn, "Taken off the table" in turn, "Idlers" in turn) == (True, True, False)
