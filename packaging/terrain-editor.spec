# PyInstaller's recipe. Run it through build.py, which draws the icon and finishes the folder.
import json
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH).parent
WORK = Path(workpath).parent
QTAWESOME = Path(find_spec("qtawesome").origin).parent

analysis = Analysis(
    [str(ROOT / "terrain_editor" / "__main__.py")],
    pathex=[str(ROOT)],
    # Commands are imported by name, on first use.
    hiddenimports=[f"terrain_editor.cli.{path.stem}" for path in ROOT.glob("terrain_editor/cli/[a-z]*.py")],
    datas=[
        (str(ROOT / "resources"), "terrain_editor/resources"),
        (str(ROOT / "docs" / "guide.md"), "terrain_editor/resources"),
        # The editor finds this package and reads one font from it, but never imports it.
        (str(QTAWESOME / "__init__.py"), "qtawesome"),
        (str(QTAWESOME / "fonts" / "materialdesignicons6*"), "qtawesome/fonts"),
        *collect_data_files("wh40kdc"),
    ],
    # Libraries import these only if they happen to be installed. readline is under the GPL.
    excludes=[
        "_pytest",
        "hypothesis",
        "mypy",
        "pkg_resources",
        "pygments",
        "pytest",
        "qtawesome",
        "readline",
        "rich",
        "setuptools",
        "tkinter",
    ],
)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(WORK / "icon.ico") if sys.platform == "win32" else None,
        upx=False,
    )


modules = PYZ(analysis.pure)
programs = [program("terrain-editor", console=True)]
if sys.platform == "win32":  # There a program either has a console or cannot print.
    programs.append(program("Terrain Editor", console=False))
COLLECT(*programs, analysis.binaries, analysis.datas, name="terrain-editor", upx=False)

bundled = [source for _, source, _ in (*analysis.pure, *analysis.binaries, *analysis.datas)]
(WORK / "bundled.json").write_text(json.dumps(bundled), encoding="utf-8")
