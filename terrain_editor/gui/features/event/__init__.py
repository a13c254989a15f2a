"""Planning an event of many tables and rounds, in a window of its own."""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import (
    ActionSpec,
    FeatureSpec,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)


FEATURE = FeatureSpec(
    actions={
        "event-new": ActionSpec(
            "&Plan an Event…",
            "Share your terrain over many tables and rounds",
            "trophy-outline",
            run=_lazy("commands:EventCommands.plan_event"),
        ),
        "event-show": ActionSpec(
            "&Show the Event",
            "Go back to the open event",
            keys="F7",
            run=_lazy("commands:EventCommands.show_event"),
        ),
    },
    places={"club-menu": {30: "event-new event-show"}},
    hooks={
        hooks.FIND_LENT_BOARD: _lazy("commands:EventCommands.find_lent_board"),
        hooks.OPEN_EVENT: _lazy("commands:EventCommands.open_event"),
    },
)
