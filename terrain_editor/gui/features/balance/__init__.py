"""How fair a board is: the measures, the overlays, and the searches for a fairer one."""

from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    PanelSpec,
    is_editing_terrain,
    lazy_calls_into,
    terrain_action,
)

_lazy = lazy_calls_into(__name__)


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
        "generate-fair": terrain_action(
            "Generate a &Fair Board…",
            "Search for fair boards, and choose one",
            keys="Shift+F5",
            run=_lazy("commands:offer_fair_boards"),
        ),
        "vary": terrain_action(
            "More &Like This One…",
            "Lay some unlocked pieces anew, and choose a fair board",
            run=_lazy("commands:offer_variations"),
        ),
        "make-fair": terrain_action(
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
        "generate-menu": {20: "generate-fair vary make-fair"},
        "toolbar-end": {20: "balance"},
        "overlay-controls": {10: "overlay-chooser base-chooser walls-chooser"},
    },
    panels={"Balance": PanelSpec(_lazy("panel:BalancePanel"), "side", 20, heading="Is it fair?")},
)
