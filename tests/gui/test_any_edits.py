import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from terrain_editor import api
from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from tests.gui.user import ALT, CTRL, NONE, SHIFT

KEYS = (
    "R H V Left Shift+Down Del Ctrl+D Ctrl+L Ctrl+G Ctrl+Shift+G "
    "Ctrl+C Ctrl+V Ctrl+X Ctrl+A Ctrl+R ] Return Esc B E P W I O S Ctrl+Z"
)
points = st.tuples(st.integers(0, 72), st.integers(0, 48))
edits = st.sampled_from(KEYS.split()) | st.tuples(
    points, points, st.sampled_from([NONE, NONE, SHIFT, CTRL, ALT])
)


@pytest.mark.sweep(long=True)
def test_any_run_of_edits_undoes_to_the_start_and_saves_whole(editor, seeds):
    user, start, steps = editor(), api.generate(seed=4), []

    @settings(max_examples=len(seeds(40, quick=3)))
    @given(st.lists(edits, min_size=8, max_size=25), st.sampled_from(["none", "turn", "west-east"]))
    def run(script, symmetry):
        first = pair_twins(start, symmetry)
        user.document.replace(first, None)
        user.window.editor.toolbox.use_default_tool()
        user.canvas.setFocus()
        for edit in ["]", *script]:
            if isinstance(edit, str):
                user.keys(edit)
            else:
                user.drag(*edit)
        assert layout_from_bytes(layout_to_bytes(user.layout)) == user.layout
        steps.append(user.steps)
        user.keys(*["Ctrl+Z"] * user.steps)
        assert user.layout == first

    run()
    assert sum(steps) > len(steps), "the edits must reach the board"
