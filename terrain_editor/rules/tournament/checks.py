"""The rules of a designed board."""

from collections.abc import Iterator

import numpy as np
import shapely

from terrain_editor.analysis.passage import BASES, Passage, width_of
from terrain_editor.analysis.walking import barriers, impassable
from terrain_editor.model.geometry import TOLERANCE, deeper_than_tolerance
from terrain_editor.model.layout import Layout
from terrain_editor.model.terrain import LANDSCAPE, Kind
from terrain_editor.rules.findings import Finding, Rule, Severity, about
from terrain_editor.rules.tournament.settings import BASE, GAP


def gaps(layout: Layout) -> Iterator[Finding]:
    least = GAP.of(layout)
    if least <= TOLERANCE:
        return
    pieces = layout.of_kind(*LANDSCAPE - {Kind.ROAD})
    shapes = np.array([piece.footprint for piece in pieces], object)
    near = shapely.STRtree(shapes).query(shapes, "dwithin", least - TOLERANCE)
    for i, j in sorted(near.T.tolist()):
        if i < j and not deeper_than_tolerance(shapes[i].intersection(shapes[j])):
            line = shapely.shortest_line(shapes[i], shapes[j])
            has, needs = layout.units.text(line.length, 2), layout.units.text(least)
            message = f"{pieces[i].label} is {has} from {pieces[j].label}. Keep them {needs} apart."
            yield Finding("gap", message, (pieces[i].id, pieces[j].id), line.buffer(0.3))


def objectives(layout: Layout) -> Iterator[Finding]:
    for piece in layout.of_kind(Kind.OBJECTIVE):
        if deeper_than_tolerance(piece.footprint.intersection(impassable(barriers(layout)))):
            message = f"{piece.label} lies on impassable ground. Move one of them."
            yield about(piece, "objective", message)


def base_shortfall(layout: Layout) -> float:
    return Passage(layout, width_of(BASE.of(layout))).shortfall if BASE.of(layout) in BASES else 0


def way_across(layout: Layout) -> Iterator[Finding]:
    if base_shortfall(layout):
        message = f"A {BASES[BASE.of(layout)]} base cannot cross the table. The base overlay shows where it sticks."
        yield Finding("base", message, severity=Severity.ADVICE)


RULES: tuple[Rule, ...] = (gaps, objectives, way_across)
