"""Gathers the licence notices of whatever PyInstaller put in the folder."""

import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

NOTICE_NAMES = ("licen", "copying", "notice", "sboms")  # The last lists what is compiled in.
TEXTS = Path(__file__).with_name("licences")
QT_PACKAGES = ("pyside6", "shiboken6")


def write_notices(bundled: Iterable[str], folder: Path) -> None:
    """`bundled` are the paths that the folder's files and modules were taken from."""
    sources = {Path(each).resolve() for each in bundled}
    shutil.copytree(TEXTS, folder)
    with (folder / "README.txt").open("a", encoding="utf-8") as index:
        for package in sorted(distributions(), key=lambda each: each.name.lower()):
            if package.name != "terrain-editor" and _is_bundled(package, sources):
                index.write(f"    {package.name} {package.version}: {_licence(package)}\n")
                _copy_notices(package, folder / package.name.lower())
    _copy_pythons_notices(sources, folder / "python")
    for name in _debian_packages(sources):
        if (licence := Path("/usr/share/doc", name, "copyright")).is_file():
            _copy(licence, folder / "system" / f"{name}.txt")
    if (folder / "system").is_dir():  # Debian's notices refer to these texts.
        shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")


def _copy_pythons_notices(sources: set[Path], folder: Path) -> None:
    base = Path(sys.base_prefix).resolve()
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), *base.glob("LICENSE*.txt"))
    if not (licence := next(filter(Path.is_file, places), None)):
        sys.exit(f"Python's licence is not in {base}.")
    _copy(licence, folder / "LICENSE.txt")
    for path in base.glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        notices = Path(record["extracted_package_dir"], "info", "licenses")
        if notices.is_dir() and any(base / file in sources for file in record["files"]):
            shutil.copytree(notices, folder / record["name"])


def _is_bundled(package: Distribution, sources: set[Path]) -> bool:
    home = Path(str(package.locate_file(""))).resolve()
    return any(home / file in sources for file in package.files or ())


def _licence(package: Distribution) -> str:
    """Packages state it in one of three fields; the last may hold the whole text."""
    if _is_qt(package):
        return "LGPL-3.0-only"  # Of those on offer, this is the one that we take.
    read = package.metadata.get_all
    classified = [each for each in read("Classifier", []) if each.startswith("License ::")]
    stated = read("License-Expression") or classified or read("License") or ["see its notice"]
    return str(stated[0]).split(" :: ")[-1].partition("\n")[0]


def _copy_notices(package: Distribution, folder: Path) -> None:
    for file in package.files or ():
        top, *rest = file.parts
        if top.endswith(".dist-info") and rest[0].lower().startswith(NOTICE_NAMES):
            inside = rest[1:] or rest  # Drops the `licenses/` of newer wheels.
            if file.name != "LicenseRef-Qt-Commercial.txt":
                _copy(Path(file.locate()), folder.joinpath(*inside))
    if _is_qt(package):  # Its wheels have only the commercial text, or none.
        for name in ("LGPL-3.txt", "GPL-3.txt"):
            _copy(TEXTS / name, folder / name)


def _is_qt(package: Distribution) -> bool:
    return package.name.lower().startswith(QT_PACKAGES)


def _debian_packages(sources: set[Path]) -> set[str]:
    libraries = [str(each) for each in sources if each.is_relative_to("/usr/lib")]
    if not libraries or not shutil.which("dpkg-query"):
        return set()
    # /lib is a link to /usr/lib, and dpkg knows each file under only one of the two.
    paths = [*libraries, *(each.removeprefix("/usr") for each in libraries)]
    found = subprocess.run(["dpkg-query", "--search", *paths], capture_output=True, text=True)
    return {line.partition(":")[0] for line in found.stdout.splitlines()}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
