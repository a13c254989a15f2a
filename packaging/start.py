"""Sets Terrain Editor up in its own virtual environment, and runs it.

python3 packaging/start.py [ARGUMENTS]        opens the editor, or runs a terrain-editor command
python3 packaging/start.py test [ARGUMENTS]   runs the tests; arguments go to pytest
"""

import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

INSTALLERS = {
    "apt-get": "apt-get install -y",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}
# Each library that Qt loads, and its package for each of the installers above.
LIBRARIES = {
    "libEGL.so.1": "libegl1 mesa-libEGL libglvnd",
    "libGL.so.1": "libgl1 mesa-libGL libglvnd",
    "libdbus-1.so.3": "libdbus-1-3 dbus-libs dbus",
    "libfontconfig.so.1": "libfontconfig1 fontconfig fontconfig",
    "libglib-2.0.so.0": "libglib2.0-0 glib2 glib2",
    "libxkbcommon.so.0": "libxkbcommon0 libxkbcommon libxkbcommon",
}
WINDOW_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1 libX11-xcb libx11",
    "libxcb-cursor.so.0": "libxcb-cursor0 xcb-util-cursor xcb-util-cursor",
    "libxcb-icccm.so.4": "libxcb-icccm4 xcb-util-wm xcb-util-wm",
    "libxcb-image.so.0": "libxcb-image0 xcb-util-image xcb-util-image",
    "libxcb-keysyms.so.1": "libxcb-keysyms1 xcb-util-keysyms xcb-util-keysyms",
    "libxcb-randr.so.0": "libxcb-randr0 libxcb libxcb",
    "libxcb-render-util.so.0": "libxcb-render-util0 xcb-util-renderutil xcb-util-renderutil",
    "libxcb-shape.so.0": "libxcb-shape0 libxcb libxcb",
    "libxcb-xkb.so.1": "libxcb-xkb1 libxcb libxcb",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0 libxkbcommon-x11 libxkbcommon-x11",
}
FONTS = "fonts-dejavu-core dejavu-sans-fonts ttf-dejavu"
FONT_FOLDERS = (
    Path("/usr/share/fonts"),
    Path.home() / ".local/share/fonts",
)  # As tests/fonts.conf.
VENV = f"python3.{sys.version_info.minor}-venv python3 python"


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)  # Standard output belongs to the command.


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font() -> bool:
    if shutil.which("fc-list"):
        return bool(subprocess.run(["fc-list"], capture_output=True).stdout)
    return any(FONT_FOLDERS[0].rglob("*.[ot]tf"))


def has_test_font() -> bool:
    """The tests use this font alone, so that text takes the same room on every machine."""
    return any(any(folder.rglob("DejaVuSans.ttf")) for folder in FONT_FOLDERS)


def missing_from_system(window: bool, testing: bool) -> dict[str, str]:
    """What a Linux machine lacks, and the packages that have it."""
    wanted = LIBRARIES | (WINDOW_LIBRARIES if window else {})
    missing = {library: packages for library, packages in wanted.items() if not loads(library)}
    if testing and not has_test_font():
        missing["the font DejaVu Sans"] = FONTS
    elif not has_font():
        missing["a font"] = FONTS
    if not importlib.util.find_spec("ensurepip"):
        missing["Python's venv module"] = VENV
    return missing


def install_on_system(missing: dict[str, str]) -> None:
    say(f"This machine lacks: {', '.join(missing)}.")
    installer = next(filter(shutil.which, INSTALLERS), None)
    if not installer:
        sys.exit("Install them with your package manager, then run this again.")
    column = list(INSTALLERS).index(installer)
    packages = sorted({names.split()[column] for names in missing.values()})
    is_root = getattr(os, "geteuid", lambda: 1)() == 0
    sudo = [] if is_root else ["sudo"]
    command = [*sudo, *INSTALLERS[installer].split(), *packages]
    if is_root or user_agrees(f"Run `{shlex.join(command)}`? [y/N] "):
        if installer == "apt-get":
            subprocess.call([*sudo, "apt-get", "update"], stdout=sys.stderr)
        if subprocess.call(command, stdout=sys.stderr) == 0:
            return
    sys.exit(f"Run this, then start again:\n\n    {shlex.join(command)}\n")


def user_agrees(question: str) -> bool:
    can_ask = sys.stdin.isatty() and shutil.which("sudo") is not None
    return can_ask and input(question).strip().lower() in ("y", "yes")


def run_setup_step(command: list[str | Path]) -> int:
    """Shows its output only once it has ended, since Python's tools answer Ctrl+C with a traceback."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        status = subprocess.call(command, cwd=ROOT, stdout=output, stderr=output)
        output.seek(0)
        if said := output.read().strip():
            say(said)
    return status


def hand_over(command: list[str | Path], folder: Path | None = None) -> int:
    """Runs a program that answers Ctrl+C itself, waits for it whatever comes, and ends as it did."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)  # The program would inherit SIG_IGN.
    status = subprocess.call(command, cwd=folder)
    signal.signal(signal.SIGINT, usual)
    if status == -signal.SIGINT:  # So that a shell's loop stops too.
        signal.raise_signal(signal.SIGINT)
    return 128 - status if status < 0 else status


def install(extra: str) -> None:
    """Installs the project in place, unless that is done for this very `pyproject.toml`."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{sys.version}".encode()
    stamp = ENVIRONMENT / f"installed{extra}"
    wanted = hashlib.sha256(recipe).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    say("Setting up. The first time, this takes a minute or two.")
    has_pip = PYTHON.exists() and not subprocess.call(
        [PYTHON, "-m", "pip", "-V"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    if not has_pip and run_setup_step([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit(f"Could not make a virtual environment in {ENVIRONMENT}.")
    if run_setup_step([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]):
        sys.exit("Could not install the libraries. Check the connection, and try again.")
    for link in ENVIRONMENT.glob("**/site-packages/*terrain_editor.pth"):
        # Python 3.11 reads it in the system's code page, which garbles a folder's accents.
        link.write_text(os.path.relpath(ROOT, link.parent))
    run_setup_step([PYTHON, "-m", "compileall", "-q", ROOT / "terrain_editor"])
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.hexversion < 0x030B0000:
        sys.exit("Terrain Editor needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    window = bool(shutil.which("Xvfb")) if testing else "DISPLAY" in os.environ
    if sys.platform.startswith("linux") and (missing := missing_from_system(window, testing)):
        install_on_system(missing)
    install("[test]" if testing else "")
    if testing:
        workers = (
            []
            if any("benchmarks" in each for each in arguments)
            else ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        )
        return hand_over([PYTHON, "-m", "pytest", *workers, *arguments[1:]], ROOT)
    return hand_over([PYTHON, "-m", "terrain_editor", *arguments])


if __name__ == "__main__":
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C then ends it with no traceback.
    sys.exit(main(sys.argv[1:]))
