"""A whole army, deployed and played through two turns by mouse."""

from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

from terrain_editor import api
from tests.armies import INCH, faults, field, with_unit
from tests.gui.test_planning import drag_from_tray, panel_says, typing

LIST = Path(__file__).parents[1] / "samples" / "armies" / "two-thousand-points.txt"
CAPTAIN, BLADEGUARD, HELLBLASTERS, TERMINATORS, IMPULSOR, INCEPTORS = 0, 1, 3, 5, 9, 12
ASSAULT, REDEMPTOR, SCOUTS, VINDICATOR = 6, 14, 15, 16
SPOTS = {
    HELLBLASTERS: (10, 37),
    7: (3, 41.9),
    8: (25.5, 34.5),
    IMPULSOR: (35, 39),
    10: (42, 39),
    11: (56, 40),
    13: (40, 25),
    REDEMPTOR: (18, 32.5),
    SCOUTS: (5, 26),
    ASSAULT: (27, 41),
}


def unit_in(user, row):
    return user.layout.army_of(1).units[row].id


def centre_of(user, row):
    model = user.layout.models_by_unit[unit_in(user, row)][0]
    return model.x, model.y


def shift(user, row, across, down):
    x, y = centre_of(user, row)
    user.drag((x, y), (x + across, y + down))


def status_of(user, row):
    return user.panel("Armies").list.item(row).text().split("\n")[1]


@pytest.mark.sweep(long=True)
def test_two_thousand_points_are_deployed_and_played_with_no_false_advice(editor, tmp_path):
    user = editor(with_unit(api.load("40kdc:bm-assets-vs-assets-01"), 2, (38, 4), name="Boyz"))
    tray = user.panel("Armies").list
    QGuiApplication.clipboard().setText(LIST.read_text("utf-8"))

    def paste(dialog):
        user.push("Paste", dialog)
        user.push("Use this list", dialog)

    with user.answering(paste):
        user.push("Paste a 40k list…")
    for row, place in (
        (CAPTAIN, "In Impulsor (unit 10)"),
        (TERMINATORS, "In reserve"),
        (INCEPTORS, "In reserve"),
    ):
        user.click_row(tray, row)
        user.choose("Is", place)
    for row, spot in SPOTS.items():
        drag_from_tray(user, row, spot)
    with user.answering(typing(user, Length="120", Width="80")):
        user.click_row(tray, VINDICATOR)
    user.click((20, 40))
    assert [status_of(user, row) for row in (CAPTAIN, BLADEGUARD, TERMINATORS)] == [
        "Leads unit 2",
        "In Impulsor (unit 10)",
        "In reserve",
    ]
    assert len([model for model in user.layout.models if model.player == 1]) == 43
    assert faults(user.layout) == {}

    user.choose("Step", "+ New step")
    shift(user, IMPULSOR, 1, -11.5)
    shift(user, SCOUTS, 0, -5.5)
    shift(user, ASSAULT, 8, -3)
    assert list(faults(user.layout)) == ["moved too far, 8.5 in of 6"]
    user.push("Advance")
    panel_says(user, "(Advance, on 3+)")
    shift(user, HELLBLASTERS, 0, 3)
    user.keys("Ctrl+Z")
    user.push("Has shot")
    assert faults(user.layout) == {}

    user.choose("Step", "+ New step")
    drag_from_tray(user, CAPTAIN, (37, 22))
    panel_says(user, "Got out. Moved")
    drag_from_tray(user, TERMINATORS, (23, 18))
    drag_from_tray(user, INCEPTORS, (48.5, 13.25))
    user.choose("Overlay", "How far it moves and charges")
    panel_says(user, "Can charge this turn Boyz (unit 1), 11.")
    user.choose("Figures for", "Next turn")
    panel_says(user, "97%, on 3+")
    assert faults(user.layout) == {}
    assert len(user.layout.models) == 1 + 43 + 7 + 6 + 3

    user.choose("Step", "Deployment")
    shift(user, REDEMPTOR, 0, 1)
    deployed = centre_of(user, REDEMPTOR)
    user.choose("Step", "Turn 2")
    assert centre_of(user, REDEMPTOR) == deployed
    with user.answering(user.naming(tmp_path / "plan.json")):
        user.push("Save")
    assert api.load(tmp_path / "plan.json") == user.layout


def test_a_leader_is_joined_moves_with_its_unit_and_leaves_it(editor):
    layout = with_unit(field("40k-11"), 1, (20, 42), models=5, name="Squad")
    user = editor(with_unit(layout, 1, (50, 42), "40", name="Captain", passes_walls=True))
    user.click((50, 42))
    user.choose("Joins", "Squad (unit 1)")
    beside = centre_of(user, 1)
    assert beside == pytest.approx((20, 42), abs=3)
    user.keys("Esc")
    shift(user, 0, 10, 0)
    assert centre_of(user, 1) == pytest.approx((beside[0] + 10, beside[1]), abs=0.1)
    user.click_row(user.panel("Armies").list, 1)
    user.choose("Joins", "No unit")
    assert list(user.layout.models_by_host) == ["u1", "u2"]
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert centre_of(user, 1) == (50, 42)


def test_going_too_far_stays_marked_on_the_table(editor):
    user = editor(with_unit(field("40k-11"), 1, (30, 42), INCH))
    user.choose("Step", "+ New step")

    def is_red_on_the_way():
        user.keys("Esc")
        picture = user.canvas.grab().toImage()
        colours = (
            picture.pixelColor(user.pixel((30, 41 - step / 10)).toPoint()) for step in range(30)
        )
        return any(colour.red() > 180 and colour.green() < 60 for colour in colours)

    user.drag((30, 42), (30, 36.5))
    assert not is_red_on_the_way()
    user.drag((30, 36.5), (30, 33))
    assert is_red_on_the_way()
    panel_says(user, "moved too far, 9 in of 6")
    user.push("Back to the terrain")  # Where any edit may change what the move costs.
    assert not is_red_on_the_way()


def test_hiding_in_a_turn_that_finds_no_cover_in_reach_changes_nothing(editor):
    user = editor(with_unit(field("40k-11", ("area", 10, 38, 12, 2)), 1, (50, 30), INCH))
    user.choose("Step", "+ New step")
    user.click((50, 30))
    said = []
    with user.answering(user.reading(said)):
        user.push("Hide this unit")
    assert "cannot hide within its move" in said[0]
    assert centre_of(user, 0) == (50, 30)
