"""The window hands a user's plans to nobody, unless it is asked to."""

import pytest
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.files.stored.event_file import event_to_bytes
from tests.armies import with_unit
from tests.rooms import owned, room


@pytest.mark.parametrize("is_asked", [False, True])
@pytest.mark.parametrize(
    ("what", "name"),
    [("Setup sheet for a phone, as a web page", "a.html"), ("Shapes as GeoJSON", "a.geojson")],
)
def test_an_export_has_the_plans_only_when_the_box_is_ticked(
    editor, tmp_path, what, name, is_asked
):
    user = editor(with_unit(api.generate(seed=4), 1, (30, 44), name="Assassin"))

    def export(dialog):
        user.choose("What to export", what)
        if is_asked:
            user.push("With armies and plans", dialog)
        user.push("Export…")

    with user.answering(export, user.naming(tmp_path / "a")):
        user.keys("Ctrl+E")
    assert ("Assassin" in (tmp_path / name).read_text("utf-8")) == is_asked


def test_a_plan_on_an_event_s_board_stays_in_the_editor(editor, tmp_path):
    user, kits = editor(), [[owned("Hill", "hill", 10, 8)], [owned("Knoll", "hill", 6, 5)]]
    (tmp_path / "cup.json").write_bytes(event_to_bytes(room(kits, rounds=2, is_shared=False)))
    user.window.open_source(str(tmp_path / "cup.json"))
    window = user.event_window
    user.click_row(window.pane.rounds, 1)
    user.click_row(window.pane.strip, 1, double=True)
    lent = user.layout
    user.document.edit("deploy", with_unit(lent, 1, (30, 44), name="Assassin"))
    QApplication.processEvents()
    assert not window.document.is_modified
    user.keys("]", "Right")
    QApplication.processEvents()
    assert window.document.planned.tables[1].boards[1].layout.pieces == user.layout.pieces
    assert b"Assassin" not in window.document.to_bytes()
    user.push("Undo", window)
    assert (user.layout.pieces, len(user.layout.models)) == (lent.pieces, 1)
    assert user.document.is_modified
    user.document.history.setClean()
