"""Printing and exporting one board, and printing several as a map pack."""

from terrain_editor.gui.base.specs import (
    ActionSpec,
    FeatureSpec,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)


FEATURE = FeatureSpec(
    actions={
        "export": ActionSpec(
            "&Export…",
            "Write the setup sheet or the shapes to a file",
            "export-variant",
            "Ctrl+E",
            _lazy("commands:export"),
        ),
        "print": ActionSpec(
            "&Print…",
            "Preview and print the setup sheet",
            "printer-outline",
            "Ctrl+P",
            _lazy("commands:preview_board"),
            button_text="Print",
        ),
        "print-footprints": ActionSpec(
            "Print &Footprints…",
            "Print the pieces' outlines at full size, to cut your own",
            run=_lazy("footprints:preview_footprints"),
        ),
        "print-map-pack": ActionSpec(
            "Print a &Map Pack…",
            "Put several saved boards behind a cover, with a page for each",
            run=_lazy("map_pack:preview_map_pack"),
        ),
    },
    places={
        "file-menu": {30: "export print print-footprints print-map-pack"},
        "toolbar-end": {33: "print"},
    },
)
