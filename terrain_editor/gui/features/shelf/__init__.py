"""The terrain that the user owns: listing it, importing it, and generating boards from it."""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    is_editing_terrain,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)


FEATURE = FeatureSpec(
    actions={
        "shelf": ActionSpec(
            "&What Have You Got?…",
            "Say by pictures what terrain you own, and have boards use it",
            "package-variant",
            run=_lazy("commands:ask_what_is_owned"),
            is_enabled=is_editing_terrain,
        ),
        "collection": ActionSpec(
            "My &Collection as a List…",
            "Give your terrain its names, exact sizes, boxes and photos, or import it",
            run=_lazy("commands:edit_and_use_list"),
        ),
        "collection-add": ActionSpec(
            "&Add to My Collection",
            "Record the selected pieces as ones that you own",
            run=_lazy("commands:add_selected_pieces"),
            is_enabled=is_editing_terrain,
        ),
    },
    controls={"shelf-chooser": ControlSpec(_lazy("chooser:ShelfChooser"), label="Shelf")},
    places={
        "club-menu": {20: "shelf collection collection-add"},
        "board-choices": {13: "shelf-chooser"},
    },
    hooks={
        hooks.EDIT_COLLECTION: _lazy("commands:edit_list"),
        hooks.EDIT_ITEMS_IN_USE: _lazy("spares_dialog:edit_items_in_use"),
        hooks.COLLECTION_CHANGED: _lazy("commands:BoardFollower.follow"),
    },
)
