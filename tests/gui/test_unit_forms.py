"""Picking usual units, measuring hulls, and giving a unit its special rules."""

from PySide6.QtWidgets import QCheckBox

from terrain_editor import api
from terrain_editor.editing import armies
from terrain_editor.gui.base.storage.stores import stored_armies, stored_hulls
from terrain_editor.library.games import builtin_game, game_names
from terrain_editor.library.usual_units import usual_units
from terrain_editor.model import Army, Base, Unit
from tests.armies import with_unit
from tests.boards import board
from tests.gui.clipping import cut_off
from tests.gui.mouse import Mouse
from tests.gui.test_planning import typing
from tests.gui.user import one_step

RHINO = Unit(id="a", name="Rhino", has_hull=True)


def planning(editor, layout):
    user = editor(layout)
    user.document.set_planning(True)
    return user


def units_of(user):
    return user.layout.army_of(1).units


def change(user, number, answer):
    with user.answering(answer):
        user.panel("Armies").roster.change_unit(units_of(user)[number])


def test_several_usual_units_and_another_are_added_as_one_step(editor, tmp_path):
    user = planning(editor, board().but(game="kings-of-war"))

    def pick(dialog):
        user.push("Add")
        assert dialog.problem.text() == "Pick a unit first."
        assert not cut_off(dialog)
        assert dialog.height() < 700
        user.type("Search units", "Cavalry regiments")
        user.push("Cavalry regiment")
        user.type("Move: Cavalry regiment", "fast", enter=False)
        user.push("Add")
        assert "not a length" in dialog.problem.text()
        user.type("Move: Cavalry regiment", "9", enter=False)
        Mouse(user).step("How many: Infantry horde", 1)
        user.type("Search units", "Dragon")
        assert "No usual unit has that name" in Mouse(user).read()
        user.push("Another unit…")

    with one_step(user), user.answering(pick, typing(user, Move="10")):
        user.push("Add a unit…")
    assert [(unit.name, unit.base.label, unit.height, unit.move) for unit in units_of(user)] == [
        ("Infantry horde", "200×80 mm", 2, 5),
        ("Cavalry regiment", "125×100 mm", 3, 9),
        ("Cavalry regiment", "125×100 mm", 3, 9),
        ("Dragon", "100×80 mm", 2, 10),
    ]
    api.save(user.layout, tmp_path / "army.json")
    assert api.load(tmp_path / "army.json").armies == user.layout.armies
    assert stored_armies().holds(user.layout.army_of(1))


def test_the_picker_stays_open_if_the_army_would_be_too_large(editor):
    user = planning(editor, board().but(game="old-world"))

    def pick(dialog):
        user.type("How many: Heavy cavalry", "4", enter=False)
        user.type("Models: Heavy cavalry", "99")
        assert "300 models at most" in dialog.problem.text()
        user.type("Models: Heavy cavalry", "6")

    with user.answering(pick):
        user.push("Add a unit…")
    assert [(unit.models, unit.is_swift) for unit in units_of(user)] == [(6, True)] * 4


def test_usual_units_suit_their_games():
    for game in map(builtin_game, game_names()):
        units = usual_units(game, 60)
        assert bool(units) == game.armies.ranked
        assert {unit.type for unit in units} - {""} == set(game.armies.types)
    third, fourth = (
        usual_units(builtin_game(key), 40) for key in ("kings-of-war", "kings-of-war-4")
    )
    assert [(u.base, u.move) for u in third] == [(u.base, u.move) for u in fourth]
    small = {unit.name: unit for unit in usual_units(builtin_game("impetus"), 40)}["Mounted"]
    assert (small.base.label, small.move) == ("80×53 mm", 6.299)


def test_a_hull_is_measured_once_for_its_namesakes_and_for_later_lists(editor):
    user = planning(editor, board().but(game="40k-11"))
    tray = user.panel("Armies")
    tray.roster.import_army(Army(1, "First", (RHINO, RHINO.but(id="b", doubts=("Odd.",)))))
    assert "to the 2 marked" in user.notice
    assert "Check 1 unit " in user.notice

    def measure(dialog):
        typing(user, Length="4.5", Width="7,5 cm")(dialog)
        assert "For inches" in dialog.problem.text()
        typing(user, Length="4.5in")(dialog)

    with user.answering(measure):
        user.click_row(tray.list, 0)
    hull = Base(75, 114.3, is_square=True)
    assert [unit.base for unit in units_of(user)] == [hull, hull]
    user.keys("Esc", "Ctrl+Z")
    assert (units_of(user)[1].base, stored_hulls().read()) == (None, {})
    user.keys("Ctrl+Shift+Z")

    tray.roster.import_army(Army(1, "Second", (RHINO.but(name="RHINO"),)))
    assert (units_of(user)[0].base, user.notice) == (hull, "Read 1 unit.")
    change(user, 0, typing(user, Width="130"))
    assert stored_hulls().read() == {"rhino": Base(114.3, 130, is_square=True)}

    tray.roster.replace_army(Army(1, "Old", (RHINO.but(has_hull=False),)))
    with user.answering():
        user.click_row(tray.list, 0)
    assert units_of(user)[0].base.depth == 130


def test_a_model_that_has_a_base_after_all_is_not_remembered_as_a_hull(editor):
    user = planning(editor, armies.with_new_units(board(), 1, [RHINO]))
    with user.answering(user.pushing("It has a base…"), typing(user, Base="60")):
        user.click_row(user.panel("Armies").list, 0)
    [unit] = units_of(user)
    assert (unit.base, unit.has_hull, stored_hulls().read()) == (Base(60, 60), False, None)


def test_special_rules_are_in_the_game_s_words_and_ok_clears_doubts(editor):
    details = {"doubts": ("It has too many models.",), "has_hull": True, "is_swift": True}
    layout = with_unit(board().but(game="40k-11"), 1, (30, 40), "115x75 square", **details)
    user = planning(editor, layout)

    def give_rules(dialog):
        assert "It has too many models." in Mouse(user).read()
        user.unfold("Special rules")
        for rule in ("Deep Strike", "Infiltrates", "Leader"):
            user.push(rule)
        assert not cut_off(dialog)
        typing(user, **{"Scout move": "9", "Models carried": "12"})(dialog)

    with one_step(user):
        change(user, 0, give_rules)
    rules = {"arrives_anywhere": True, "infiltrates": True, "is_leader": True}
    [before] = layout.army_of(1).units
    assert units_of(user) == (before.but(doubts=(), scouts=9, capacity=12, **rules),)
    assert user.layout.models == layout.models

    ticks = []

    def read_ticks(dialog):
        ticks.append([box.text() for box in dialog.findChildren(QCheckBox) if box.isVisible()])
        user.push("Cancel")

    for game in ("old-world", "kings-of-war"):
        user.document.edit("change the game", user.layout.but(game=game))
        change(user, 0, read_ticks)
    assert ticks == [["Has no base", "Flies", "Swiftstride", "Leader"], ["Has no base", "Flies"]]
