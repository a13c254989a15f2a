"""A feature of the window is one folder, and its code loads when it is first used."""

import inspect
import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from terrain_editor.gui import features
from terrain_editor.gui.base.specs import LazyCall
from terrain_editor.gui.window import commands

FLAGS = {
    "__init__.py": """
from terrain_editor.gui.base.specs import ActionSpec, FeatureSpec, MenuSpec, PanelSpec, lazy_calls_into

lazy = lazy_calls_into(__name__)
FEATURE = FeatureSpec(
    actions={
        "flag-name": ActionSpec("&Name It", "Name the board", keys="F12", run=lazy("code:name_board", "Flagged")),
        "tool-flag": ActionSpec("&Plant", "Plant a flag", tool=lazy("code:make_tool")),
        "flags": ActionSpec("Flags Panel", "Show the flags", panel="Flags"),
    },
    menus={"flags-menu": MenuSpec("F&lags")},
    places={
        "menu-bar": {25: "flags-menu"}, "flags-menu": {10: "flag-name tool-flag flags"}, "file-menu": {21: "flag-name"}
    },
    panels={"Flags": PanelSpec(lazy("code:make_panel"), "side", 30)},
)
""",
    "code.py": """
from PySide6.QtWidgets import QPushButton
from terrain_editor.gui.canvas.tools.tool import Tool

def name_board(editor, title):
    editor.document.edit("name it", editor.document.committed.but(title=title))

class FlagTool(Tool):
    def press(self, pointer):
        self.document.remarked.emit("A flag at {:.0f}, {:.0f}.".format(*pointer.at))

def make_tool(editor):
    return FlagTool(editor.document)

def make_panel(editor):
    return QPushButton("Raise the flag")
""",
}

FIRST_BOARD = """
import json, os, sys
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QMainWindow
from terrain_editor.cli import main

def list_modules(application):
    [window] = (widget for widget in application.topLevelWidgets() if isinstance(widget, QMainWindow))
    window.grab()
    at_first = list(sys.modules)
    for _ in range(2):  # The panels come after the first frame.
        application.processEvents()
    print(json.dumps([len(window.document.layout.terrain), at_first, list(sys.modules)]), flush=True)
    os._exit(0)

QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, os.environ["TERRAIN_EDITOR_DATA"])
if sys.argv[1] == "returning":
    QApplication.setOrganizationName("terrain-editor")
    QApplication.setApplicationName("terrain-editor")
    QSettings().setValue("game", "")
QApplication.exec = list_modules
main([])
"""
UNUSED_PACKAGES = [
    *("chardet", "contourpy", "openpyxl", "pypdfium2", "wh40kdc"),
    *("PySide6.QtOpenGL", "PySide6.QtPrintSupport"),
    *(
        f"terrain_editor.{name}"
        for name in ("api", "cards", "events", "files.exchange", "search", "sheets")
    ),
    "terrain_editor.drawing.solids",
    *(f"terrain_editor.rulesets.{name}" for name in ("alternate", "crates", "devices")),
    *(f"terrain_editor.rulesets.{name}" for name in ("impetus", "scatter", "tournament")),
]
UNUSED_FEATURES = ["armies", "cards", "event", "printing", "projector", "rulesets", "view3d"]
UNSEEN_PANELS = [
    *("balance.panel", "placement.panel", "terrain.palette", "terrain.inspector"),
    *("shelf.commands", "shelf.list_dialog", "shelf.picture_dialog"),
]


@pytest.fixture
def flags_folder(tmp_path, monkeypatch):
    """Adds a folder to the features, and gives the name of its module of code."""
    (tmp_path / "flags").mkdir()
    for name, text in FLAGS.items():
        (tmp_path / "flags" / name).write_text(text)
    monkeypatch.setattr(features, "__path__", [*features.__path__, str(tmp_path)])
    yield f"{features.__name__}.flags.code"
    for name in ("flags", "flags.code"):
        sys.modules.pop(f"{features.__name__}.{name}", None)


def texts_in(menu):
    return [action.text().replace("&", "") for action in menu.actions()]


def test_a_new_feature_is_one_folder(flags_folder, editor):
    user = editor()
    menu_bar = user.window.menuBar()
    assert texts_in(menu_bar)[-4:] == ["Generate", "Club", "Flags", "Help"]
    assert texts_in(menu_bar.actions()[0].menu())[7:11] == ["Save", "Save As…", "Name It", ""]
    assert flags_folder not in sys.modules

    user.keys("F12")
    assert user.layout.title == "Flagged"
    user.menu("Flags", "Plant")
    user.click((20, 10))
    assert user.notice == "A flag at 20, 10."
    user.menu("Flags", "Flags Panel")
    assert user.find("Raise the flag")


@pytest.mark.parametrize("user", ["new", "returning"])
def test_the_first_board_appears_without_the_code_that_it_does_not_use(user):
    printed = subprocess.check_output([sys.executable, "-c", FIRST_BOARD, user], env=os.environ)
    pieces, at_first, loaded = json.loads(printed)
    assert pieces > 0
    prefix = f"{features.__name__}."
    assert (f"{prefix}placement.board_page" in loaded) == (user == "returning")
    assert f"{prefix}placement.board_page" not in at_first
    unused = tuple(f"{package}." for package in UNUSED_PACKAGES)
    assert not [name for name in at_first if f"{name}.".startswith(unused)]
    unseen = tuple(f"{prefix}{panel}." for panel in UNSEEN_PANELS)
    assert not [name for name in loaded if f"{name}.".startswith(unseen)]
    code = tuple(f"{prefix}{feature}." for feature in UNUSED_FEATURES)
    assert not [name for name in loaded if name.startswith(code)]


def lazy_calls_in(value):
    if isinstance(value, LazyCall):
        yield value
    elif isinstance(value, tuple | list | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from lazy_calls_in(item)


def test_every_lazy_call_names_code_that_takes_its_arguments():
    calls = list(lazy_calls_in([commands.FEATURE, *features.find_features()]))
    assert len(calls) > 100
    for call in calls:
        target, method = call.load()
        function = getattr(target, method) if method else target
        inspect.signature(function).bind_partial("the editor or the instance", *call.arguments)


def test_every_action_control_and_menu_has_its_own_name_and_a_place_or_a_key():
    specs = [commands.FEATURE, *features.find_features()]
    declared = [name for spec in specs for name in (*spec.actions, *spec.controls, *spec.menus)]
    rows = (row for spec in specs for place in spec.places.values() for row in place.values())
    keyed = {name for spec in specs for name, action in spec.actions.items() if action.keys}
    assert Counter(declared) == Counter({name for row in rows for name in row.split()} | keyed)
