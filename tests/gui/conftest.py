import pickle

import pytest

from terrain_editor.gui.features.event.changes import maps
from tests.events import club_day
from tests.gui.organiser import Organiser


@pytest.fixture
def organise(editor, tmp_path, monkeypatch):
    """Opens an event. Its jobs are pickled as for a worker, but run here, which saves starting one."""

    def run_here(_window, _text, jobs):
        return [pickle.loads(pickle.dumps(job))(lambda _: None) for job in jobs]

    monkeypatch.setattr(maps, "run_with_progress", run_here)
    return lambda event=None: Organiser(editor(), tmp_path / "cup.json", event or club_day())
