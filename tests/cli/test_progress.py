import io
import sys
import time

import pytest

from terrain_editor.cli import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_long_work_is_shown_on_a_terminal_and_then_wiped(monkeypatch, qtbot):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    with progress.show_progress():
        progress.report(0.4)
        qtbot.waitUntil(lambda: "s, 40%" in terminal.getvalue(), timeout=30_000)
    assert terminal.getvalue().split("\r")[-2].isspace()


@pytest.mark.parametrize(("stream", "patience"), [(Terminal, 600), (io.StringIO, 0)])
def test_quick_work_and_a_log_get_nothing(monkeypatch, stream, patience):
    monkeypatch.setattr(sys, "stderr", written := stream())
    monkeypatch.setattr(progress, "_PATIENCE", patience)
    with progress.show_progress():
        time.sleep(0.3)
    assert not written.getvalue()
