import os
import subprocess
import sys


def test_without_opengl_it_says_so_and_the_rest_works(editor):
    user = editor()
    user.keys("F9")
    assert "needs OpenGL" in user.notice
    assert not user.window.editor.actions["view-3d"].isChecked()
    before = user.layout
    user.push("Generate")
    assert user.canvas.isVisible()
    assert user.layout.pieces != before.pieces


def test_the_view_as_mesa_renders_it(pytestconfig, display):
    """In a process of its own, since this one's Qt has no display."""
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/opengl"],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"TEST_DISPLAY": display},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
