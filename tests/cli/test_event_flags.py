"""The flags that state an event's kit, its details and its rounds."""

from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from terrain_editor import api
from terrain_editor.cli.events.rounds import list_rounds
from terrain_editor.drawing.images.photos import image_of
from terrain_editor.files.reading import read_event
from terrain_editor.library.games import builtin_game
from terrain_editor.model import KitLine, Layout
from tests.boards import block, board

CLUB = "name,kind,size,qty,box\nKnoll,hill,10x8,6,A\nCopse,wood,9x7,6,B\n"
LINE = (
    "event --collection club.csv --rules scatter --table 4x4 --tables 2 --rounds 1 --seed 1 -o gt"
)


def test_a_stated_kit_is_dealt_and_kept_with_the_event(run):
    Path("club.csv").write_text(CLUB)
    status, _, said = run(f"{LINE} --kit hill=3 --kit Hills=1 --kit forests=2")
    assert (status, "--kit hill=3 has no effect" in said) == (0, True)
    event = read_event(Path("gt/event.json"))
    assert event.kit == (KitLine("hill", 1), KitLine("wood", 2))
    kits = [{item.name: item.quantity for item in table.stock} for table in event.tables]
    assert kits == [{"Knoll": 1, "Copse": 2}] * 2


@pytest.mark.parametrize(
    "line", [f"{LINE} --kits boxes", "event --game kings-of-war --tables 1 --rounds 1 -o gt"]
)
def test_a_kit_that_has_no_effect_is_noted(run, line):
    Path("club.csv").write_text(CLUB)
    status, _, said = run(f"{line} --kit hill=1 --preview")
    assert (status, "--kit has no effect" in said) == (0, True)


def test_the_day_s_details_are_kept_with_a_logo_on_white(run):
    api.save(board(block(20, 20)), "a.json")
    logo = QImage(1800, 600, QImage.Format.Format_ARGB32)
    logo.fill(0)
    logo.save("logo.png")
    line = "event --layout a.json --tables 1 --rounds 2 -o gt"
    assert (
        run(f"{line} --date May --place Leeds --words Welcome --logo logo.png --time 9:30")[0] == 0
    )
    event = read_event(Path("gt/event.json"))
    details, kept = event.details, image_of(event.details.logo)
    assert (details.date, details.place, details.words) == ("May", "Leeds", "Welcome")
    assert [round_.time for round_ in event.rounds] == ["9:30", ""]
    assert (kept.width(), kept.height(), kept.pixelColor(5, 5).name()) == (900, 300, "#ffffff")
    for flags, message in (
        ("--name a\udcffb", "--name has characters"),
        ("--logo a.json", "a.json"),
        ("--time 9 --time 12 --time 3", "3 times for 2 rounds"),
        (f"--place {'x' * 501}", "500 characters at most"),
    ):
        status, _, said = run(f"{line} {flags}")
        assert (status, message in said) == (2, True)


def test_a_list_of_missions_is_not_split_within_a_title():
    missions = builtin_game("horus-heresy").missions
    first, second, *_ = (key for key in missions if "," in missions[key].name)
    typed = [f"{missions[first].name}, {second},{missions[second].name}", missions[first].name]
    rounds = list_rounds(
        Layout(game="horus-heresy"), [], 4, is_shared=True, deployments=typed, missions=[], seed=1
    )
    assert [asked.round.deployment for asked in rounds] == [first, second, second, first]
