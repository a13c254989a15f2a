"""The notices that go into the folder and the installer."""

import re
import runpy
from importlib import import_module
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "packaging" / "notices.py"
MODULES = ("PySide6.QtCore", "shiboken6", "shapely", "lxml.etree", "odfdo", "xlrd")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It has the notices of some real packages, and of a Qt wheel as Windows has them."""
    site = tmp_path_factory.mktemp("site")
    info = "pyside6_addons-6.9.3.dist-info"
    files = {
        "PySide6/opengl32sw.dll": "",
        f"{info}/METADATA": "Name: PySide6_Addons\nVersion: 6.9.3\nLicense: LGPL or commercial\n",
        f"{info}/licenses/LicenseRef-Qt-Commercial.txt": "For those who have paid.",
    }
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in files)
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    bundled = [site / "PySide6/opengl32sw.dll", *(import_module(name).__file__ for name in MODULES)]
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        runpy.run_path(str(SCRIPT))["write_notices"](bundled, site / "licences")
    return site / "licences"


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("package", ["pyside6_addons", "pyside6_essentials", "shiboken6"])
def test_qt_comes_with_the_lgpl_and_not_the_commercial_text(folder, package):
    assert re.search(
        r"LESSER GENERAL PUBLIC LICENSE\s+Version 3", read(folder / package / "LGPL-3.txt")
    )
    assert not list((folder / package).rglob("*Commercial*"))
    assert re.search(rf"(?i) {package} [\d.]+: LGPL-3.0-only\n", read(folder / "README.txt"))


def test_the_software_renderer_s_authors_are_named(folder):
    assert re.search(r"Mesa and LLVM.*opengl32sw\.dll", read(folder / "README.txt"))
    assert "Brian Paul" in read(folder / "Mesa.txt")
    assert "University of Illinois" in read(folder / "LLVM.txt")


def test_the_readers_of_spreadsheets_have_their_notices(folder):
    assert re.search(r"odfdo\n.*Dumonteil.*\n.*Apache-2.0.txt", read(folder / "README.txt"))
    assert "Lingfo" in read(folder / "xlrd" / "LICENSE")
    assert "Infrae" in read(folder / "lxml" / "LICENSE.txt")


def test_every_text_that_the_index_names_is_there(folder):
    named = set(re.findall(r"[\w./-]+\.txt|[\w/]+/LICENSE_\w+", read(folder / "README.txt")))
    # The project's own lies beside the program, and PyInstaller is no part of this folder.
    assert {name for name in named if not (folder / name).exists()} == {
        "LICENSE.txt",
        "pyinstaller/COPYING.txt",
    }
