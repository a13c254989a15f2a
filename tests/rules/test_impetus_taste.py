"""Impetus's computer deploys as a general would, on terrain that belongs to the theme."""

from functools import cache
from itertools import product

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.editing.armies import deploy_models
from terrain_editor.library.themes import theme_names
from terrain_editor.model import Item, Kind
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.impetus import deploying, settings
from tests.boards import block, course

ARMIES = [{}, {"foot-1": 12, "mounted-2": 8}, {"scale": "15mm", "edges": "short"}]


@cache
def deployed(seed):
    chosen = {"deploy": "on", "scenery": "off", **ARMIES[seed % 3]}
    return api.generate("impetus", seed=seed, settings=chosen)


def bad_going(layout):
    parts = [part for piece in layout.terrain for part in piece.table_parts]
    bad = (part for part in parts if part.ground != "open" or part.kind == "wood")
    return shapely.union_all([shapely.Polygon(part.outline) for part in bad])


def has_free_ground(layout, model):
    """Tells whether a base fits anywhere in its zone, clear of bad going and of all other bases."""
    zone, (left, top, right, bottom) = layout.zone_of(model.player), model.footprint.bounds
    west, north, east, south = zone.bounds
    x, y = np.array(list(product(np.arange(west, east, 0.5), np.arange(north, south, 0.5)))).T
    bases = shapely.box(x, y, x + right - left, y + bottom - top)
    others = [other.footprint for other in layout.models if other is not model]
    taken = shapely.union_all([bad_going(layout), *others])
    return (shapely.covers(zone, bases) & shapely.disjoint(taken, bases)).any()


def on_bare_table(*pieces, **chosen):
    """Returns the first player's units, deployed among these pieces only."""
    layout = api.generate("impetus", seed=1, settings={"scenery": "off", **chosen})
    layout = deploying.muster_armies(layout.but(pieces=()).with_added_pieces(*pieces))
    for unit in deploying.list_waiting_units(layout, 1, ()):
        if layout.roster[unit].player == 1:
            models = next(deploying.propose_unit_places(layout, unit))
            layout = deploy_models(layout, models)
    return layout


def bases_of(layout, *sorts):
    names = {settings.TYPES[sort] for sort in sorts}
    units = (key for key, listed in layout.roster.items() if listed.unit.type in names)
    return [model.footprint for key in units for model in layout.models_by_unit.get(key, ())]


@pytest.mark.sweep
def test_no_unit_stands_in_bad_going_beside_free_ground(seeds):
    for seed in sorted({*range(9), *seeds(100)}):
        layout = deployed(seed)
        assert len(layout.models_by_unit) == len(layout.roster)
        bad = bad_going(layout)
        for model in layout.models:
            assert layout.zone_of(model.player).buffer(0.01).covers(model.footprint)
            assert model.footprint.intersection(bad).area < 0.01 or not has_free_ground(
                layout, model
            )
        bases = [model.footprint for model in layout.models]
        assert shapely.union_all(bases).area == pytest.approx(sum(base.area for base in bases))


def test_on_open_ground_an_army_is_one_line_with_horse_on_both_wings_and_a_screen_ahead():
    layout = on_bare_table()
    line = sorted(base.bounds for base in bases_of(layout, "heavy", "light", "mounted"))
    assert np.ptp([front for _, front, _, _ in line]) < 0.01
    assert line[-1][2] - line[0][0] < 1.02 * sum(right - left for left, _, right, _ in line)
    assert {line[0], line[-1]} <= {base.bounds for base in bases_of(layout, "mounted")}
    assert all(base.bounds[3] < line[0][1] for base in bases_of(layout, "skirmishers"))


def test_an_army_keeps_to_one_bank_of_an_uncrossable_river():
    layout = on_bare_table(course((24, 0), (24, 48)))
    assert all(model.footprint.bounds[0] > 24 for model in layout.models)


def test_an_army_deploys_in_a_wood_that_fills_its_zone():
    layout = on_bare_table(block(35, 38, 68, 18, "wood"))
    assert len(layout.models_by_unit) == 10


@pytest.mark.parametrize("theme", theme_names()[1:])
def test_a_theme_changes_how_a_piece_looks_and_not_how_it_plays(theme):
    plain = deployed(0)
    for key in settings.terrain_tables().pieces:
        usual, own = (
            settings.variety_called(plain.but(theme=t), key) for t in (plain.theme, theme)
        )
        assert own.but(name=usual.name, look=usual.look, colour=usual.colour) == usual
        assert own.name not in ("Marsh", "Ploughed fields")


def test_the_computer_splits_no_table_with_a_river_that_cannot_be_crossed():
    sections = Item(name="River section", kind=Kind.RIVER, width=12, depth=4, quantity=8)
    hill = Item(name="Hill", kind=Kind.HILL, width=10, depth=7, quantity=3, shape="natural")
    bare = bare_board(None, None, game="impetus", settings={"want": "river=1"})
    for seed in range(16):
        layout = playing.start(bare.but(stock=(sections, hill) if seed % 2 else None), seed)
        [river] = layout.of_kind(Kind.RIVER)
        banks = shapely.get_parts(layout.table.shape.difference(river.footprint))
        is_on_a_flank = min(shapely.area(banks)) <= 0.2 * layout.table.area
        assert river.parts[0].ground != "impassable" or is_on_a_flank, seed
        assert not api.check(layout), seed
