"""Pulling bulges and changing one piece into another, checked by plain geometry."""

import math
from pathlib import Path
from random import Random

import pytest
import shapely

from terrain_editor import api
from terrain_editor.editing.bulging import handles_of, is_rounded, with_bulge
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.library.pieces.swapping import change_into, family_of
from terrain_editor.model import Variety
from terrain_editor.rulesets.catalogue import list_palette_entries
from tests.boards import corners, footprint


@pytest.fixture(scope="module")
def hamlet():
    return api.load(Path(__file__).parents[1] / "samples" / "hamlet.json")


def change(layout, piece_id, name):
    entry = next(entry for entry in list_palette_entries(layout) if entry.name == name)
    return change_into(layout, layout.piece(piece_id), entry.piece, entry.recipe)


def sharpest_angle(shape, arm=0.75):
    """The least angle, in degrees, between the border `arm` inches either side of any corner."""
    ring, angles = shape.exterior, []
    for x, y in ring.coords:
        along = ring.project(shapely.Point(x, y))
        ends = (ring.interpolate((along + way) % ring.length) for way in (-arm, arm))
        first, second = (math.atan2(end.y - y, end.x - x) for end in ends)
        angles.append(abs((math.degrees(first - second) + 180) % 360 - 180))
    return min(angles)


def sheer_share(hill):
    """The share of a hill's border that is sheer."""
    base, *faces = (shapely.Polygon(corners(hill, part.outline)) for part in hill.parts)
    return (base.exterior & shapely.union_all(faces).buffer(0.02)).length / base.length


def test_woods_and_hills_are_rounded_and_buildings_and_fields_are_not(hamlet):
    for piece in hamlet.pieces:
        if piece.is_terrain or piece.parts[0].look == "crop":
            assert is_rounded(piece.parts[0]) == (piece.kind in ("hill", "wood", "rough"))


@pytest.mark.sweep
def test_no_run_of_pulls_makes_a_needle_or_loses_a_sheer_face(hamlet, seeds):
    for seed in seeds(120, quick=6):
        chance = Random(seed)
        piece = hamlet.piece(["p16", "p18", "p5", "p6", "p8", "p4"][seed % 6])
        least, count = min(sharpest_angle(footprint(piece)) - 10, 75), len(piece.parts)
        for _ in range(8):
            x, y = handle = chance.choice(handles_of(piece.table_parts[0]))
            reach = chance.choice((2, 5, 30))
            to = x + chance.uniform(-reach, reach), y + chance.uniform(-reach, reach)
            piece = with_bulge(piece, 0, handle, to)
            shape = shapely.Polygon(piece.parts[0].outline)
            assert (shape.is_valid, len(piece.parts)) == (True, count)
            assert sharpest_angle(shape) > least
            assert len(piece.parts[0].outline) < 160
        if piece.id == "p18":
            assert sheer_share(piece) > 0.99


def test_a_sheer_face_goes_out_with_a_bulge(hamlet):
    hill = hamlet.piece("p16")
    face = hill.table_parts[1].shape
    x, y = min(
        handles_of(hill.table_parts[0]), key=lambda at: face.centroid.distance(shapely.Point(at))
    )
    to = x + (x - hill.x) * 0.6, y + (y - hill.y) * 0.6
    pulled = with_bulge(hill, 0, (x, y), to)
    assert pulled.table_parts[1].shape.distance(shapely.Point(to)) < 0.02
    assert sheer_share(hill) < sheer_share(pulled) < 0.6


def test_a_hamlet_of_ruins_becomes_one_of_houses_and_keeps_its_walls(hamlet):
    old, new = hamlet.piece("p12"), change(hamlet, "p12", "Building")
    assert new.name == "Group of 4 buildings"
    assert [part.kind for part in new.parts] == ["building"] * 4 + ["obstacle"] * 2
    assert footprint(new).symmetric_difference(footprint(old)).area < 0.05


def test_a_river_keeps_its_course_and_its_crossings(hamlet):
    old, new = hamlet.piece("p19"), change(hamlet, "p19", "Deep river")
    assert [part.name for part in new.parts] == ["Deep river", "Bridge", "Ford"]
    assert footprint(new).hausdorff_distance(footprint(old)) < 0.3


@pytest.mark.parametrize("name", ["Building", "Tower", "Ruin", "Hedge", "Lake"])
def test_a_hill_among_neighbours_becomes_something_that_fits(hamlet, name):
    old, new = hamlet.piece("p1"), change(hamlet, "p1", name)
    assert math.dist(old.centre, new.centre) < 0.01
    assert 0.55 * old.size < new.size <= old.size + 0.05
    others = (piece for piece in hamlet.terrain if piece.id != "p1")
    assert all((footprint(new) & footprint(other)).area < 0.02 for other in others)


def test_a_field_in_place_of_a_hill_by_the_edge_stays_on_the_table(hamlet):
    assert footprint(change(hamlet, "p14", "Wheat field")).bounds[3] <= 48


@pytest.mark.sweep
def test_anything_becomes_anything_of_its_family_and_saves(seeds):
    games = [{"game": "40k-11"}, {"rules": "scatter"}, {"game": "kings-of-war"}, {}]
    for seed in seeds(24, quick=1):
        layout, chance = api.generate(seed=seed, **games[-seed % 4 - 1]), Random(seed)
        entries = list_palette_entries(layout)
        for old in filter(family_of, layout.pieces * 2):
            entry = chance.choice([e for e in entries if family_of(e.recipe) == family_of(old)])
            variety = entry.recipe if isinstance(entry.recipe, Variety) else None
            new = change_into(layout, old, entry.piece, variety)
            assert (new.id, new.player, new.turn, new.twin) == (
                old.id,
                old.player,
                old.turn,
                old.twin,
            )
            assert new.kind is entry.recipe.kind
            assert all(part.shape.is_valid and part.shape.area for part in new.parts)
            assert new.parts[0].path or math.dist(old.centre, new.centre) < new.size / 4
            layout = layout.with_pieces([new])
        assert layout_from_bytes(layout_to_bytes(layout)) == layout
