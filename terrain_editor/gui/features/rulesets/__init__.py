"""The few panels that belong to one rule set."""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import (
    ActionSpec,
    FeatureSpec,
    PanelSpec,
    is_editing_terrain,
    lazy_calls_into,
)
from terrain_editor.rulesets import offers

_lazy = lazy_calls_into(__name__)


def _has_battle(document: Document) -> bool:
    """Returns whether the board has crates to shoot at or devices to work."""
    return is_editing_terrain(document) and offers.has_battle_actions(document.committed)


FEATURE = FeatureSpec(
    actions={
        "battle": ActionSpec(
            "&Battle",
            "Shoot at crates, and work gates, generators and doors",
            "sword-cross",
            panel="Battle",
            button_text="Battle",
            is_visible=_has_battle,
        )
    },
    places={"view-menu": {11: "battle"}, "toolbar-end": {21: "battle"}},
    panels={
        "Battle": PanelSpec(_lazy("battle_panel:BattlePanel"), "side", 20, is_offered=_has_battle)
    },
    hooks={hooks.DESCRIBE_PIECES: _lazy("inspector_rows:describe_crates_and_devices")},
)
