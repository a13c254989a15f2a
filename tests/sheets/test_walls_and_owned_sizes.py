"""A quick sheet's dots lie on what they measure, and an owned piece keeps the size that it was given."""

import shapely

from terrain_editor import api
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Item, Kind
from terrain_editor.sheets.content.fetching.shelf import write_shelf_list
from terrain_editor.sheets.measurements import measure_placements
from tests.boards import board


def test_a_bent_wall_is_measured_to_its_corner_and_a_house_to_its_own_middle():
    corners = houses = 0
    for seed in range(10):
        for placement in measure_placements(api.generate(seed=seed), "quick"):
            piece, dot = placement.piece, shapely.Point(placement.spots[0].point)
            loose = [part for part in piece.table_parts if not part.attached]
            if piece.kind is Kind.OBSTACLE:
                assert piece.footprint.distance(dot) < 1, seed  # It may be in a gateway.
                corners += placement.spots[0].what == "corner"
            elif [part.kind for part in loose] == [Kind.BUILDING, Kind.OBSTACLE]:
                assert loose[0].shape.centroid.distance(dot) < 0.01, seed
                houses += 1
    assert min(corners, houses) >= 2


def test_an_exact_sheet_gives_a_natural_piece_its_owner_s_size():
    wood = Item(name="Small wood", kind=Kind.WOOD, width=8, depth=6, shape="natural")
    layout = board(piece_of(wood).at((30, 20)).but(angle=35)).but(stock=(wood,))
    [line] = write_shelf_list(layout, measure_placements(layout), "exact")
    assert line.text.replace("\N{NO-BREAK SPACE}", " ") == "1 × Small wood, 8 × 6"
