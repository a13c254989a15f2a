"""A mission is picked by its picture or rolled for, with the mouse or the keyboard."""

import re

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QToolButton

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.gui.base.storage import last_choices
from tests.boards import errors
from tests.gui.user import LEFT, one_step

MATCHED = [
    "Upon the Field of Glory",
    "King of the Hill",
    "Drawn Battlelines",
    "Close Quarters",
    "A Chance Encounter",
    "Encirclement",
]


def words(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def places(layout):
    return sorted(marker.centre for marker in layout.of_kind("objective"))


def test_an_untouched_board_is_laid_anew_and_the_mission_is_kept(editor, tmp_path):
    last_choices.remember_game("aos-4")
    user = editor(api.generate(game="aos-4", seed=1))
    with one_step(user), user.answering(user.picking("The Liferoots")):
        user.push("Mission")
    assert (places(user.layout), errors(user.layout)) == ([(15, 22), (45, 22)], [])
    assert user.layout.progress.seed != 1
    assert "The Liferoots" in user.find("Mission").text()
    assert "three quarters of each end" in words(user.panel("Board"))
    user.push("Generate")
    api.save(user.layout, tmp_path / "board.json")
    assert api.load(tmp_path / "board.json").deployment == "the-liferoots"
    assert last_choices.make_first_board().deployment == "the-liferoots"
    last_choices.remember_game("old-world")
    assert last_choices.make_first_board().deployment == "open-battle"


def test_a_board_that_was_worked_on_keeps_its_terrain_and_says_so(editor):
    user = editor(api.generate(game="old-world", seed=1))
    user.click(user.layout.terrain[0].centre)
    user.keys("Delete")
    terrain = user.layout.terrain

    def double_click(gallery):
        user.push("Mountain Pass", gallery)
        QTest.mouseDClick(user.find("Mountain Pass", gallery), LEFT)

    with one_step(user), user.answering(double_click):
        user.push("Mission")
    assert (user.layout.deployment, user.layout.terrain) == ("mountain-pass", terrain)
    user.pick_mission("Break Point", "Mission")
    assert "The pieces stay where they were" in user.notice


def test_the_keyboard_alone_picks_and_escape_changes_nothing(editor):
    user = editor(bare_board(None, None, game="old-world").but(rules=""))

    def steer(gallery):
        user.keys("Left", "Up", "Right", "Right", "Down")
        assert "Each zone is a triangle" in words(gallery)
        user.keys("Return")

    with user.answering(steer):
        user.find("Mission").setFocus()
        user.keys("Space")
    assert user.layout.deployment == "drawn-battlelines"
    with user.answering(lambda _: user.keys("Right", "Esc")):
        user.push("Mission")
    assert (user.layout.deployment, user.steps) == ("drawn-battlelines", 1)


def test_a_roll_keeps_to_its_group_and_says_what_came_up(editor):
    user, rolled = editor(bare_board(None, None, game="old-world").but(rules="")), []

    def roll(gallery):
        user.push("Roll among all", gallery)
        assert "on a D12: " in words(gallery)
        for _ in range(30):
            user.push("Roll for Matched play", gallery)
            die, name = re.search(
                rf"Rolled (\d) on a D6: ({'|'.join(MATCHED)})", words(gallery)
            ).groups()
            assert MATCHED[int(die) - 1] == name
            rolled.append(name)
        user.keys("Return")

    with user.answering(roll):
        user.push("Mission")
    assert len(set(rolled)) > 1
    assert api.missions("old-world")[user.layout.deployment] == rolled[-1]


@pytest.mark.parametrize("game", ["aos-4", "old-world", "kings-of-war", "horus-heresy"])
def test_every_mission_is_in_view_on_a_small_screen(editor, game):
    user = editor(bare_board(None, None, game=game))

    def look(gallery):
        cards = gallery.findChildren(QToolButton)
        assert [card.accessibleName() for card in cards] == list(api.missions(game).values())
        assert all(card.visibleRegion().boundingRect() == card.rect() for card in cards)
        assert not any("…" in card.text() for card in cards)
        assert gallery.width() <= 1366
        assert gallery.height() <= 700
        user.push("Cancel", gallery)

    with user.answering(look):
        user.push("Mission")


def test_a_map_that_does_not_fit_is_refused_in_the_gallery(editor):
    user = editor(bare_board("scatter", "24x24in"))

    def choose(gallery):
        user.picking("Pitched Battle")(gallery)
        assert "leaves no room" in gallery.problem.text()
        user.push("Cancel", gallery)

    with user.answering(choose):
        user.push("Deployment")
    assert user.steps == 0


def test_an_event_s_rounds_are_picked_or_rolled_without_repeats(editor):
    user = editor(bare_board(None, None, game="old-world"))

    def shown(dialog):
        return [
            user.find(f"Mission of round {n}", dialog).accessibleDescription() for n in (1, 2, 3)
        ]

    def roll(gallery):
        user.push("Roll for Matched play", gallery)
        user.push("Choose", gallery)

    def set_up(dialog):
        assert shown(dialog) == MATCHED[:3]
        user.push("Mission of round 1", dialog)
        assert shown(dialog)[0] in MATCHED[3:]
        user.push("Mission of round 2", dialog)
        assert shown(dialog)[1] == "Flank Attack"
        user.push("Cancel", dialog)

    with user.answering(set_up, roll, user.picking("Flank Attack")):
        user.menu("Club", "Plan an Event")


def test_a_round_on_a_chosen_layout_takes_another_map_or_keeps_its_own(editor):
    user = editor(bare_board(None, None, game="40k-10"))

    def set_up(dialog):
        button = user.find("Deployment of round 1", dialog)
        user.choose("Map of round 1", "The open board", dialog)
        assert button.accessibleDescription() == "The layout's own"
        user.push("Deployment of round 1", dialog)
        assert button.accessibleDescription() == "Tipping Point"
        user.push("The layout's own zones in round 1", dialog)
        assert button.accessibleDescription() == "The layout's own"
        user.push("Cancel", dialog)

    with user.answering(set_up, user.picking("Tipping Point")):
        user.menu("Club", "Plan an Event")
