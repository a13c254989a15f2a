"""Windows' Python under Wine, kept in build/wine/, with the project installed in it.

python3 packaging/wine.py ARGUMENTS    runs that Python, as in `-m pytest`
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
HOME = ROOT / "build" / "wine"
PYTHON = HOME / "python" / "python.exe"
HOOK = PACKAGING / "wine_hook.py"
FONTS = Path("/usr/share/fonts/truetype")
FONTS_KEY = r"HKEY_LOCAL_MACHINE\Software\Microsoft\Windows NT\CurrentVersion\Fonts"


def run(*command: str | Path, prefix: Path = HOME / "prefix") -> int:
    """Runs a Windows program under Wine, and returns its exit status.

    Its output goes through a pipe, since Python under Wine fails on a terminal or a file.
    """
    # Without these libraries on the path, PyInstaller leaves them out and says nothing.
    libraries = f"Z:{PYTHON.parent / 'Library' / 'bin'}".replace("/", "\\")
    own = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEPATH": libraries}
    own["WINEDLLOVERRIDES"] = "winedbg.exe=d"  # Or a crash would wait for a click.
    with subprocess.Popen(
        ["wine", *command],
        env=os.environ | own,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout or ():
            print(line.decode(errors="replace").rstrip(), flush=True)
    return process.returncode


def make_prefix(prefix: Path) -> None:
    """Makes a new Windows 10 in the folder `prefix`, with this machine's fonts."""
    if run("winecfg", "-v", "win10", prefix=prefix):
        sys.exit("Wine did not start.")
    install_fonts(prefix)


def install_fonts(prefix: Path) -> None:
    """Copies this machine's fonts into a Wine prefix, and lists them in its registry.

    Qt reads the folder when offscreen; on a screen it sees only what the registry lists.
    """
    lines = ["Windows Registry Editor Version 5.00", f"[{FONTS_KEY}]"]
    for font in FONTS.rglob("*.ttf"):
        shutil.copy(font, prefix / "drive_c" / "windows" / "Fonts")
        lines.append(f'"{font.stem} (TrueType)"="{font.name}"')
    listing = prefix / "fonts.reg"
    listing.write_text("\n".join(lines) + "\n", encoding="utf-16")
    if run("reg", "import", listing, prefix=prefix):
        sys.exit("Could not install the fonts under Wine.")


def prepare() -> None:
    """Installs Windows' Python and the project's libraries, unless they are up to date."""
    if missing := [tool for tool in ("wine", "micromamba") if not shutil.which(tool)]:
        sys.exit(f"Install {' and '.join(missing)} first: see docs/installing.md.")
    recipe = b"".join(map(Path.read_bytes, (ROOT / "pyproject.toml", PACKAGING / "wine.txt", HOOK)))
    stamp, wanted = HOME / "installed", hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Python under Wine. This takes a few minutes.", flush=True)
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir(parents=True)
    make_prefix(HOME / "prefix")
    create = ["micromamba", "create", "-y", "-q", "--platform", "win-64", "-c", "conda-forge"]
    if subprocess.call([*create, "-p", PYTHON.parent, "python=3.11"]):
        sys.exit("Could not fetch Python for Windows.")
    # micromamba puts pip where Linux would look, and Windows takes `lib` for `Lib`.
    shutil.rmtree(PYTHON.parent / "lib", ignore_errors=True)
    pip = ["-m", "pip", "install", "-q", "--no-warn-script-location"]
    wheels = ["--constraint", str(PACKAGING / "wine.txt"), "--editable", f"{ROOT}[folder,test]"]
    if run(PYTHON, "-m", "ensurepip") or run(PYTHON, *pip, *wheels):
        sys.exit("Could not install the libraries. Check the connection, and try again.")
    shutil.copy(HOOK, PYTHON.parent / "Lib" / "site-packages" / "sitecustomize.py")
    stamp.write_text(wanted)


if __name__ == "__main__":
    prepare()
    sys.exit(run(PYTHON, *sys.argv[1:]))
