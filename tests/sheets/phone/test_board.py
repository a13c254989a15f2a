"""The page of one board says all that its printed sheet does, with scripts and without."""

import re

import pypdf
import pytest

from terrain_editor import api
from terrain_editor.editing import plans
from terrain_editor.editing.courses import with_crossing
from terrain_editor.model import Note
from terrain_editor.model.plan import Waiting
from terrain_editor.rulesets.crates.types import make_crate
from terrain_editor.sheets.phone import board_page
from tests.armies import with_unit
from tests.boards import block, board, course
from tests.pages import text_of
from tests.rooms import board_of, owned
from tests.sheets.phone.browser import holds

NASTY = '</script><img src=x onerror="document.title=1">&amp; $title'
PUBLISHED = "40kdc:bm-assets-vs-assets-01"
TWO = board(block(20, 14, 8, 4), block(60, 38, 8, 4, angle=30))


def with_water():
    river = with_crossing(course((20, 0), (24, 20), (20, 48)), (22, 10), "Ford")
    stream = course((72, 20), (60, 26), (54, 48), kind="stream")
    return board(river, stream, block(40, 14, angle=20, notes="Glued to its base"))


def from_a_collection():
    kit = [owned("Old mill", "building", 6, 4, box="Red crate"), owned("Oaks", "wood", 8, 6)]
    return board_of(kit, "kings-of-war")


def in_centimetres():
    crates = (make_crate("barrel").at((50 + step, 10)) for step in range(3))
    return board(block(30, 30, angle=40), *crates).but(unit="cm")


BOARDS = {
    "published": (lambda: api.load(PUBLISHED), "exact"),
    "kings-of-war": (lambda: api.generate(game="kings-of-war", seed=2), "quick"),
    "water": (with_water, "exact"),
    "collection": (from_a_collection, "exact"),
    "centimetres": (in_centimetres, "exact"),
}


def plain(text):
    """The words and numbers alone. The page gives each figure its unit, and paper does not."""
    words = re.findall(r"[\w½¼¾⅛⅜⅝⅞]+(?:\.\d+)?", text.casefold())
    return f" {' '.join(word for word in words if word != 'cm')} "


def printed_runs(path, rim):
    """Each run of text that the PDF draws, but for the numbers of its pages and of the map's rim."""
    runs = []
    for page in pypdf.PdfReader(path).pages:
        text_of(page, visitor_text=lambda text, *_: runs.append(" ".join(text.split())))
    facts = (fact for run in runs for fact in run.split(" · "))
    return [fact for fact in facts if fact and not re.fullmatch(rf"{rim}|Page \d+", fact)]


def list_missing(phone, layout, sheet, folder):
    api.export(layout, folder / "sheet.pdf", sheet=sheet, paper="a4")
    api.export(layout, folder / "sheet.html", sheet=sheet)
    rim = "30|60|90|120|150|180" if (sheet, layout.unit) == ("quick", "cm") else r"\d+ ft"
    runs, missing = printed_runs(folder / "sheet.pdf", rim), []
    assert len(runs) > 20
    for scripts in (True, False):
        phone.open((folder / "sheet.html").read_bytes(), scripts=scripts)
        page = plain(phone.read_everything())
        for run in runs:
            words = plain(run).rstrip() if run.endswith("…") else plain(run)  # It was cut short.
            missing += [(scripts, run)] * bool(words.strip() and words not in page)
    return missing


@pytest.mark.parametrize("name", BOARDS)
def test_all_that_the_printed_sheet_says_is_on_the_page(phone, tmp_path, name):
    make, sheet = BOARDS[name]
    assert list_missing(phone, make(), sheet, tmp_path) == []


@pytest.mark.sweep(long=True)
@pytest.mark.parametrize("game", ["40k-11", "aos-4", "old-world", "malifaux", "impetus"])
def test_so_it_is_for_other_games(phone, tmp_path, game):
    for seed, sheet in enumerate(("exact", "quick")):
        assert list_missing(phone, api.generate(game=game, seed=seed), sheet, tmp_path) == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_chosen_piece_shows_its_tapes_its_dot_and_its_triangle(phone, scripts):
    phone.open(board_page(TWO), scripts=scripts)
    assert phone.read(".tapes text") == []
    phone.tap(".rows label")
    assert sorted(phone.read(".tapes text")) == ["12″", "16″"]
    assert phone.read(".dot")[0] == "Corner: 16″ from West, 12″ from North"
    [(left, top, right, _)], [dot] = phone.boxes(".mat"), phone.boxes(".pivot")
    inch = (right - left) / 72
    assert dot[:2] == pytest.approx([left + 16 * inch, top + 12 * inch], abs=1)
    assert phone.boxes(".swing") == []
    phone.tap(".rows .triangle")
    assert len(phone.read(".tapes text")) == 3
    assert len(phone.boxes(".pivot")) == len(phone.boxes(".swing")) == 1
    phone.tap(".rows .triangle" if scripts else ".unchoose")
    assert phone.read(".tapes text") == []


def test_a_piece_is_brought_into_view_on_the_map_and_in_the_list(phone):
    phone.open(board_page(api.load(PUBLISHED)))
    phone.tap(".numbers g", "16")
    [chart], [row] = phone.boxes(".map"), phone.boxes("li:has(:checked)")
    assert holds([0, chart[3], 360, 740.5], row)
    [said] = phone.read("li:has(:checked)")
    assert "Dense feature: Ruin" in said
    assert "Solid. Infantry, Beasts" in said
    [before] = phone.boxes(".parts .chosen:not(.feature)")
    phone.tap("[aria-label='Zoom in']")
    phone.tap("[aria-label='Zoom in']")
    [after] = phone.boxes(".parts .chosen:not(.feature)")
    assert after[2] - after[0] == pytest.approx(4 * (before[2] - before[0]), rel=0.05)
    phone.tap(".rows strong", "Wedge")
    [chart] = phone.boxes(".map")
    marks = phone.boxes(".parts .chosen, .pivot, .swing, .tapes text")
    assert len(marks) > 5
    assert all(holds(chart, mark) for mark in marks)


def test_water_is_blue_and_its_ends_name_their_edges_in_both_themes(phone):
    page = board_page(with_water().but(unit="cm"))
    for dark in (False, True):
        phone.open(page, dark=dark)
        water = phone.colours(".map .river, .map .stream", "fill")
        assert len(water) == 2
        assert all(blue > green > red and blue > red + 80 for red, green, blue in water)
        [paper], [mat] = phone.colours("body", "backgroundColor"), phone.colours(".mat", "fill")
        assert max(*paper, *mat) < 60 if dark else min(*paper, *mat) > 220
    ends = [line for line in phone.read(".dot") if line.startswith("End")]
    assert ends[2:] == [
        "End: on the East edge, 51 cm from North",
        "End: on the South edge, 45.5 cm from East",
    ]


def test_a_user_s_words_stay_text_and_whole(phone):
    long = "Nobody may climb the tower, " * 6 + "W" * 60
    note = Note(id="n1", name=long, x=68, y=4)
    layout = board(block(20, 14).but(name=NASTY, notes=NASTY)).but(title=NASTY, notes=(note,))
    phone.open(board_page(layout))
    said = phone.read_everything()
    assert (phone.browser.title, phone.run("return document.images.length")) == (NASTY, 0)
    assert NASTY in said
    assert long in said
    [chart] = phone.boxes(".map")
    assert all(holds(chart, words) for words in phone.boxes(".map text"))
    assert phone.run("return performance.getEntriesByType('resource')") == []


def test_ticks_are_dropped_when_the_board_changes_and_not_before(phone):
    layout = TWO.but(title="Ticked")
    phone.open(board_page(layout))
    phone.tap(".tick")
    phone.open(board_page(layout.but(players=("Ann", "Bob"))))
    assert phone.read(".count span") == ["1 of 2 done"]
    phone.open(board_page(layout.with_pieces([layout.pieces[0].moved(3, 0)])))
    assert phone.read(".count span") == ["0 of 2 done"]


def test_a_later_step_shows_trails_deeds_and_reserves(phone):
    layout = with_unit(with_unit(TWO, 1, (10, 40)), 1, (20, 40), name="<b>Late</b>")
    layout = plans.with_new_step(plans.with_unit_waiting(layout, Waiting("u2", in_reserve=True)))
    layout = layout.with_things([layout.models[0].moved(0, -4)])
    phone.open(board_page(layout), "#plan=1&step=2")
    assert phone.read(".absent :is(strong, span)") == ["<b>Late</b>", "In reserve"]
    assert "Moved 4 in of 6." in phone.read(".rows small")
    assert phone.colours(".unit-trail .route", "stroke") == phone.colours(".map .model", "fill")


def test_a_plan_s_armies_are_told_apart(phone):
    phone.open(board_page(with_unit(with_unit(TWO, 1, (10, 40)), 2, (40, 6))), "#plan=1&step=1")
    assert phone.read("h3[class]") == ["Player 1", "Player 2"]
    first, second = phone.colours(".rows i", "backgroundColor")
    assert first != second
    assert phone.colours(".map .model", "fill") == [first, second]
    phone.tap(".rows li[data-n='2-1'] label")
    assert phone.colours(".map .model.chosen", "fill") == [second]
