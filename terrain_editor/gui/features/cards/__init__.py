"""Reading a board from a layout card.

`commands.py` takes the picture and opens the board. `dialog.py` shows a `draft.py` of what was read,
over the picture in `view.py`, and asks about its colours in `colour_rows.py`.
"""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import ActionSpec, FeatureSpec, lazy_calls_into

_lazy = lazy_calls_into(__name__)

FEATURE = FeatureSpec(
    actions={
        "read-card": ActionSpec(
            "Read a Layout &Card…",
            "Make a board from a picture or a page of a PDF. You can also drop or paste one",
            "image-outline",
            run=_lazy("commands:CardCommands.browse"),
        ),
    },
    places={"file-menu": {12: "read-card"}},
    hooks={hooks.READ_CARD: _lazy("commands:CardCommands.read")},
)
