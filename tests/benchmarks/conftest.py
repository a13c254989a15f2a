"""Benchmarks report figures and their ratio to a baseline from the same run. None asserts a time."""

import compileall
import gc
import statistics
import subprocess
import sys
import time
import zipfile
from functools import cache

import pytest

_LINES = []
RELEASE = "1a3b92b"
"""The commit that is the baseline wherever the program has no plainer way to do the same job."""


class Figures:
    @staticmethod
    def times(action, arguments):
        """Milliseconds that `action` takes on each argument."""
        taken = []
        for argument in arguments:
            start = time.perf_counter()
            action(argument)
            taken.append((time.perf_counter() - start) * 1000)
        return taken

    @classmethod
    def median(cls, action, arguments):
        return statistics.median(cls.times(action, arguments))

    @staticmethod
    def report(what, value, unit, target="", baseline=None):
        """`baseline` is a name, and its figure in the same unit."""
        line = f"{what}: {value:,.1f} {unit}" + (f" (target {target})" if target else "")
        if baseline:
            ratio = value / baseline[1]
            relation = f"{ratio:.2f} times" if ratio >= 0.5 else f"1/{1 / ratio:.3g} of"
            line += f"; {relation} {baseline[0]} ({baseline[1]:,.1f} {unit})"
        _LINES.append(line)


@pytest.fixture
def figures():
    gc.freeze()  # As the editor does once it has loaded.
    return Figures


@pytest.fixture(scope="session")
def release_folder(tmp_path_factory, pytestconfig):
    """Gives a folder that holds the code of a commit, taken out of git's history."""

    @cache
    def unpack(commit):
        folder = tmp_path_factory.mktemp("release")
        archive = ["git", "archive", "-o", folder / "code.zip", commit]
        if subprocess.run(archive, cwd=pytestconfig.rootpath).returncode:
            pytest.skip("The baseline needs the project's git history.")
        with zipfile.ZipFile(folder / "code.zip") as code:
            code.extractall(folder)
        compileall.compile_dir(folder / "terrain_editor", quiet=1)
        return folder

    return unpack


@pytest.fixture(scope="session")
def run_release(release_folder):
    """Runs a script on the code of a commit, and gives what it prints."""

    def run(commit, script):
        return subprocess.check_output([sys.executable, "-c", script], cwd=release_folder(commit))

    return run


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    for line in _LINES:
        terminalreporter.line(line)
