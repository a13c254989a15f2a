import gc
import math
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random, SystemRandom

if display := os.environ.get("TEST_DISPLAY"):  # For tests/opengl and tests/displays.
    os.environ.update(QT_QPA_PLATFORM="xcb", DISPLAY=display)
elif sys.platform.startswith("linux") or "QT_QPA_PLATFORM" not in os.environ:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.pop("DISPLAY", None)
os.environ["FONTCONFIG_FILE"] = str(Path(__file__).with_name("fonts.conf"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the editor does.
if sys.platform == "win32":  # The offscreen platform finds no fonts there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.gui.base.dialogs import progress
from terrain_editor.gui.window.application import Application
from tests import printers
from tests.gui.user import User

os.environ.update(printers.ENVIRONMENT)
gc.set_threshold(100_000)  # Left alone, the collector takes a fourteenth of the time.

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the sweeps over all their seeds")


def pytest_configure(config):
    """xdist's workers inherit the folder in which tests/events.py keeps what it has planned."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.TemporaryDirectory(prefix="terrain-editor-events-")
        config.add_cleanup(folder.cleanup)
        os.environ["TEST_EVENTS"] = folder.name


def pytest_collection_finish():
    """What is loaded by now stays, so the collector need not look at it again."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    for item in items:
        marker = item.get_closest_marker("long_cases")
        if marker and any(word in item.callspec.id for word in marker.args):
            item.add_marker(pytest.mark.sweep(long=True), append=False)


def pytest_runtest_setup(item):
    sweep = item.get_closest_marker("sweep")
    if sweep and sweep.kwargs.get("long") and not item.config.getoption("thorough"):
        pytest.skip("It is long, and runs with --thorough.")


@pytest.fixture(scope="session")
def qapp_cls():
    return Application


@pytest.fixture(scope="session", autouse=True)
def _one_font(qapp):
    if not QFontDatabase.families():
        pytest.exit("The tests need DejaVu Sans. `python3 packaging/start.py test` installs it.", 1)


@pytest.fixture
def seeds(request):
    """The seeds for a sweep of `count`: all with --thorough, else `quick` or a twentieth."""
    return lambda count, quick=0: range(
        count if request.config.getoption("thorough") else quick or max(2, count // 20)
    )


@pytest.fixture(autouse=True)
def _repeatable_chance(request, monkeypatch):
    """Where the editor draws a seed of its own, a test gets the same ones in every run."""
    monkeypatch.setattr(SystemRandom, "randrange", Random(request.node.name).randrange)


@pytest.fixture(autouse=True)
def _fresh_settings(qapp, tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TERRAIN_EDITOR_DATA", str(home))
    qapp.setOrganizationName("terrain-editor-tests")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))


@pytest.fixture(autouse=True)
def _quick_computer(monkeypatch):
    """Whether work is slow enough for a progress dialog must not depend on the machine."""
    monkeypatch.setattr(progress, "PATIENCE", math.inf)


@pytest.fixture
def slow_computer(monkeypatch):
    """Gives a context in which any work with steps gets its progress dialog, and shows every step."""

    @contextmanager
    def slowly():
        with monkeypatch.context() as patch:
            patch.setattr(progress, "PATIENCE", 0)
            patch.setattr(progress, "FRAME", 0)
            yield

    return slowly


@cache
def _usual_board():
    return api.generate(seed=4)


@pytest.fixture
def editor(qtbot):
    """Opens a window on a layout, and gives a user to work it."""
    users = []

    def open_on(layout=None, size=(1366, 768)):
        users.append(User(qtbot, layout or _usual_board(), size))
        return users[-1]

    yield open_on
    for user in users:
        user.leave()
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def display():
    """The name of a virtual X display, on which Mesa offers OpenGL."""
    yield from _serve_display("1600x900x24")


@pytest.fixture
def wide_display():
    """The name of a virtual X display that has room for a laptop's screen beside a projector's."""
    yield from _serve_display("3286x1080x24")


def _serve_display(size):
    if not shutil.which("Xvfb"):
        pytest.skip("It needs Xvfb and Mesa.")
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-noreset", "-screen", "0", size]
    with subprocess.Popen(command, pass_fds=[writing]) as server, os.fdopen(reading) as told:
        os.close(writing)
        try:
            yield f":{told.readline().strip()}"
        finally:
            server.terminate()
