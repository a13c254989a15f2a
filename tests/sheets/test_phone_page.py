"""The page for phones, in a real Chromium at a phone's size."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from terrain_editor import api
from terrain_editor.editing.courses import with_crossing
from terrain_editor.model import Board, Event, EventTable, Round
from terrain_editor.rulesets.crates.types import make_crate
from terrain_editor.sheets.content import sheet
from terrain_editor.sheets.content.captions import Caption, LabelKind
from terrain_editor.sheets.content.entries import Chapter, Paragraph
from terrain_editor.sheets.phone import event_page
from tests.boards import block, board, course
from tests.sheets.test_setup_sheet import printed

DRIVER = shutil.which("chromedriver")
NASTY = '</script><img src=x onerror="document.title=1">&amp; $title'
pytestmark = pytest.mark.skipif(not DRIVER, reason="It needs Chromium and its driver.")


@pytest.fixture(scope="module")
def phone():
    options = webdriver.ChromeOptions()
    for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    metrics = {"width": 360, "height": 740, "pixelRatio": 2}
    options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
    with webdriver.Chrome(options, Service(DRIVER)) as browser:
        yield browser


def on(phone, selector):
    return phone.find_element("css selector", selector)


def test_a_piece_is_tapped_read_and_ticked_and_the_tick_survives_a_reload(phone, tmp_path):
    layout = board(block(20, 14, 8, 4).but(name=NASTY), block(50, 30)).but(title=NASTY)
    api.export(layout, tmp_path / "board.html")
    phone.get((tmp_path / "board.html").as_uri())
    assert (phone.title, phone.find_elements("css selector", "img[src=x]")) == (NASTY, [])
    assert phone.execute_script("return document.documentElement.scrollWidth") == 360
    ActionChains(phone).click(on(phone, "circle.tag")).perform()
    assert on(phone, "li.chosen .name").text == NASTY
    assert on(phone, "li.chosen .readings").text == ("Corner: 16″ from West, 12″ from North")
    before = on(phone, "path.part").rect["width"]
    on(phone, "#in").click()
    assert on(phone, "path.part").rect["width"] > 1.5 * before
    on(phone, "li.chosen input").click()
    phone.refresh()
    ticks = phone.find_elements("css selector", "ol input")
    assert [each.is_selected() for each in ticks] == [True, False]
    assert on(phone, "#count").text == "1 of 2 placed"
    assert phone.execute_script("return performance.getEntriesByType('resource')") == []


def test_a_card_s_address_opens_its_table_and_each_board_has_its_own_ticks(phone, tmp_path):
    def table(number):
        boards = (board(block(20, 20).but(name=f"T{number} R{n}")) for n in (1, 2))
        return EventTable(number, board().table, boards=tuple(map(Board, boards)))

    rounds = (Round(mission="Loot"), Round(mission="<b>Raze</b>"))
    event = Event(name="Cup", seed=1, rounds=rounds, tables=(table(1), table(2)))
    (tmp_path / "index.html").write_bytes(event_page(event))
    phone.get((tmp_path / "index.html").as_uri() + "#table=2")
    assert on(phone, ".name").text == "T2 R1"
    on(phone, "ol input").click()
    Select(on(phone, "#round")).select_by_visible_text("Round 2")
    WebDriverWait(phone, 10).until(lambda _: "<b>Raze</b>" in on(phone, "#about").text)
    assert (on(phone, ".name").text, on(phone, "#count").text) == ("T2 R2", "0 of 1 placed")


def words_on_paper_and_phone(layout, phone, tmp_path):
    """The text of the PDF and of the page, each on one line."""
    paper = " ".join(line for page in printed(layout, tmp_path) for line in page)
    api.export(layout, tmp_path / "board.html")
    phone.get((tmp_path / "board.html").as_uri())
    return paper, " ".join(on(phone, "body").text.split())


def test_what_is_added_to_the_content_appears_on_paper_and_on_the_phone(
    phone, tmp_path, monkeypatch
):
    chapters, captions = sheet.write_chapters, sheet.find_captions
    weather = Chapter("Weather", [Paragraph("Fog until turn three.")])
    muster = Caption(LabelKind.NOTE, "Muster here", (50, 24))
    monkeypatch.setattr(sheet, "write_chapters", lambda *given: [*chapters(*given), weather])
    monkeypatch.setattr(sheet, "find_captions", lambda *given: [*captions(*given), muster])
    for text in words_on_paper_and_phone(board(block(20, 14)), phone, tmp_path):
        assert "Weather Fog until turn three." in text
        assert "Muster here" in text


def test_the_page_has_the_zones_objectives_key_features_and_notes(phone, tmp_path):
    layout = api.load("40kdc:bm-assets-vs-assets-01")
    noted = layout.with_pieces([layout.pieces[0].but(notes="Glued to its base")])
    for text in words_on_paper_and_phone(noted, phone, tmp_path):
        for expected in (
            "Player 1 deploys",
            "The territories meet",
            "Expansion",
            "Fetch from the shelf (in)",
            "Anything moves through it freely.",
            "Dense feature, 5 in high",
            "Glued to its base",
        ):
            assert expected in text
    assert len(phone.find_elements("css selector", ".objective-area")) == len(layout.objectives)


def test_the_page_locates_crossings_and_barricades_on_the_sheets_own_grid(phone, tmp_path):
    river = with_crossing(course((20, 0), (20, 48)), (20, 10), "Ford")
    crates = (make_crate("barrel").at((50 + step, 10)) for step in range(3))
    layout = board(river, *crates).but(unit="cm")
    api.export(layout, tmp_path / "board.html", sheet="quick")
    phone.get((tmp_path / "board.html").as_uri())
    names = [each.text for each in phone.find_elements("css selector", "ol .name")]
    assert names == ["River", "Ford", "Crate barricade"]
    assert on(phone, "path.grid").get_attribute("d").startswith(f"M{30 / 2.54:.3f} 0")
    on(phone, "ol > li:nth-child(2) .open").click()
    assert on(phone, "li.chosen .readings").text == "Centre: 51 from West, 25 from North"
    on(phone, "ol > li:nth-child(3) .open").click()
    assert "3 barrels, about 2 cm" in on(phone, "li.chosen .details").text
    assert len(phone.find_elements("css selector", "path.chosen")) == 3
