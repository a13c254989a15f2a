"""The organiser prints part of the pack, and saves the rounds' pictures."""

from PySide6.QtGui import QImage

from terrain_editor.files.stored.event_file import event_to_bytes
from tests.gui.clipping import cut_off
from tests.rooms import owned, room

CUP = room([[owned("Big hill", "hill", 10, 8)], [owned("Knoll", "hill", 6, 5)]], rounds=2)


def open_cup(user, folder):
    (folder / "cup.json").write_bytes(event_to_bytes(CUP))
    user.window.open_source(str(folder / "cup.json"))
    return user.event_window


def test_the_dialog_offers_only_what_the_chosen_round_has(editor, tmp_path):
    user, offered = editor(), []
    window = open_cup(user, tmp_path)

    def choose_round_one(dialog):
        assert cut_off(dialog) == []
        titles = ("Overview", "Packing lists", "Change-overs between rounds", "Setup sheets")
        boxes = [
            user.find(title) for title in (*titles, "A sheet for each table, with its own pieces")
        ]
        offered.append([box.isEnabled() for box in boxes])
        user.choose("Rounds", "Round 1")
        offered.append([box.isEnabled() for box in boxes])
        user.push("Cancel")

    with user.answering(choose_round_one):
        user.push("Print the pack", window)
    assert offered == [[True] * 5, [False, False, False, True, True]]


def save_pictures(user, window, tmp_path):
    maps = tmp_path / "maps"
    maps.mkdir()
    with user.answering(user.naming(maps)):
        user.push("Pictures for a chat", window)
    return maps


def test_every_round_s_picture_is_saved_in_one_step(editor, tmp_path):
    user = editor()
    maps = save_pictures(user, open_cup(user, tmp_path), tmp_path)
    assert sorted(path.name for path in maps.iterdir()) == ["round-1.png", "round-2.png"]
    assert QImage(str(maps / "round-1.png")).width() >= 1280


def test_the_next_file_dialog_opens_in_the_folder_of_the_pictures(editor, tmp_path):
    user = editor()
    window = open_cup(user, tmp_path)
    maps = save_pictures(user, window, tmp_path)
    with user.answering(user.naming("cup.html")):
        user.push("Page for phones", window)
    assert (maps / "cup.html").exists()
