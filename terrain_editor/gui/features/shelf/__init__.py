"""The terrain that the user owns: listing it, importing it, and generating boards from it."""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import (
    ActionSpec,
    FeatureSpec,
    is_editing_terrain,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)


FEATURE = FeatureSpec(
    actions={
        "collection": ActionSpec(
            "My &Collection…",
            "List the terrain that you own",
            "package-variant",
            run=_lazy("commands:edit_collection"),
        ),
        "collection-add": ActionSpec(
            "&Add to My Collection",
            "Record the selected pieces as ones that you own",
            run=_lazy("commands:add_selected_pieces"),
            is_enabled=is_editing_terrain,
        ),
        "collection-only": ActionSpec(
            "&Use Only My Collection",
            "Generate from the pieces that you own",
            run=_lazy("commands:toggle_collection_only"),
            is_checked=lambda document: document.committed.stock is not None,
            is_enabled=is_editing_terrain,
        ),
    },
    places={
        "club-menu": {20: "collection collection-add collection-only"},
        "on-pieces": {61: "collection-add"},
    },
    hooks={
        hooks.EDIT_COLLECTION: _lazy("commands:edit_collection"),
        hooks.COLLECTION_CHANGED: _lazy("commands:update_board_from_collection"),
    },
)
