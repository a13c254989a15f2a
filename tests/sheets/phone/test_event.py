"""An event's page: how a table and a round are found, what moves, whose pieces, and its size."""

import re

import pytest

from terrain_editor.model import Board, Event, EventTable, Round
from terrain_editor.model.event import EventDetails
from terrain_editor.sheets.phone import event_page
from tests.boards import block, board
from tests.rooms import board_of, owned, room
from tests.sheets.phone.browser import holds, overlapping

MILL = owned("Old mill", "building", 6, 4, box="Red crate")
INN = owned("The Swan", "building", 5, 5, box="Blue crate")
OAKS, HILL = owned("Oaks", "wood", 8, 6), owned("Knoll", "hill", 9, 6)
MISSION = "<b>Raze</b> the village, and hold the bridge until the last turn, whatever it may cost"


def club_day(kits=([MILL, OAKS, HILL], [INN, OAKS, HILL]), name="Cup"):
    """Between its two rounds, the oaks go from the middle of the table to 10 in further west."""
    details = EventDetails(date="14 March", place="The Hall", words="Doors open at nine.")
    event = room(kits, "kings-of-war", rounds=2, details=details)
    for table in event.tables:
        layout = table.boards[1].layout
        moved = layout.with_pieces([layout.piece("p1").moved(-10, 0)])
        event = event.with_table(table.with_board(1, Board(moved)))
    rounds = Round(is_shared=True, time="9:30"), Round(is_shared=True, mission=MISSION)
    return event.but(name=name, rounds=rounds)


@pytest.fixture(scope="module")
def page():
    return event_page(club_day())


def test_a_card_asks_for_the_round_and_back_retraces_every_step(phone, page):
    phone.open(page)
    [front] = phone.read("main")
    for said in ("14 March · The Hall", "Doors open at nine.", "Round 1 · 9:30", MISSION):
        assert said in front
    phone.go("#table=2")
    assert (phone.read("h2"), phone.boxes(".map")) == (["Table 2: which round?"], [])
    phone.tap("a", "Round 2")
    assert MISSION in phone.read("#about")[0]
    said = phone.read_everything()
    assert "The Swan" in said
    assert "Blue crate" in said
    assert not re.search("Red crate|seed|4321|Grass", said)
    phone.tap("button", "Set up")
    rows = " ".join(phone.read(".rows"))
    assert "The Swan" in rows
    assert "Old mill" not in rows
    phone.back()
    assert phone.read("h2") == ["Table 2: which round?"]
    phone.back()
    assert phone.read("main") == [front]


def test_an_address_with_no_such_table_or_round_says_so(phone, page):
    phone.open(page, "#table=9&round=1")
    assert (phone.read(".problem")[0][:26], phone.boxes(".map")) == (
        "This event has no table 9.",
        [],
    )
    phone.tap("a", "2")
    assert len(phone.boxes(".map")) == 1
    phone.go("#table=1&round=7")
    assert (phone.read(".problem"), phone.boxes(".map")) == (["This event has no round 7."], [])


def test_a_volunteer_is_told_what_moves_from_where_to_where(phone, page):
    phone.open(page, "#table=1&round=2")
    phone.tap("button", "Moves")
    [row] = phone.read(".rows li")
    assert re.match(
        r"2 Move: Oaks Now at about 36″ from \w+, 24″ from \w+ Centre to 26″ from West", row
    )
    phone.tap(".rows label")
    [was], [now], [mat] = (phone.boxes(one) for one in (".ghost", ".parts .chosen", ".mat"))
    assert was[0] - now[0] == pytest.approx(10 * (mat[2] - mat[0]) / 72, abs=1)
    assert sorted(phone.read(".tapes text")) == ["24″", "26″"]


def test_with_no_script_a_card_leads_to_its_table_s_pieces_and_moves(phone, page):
    phone.open(page, "#table=2", scripts=False)
    assert holds([0, 0, 360, 740], *phone.boxes(":target"))
    assert phone.read(":target") == ["Table 2 1 2"]
    phone.tap(":target a", "2")
    assert holds([0, 0, 360, 740], *phone.boxes("[id='round=2'] summary"))
    for fold in ("All tables", "What moves after round 1", "Which piece your table", "Table 2"):
        phone.tap("[id='round=2'] summary", fold)
    [said] = phone.read("[id='round=2']")
    assert "Move: Oaks" in said
    assert re.search(r"Table 2 1 ?The Swan.*Blue crate", said)


def test_a_place_of_two_classes_has_the_rule_and_colour_of_the_table_s_own(phone):
    pond, bog = owned("Mere", "lake", 8, 6), owned("Mire", "rough", 8, 6)
    page, seen = event_page(room([[pond], [pond], [bog]], "kings-of-war")), []
    assert page.count(b'class="map"') == 1
    for number in (1, 3):
        phone.open(page, f"#table={number}")
        seen.append((phone.read(".own")[0][:4], *phone.colours(".map .parts path", "fill")))
    (first, blue), (second, other) = seen
    assert (first, second) == ("Mere", "Mire")
    assert blue != other


def test_tables_with_maps_of_their_own_are_asked_for(phone):
    tables = (
        EventTable(n, board().table, boards=(Board(board(block(9 * n, 20).but(name=f"Hut {n}"))),))
        for n in (1, 2)
    )
    phone.open(event_page(Event(name="Own", seed=1, rounds=(Round(),), tables=tuple(tables))))
    phone.tap("a", "Round 1")
    assert phone.read("h2") == ["Round 1: which table?"]
    phone.tap("#asking a", "2")
    assert phone.read(".rows strong") == ["Hut 2"]


def test_ticks_survive_two_tabs_and_a_new_table_but_not_another_event(phone):
    def ticked():
        return phone.read(".rows .placed i")

    event, browser = club_day(name="Ticks"), phone.browser
    phone.open(event_page(event), "#table=1&round=1")
    phone.tap("button", "Set up")
    older = browser.current_window_handle
    browser.switch_to.new_window("tab")
    newer = browser.current_window_handle
    phone.go("#table=1&round=1")
    phone.tap("[data-n='1'] .tick")
    browser.close()
    browser.switch_to.window(older)
    assert newer != older
    phone.tap("[data-n='3'] .tick")
    assert ticked() == ["1", "3"]
    for address in ("#table=2&round=1", "#table=1&round=2"):
        phone.go(address)
        assert ticked() == []
    kits = [MILL, OAKS, HILL], [INN, OAKS, HILL], [INN, OAKS, HILL]
    phone.open(event_page(club_day(kits, "Ticks")), "#table=1&round=1")
    assert ticked() == ["1", "3"]
    for other in (event.but(seed=5), event.but(details=EventDetails(date="Next year"))):
        phone.open(event_page(other), "#table=1&round=1")
        assert (ticked(), len(phone.read(".rows li"))) == ([], 3)


def test_tables_that_share_a_board_are_told_their_own_boxes():
    shared = (Board(board_of([OAKS])),)
    tables = tuple(
        EventTable(number, board().table, (OAKS.but(box=box),), shared)
        for number, box in enumerate(("Tub", "Sack", "Tub"), 1)
    )
    page = event_page(Event(name="Cup", seed=1, rounds=(Round(is_shared=True),), tables=tables))
    words = re.sub("<[^>]*>", " ", page.decode())
    assert re.findall(r"(Tables? \d[\d, ]*?) +1 +8\s×\s6″ \((\w+)\)", words) == [
        ("Tables 1, 3", "Tub"),
        ("Table 2", "Sack"),
    ]


def test_120_tables_with_20_kits_and_five_maps_take_under_2_mb():
    def board_for(kit, index):
        """Has 15 pieces, and each round moves a third of them."""
        kinds = ("building", "wood", "hill", "rough", "ruin")
        items = [
            owned(f"Club's {kind} {kit}", kind, 5 + kit / 10, 4, box=f"Box {kit}") for kind in kinds
        ]
        layout = board_of(items, "kings-of-war")
        pieces = (
            piece.moved(
                8 + 14 * column - piece.centre[0],
                7 + 15 * row + 4 * (row == index % 3) - piece.centre[1],
            ).but(id=f"p{row}{column}")
            for row in range(3)
            for column, piece in enumerate(layout.pieces)
        )
        return Board(layout.but(pieces=tuple(pieces), stock=None))

    kits = [tuple(board_for(kit, index) for index in range(5)) for kit in range(20)]
    tables = (EventTable(n, board().table, boards=kits[n % 20]) for n in range(1, 121))
    page = event_page(
        Event(name="GT", seed=1, rounds=(Round(is_shared=True),) * 5, tables=tuple(tables))
    )
    assert page.count(b'class="map"') == 5
    assert page.count(b"Club's hill 7,") == 5 * 3
    assert len(page) < 2_000_000


@pytest.fixture(scope="module")
def letters(request):
    return "ABC" if request.config.getoption("thorough") else "A"


@pytest.fixture(scope="module")
def by_dispositions(letters):
    rounds = tuple(
        Round(is_shared=True, letters=letters[index % len(letters)]) for index in range(5)
    )
    tables = (EventTable(n, board().table, boards=(Board(board()),) * 5) for n in range(1, 121))
    return event_page(Event(name="GT", seed=1, rounds=rounds, tables=tuple(tables)))


@pytest.mark.sweep(long=True)
def test_each_published_layout_is_written_once(by_dispositions, letters):
    assert by_dispositions.count(b'class="map"') == 15 * len(letters)
    assert len(by_dispositions) < 200_000 + 25_000 * 15 * len(letters)


@pytest.mark.parametrize("scripts", [True, False])
def test_the_dispositions_are_asked_for_in_either_order(phone, by_dispositions, scripts):
    phone.open(by_dispositions, "#table=7&round=1", scripts)
    found = []
    for own, other in (("Disruption", "Take and Hold"), ("Take and Hold", "Disruption")):
        assert phone.boxes(".map") == []
        phone.tap(".ask summary", own)
        phone.tap(".ask[open] a", other)
        found += phone.read("#about b" if scripts else ":target summary b")
        if not scripts:
            [tint] = phone.colours(":target > summary", "backgroundColor")
            assert phone.colours(".board > summary", "backgroundColor").count(tint) == 1
        phone.back()
    assert found[0] == found[1]
    assert sorted(found[0].removesuffix(", layout A").split(" vs ")) == [
        "Disruption",
        "Take and Hold",
    ]


@pytest.mark.sweep(long=True)
def test_no_figure_lies_over_another_on_the_published_layouts(phone, by_dispositions, seeds):
    phone.open(by_dispositions)
    layouts = phone.run("return [...document.querySelectorAll('.board')].map(({ id }) => id)")
    for index in seeds(len(layouts), 3):
        phone.go(f"#{layouts[index]}")
        whole, *chosen = phone.run(
            """
            const look = () => ["#stage .tapes text", "#stage .numbers text", "#stage .captions text"]
              .map((selector) => shown(selector).map(box));
            return [look(), ...shown("#stage [type=radio]").map((row) => (row.click(), look()))];
            """
        )
        assert len(whole[1]) == len(chosen) >= 16
        assert overlapping(whole[1] + whole[2]) == []
        for figures, numbers, _ in chosen:
            assert len(figures) >= 2
            assert overlapping(figures, gap=2) == []
            assert overlapping(figures + numbers) == []
