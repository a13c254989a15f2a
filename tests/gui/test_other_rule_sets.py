import pytest

from terrain_editor import api
from terrain_editor.gui.base.widgets.charts import BarChart
from terrain_editor.model import Device
from terrain_editor.rules.guides import GuideKind
from terrain_editor.rulesets import playing, registry
from terrain_editor.rulesets.crates.types import make_crate
from tests.boards import block, board, broken
from tests.gui.test_playing import panel_text, roll
from tests.rules.test_crates_and_devices import FIVE, devices
from tests.sheets.test_setup_sheet import printed


def marks(user, mark):
    return [guide for guide in registry.list_guides(user.document.layout) if guide.mark is mark]


def last_line(user):
    return user.layout.progress.log[-1].text


def battle(editor, *pieces):
    user = editor(board(*pieces))
    user.show("Battle")
    return user


def resolve(user, button, dice):
    user.type("Real dice", dice, enter=False)
    user.push(button)


def test_a_real_scatter_die_sets_the_direction_of_one_marker(editor):
    user = editor(playing.start(board(rules="scatter"), 3, (1, 2)))
    user.push("Put a marker in each")
    user.choose("A real arrow points", "6 o'clock (south)")
    user.type("Or real dice", "3 4")
    assert playing.current_procedure(user.layout).state.markers[0].at == (12, 19)
    assert user.layout.progress.log[-1].text == "Marker 1 scatters 7 in to the south."
    assert user.find("A real arrow points").currentText() == "Roll it for me"


def test_scatter_stage_by_stage_then_a_profile_on_the_sheet(editor, tmp_path):
    user = editor(board())
    user.choose("Rules", "Scatter")
    user.type("Seed", "3", enter=False)
    user.push("Play It Out")
    user.push("Start the game")
    assert marks(user, GuideKind.SECTION)
    user.push("Put a marker in each")
    for _ in range(6):
        roll(user, "1 2")
    assert len(marks(user, GuideKind.ARROW)) == 6
    user.click((2, 2))
    assert "near the middle" in user.notice
    user.click((24, 24))
    user.push("Skip it")
    assert len(marks(user, GuideKind.MARKER)) == 7
    roll(user, "1")
    user.push("House")
    for _ in range(6):
        roll(user, "5")
    assert len(marks(user, GuideKind.FACING)) == 7
    user.push("Top up to 25%")
    user.push("Finish for us")
    assert user.layout.coverage >= 25

    user.click(user.piece("p1").centre)
    user.unfold("Doors and armour")
    user.choose("Material", "Concrete (12)")
    user.type("Doors", "3")
    user.double_click(user.piece("p1").centre)
    house = user.piece("p1").table_parts[0]
    door = house.shape.exterior.interpolate(house.profile.doors[0], normalized=True)
    user.drag((door.x, door.y), house.outline[1])
    assert user.piece("p1").parts[0].profile.doors[0] != house.profile.doors[0]
    assert "armour value 12 (concrete); 3 doors" in " ".join(
        line for page in printed(user.layout, tmp_path) for line in page
    )


def test_a_generated_scatter_board_can_be_topped_up(editor):
    user = editor(api.generate("scatter", seed=2))
    terrain = user.layout.terrain
    user.push("Top up to 25%")
    assert user.layout.terrain[: len(terrain)] == terrain
    assert (user.layout.coverage >= 25, user.steps) == (True, 1)


def test_impetus_from_the_armies_to_the_key(editor, tmp_path):
    user = editor(board())
    user.choose("Rules", "Impetus")
    user.menu("View", "Units", "H (Half")
    user.type("Seed", "3", enter=False)
    user.push("Play It Out")
    user.choose("Figures", "15 mm")

    def own_table(_):
        user.push("Mounted table")
        user.choose("Mounted 7", "Wood")
        user.push("OK")

    with user.answering(own_table):
        user.push("More settings…")
    user.focus()
    user.push("Start the game")
    user.type("Mounted units", "9")
    user.push("That is my army")
    user.push("That is my army")
    roll(user, "1 1")
    roll(user, "6 6")
    assert "Player 1 defends" in panel_text(user)
    roll(user, "3 4")
    user.type("Size", "4")
    user.click((20, 24))
    user.push("It does not block sight")
    assert (user.piece("p1").kind, user.piece("p1").parts[0].sight) == ("wood", "clear")
    assert user.piece("p1").size == pytest.approx(4 * 40 / 25.4, abs=0.01)
    roll(user, "3 4")
    assert marks(user, GuideKind.EXCLUSION)
    user.click((36, 24))
    assert "8H apart" in user.notice
    user.click((56, 24))
    user.push("It blocks sight")
    roll(user, "2 2")
    for point in ((36, 0), (36, 20), (36, 48)):
        user.click(point)
    user.push("It is uncrossable")
    roll(user, "1 2")
    assert "one river" in last_line(user)
    user.push("Finish for us")
    assert not broken(user.layout)
    text = " ".join(line for page in printed(user.layout, tmp_path) for line in page)
    assert all(
        words in text for words in ("Lengths are in H", "Within 1H of its edge", "Player 1 defends")
    )


def test_crates_snap_show_their_save_and_are_shot_to_pieces(editor):
    user = battle(
        editor,
        make_crate("large-metal").at((20, 20)),
        make_crate("small").at((30, 20)),
        make_crate("barrel").at((18, 20)),
    )
    with user.dragging((30, 20), (22.5, 20)):
        assert [guide.label for guide in marks(user, GuideKind.SAVE)] == ["2+"]
    assert user.piece("p2").x == 22
    user.drag((22, 20), (21.75, 20.5))
    assert not broken(user.layout)
    user.click((20, 20))
    user.type("Strength", "6")
    user.push("Flamer, melta or plasma")
    assert [
        row.bars[0].value for row in user.find("Odds for crate 1", kind=BarChart).rows
    ] == pytest.approx([61 / 216, 100 / 216, 45 / 216, 10 / 216])
    resolve(user, "Shoot", "4 3")
    assert "1 more die" in user.notice
    resolve(user, "Shoot", "4 3 3")
    assert user.piece("p1").name == "Small crate"
    user.canvas.setFocus()
    user.keys("Ctrl+Z")
    resolve(user, "Shoot", "4 6 6")
    assert (user.piece("p1"), len(marks(user, GuideKind.HIT))) == (None, 3)


def test_jumps_wait_off_the_table_and_a_skilled_character_picks(editor):
    user = battle(editor, *devices("gate", *FIVE))
    user.click(FIVE[2])
    user.push("Break Gate 3")
    user.click(FIVE[0])
    user.type("Unit", "Scouts")
    resolve(user, "Jump (D6)", "3")
    resolve(user, "Roll for Scouts", "4")
    assert "arrives touching Gate 4" in last_line(user)
    user.push("A skilled character")
    resolve(user, "Jump (D6)", "6 2")
    user.push("2: arrives touching Gate 2")
    assert "On a 2, Scouts arrives" in last_line(user)


def test_fields_overloads_panels_and_doors(editor):
    [panel] = devices("panel", (60, 24))
    user = battle(
        editor,
        *devices("generator", (20, 24), (40, 24)),
        *devices("door", (50, 30)),
        panel.but(device=Device(links=("p1",))),
        block(30, 32),
    )
    with user.dragging((30, 32), (30, 24)):
        [finding] = user.document.findings
        assert (finding.rule, finding.shape.length) == ("generator-sight", 20)
    user.click((20, 24))
    resolve(user, "Roll the saves (4+)", "5")
    resolve(user, "End the turn: roll for overloads", "2")
    assert marks(user, GuideKind.HIT)[0].shape.bounds == (19, 23, 41, 25)
    user.click((60, 24))
    user.show("Piece")
    user.push("Works Door 1")
    user.show("Battle")
    assert len(marks(user, GuideKind.LINK)) == 2
    resolve(user, "Shut down Generator 1 (4+)", "4")
    assert len(marks(user, GuideKind.FIELD)) == 1
    user.push("Open Door 1")
    assert user.piece("p3").parts[0].ground == "open"
    user.show("Piece")
    user.choose("State", "Broken")
    user.show("Battle")
    assert not user.find("Close Door 1").isEnabled()


def test_add_ons_go_on_any_board_at_once_or_by_hand(editor):
    user = editor(api.generate("scatter", seed=2))
    user.add("Crates")
    user.add("I Will Place Them Myself")
    user.add("Generators")
    user.click((36, 44))
    assert "edge" in user.notice
    for _ in range(2):
        user.push("Place it for me")
    spot = user.canvas.tool.region.representative_point()
    assert not user.referee.prompt.objection(user.referee.prompt.pose((spot.x, spot.y), 0))
    user.push("Finish for us")
    assert len(user.layout.of_kind("generator")) == 4
    assert not broken(user.layout)


def test_a_request_that_cannot_be_met_leaves_the_board(editor):
    user = editor(api.generate(table="44x30in", seed=1, settings={"gates": 11}))
    before = user.layout
    user.add("Gates")
    assert "of 11 gates fit" in user.notice
    assert user.layout is before
