"""The one placer of labels."""

import numpy as np
import shapely

from terrain_editor.drawing.labels.label_placer import Bounds, Clutter, LabelPlacer, boxes_around

PAGE = Bounds(0, 0, 100, 100)
IN_A_ROW = boxes_around(np.array([(10, 10), (30, 10), (50, 10), (98, 10)]), (10, 4))


def test_places_are_ranked_by_their_own_cost_and_what_they_hide():
    clutter = Clutter(PAGE)
    clutter.add_shape(shapely.box(0, 0, 20, 20), 5)
    clutter.add_box(Bounds(25, 0, 30, 20), 4)  # Under half of the second place.
    ranked = clutter.rank(IN_A_ROW, np.array([0, 0, 1, 3]))
    assert [Bounds(*box).centre[0] for box in ranked] == [50, 30, 98, 10]


def test_each_label_takes_the_first_free_place_within_bounds():
    placer = LabelPlacer(PAGE)
    placer.reserve(Bounds(14, 11, 16, 13))
    assert [placer.place(IN_A_ROW) for _ in range(3)] == [(25, 8, 35, 12), (45, 8, 55, 12), None]


def test_a_label_that_must_show_takes_the_least_crowded_place():
    placer = LabelPlacer(PAGE)
    for x in (8, 12, 30, 48, 52):
        placer.reserve(Bounds.around((x, 10), 2, 2))
    assert placer.place_anyway(IN_A_ROW).centre == (30, 10)
