"""Offers to add or clear scenery in one step, at the close of a game or on any board."""

from functools import partial

from terrain_editor.model import Layout
from terrain_editor.placement.scenery.scenery import add_scenery_on_request, without_scenery
from terrain_editor.rules.play.prompts import Option


def scenery_options(layout: Layout) -> list[Option]:
    """Returns the option to add scenery, and the option to clear it if the board has any."""
    add, bare = (
        Option("Add scenery", partial(add_scenery_on_request, layout)),
        without_scenery(layout),
    )
    if len(bare.pieces) == len(layout.pieces):
        return [add]
    return [add, Option("Clear scenery", lambda: bare.with_log_line("Scenery is cleared."))]
