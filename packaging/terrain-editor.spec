# PyInstaller's recipe. Run it through build.py, which draws the icon and finishes the folder.
import json
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
WORK = Path(workpath).parent

# These are compiled by mypyc, which hides their imports and keeps their code in a module beside them.
COMPILED = ("chardet", "tomli")
hidden = [module for package in COMPILED for module in collect_submodules(package)]
hidden += [file.name.partition(".")[0] for package in COMPILED for file in files(package) if "__mypyc." in file.parts[0]]
# Commands, rule sets, formats and the window's features are imported by name, on first use.
sources = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("terrain_editor/**/*.py"))
hidden += [".".join(source.parts).removesuffix(".__init__") for source in sources]

analysis = Analysis(
    [str(ROOT / "terrain_editor" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=hidden,
    runtime_hooks=[str(ROOT / "packaging" / "wine_hook.py")],
    datas=[
        (str(ROOT / "resources"), "terrain_editor/resources"),
        (str(ROOT / "docs"), "terrain_editor/resources/docs"),
        *collect_data_files("fonticon_mdi6"),
        *collect_data_files("chardet"),
        *collect_data_files("wh40kdc"),
        *copy_metadata("odfdo"),  # It looks up its own version as it loads.
    ],
    # Libraries import these only if they happen to be installed. readline is under the GPL.
    excludes=[
        "_pytest",
        "hypothesis",
        "mypy",
        "pkg_resources",
        "pygments",
        "pytest",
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
