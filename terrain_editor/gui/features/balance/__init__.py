"""How fair a board is: the measures, the overlays, and the searches for a fairer one."""

from functools import partial

from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    PanelSpec,
    is_editing_terrain,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)

_on_terrain = partial(ActionSpec, is_enabled=is_editing_terrain)

FEATURE = FeatureSpec(
    actions={
        "balance": ActionSpec(
            "Is It Fa&ir?",
            "Compare the two sides of the board",
            "scale-balance",
            "F4",
            panel="Balance",
            button_text="Is It Fair?",
            is_visible=is_editing_terrain,
        ),
        "generate-fair": _on_terrain(
            "Generate a &Fair Board…",
            "Search for fair boards, and choose one",
            keys="Shift+F5",
            run=_lazy("commands:offer_fair_boards"),
        ),
        "vary": _on_terrain(
            "More &Like This One…",
            "Lay some unlocked pieces anew, and choose a fair board",
            run=_lazy("commands:offer_variations"),
        ),
        "make-fair": _on_terrain(
            "&Make It Fair",
            "Move unlocked pieces as little as makes the board fair",
            run=_lazy("commands:make_board_fair"),
        ),
    },
    controls={
        "overlay-chooser": ControlSpec(_lazy("controls:OverlayChooser")),
        "base-chooser": ControlSpec(_lazy("controls:BaseChooser")),
        "walls-chooser": ControlSpec(_lazy("controls:WallsChooser")),
    },
    places={
        "generate-menu": {11: "generate-fair", 20: "vary make-fair"},
        "view-menu": {6: "balance"},
        "toolbar-end": {20: "balance"},
        "overlay-controls": {10: "overlay-chooser base-chooser walls-chooser"},
    },
    panels={"Balance": PanelSpec(_lazy("panel:BalancePanel"), "side", 20, heading="Is it fair?")},
)
