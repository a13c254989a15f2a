"""Builds the Windows installer, on Windows or through Wine.

python3 packaging/installer.py [--output dist]
"""

import argparse
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import start
import wine

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent


def find_makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # It keeps itself off the path.
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    sys.exit("Install NSIS first: see docs/installing.md.")


def build_folder(output: Path) -> Path:
    arguments = [str(PACKAGING / "build.py"), "--output", str(output)]
    if os.name == "nt":
        start.install("[folder]")
        failed = subprocess.call([start.PYTHON, *arguments])
    else:
        wine.prepare()
        failed = wine.run(wine.PYTHON, *arguments)
    if failed:
        sys.exit("The folder could not be built: see above.")
    return output / "terrain-editor"


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the Windows installer.")
    parser.add_argument(
        "--output", type=Path, default=ROOT / "dist", help="where to put it (default: dist)"
    )
    output, makensis = parser.parse_args().output.resolve(), find_makensis()
    version = runpy.run_path(str(ROOT / "terrain_editor" / "__init__.py"))["__version__"]
    installer = output / f"terrain-editor-{version}-setup.exe"
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        given = {"FOLDER": build_folder(Path(work)), "INSTALLER": installer, "VERSION": version}
        defines = [f"-D{name}={value}" for name, value in given.items()]
        if subprocess.call([makensis, "-V2", "-WX", *defines, PACKAGING / "installer.nsi"]):
            sys.exit("NSIS failed: see above.")
    print(f"Built {installer}")


if __name__ == "__main__":
    main()
