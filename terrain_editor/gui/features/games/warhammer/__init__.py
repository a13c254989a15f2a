"""What only Warhammer 40,000 has: its published layouts, and army lists that can be pasted."""

from terrain_editor.gui.base.specs import (
    ActionSpec,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)


ACTIONS = {
    "published": ActionSpec(
        "Open a Pu&blished Layout…",
        "Browse the current tournament layouts",
        "book-open-outline",
        run=_lazy("published:open_published_layout"),
    ),
    "army-paste": ActionSpec(
        "Paste a 40k &List…",
        "Read an army from its list",
        run=_lazy("army_list:paste_army_list"),
        button_text="Paste a 40k list…",
    ),
}
