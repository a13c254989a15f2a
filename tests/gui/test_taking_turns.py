from terrain_editor import api
from terrain_editor.api.boards import bare_board
from tests.boards import broken
from tests.gui.shelves import store_items
from tests.gui.test_playing import panel_text, roll
from tests.organising.test_game_events import CLUB


def start(editor, **settings):
    user = editor(bare_board(None, None, game="old-world", settings=settings))
    user.push("Play It Out")
    user.push("Start the game")
    for die in ("3", "3", "5", "2"):
        roll(user, die)
    return user


def test_two_people_place_by_turns_within_the_game_s_spacing(editor):
    user = start(editor)
    user.push("Hill ×4")
    assert "over 12 in from the centre and your opponent's pieces" in panel_text(user)
    user.click((36, 30))
    assert "near the centre" in user.notice
    user.click((10, 38))
    user.push("Wood ×4")
    user.click((22, 40))
    assert "Keep them 12 in apart" in user.notice
    user.click((60, 10))
    assert [(each.name, each.player) for each in user.layout.terrain] == [("Hill", 1), ("Wood", 2)]
    user.keys("Ctrl+Z")
    assert len(user.layout.terrain) == 1
    user.push("Take another piece")
    user.push("Finish for us")
    user.push("The table is ready")
    assert (len(user.layout.terrain), broken(user.layout)) == (6, [])


def test_the_loser_scatters_with_real_dice_and_a_piece_stops_at_the_edge(editor):
    user = start(editor, **{"scatter-after": "on", "piece-count": 2})
    for left, at in ((2, (10, 38)), (1, (60, 10))):
        user.push(f"House ×{left}")
        user.click(at)
    assert "Player 2's turn" in panel_text(user)
    roll(user, "3")
    user.click((10, 38))
    user.choose("A real arrow points", "9 o'clock (west)")
    roll(user, "6 6 1")
    assert user.layout.terrain[0].centre == (3, 38)
    user.click((3, 38))
    assert "not been scattered" in user.notice
    user.click((60, 10))
    roll(user, "6 6 5")
    assert user.layout.terrain[1].centre == (60, 10)
    user.push("The table is ready")


def test_an_event_starts_from_the_open_board_s_game(editor):
    store_items(CLUB)
    user = editor(bare_board(None, None, game="kings-of-war"))

    def set_up(_):
        assert user.find("Mission of round 2").text().strip() == "Loot"
        user.type("Rounds", "1", enter=False)
        user.type("Tables", "1", enter=False)
        assert user.find("Table size").text() == "6x4"
        user.find("Name").setFocus()
        user.push("Plan it")

    with user.answering(set_up):
        user.menu("Club", "Plan an Event")
    window = user.event_window
    layout = window.document.planned.tables[0].boards[0].layout
    assert (layout.game, layout.table.width, len(layout.terrain)) == ("kings-of-war", 72, 10)
    assert api.check(layout) == []
