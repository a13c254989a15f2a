"""Armies for tests."""

from pathlib import Path

from terrain_editor.analysis.armies.formations import arrange_in_formation
from terrain_editor.editing import armies
from terrain_editor.library.bases import parse_base
from terrain_editor.model import Unit

LIST = Path(__file__).parent / "samples" / "army-list.txt"


def with_unit(layout, player, at, base="32", models=1, angle=0, formation="block", **details):
    """With one more unit, whose id is `u1`, `u2` and so on, on the table about `at`."""
    unit = Unit(
        id="new",
        name=details.pop("name", "Squad"),
        models=models,
        base=parse_base(base),
        **details,
    )
    layout = armies.with_new_units(layout, player, [unit])
    key = layout.army_of(player).units[-1].id
    return armies.deploy_models(
        layout,
        arrange_in_formation(layout, armies.new_models_for(layout, key), formation, at, angle),
    )


def two_hundred_models(layout):
    """Ten units of ten a side, along the long edges."""
    for player, y in ((1, 5), (2, layout.table.depth - 5)):
        for index in range(10):
            at = (3.2 + 5.95 * index, y + 2 * (index % 2))
            layout = with_unit(layout, player, at, "28.5", 10, ranges=(24,), passes_walls=True)
    return layout
