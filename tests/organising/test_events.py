import re
from collections import Counter

import pypdf
import pytest

from terrain_editor import api
from terrain_editor.editing.arranging import own_size
from terrain_editor.events.changes.boards import with_edited_board
from terrain_editor.events.changes.collection import change_collection
from terrain_editor.events.changes.missing_piece import spare_for, with_spare
from terrain_editor.events.kits.choice import kits_for
from terrain_editor.files.reading import event_from_bytes
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.library.pieces.items import area_of, piece_of
from terrain_editor.model import Item, Kind, Sight
from terrain_editor.model.collection import merge_items
from terrain_editor.rulesets import playing
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.event.pack import pack_sections
from terrain_editor.sheets.paper.printing import PAPERS, pdf_bytes
from tests.boards import block, board, broken, errors
from tests.events import SIZE, asked, club_day, items_on, planned, shared_out, small_event
from tests.files.test_collections import CLEAN, SAMPLE
from tests.pages import text_of


def coverages(shares):
    return [
        100 * sum(area_of(item) * item.quantity for item in share) / SIZE.area for share in shares
    ]


@pytest.mark.parametrize("rules", ["battle-book", "scatter", "impetus", "tournament"])
def test_every_generator_keeps_to_the_collection(rules):
    owned = {item.name: item for item in CLEAN}
    for seed in range(1 if rules == "tournament" else 6):
        layout = api.generate(rules, seed=seed, collection=SAMPLE)
        assert not errors(layout)
        assert all(count <= owned[name].quantity for name, count in items_on(layout).items())
        for part in (part for piece in layout.terrain for part in piece.parts if not part.attached):
            assert part.shape.area == pytest.approx(area_of(owned[part.item]), abs=0.01)


def test_using_more_than_there_is_and_owned_pieces_over_the_limit():
    granary, chapel = (piece_of(CLEAN[index]) for index in (2, 0))
    assert own_size(chapel) == (12, 6)
    assert (
        broken(
            board(chapel.at((20, 20)), granary.at((40, 10)), granary.at((40, 20))).but(stock=CLEAN)
        )
        == []
    )
    assert broken(
        board(*(granary.at((40, y)) for y in (10, 20, 30)), block(9, 9)).but(stock=CLEAN)
    ) == ["collection", "not-owned"]


def test_crates_come_from_the_collection_too(tmp_path):
    (tmp_path / "a.csv").write_text(
        SAMPLE.read_text("utf-8") + "Ammo box,crate,1.5,1,1,5,rectangle,Bits\n", "utf-8"
    )
    assert (
        items_on(api.generate("impetus", seed=1, add=["crates"], collection=tmp_path / "a.csv"))[
            "Ammo box"
        ]
        == 5
    )


def test_sharing_is_even_keeps_whole_boxes_and_honours_a_pinned_table():
    boxes = [
        Item(name="Ruin", kind=Kind.RUIN, width=10, depth=6, quantity=10, box=f"Box {n}")
        for n in range(4)
    ]
    assert [len(share) for share in shared_out(boxes, [SIZE] * 4, False)] == [1] * 4
    craters = Item(name="Crater", kind=Kind.CRATER, width=6, depth=6, quantity=12, box="Small")
    mixed = shared_out([boxes[0].but(quantity=36), craters], [SIZE] * 4, False)
    assert [share[-1].quantity for share in mixed] == [3] * 4, "no table gets all the craters"
    plenty = [item.but(quantity=item.quantity * 20) for item in CLEAN]
    shares = shared_out([*plenty, CLEAN[2].but(name="Keep", table=3, quantity=1)], [SIZE] * 7, True)
    assert 23.5 < min(coverages(shares)) <= max(coverages(shares)) < 26.5
    assert [any(item.name == "Keep" for item in share) for share in shares].index(True) == 2
    assert all(len({item.kind for item in share}) >= 3 for share in shares)


def test_too_little_terrain_is_reported_by_kind_and_number():
    with pytest.raises(
        api.TerrainError,
        match=r"covers 5% of 10 tables.*\d+ more ruins.*enough for 2 full tables",
    ):
        kits_for(asked(board(), [SIZE] * 10, ["dawn-of-war"], CLEAN))


def test_tables_keep_their_pieces_and_few_move():
    event = small_event()
    total = sum((items_on(table.boards[0].layout) for table in event.tables), Counter())
    assert all(total[item.name] <= item.quantity for item in CLEAN)
    for table in event.tables:
        first, second = (each.layout for each in table.boards)
        assert (first.table, second.deployment, items_on(first)) == (
            table.size,
            "hammer-and-anvil",
            items_on(second),
        )
        assert sum(piece not in first.pieces for piece in second.terrain) <= len(first.terrain) / 2
        assert all(
            api.analyse(each.layout).fair and not errors(each.layout) for each in table.boards
        )
    assert event_from_bytes(event_to_bytes(event)) == event


def test_one_chosen_layout_on_every_table_needs_pieces_to_match():
    chosen = board(block(20, 12, 12, 6, "ruin"), block(50, 36, 12, 6, "ruin"), rules="")

    def event(count):
        return planned(asked(chosen, [SIZE] * count, [chosen], CLEAN))

    assert [items_on(each.layout) for *_, each in event(2).boards()] == [{"Chapel shell": 2}] * 2
    with pytest.raises(api.TerrainError, match=r"4 more ruins of 12×6.*on 3 tables"):
        event(5)


def test_the_pack_and_a_reprint():
    sections = list(pack_sections(small_event(), PAPERS["a4"], PackContents()))
    headed = [section for section in sections if section.has_head]
    assert all(re.fullmatch(r"Winter <Cup> · [^·]+ · [^·]+", section.title) for section in headed)
    kinds = Counter(section.subtitle.split()[0] for section in headed)
    assert kinds == {"Overview": 1, "Dawn": 2, "Hammer": 2, "Change-over": 2}
    assert [section.first_page for section in sections[len(headed) :]] == [0, 2, 3, 4, 5, 6, None]
    reprint = pack_sections(small_event(), PAPERS["a4"], PackContents(table=2, round=2))
    assert {one.title for one in reprint if one.has_head} == {"Winter <Cup> · Table 2 · Round 2"}


@pytest.mark.sweep(long=True)
def test_an_edit_that_breaks_the_rules_shows_in_the_overview_and_the_move_sheet(tmp_path):
    event = small_event()
    table = event.tables[0]
    first = table.boards[0].layout
    edited = table.boards[0].but(layout=first.with_added_pieces(first.terrain[0]))
    sections = pack_sections(
        event.with_table(table.with_board(0, edited)), PAPERS["a4"], PackContents()
    )
    (tmp_path / "a.pdf").write_bytes(pdf_bytes(sections, PAPERS["a4"], ""))
    text = " ".join(
        " ".join(text_of(page) for page in pypdf.PdfReader(tmp_path / "a.pdf").pages).split()
    )
    assert "NOT LEGAL" in text
    assert f"Take off Now at {first.terrain[0].label}" in text


def test_a_spare_takes_a_missing_piece_s_place_and_nothing_moves():
    event = small_event()
    table = event.tables[0]
    piece = table.boards[0].layout.terrain[0]
    [own] = (item for item in table.stock if item.name == piece.name)
    unfit = [
        own.but(name="Too long", width=own.width + 40, quantity=1),
        own.but(name="Wall", kind=Kind.OBSTACLE, quantity=1),
        own.but(name="Promised", table=2, quantity=1),
    ]
    event = event.but(items=(*merge_items(i for each in event.tables for i in each.stock), *unfit))
    assert spare_for(event, table, piece) is None

    spare = own.but(name="Old one", box="Attic", quantity=1)
    event = event.but(items=(*event.items, spare))
    assert spare_for(event, table, piece) == spare
    after = with_spare(event, table, piece, spare)
    assert after.tables[1] == event.tables[1]
    for old, new in zip(table.boards, after.tables[0].boards, strict=True):
        assert items_on(new.layout) - items_on(old.layout) == {"Old one": 1}
        assert items_on(old.layout) - items_on(new.layout) == {own.name: 1}
        assert [p.bounds for p in new.layout.pieces] == [p.bounds for p in old.layout.pieces]
        assert broken(new.layout) == broken(old.layout)
    assert sum(item.quantity for item in event.items) == sum(i.quantity for i in after.items) + 1
    standing_in = after.tables[0].boards[0].layout.piece(piece.id)
    assert spare_for(after, after.tables[0], standing_in) is None


@pytest.mark.parametrize(
    "change", [{"name": "Grove"}, {"box": "Van"}, {"width": 7.5}, {"kind": Kind.RUIN}]
)
def test_an_edited_item_is_edited_on_every_table_that_has_it(change):
    event = club_day()
    old, *others = event.items
    new = old.but(**change)
    after = change_collection(event, (new, *others)).event
    assert sum(i.quantity for t in after.tables for i in t.stock if i.but(quantity=5) == new) == 5
    for (_, _, before), (_, _, now) in zip(event.boards(), after.boards(), strict=True):
        assert not errors(now.layout)
        for was, piece in zip(before.layout.terrain, now.layout.terrain, strict=True):
            if was.name != old.name:
                assert piece == was
                continue
            left, _, right, _ = piece.own_footprint.bounds
            assert (piece.parts[0].item, right - left) == (
                new.name,
                pytest.approx(new.width, abs=0.05),
            )
            assert piece.kind is new.kind
            assert piece.centre == pytest.approx(was.centre, abs=0.01)


def test_an_edit_to_the_room_s_map_leaves_a_locked_table_that_has_the_same_kit():
    event = small_event()
    first = event.tables[0]
    locked = first.but(number=2).with_board(0, first.boards[0].but(locked=True))
    rounds = tuple(round_.but(is_shared=True) for round_ in event.rounds)
    event = event.but(rounds=rounds, tables=(first, locked, first.but(number=3)))
    edited = first.boards[0].layout.but(title="Edited")
    after = with_edited_board(event, first, 0, edited)
    assert [table.boards[0].layout.title == "Edited" for table in after.tables] == [
        True,
        False,
        True,
    ]


def test_owned_buildings_make_a_group_only_if_two_fit_within_the_limit():
    def ruin(name, width, depth, quantity):
        return Item(name=name, kind=Kind.RUIN, width=width, depth=depth, quantity=quantity)

    wall = Item(name="Wall", kind=Kind.OBSTACLE, width=6, depth=1, quantity=40)
    owned = (ruin("Large", 11, 7, 9), ruin("Lone", 3, 3, 1), ruin("Small", 4, 6, 20), wall)
    layouts = [playing.start(board().but(stock=owned), seed) for seed in range(4)]
    groups = [piece for layout in layouts for piece in layout.terrain if piece.roll == 11]
    assert {part.item for piece in groups for part in piece.parts} <= {"Small", "Wall", ""}
    assert {sum(part.item == "Small" for part in piece.parts) for piece in groups} == {2}
    for piece in (piece for layout in layouts for piece in layout.of_kind("ruin")):
        assert piece.size <= 12.01 or [p.item for p in piece.parts if p.item] == ["Large"]


def test_a_ruin_that_is_listed_as_clear_has_no_wall_that_blocks():
    ruin = Item(name="Glasshouse", kind=Kind.RUIN, width=8, depth=6, sight=Sight.CLEAR)
    assert {part.sight for part in piece_of(ruin).parts} == {"clear"}
