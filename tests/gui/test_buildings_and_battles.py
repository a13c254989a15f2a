import numpy as np
import pytest

from terrain_editor import api
from terrain_editor.editing import arranging, reshaping
from terrain_editor.library.pieces.parts.openings import with_openings
from terrain_editor.model import Profile
from terrain_editor.rulesets import playing
from tests.boards import block, board, errors
from tests.rules.test_hangar import with_hangar
from tests.sheets.test_scenery import DRESSED
from tests.sheets.test_setup_sheet import printed

OPENINGS = Profile(doors=(0.125,), fire_points=(0.375,), ladders=(0.75,))
HOUSE = board(block(30, 20, 8, 8, part={"profile": OPENINGS}))


def places(piece):
    openings = reshaping.openings_of(piece.table_parts[0])
    return {(each.sort, each.number): tuple(np.round(each.at, 2)) for each in openings}


def test_openings_come_and_go_without_the_others_moving(editor):
    user = editor(HOUSE)
    user.click((30, 20))
    user.unfold("Doors and armour")
    for label in ("Doors", "Fire points", "Ladders"):
        before = places(user.piece("p1"))
        user.type(label, "2")
        after = places(user.piece("p1"))
        assert before.items() < after.items()
        assert len(set(after.values())) == len(before) + 1
    user.click(after["doors", 0])
    user.keys("Delete")
    assert set(places(user.piece("p1")).values()) == set(after.values()) - {after["doors", 0]}


def test_the_select_tool_drags_an_opening_along_the_walls(editor):
    user = editor(HOUSE)
    before = places(user.piece("p1"))
    user.click((30, 20))
    user.drag(before["doors", 0], (27, 22))
    assert places(user.piece("p1")) == before | {("doors", 0): (26, 22)}
    assert (user.piece("p1").centre, user.steps) == ((30, 20), 1)
    user.drag((30, 20), (40, 20))
    assert user.piece("p1").centre == (40, 20)
    user.keys("Delete")
    assert not user.layout.pieces


def test_openings_keep_their_places(tmp_path):
    house = HOUSE.pieces[0].but(parts=(with_openings(HOUSE.pieces[0].parts[0], 2, 3),))
    before = places(house)
    assert (
        places(reshaping.with_point_added(house, 0, (27, 14), HOUSE.table))["doors", 0]
        == (before["doors", 0])
    )
    pulled = places(reshaping.with_point_moved(house, 0, 0, (20, 10), HOUSE.table))
    assert pulled["doors", 0] == before["doors", 0]
    part = house.parts[0]
    long = reshaping.with_openings_kept(part, arranging.stretch_piece(house, 2, 1).parts[0])
    assert places(house.but(parts=(long,))) == {
        key: pytest.approx((2 * x - 30, y), abs=0.02) for key, (x, y) in before.items()
    }
    flipped = HOUSE.with_pieces([house.flipped((30, 20), north_south=False)])
    for name in ("a.json", "a.geojson"):
        api.export(flipped, tmp_path / name)
        assert places(api.load(tmp_path / name).pieces[0]) == {
            key: pytest.approx((60 - x, y), abs=0.02) for key, (x, y) in before.items()
        }


def test_a_structure_climbed_by_ladders_has_some_and_the_key_names_them(tmp_path):
    tower = block(30, 20, 8, 8, part={"profile": Profile(climb="ladders")})
    tower = tower.but(parts=(with_openings(tower.parts[0], 1, 0),))
    text = " ".join(printed(board(tower), tmp_path)[0])
    assert all(each in text for each in ("2 ladders", "Ladder: a way up", "Door: a way in"))
    assert "Window" not in text


def test_a_hangar_moves_with_its_crates_and_each_can_still_be_shot(editor):
    layout = with_hangar()
    user = editor(layout)
    x, y = layout.pieces[0].centre
    user.drag((x, y), (x + 10, y + 6))
    steps = {
        (round(new.x - old.x, 2), round(new.y - old.y, 2))
        for old, new in zip(layout.pieces, user.layout.pieces, strict=True)
    }
    assert len(steps) == 1
    assert steps != {(0, 0)}
    assert not errors(user.layout)

    moved = user.layout
    user.click(user.piece("p5").centre)
    assert user.document.selection == {"p5"}
    user.show("Battle")
    user.type("Real dice", "6 6 6", enter=False)
    user.push("Shoot")
    assert not user.piece("p5")
    user.push("Return to the set-up")
    assert user.layout.pieces == moved.pieces
    assert not user.find("Return to the set-up").isEnabled()
    user.keys("Ctrl+Z")
    assert not user.piece("p5")


def test_a_person_places_the_hangar(editor):
    user = editor(playing.start_add_on(board(block(10, 10), crates="hangar"), "crates", people=[1]))
    user.click((14, 12))
    assert len(user.layout.pieces) == 1
    user.click((40, 24))
    assert user.piece("p3").footprint.convex_hull.bounds == pytest.approx((30, 17, 50, 31))


def test_a_tick_leaves_the_scenery_out_of_an_export(editor, tmp_path):
    user = editor(DRESSED)

    def untick(dialog):
        user.choose("What to export", "Shapes as GeoJSON", dialog)
        user.push("With scenery", dialog)
        user.push("Export…", dialog)

    with user.answering(untick, user.naming(tmp_path / "a.geojson")):
        user.menu("File", "Export")
    assert len(api.load(tmp_path / "a.geojson").pieces) == 1


def test_a_hangar_that_must_shrink_says_so_however_it_is_added(editor):
    strips = (block(36, y, 72, 16).but(locked=True) for y in (8, 40))
    user = editor(board(*strips, crates="hangar", **{"add-crates": True}))
    why = "not 20 × 14 in: the terrain leaves no room"
    user.add("Crates")
    assert why in user.notice
    user.keys("Ctrl+Z", "F5")
    assert why in user.notice
    user.keys("Ctrl+Z")
    user.add("I Will Place Them")
    user.add("Crates")
    assert not user.notice
    user.push("Place it for me")
    assert why in user.notice
