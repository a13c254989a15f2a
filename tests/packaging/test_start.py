"""`start.py` on a pretend Linux machine, where commands are noted and not run."""

import importlib.util
import os
import shlex
import site
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "packaging" / "start.py"


class Machine:
    def __init__(self, folder):
        self.programs = {"apt-get", "sudo"}
        self.lacks = set()
        self.user = 1000
        self.answer = None  # None: there is no terminal to ask in.
        self.failing = None
        self.variables = {"DISPLAY": ":0"}
        self.commands = []
        self.said = []
        self.project = folder / "pyproject.toml"
        self.project.write_text("first")

        spec = importlib.util.spec_from_file_location("start", SCRIPT)
        self._script = script = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(script)
        script.ROOT, script.ENVIRONMENT = folder, folder / ".venv"
        script.PYTHON = script.ENVIRONMENT / "python"
        script.loads = lambda library: library not in self.lacks
        script.has_font = lambda: "font" not in self.lacks
        script.say = self.said.append
        script.input = lambda _: self.answer
        script.importlib = SimpleNamespace(util=SimpleNamespace(find_spec=lambda _: True))
        script.os = SimpleNamespace(geteuid=lambda: self.user, environ=self.variables, path=os.path)
        script.has_test_font = lambda: not {"font", "DejaVu"} & set(self.lacks)
        script.shutil = SimpleNamespace(which=lambda name: name if name in self.programs else None)
        script.subprocess = SimpleNamespace(call=self._call, DEVNULL=None)
        terminal = SimpleNamespace(isatty=lambda: self.answer is not None)
        script.sys = SimpleNamespace(**vars(script.sys) | {"platform": "linux", "stdin": terminal})

    def _call(self, command, **_):
        self.commands.append(shlex.join(map(str, command)))
        if command[1:3] == ["-m", "venv"]:
            self._script.ENVIRONMENT.mkdir(exist_ok=True)
            self._script.PYTHON.touch()
        return 3 if self.failing and self.failing in self.commands[-1] else 0

    def start(self, *arguments):
        self.commands.clear()
        return self._script.main(list(arguments))

    def ran(self, words):
        return any(words in command for command in self.commands)


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize("answer", [None, "", "n"])
@pytest.mark.parametrize(
    ("installer", "command"),
    [
        ("apt-get", "sudo apt-get install -y fonts-dejavu-core libxcb-cursor0"),
        ("dnf", "sudo dnf install -y dejavu-sans-fonts xcb-util-cursor"),
        ("pacman", "sudo pacman -S --needed --noconfirm ttf-dejavu xcb-util-cursor"),
    ],
)
def test_it_prints_the_exact_command_when_it_may_not_install(machine, installer, command, answer):
    machine.programs, machine.answer = {installer, "sudo"}, answer
    machine.lacks = {"libxcb-cursor.so.0", "font"}
    with pytest.raises(SystemExit, match=f"\n    {command}\n"):
        machine.start()
    assert not machine.commands


@pytest.mark.parametrize(("user", "answer", "sudo"), [(0, None, ""), (1000, "y", "sudo ")])
def test_it_installs_as_root_or_after_asking(machine, user, answer, sudo):
    machine.user, machine.answer, machine.lacks = user, answer, {"libEGL.so.1"}
    assert machine.start() == 0
    assert f"{sudo}apt-get install -y libegl1" in machine.commands


def test_it_names_what_is_missing_where_it_knows_no_installer(machine):
    machine.programs, machine.lacks = set(), {"libEGL.so.1"}
    with pytest.raises(SystemExit, match="your package manager"):
        machine.start()
    assert "libEGL.so.1" in machine.said[0]


def test_the_tests_need_no_window_libraries(machine):
    machine.lacks = {"libxcb-cursor.so.0"}
    assert machine.start("test", "-k", "river") == 0
    assert machine.ran("-m pytest")
    assert machine.commands[-1].endswith("-k river")


def test_only_the_tests_need_their_own_font(machine):
    machine.user, machine.lacks = 0, {"DejaVu"}
    machine.start()
    assert not machine.ran("apt-get")
    machine.start("test")
    assert "apt-get install -y fonts-dejavu-core" in machine.commands


def test_arguments_and_the_exit_code_pass_through(machine):
    machine.failing = "-m terrain_editor check 'my board.json'"
    assert machine.start("check", "my board.json") == 3


def test_it_installs_again_only_when_the_project_changes(machine):
    machine.start()
    assert machine.ran("pip install")
    machine.start()
    assert not machine.ran("pip install")
    machine.project.write_text("second")
    machine.start()
    assert machine.ran("pip install")


def test_a_failed_install_is_tried_again(machine):
    machine.failing = "pip install"
    with pytest.raises(SystemExit, match="Could not install"):
        machine.start()
    machine.failing = None
    machine.start()
    assert machine.ran("pip install")


def test_the_project_is_found_from_a_folder_with_accents(tmp_path, monkeypatch):
    folder = tmp_path / "Gelände"
    link = folder / ".venv" / "Lib" / "site-packages" / "_editable_impl_terrain_editor.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(folder), "utf-8")
    Machine(folder).start()
    assert link.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [*sys.path])
    site.addsitedir(str(link.parent))
    assert sys.path[-1] == str(folder)
