"""What only Warhammer 40,000 has: its published layouts, and army lists that can be pasted."""

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import (
    ActionSpec,
    is_planning,
    lazy_calls_into,
)
from terrain_editor.library.games import game_of

_lazy = lazy_calls_into(__name__)


def _reads_lists(document: Document) -> bool:
    """Returns whether the board's game is one whose army lists can be pasted."""
    return game_of(document.committed).armies.list_format == "warhammer-40k"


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
        is_enabled=is_planning,
        is_visible=_reads_lists,
    ),
}
