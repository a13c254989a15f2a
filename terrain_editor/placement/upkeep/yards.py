"""Lays the yards and pavements anew where a building, a road or water has changed."""

from collections.abc import Container, Sequence

import shapely

from terrain_editor.library.pieces.varieties import part_of
from terrain_editor.library.scenery import list_scenery, scenery_on, sort_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Part, Piece
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.pieces.terrain import BUILT, WATERWAYS
from terrain_editor.placement.scenery.plots import make_plot, shape_paving
from terrain_editor.placement.upkeep.belonging import (
    find_owners,
    lines_a_street,
    list_yards,
    stands_in,
)
from terrain_editor.placement.upkeep.changes import Change, Edit
from terrain_editor.placement.upkeep.outlines import split_into_huddles

_JOINING = 4.0  # A building or a road that comes this near to a yard may become part of it.
_BANK = 0.3
_UNSEEN = 0.4  # Square inches by which two yards may differ, and look the same.


def mend_yards(edit: Edit, layout: Layout, road_changes: Sequence[Change]) -> Layout:
    """Returns the layout with paving that suits its buildings and roads, wherever those changed."""
    yards = [yard for yard in list_yards(edit.before) if layout.piece(yard.id)]
    if not (loose := [yard for yard in yards if edit.may_lay_anew(yard)]):
        return layout
    houses = [change for change in edit.terrain_changes if _is_of(change, BUILT)]
    waters = [change for change in edit.terrain_changes if _is_of(change, {*WATERWAYS, Kind.LAKE})]
    built = [ground for change in (*houses, *road_changes) for ground in change.touched]
    flooded = [ground for change in waters for ground in change.touched]
    stale = [
        yard
        for yard in loose
        if shapely.dwithin(yard.footprint, built, _JOINING).any()
        or shapely.dwithin(yard.footprint, flooded, _BANK).any()
    ]
    kept = [paving for paving in scenery_on(layout, "paving") if paving not in stale]
    homeless = _list_houses_to_pave(edit, layout, stale, kept)
    is_lined = any(lines_a_street(edit.before, yard) for yard in loose) and bool(stale or homeless)
    if not stale and not homeless:
        return layout
    wanted = [*built, *(piece.footprint for piece in (*stale, *homeless))]
    huddles = [huddle for house in homeless for huddle in split_into_huddles(house)]
    areas = [
        area
        for area in shape_paving(layout, huddles, is_lined)
        if shapely.intersects(area, wanted).any() and not _is_mostly_paved(area, kept)
    ]
    if theme_of(layout).ways != "streets":  # Water may have cut off a scrap.
        areas = [area for area in areas if any(stands_in(house, area) for house in homeless)]
    return _replace_yards(edit, layout, stale, areas, _pick_paving(layout, [*stale, *loose]))


def _is_of(change: Change, kinds: Container[Kind]) -> bool:
    """Tells whether the piece was or has become one of these kinds."""
    return any(piece and piece.kind in kinds for piece in (change.old, change.new))


def _list_houses_to_pave(
    edit: Edit, layout: Layout, stale: list[Piece], kept: list[Piece]
) -> list[Piece]:
    """Returns the buildings of the stale yards, and new ones. One that had no yard still has none."""
    owners, earlier = find_owners(edit.before), {house.id for house in edit.before.of_kind(*BUILT)}
    paved = {house.id for yard in stale for house in owners.get(yard.id, ())}
    others = [yard for yard in kept if not edit.may_lay_anew(yard)]
    return [
        house
        for house in layout.of_kind(*BUILT)
        if (house.id in paved or house.id not in earlier)
        and not any(yard.footprint.buffer(0.1).covers(house.footprint) for yard in others)
    ]


def _is_mostly_paved(area: Shape, pavings: list[Piece]) -> bool:
    """Tells whether one of these pieces of paving already covers most of the area."""
    return any(paving.footprint.intersection(area).area > 0.8 * area.area for paving in pavings)


def _pick_paving(layout: Layout, yards: list[Piece]) -> Part:
    """Returns what new paving is made of: the theme's if the board has that, or else the board's."""
    usual = (part_of(variety) for variety in list_scenery(layout) if sort_of(variety) == "paving")
    names = {yard.parts[0].name for yard in yards}
    return next((part for part in usual if part.name in names), yards[0].parts[0])


def _replace_yards(
    edit: Edit, layout: Layout, stale: list[Piece], areas: list[shapely.Polygon], paving: Part
) -> Layout:
    """Puts yards on these areas. Each is the stale one that it overlaps most, while any are left."""
    spare, fresh_ids, relaid = list(stale), edit.pick_fresh_ids(layout, len(areas)), []
    for area in areas:
        if not spare:
            relaid.append(make_plot(paving, area).but(id=fresh_ids.pop(0)))
            continue
        old = max(
            spare, key=lambda yard: (yard.footprint & area).area - area.distance(yard.footprint)
        )
        spare.remove(old)
        if old.footprint.symmetric_difference(area).area > _UNSEEN:
            relaid.append(reshape_plot(old, area))
    return layout.with_pieces(relaid).without_pieces([yard.id for yard in spare])


def reshape_plot(plot: Piece, area: shapely.Polygon) -> Piece:
    """Returns the same field or yard, with its pattern at the same angle, on another area."""
    new = make_plot(plot.parts[0], area, plot.angle)
    return plot.but(x=new.x, y=new.y, angle=new.angle, parts=new.parts)
