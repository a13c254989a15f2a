import pytest

from tests.gui.real_display import run_on_display


def test_without_opengl_it_says_so_and_the_rest_works(editor):
    user = editor()
    user.keys("F9")
    assert "needs OpenGL" in user.notice
    assert not user.window.editor.actions["view-3d"].isChecked()
    before = user.layout
    user.push("Generate")
    assert user.canvas.isVisible()
    assert user.layout.pieces != before.pieces


@pytest.mark.sweep(long=True)
def test_the_view_as_mesa_renders_it(pytestconfig, display):
    done = run_on_display(pytestconfig, "tests/opengl", display)
    assert done.returncode == 0, done.stdout + done.stderr
