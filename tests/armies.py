"""Armies for tests."""

from pathlib import Path

from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.analysis.armies.formations import arrange_in_formation
from terrain_editor.analysis.armies.studies import make_study
from terrain_editor.analysis.overlays import OverlayRequest
from terrain_editor.editing import armies
from terrain_editor.library.bases import parse_base
from terrain_editor.library.games import as_category, game_of
from terrain_editor.model import Unit
from tests.boards import block, board

LIST = Path(__file__).parent / "samples" / "army-list.txt"
INCH = "50.8"  # A base whose radius is an inch.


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


def studied(layout, name, unit="u1", **question):
    chosen = frozenset(model.id for model in layout.models_by_host[unit])
    return make_study(layout, OverlayRequest(name, chosen=chosen, **question), hurry=False)


def region(layout, label, unit="u1", **question):
    """The ground in the study of a unit's threat whose label starts with these words."""
    regions = studied(layout, "unit-threat", unit, **question).overlay.regions
    return next(found.shape for found in regions if found.label.startswith(label))


def faults(layout):
    """The ids of the models that have each fault."""
    found = {}
    for advice in find_advice(layout):
        found.setdefault(advice.fault, []).extend(model.id for model in advice.models)
    return found


def moved(layout, unit, across, down, turn=0):
    """With a unit and its leaders shifted, and then turned about the first of them."""
    models = [model.moved(across, down) for model in layout.models_by_host[unit]]
    return layout.with_things(model.turned(turn, (models[0].x, models[0].y)) for model in models)


def field(game, *pieces):
    """A 6×4 ft table for a game. Each piece is a class's key, then its centre and size."""
    layout = board().but(game=game)
    rules = game_of(layout)
    for key, x, y, width, depth, *changes in pieces:
        piece = block(x, y, width, depth, rules.terrain[key].kinds[0])
        part = as_category(piece.parts[0], rules, key).but(**dict(*changes))
        layout = layout.with_added_pieces(piece.but(parts=(part,)))
    return layout


def two_hundred_models(layout):
    """Ten units of ten a side, along the long edges."""
    for player, y in ((1, 5), (2, layout.table.depth - 5)):
        for index in range(10):
            at = (3.2 + 5.95 * index, y + 2 * (index % 2))
            layout = with_unit(layout, player, at, "28.5", 10, ranges=(24,), passes_walls=True)
    return layout
