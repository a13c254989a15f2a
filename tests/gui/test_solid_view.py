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


def test_starting_loads_nothing_of_the_3d_view():
    script = """
import sys
from terrain_editor.gui.window.application import Windows, create_application
application = create_application()
application.setOrganizationName("terrain-editor-tests")
Windows(application).add()
application.processEvents()
print(*sys.modules, flush=True)
import os
os._exit(0)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "terrain_editor.gui.window.window" in loaded
    assert not [name for name in loaded if "opengl" in name.lower() or "view3d" in name]
    assert "terrain_editor.drawing.solids.props" not in loaded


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
