"""The dialog that takes an army list, and shows what it reads first."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from terrain_editor import api
from terrain_editor.gui.base.appearance import ADVICE, readable_colour
from tests.armies import with_unit

ROSTER = Path(__file__).parents[1] / "samples" / "armies" / "roster.ros"


def planning(editor):
    return editor(with_unit(api.load("40kdc:bm-assets-vs-assets-01"), 2, (30, 22)))


def wait_for(user, dialog, words):
    preview = user.find("What was read", dialog)
    user.qtbot.waitUntil(lambda: words in preview.toPlainText())
    return preview


def test_a_list_is_shown_as_it_is_read_and_corrected_before_it_is_taken(editor):
    user = planning(editor)
    QGuiApplication.clipboard().setText(
        "11 Immortals\nWombats <b>x</b>\nOverlord leading Immortals"
    )

    def paste(dialog):
        user.push("Paste", dialog)
        preview = wait_for(user, dialog, "11 × Immortals\n32 mm, move 5 in, ranges 24 in")
        for words in ("The list has 11 models", "“Wombats <b>x</b>”"):
            colour = preview.document().find(words).charFormat().foreground().color()
            assert colour.rgb() == readable_colour(ADVICE).rgb()
        assert "leads Immortals" in preview.toPlainText()
        field = user.find("The list", dialog)
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, "10")
        assert "11 × Immortals" in preview.toPlainText(), "It is not read again at each key."
        assert "The list has" not in wait_for(user, dialog, "10 × Immortals").toPlainText()
        user.push("Use this list", dialog)

    with user.answering(paste):
        user.push("Paste a 40k list…")
    immortals, overlord = user.layout.army_of(1).units
    assert (immortals.models, overlord.name) == (10, "Overlord")


def test_a_roster_s_file_opens_as_text_and_a_catalogue_is_refused_by_name(editor, tmp_path):
    user = planning(editor)
    (tmp_path / "Orks.cat").write_text("<catalogue/>")

    def open_files(dialog):
        user.push("Open a file…", dialog)
        assert "Orks.cat. That is a BattleScribe catalogue" in dialog.problem.text()
        user.push("Open a file…", dialog)
        assert "10x Breacher Team (90 pts)" in user.find("The list", dialog).toPlainText()
        assert not dialog.problem.isVisible()
        user.push("Use this list", dialog)

    with user.answering(open_files, user.naming(tmp_path / "Orks.cat"), user.naming(ROSTER)):
        user.push("Paste a 40k list…")
    assert (user.layout.army_of(1).name, user.layout.army_of(1).model_count) == ("Dawn Patrol", 11)
