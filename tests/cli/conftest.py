import shlex

import pytest

from terrain_editor.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder; gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run_line(line):
        with pytest.raises(SystemExit) as stop:
            main(shlex.split(line))
        return stop.value.code, *capsys.readouterr()

    return run_line
