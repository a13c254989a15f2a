import os
import sys

if sys.platform.startswith("linux") or "QT_QPA_PLATFORM" not in os.environ:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # The offscreen platform finds no fonts there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from tests.gui.user import User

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


@pytest.fixture
def seeds(request):
    """The seeds for a sweep of `count`: all with --thorough, else the first twentieth."""
    return lambda count: range(
        count if request.config.getoption("thorough") else max(2, count // 20)
    )


@pytest.fixture(autouse=True)
def _fresh_settings(qapp, tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TERRAIN_EDITOR_DATA", str(home))
    qapp.setOrganizationName("terrain-editor-tests")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))


@pytest.fixture
def editor(qtbot):
    """Opens a window on a layout, and gives a user to work it."""
    users = []

    def open_on(layout=None, size=(1366, 768)):
        users.append(User(qtbot, layout or api.generate(seed=4), size))
        return users[-1]

    yield open_on
    for user in users:
        user.leave()
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
