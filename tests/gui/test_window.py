"""The window gives the table the room, and shows what the task in hand needs."""

from collections import Counter

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QComboBox, QTreeWidget

from terrain_editor import api
from terrain_editor.drawing.board import BoardPainter
from terrain_editor.drawing.sketch import Style
from terrain_editor.gui.canvas.paint_cache import PaintCache
from terrain_editor.model import Kind
from tests.boards import block, board
from tests.gui.clipping import cut_off
from tests.gui.user import LEFT, one_step

PAGES = ("Welcome", "Board", "Piece", "Placement", "Balance", "Battle", "Plan")


def page(user):
    [title] = (title for title in PAGES if user.window.editor.panels.is_shown(title))
    assert user.panel(title).isVisible()
    return title


def table_on_screen(user):
    table = user.layout.table
    corners = (user.pixel(point).toPoint() for point in ((0, 0), (table.width, table.depth)))
    return QRect(*(user.canvas.mapTo(user.window, corner) for corner in corners))


def buttons(user):
    found = user.window.findChildren(QAbstractButton)
    return {button.text() for button in found if button.isVisible()}


def listed(user, name):
    box = user.find(name, kind=QComboBox)
    return {box.itemText(row) for row in range(box.count())}


@pytest.mark.parametrize("height", [768, 697], ids=["full screen", "under a title and a task bar"])
def test_an_8x4_table_takes_45_percent_of_a_small_screen_with_a_piece_selected(editor, height):
    user = editor(api.generate(seed=4, table="8x4"), (1366, height))
    user.click(user.layout.of_kind(Kind.WOOD)[0].centre)
    table = table_on_screen(user)
    assert (page(user), user.window.size().toTuple()) == ("Piece", (1366, height))
    assert table.width() * table.height() >= 0.45 * 1366 * 768
    assert QRect(user.canvas.mapTo(user.window, QPoint()), user.canvas.size()).contains(table)


def test_the_side_panel_follows_the_task_and_the_table_keeps_still(editor):
    user = editor(board(block(20, 20)))
    table, seen = table_on_screen(user), [page(user)]
    for step in (
        lambda: user.click((20, 20)),
        lambda: user.push("Is It Fair?"),
        lambda: user.drag((20, 20), (30, 20)),
        lambda: user.push("Close the page"),
        lambda: user.keys("Esc"),
        lambda: user.push("Play It Out"),
    ):
        step()
        seen.append(page(user))
        assert table_on_screen(user) == table
    assert seen == ["Board", "Piece", "Balance", "Balance", "Piece", "Board", "Placement"]


def test_a_game_takes_the_side_panel_from_a_page_that_was_asked_for(editor):
    user = editor(api.generate(seed=1))
    user.keys("F4")
    user.add("I Will Place Them Myself")
    user.add("Gates")
    assert page(user) == "Placement"
    user.push("Finish for us")
    assert (page(user), "Battle" in buttons(user)) == ("Board", True)
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert (page(user), "Battle" in buttons(user)) == ("Board", False)


def test_the_welcome_gives_way_to_the_first_piece_that_is_clicked(editor):
    user = editor(board(block(20, 20)))
    user.window.editor.panels.open("Welcome")
    assert page(user) == "Welcome"
    user.click((20, 20))
    user.keys("Esc")
    assert page(user) == "Board"


def test_the_palette_opens_over_the_table_and_goes_once_a_piece_is_in_hand(editor):
    user = editor(board())
    table, is_open = table_on_screen(user), user.panel("Palette").isVisible
    assert not is_open()
    user.keys("T")
    assert (is_open(), table_on_screen(user)) == (True, table)
    user.keys("Esc")
    assert (is_open(), user.canvas.hasFocus()) == (False, True)
    user.keys("T")
    user.click((60, 40))
    assert not is_open()

    user.push("Pieces")
    user.click_row(user.panel("Palette").list, 0)
    assert is_open(), "a heading is no piece"
    user.click_row(user.panel("Palette").list, 1)
    assert (is_open(), user.layout.pieces) == (False, ()), "nothing falls on the table under it"
    with one_step(user):
        user.click((5, 10))

    user.keys("Esc", "T", "T", "O", "W", "E", "R", "Return")
    user.click((40, 30))
    assert [piece.name for piece in user.layout.pieces] == ["Hill", "Tower"]


def test_a_pinned_palette_stays_beside_the_whole_table(editor):
    user = editor(board())
    user.push("Pieces")
    user.push("Pin")
    user.take("tower")
    user.click((20, 30))
    palette = user.panel("Palette")
    right = palette.mapTo(user.window, palette.rect().topRight()).x()
    assert (palette.isVisible(), right < table_on_screen(user).left()) == (True, True)
    user.keys("F8")
    assert (palette.isVisible(), user.panel("Armies").isVisible()) == (False, True)
    user.push("Back to the terrain")
    assert palette.isVisible()
    user.push("Close the palette")
    assert not palette.isVisible()


def test_the_add_button_opens_one_menu_of_crates_and_devices(editor, qtbot):
    user = editor(api.generate(seed=1))
    assert not {"Crates", "Generators", "Gates", "Panels"} & buttons(user)
    button = user.find("Add")
    menu, offered = button.menu(), []

    def choose_crates():
        offered.extend(action.text() for action in menu.actions())
        user.pick(menu, "Crates")

    menu.aboutToShow.connect(choose_crates, Qt.ConnectionType.QueuedConnection)
    with one_step(user):
        QTest.mouseClick(button, LEFT)
        qtbot.waitUntil(lambda: bool(user.layout.of_kind(Kind.CRATE)))
    assert {"Crates", "Generators", "Gates", "Panels"} <= set(offered)


@pytest.mark.parametrize(("game", "pastes"), [("kings-of-war", False), ("40k-11", True)])
def test_each_mode_shows_only_its_own_controls(editor, game, pastes):
    user = editor(board(block(20, 20), rules="").but(game=game))
    on_terrain = {"Generate", "Play It Out", "Is It Fair?", "Add", "Pieces"}
    overlays = listed(user, "Overlay")
    assert on_terrain <= buttons(user)
    user.push("Armies")
    assert page(user) == "Plan"
    assert not on_terrain & buttons(user)
    assert listed(user, "Overlay") & overlays == {"No overlay"}
    assert ("Paste a 40k list…" in buttons(user)) == pastes
    assert user.window.editor.actions["army-paste"].isVisible() == pastes


def test_a_notice_keeps_off_the_selection_s_bar(editor):
    user = editor(board(block(36, 8)))
    user.document.remarked.emit("This note was here before the piece was selected.")
    notice, at_first = user.canvas.notice, user.canvas.notice.geometry()
    user.click((36, 8))
    bar = user.find("Commands for the selection").geometry()
    assert (bar.intersects(at_first), notice.isVisible()) == (True, True)
    assert not bar.intersects(notice.geometry())
    assert user.canvas.rect().contains(notice.geometry())


def test_an_empty_tray_starts_with_the_buttons_that_fill_it(editor):
    user = editor(board())
    user.push("Armies")
    assert 0 < user.find("Add a unit…").y() - user.find("Army").y() < 60


def test_no_menu_is_long_and_no_command_is_in_two(editor):
    def list_commands(menu):
        rows = [action for action in menu.actions() if action.text() and action.isVisible()]
        assert len(rows) <= 14, menu.title()
        letters = [action.text().partition("&")[2][:1].lower() for action in rows]
        assert max(Counter(filter(None, letters)).values(), default=1) == 1, (menu, letters)
        for action in rows:
            yield from list_commands(action.menu()) if action.menu() else [action.text()]

    commands = Counter(list_commands(editor().window.menuBar()))
    assert [text for text, count in commands.items() if count > 1] == []


def test_the_shortcuts_list_keys_that_no_menu_shows(editor):
    user = editor()
    user.menu("Help", "Shortcuts")
    table = user.find("Shortcuts", kind=QTreeWidget)
    keys = {table.topLevelItem(row).text(0) for row in range(table.topLevelItemCount())}
    assert {"M", "T", "]", "F4", "F8", "Shift+F9"} <= keys


def test_the_preview_offers_only_what_there_is_to_print_and_fits_a_narrow_screen(editor):
    user = editor(board(block(20, 20)))

    def look(dialog):
        assert not [box.text() for box in dialog.findChildren(QCheckBox)]
        assert dialog.minimumSizeHint().width() < 800
        assert not cut_off(dialog)
        user.push("Whole page")
        assert user.find("Print…").isDefault()
        user.push("Close")

    with user.answering(look):
        user.push("Print")


def test_a_note_is_wrapped_anew_when_a_panel_takes_its_room(editor):
    user = editor(board(), (900, 600))
    user.document.remarked.emit("This note is long enough to fill the canvas. " * 3)
    user.push("Pieces")
    user.push("Pin")
    assert user.notice
    assert not cut_off(user.canvas)


@pytest.fixture
def desktop(request, qapp):
    """Gives the program a font of so many points, and returns the room that its window has."""
    points, size = request.param
    usual = qapp.font()
    qapp.setFont(QFont(usual.family(), points))
    yield size
    qapp.setFont(usual)


@pytest.mark.parametrize(
    "desktop",
    [(12, (1366, 700)), (9, (1093, 560))],
    ids=["a large font", "scaled to 125%"],
    indirect=True,
)
@pytest.mark.long_cases("scaled")
def test_nothing_is_cut_off(editor, desktop):
    user = editor(api.generate(seed=4, add=["crates"]), desktop)
    panels, found = user.window.editor.panels, {}

    def look(where):
        QApplication.processEvents()
        QApplication.processEvents()
        assert user.window.size().toTuple() == desktop
        if texts := cut_off(user.window):
            found[where] = texts

    for piece in {piece.kind: piece for piece in user.layout.pieces}.values():
        user.document.select([piece.id])
        look(piece.label)
    user.keys("Esc", "F6")
    look("setting up")
    for title in ("Welcome", "Battle", "Board"):
        panels.open(title)
        look(title)
    for game in sorted(listed(user, "Game") - {"House rules…", "My own game…"}):
        user.choose("Game", game)
        look(game)
    user.push("Pieces")
    user.push("Pin")
    user.keys("B")
    user.choose("Overlay", "Where a base can go")
    look("every tool")
    user.keys("F8")
    look("planning")
    assert not found


def test_the_welcome_and_the_rest_share_one_look_light_and_dark(editor):
    user = editor(board())

    def colour_of_the_side_panel():
        side = user.window.editor.panels.side
        return side.grab().toImage().pixelColor(side.width() // 2, 2)

    seen = {}
    for scheme in ("Dark", "Light"):
        user.menu("View", "Light or Dark", scheme)
        user.window.editor.panels.open("Welcome")
        welcome = colour_of_the_side_panel()
        user.push("Close the page")
        bar = user.window.toolbar.grab().toImage().pixelColor(700, 4)
        assert welcome == colour_of_the_side_panel() == bar
        seen[scheme] = welcome.lightness()
    assert seen["Dark"] < 60 < 230 < seen["Light"]


@pytest.mark.parametrize(
    ("word", "first"), [("village", "Building"), ("bridge", "Deep river"), ("dragon", None)]
)
def test_the_palette_knows_a_player_s_words_or_says_that_it_does_not(editor, word, first):
    user = editor(board())
    user.show("Palette")
    user.type("Search pieces", word, enter=False)
    model = user.panel("Palette").list.model()
    assert model.index(1).data() == first
    assert (model.index(0).data() == "Nothing of that name") == (first is None)


def test_the_desk_has_no_seam_at_a_fractional_scale(editor):
    user = editor(board())
    size = QSize(501, 301)
    picture = QImage(size * 1.5, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(1.5)
    area, view = QRectF(QPoint(), size), user.canvas.view
    with QPainter(picture) as painter:
        ground = BoardPainter(painter, user.layout, Style.SCREEN, view.pixel)
        PaintCache().paint_ground(
            ground, area, view.zoomed(0.2, QPointF()), [], user.canvas.palette()
        )
    assert picture.pixelColor(picture.rect().bottomRight()).alpha() == 255


def test_the_pointer_s_position_is_shown_only_while_it_is_over_the_table(editor):
    user = editor(board())
    position = user.window.statusBar().position
    user.hover((12, 6))
    assert position.text() == "12 West, 6 North"
    QApplication.sendEvent(user.canvas, QEvent(QEvent.Type.Leave))
    assert not position.text()
