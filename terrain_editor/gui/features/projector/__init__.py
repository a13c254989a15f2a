"""Building by light: the board at true size on the real table, from a projector or a screen laid flat.

`commands.py` opens it. `projection.py` holds its state, which `view.py` paints and `controls.py` offers.
That state is what to show (`source.py`) and where it falls (`line_up.py`, kept by `memory.py`).
`displays.py` follows the displays as they come and go.
"""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import ActionSpec, FeatureSpec, lazy_calls_into

_lazy = lazy_calls_into(__name__)


FEATURE = FeatureSpec(
    actions={
        "build-by-light": ActionSpec(
            "Build by &Light…",
            "Show the outlines on the real table, with a projector or a screen laid flat",
            run=_lazy("commands:ProjectorCommands.open"),
        ),
    },
    places={"file-menu": {31: "build-by-light"}},
    hooks={hooks.BUILD_BY_LIGHT: _lazy("commands:ProjectorCommands.open")},
)
