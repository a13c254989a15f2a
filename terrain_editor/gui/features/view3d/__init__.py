"""The 3D view of the board, beside the plan or in its place."""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import (
    ActionSpec,
    FeatureSpec,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)


FEATURE = FeatureSpec(
    actions={
        "view-3d": ActionSpec(
            "&3D View",
            "See the board as it will stand",
            "cube-outline",
            "F9",
            _lazy("commands:View3dCommands.toggle_view"),
            starts_checked=False,
        ),
        "look-from-here": ActionSpec(
            "Loo&k from Here",
            "Put the 3D view's eye at the selected model, or at the pointer",
            "eye-outline",
            "Shift+F9",
            _lazy("commands:View3dCommands.look_from_here"),
        ),
    },
    places={
        "view-menu": {10: "view-3d"},
        "toolbar-end": {31: "view-3d"},
        "on-pieces": {62: "look-from-here"},
        "on-others": {60: "look-from-here"},
        "on-table": {22: "look-from-here"},
    },
    hooks={hooks.PICTURE_OF_3D_VIEW: _lazy("commands:View3dCommands.take_picture")},
)
