import json
import os
import subprocess
import sys

# What it takes to have all on the graphics card. Drawing the frame is the card's work.
SCRIPT = """
import json, os, statistics, time
from terrain_editor import api
from terrain_editor.gui.window.application import create_application
from terrain_editor.gui.window.window import Window
from terrain_editor.gui.features.view3d.commands import View3dCommands
from terrain_editor.drawing.solids.props import mesh_of
application = create_application()
window = Window(api.generate(table="8x4", seed=0))
window.show()
window.editor.actions["view-3d"].trigger()
application.processEvents()
pane, document = window.editor.instance(View3dCommands).pane, window.document

def rebuilding(change):
    pane.hide()
    change()
    start = time.perf_counter()
    pane.isVisible = lambda: True
    pane._rebuild_scene()
    pane.view.makeCurrent()
    pane.view.board._upload_meshes()
    del pane.isVisible
    return (time.perf_counter() - start) * 1000

def move():
    layout = document.committed
    document.edit("move", layout.with_pieces([layout.terrain[3].moved(0.5, 0)]))

def resize():
    piece = document.committed.terrain[3]
    parts = tuple(part.but(height=part.height + 0.1) for part in piece.parts)
    document.edit("resize", document.committed.with_pieces([piece.but(parts=parts)]))

changes = mesh_of.cache_clear, move, resize
print(json.dumps([statistics.median(rebuilding(each) for _ in range(9)) for each in changes]), flush=True)
os._exit(0)
"""


def test_following_an_edit(figures, display, tmp_path):
    own = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "XDG_CONFIG_HOME": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], env=os.environ | own)
    whole, moving, changing = json.loads(printed)
    baseline = "building every piece", whole
    figures.report("The 3D view after a piece is moved, on 8×4", moving, "ms", "1/10", baseline)
    figures.report("The 3D view after a piece's height is changed", changing, "ms", "", baseline)
