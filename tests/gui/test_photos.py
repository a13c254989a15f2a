import json

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QTableWidget

from terrain_editor import api
from terrain_editor.drawing.images.photos import as_photo
from terrain_editor.model import Item
from tests.boards import block, board
from tests.gui.shelves import store_items, stored_items

RED, BLUE = QColor("#e01010"), QColor("#1010e0")


def halves(width=3000, height=2000):
    """Red on the left, and blue on the right."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(RED)
    with QPainter(image) as painter:
        painter.fillRect(QRect(width // 2, 0, width, height), BLUE)
    return image


@pytest.fixture
def photo(tmp_path):
    halves().save(str(tmp_path / "photo.jpg"))
    return tmp_path / "photo.jpg"


def colours(layout, folder, *places):
    """Which of the photo's colours a printed mat has at each place."""
    api.export(layout, folder / "mat.png", mat=10)
    image = QImage(str(folder / "mat.png"))
    found = (image.pixelColor(round(x * 10), round(y * 10)) for x, y in places)
    return ["" if c.green() > 60 else "red" if c.red() > c.blue() else "blue" for c in found]


def test_a_photo_of_the_mat_outlasts_generate_and_saving_and_is_undone(editor, photo, tmp_path):
    user = editor(board())
    with user.answering(user.naming(photo), user.pushing("Use this photo")):
        user.menu("Table", "Use a Photo of My Mat…")
    assert colours(user.layout, tmp_path, (10, 24), (60, 24)) == ["red", "blue"]
    mat = user.layout.mat
    user.focus()
    user.push("Generate")
    api.export(user.layout, tmp_path / "a.json")
    assert api.load(tmp_path / "a.json").mat == mat
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert not user.layout.mat


def test_an_item_is_drawn_as_its_photo(editor, photo, tmp_path):
    store_items([Item(name="Barn", kind="building", width=6, depth=4, quantity=3)])
    user = editor(board())

    def give_photo(dialog):
        dialog.findChild(QTableWidget).setCurrentCell(0, 0)
        user.push("Photo…", dialog)
        user.push("Keep", dialog)

    with user.answering(give_photo, user.naming(photo), user.pushing("Use this photo")):
        user.window.editor.actions["collection"].trigger()
    assert stored_items()[0].photo
    user.focus()
    user.take("Barn")
    user.click((20, 20))
    places = (18, 20), (22, 20), (24, 20)
    assert colours(user.layout, tmp_path, *places) == ["red", "blue", ""]


def with_photo(piece):
    return piece.but(parts=(piece.parts[0].with_photo(as_photo(halves(300, 200))),))


def test_a_photo_turns_with_its_piece(tmp_path):
    layout = board(with_photo(block(20, 20, 6, 4, angle=90)))
    assert colours(layout, tmp_path, (20, 18), (20, 22), (23, 20)) == ["red", "blue", ""]


def test_a_photo_is_stored_once(tmp_path):
    layout = board(*(with_photo(block(x, 20, 6, 4)) for x in (10, 20, 30)))
    api.export(layout, tmp_path / "a.json")
    text = (tmp_path / "a.json").read_text("utf-8")
    assert text.count(layout.pieces[0].parts[0].photo.jpeg) == 1
    assert len(json.loads(text)["photos"]) == 1
    assert api.load(tmp_path / "a.json").pieces == layout.pieces


def test_a_mat_is_exported_at_full_size_with_no_marks(editor, tmp_path):
    user = editor(board(deployment="pitched-battle").but(mat=as_photo(halves())))

    def as_mat(dialog):
        user.choose("What to export", "A mat to print at full size, as PNG", dialog)
        user.type("Dots to the inch", "20", dialog, enter=False)
        user.push("Export…", dialog)

    with user.answering(as_mat, user.naming(tmp_path / "mat.png")):
        user.window.editor.actions["export"].trigger()
    image = QImage(str(tmp_path / "mat.png"))
    assert (image.width(), image.height(), image.dotsPerMeterX()) == (1440, 960, 787)
    assert max(image.pixelColor(x, y).green() for x in range(0, 700, 7) for y in range(960)) < 30


def test_too_fine_a_mat_is_refused(tmp_path):
    with pytest.raises(api.TerrainError, match="dots to the inch"):
        api.export(board(), tmp_path / "mat.png", mat=5000)


def test_features_stay_where_they_stood_when_the_collection_is_edited(editor):
    user = editor(api.load("40kdc:bm-take-vs-take-01"))
    user.document.select([piece.id for piece in user.layout.terrain if len(piece.parts) > 2][:1])
    user.menu("Club", "Add to My Collection")
    [added] = stored_items()
    with user.answering(user.pushing("Keep")):
        user.window.editor.actions["collection"].trigger()
    assert len(added.features) > 1
    assert [item.features for item in stored_items()] == [added.features]
