"""Divides a sheet's map, or a change-over, into stages: what is lit at one time. It needs no Qt.

Every name, number and order comes from the sheet's content. A list of stages starts with one that shows
all the steps at once, goes through those, and ends with the zones.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import shapely

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.drawing.labels.markings import list_drawn_marks
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import Shape, centre_of
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.model.pieces.terrain import COURSES
from terrain_editor.rules.guides import GuideKind, make_arrow
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content.captions import Caption, LabelKind
from terrain_editor.sheets.content.mission.zones import describe_deployment
from terrain_editor.sheets.content.moves.changeover import Changeover
from terrain_editor.sheets.content.moves.jobs import Action
from terrain_editor.sheets.content.moves.steps import ChangeStep
from terrain_editor.sheets.content.sheet import MapContent, map_content
from terrain_editor.sheets.measurements import Placement, loose_parts, walls_and_crates_of
from terrain_editor.sheets.projection.stage import Beam, LightStage, LitShape

_SHORTEST_ARROW = 2  # Inches. A shorter move is plain from its two outlines.
_LEAST_LIT = 0.24  # Of a piece's area. Even a table that is lit in quarters shows so much in one.


def stage_board(content: MapContent, patch: Bounds) -> list[LightStage]:
    """Returns the stages that build a sheet's map on a patch, with a step for each number there."""
    layout, ground = content.layout, shapely.box(*patch)
    numbered = defaultdict[str, list[Placement]](list)
    for placement in content.placements:
        piece = placement.piece
        if piece.kind is not Kind.OBJECTIVE and _is_lit(piece, placement.shape, ground):
            numbered[piece.id].append(placement)
    steps = [_stage_piece(content, placements) for placements in numbered.values()]
    scenery = [LitShape(Beam.FAINT, piece.footprint) for piece in layout.of_kind(Kind.DECORATION)]
    text = "Put each piece on its outline." if steps else "No terrain stands here."
    overview = _with_shapes(_gather(layout, steps, text), scenery)
    return [overview, *_with_earlier_faint(steps), _stage_zones(content, ground)]


def stage_changeover(changeover: Changeover, patch: Bounds) -> list[LightStage]:
    """Returns the stages that light only what is handled on a patch between two rounds.

    Where the table is cleared and built anew, that is the whole map.
    """
    content, ground = changeover.sheet.map, shapely.box(*patch)
    if changeover.is_rebuild:
        overview, *others = stage_board(content, patch)
        return [replace(overview, text=changeover.summary), *others]
    steps = [
        stage
        for step in changeover.steps
        if step.action is not Action.STAY and (stage := _stage_step(content, step, ground))
    ]
    # A step that has no place writes its words across the table, which only suits it alone.
    placed = [step if step.shapes else replace(step, captions=()) for step in steps]
    overview = _gather(content.layout, placed, changeover.summary)
    return [overview, *steps, _stage_zones(content, ground)]


def _stage_piece(content: MapContent, placements: Sequence[Placement]) -> LightStage:
    """Returns the stage that lights what has one number, with the labels that the sheet gives it."""
    layout, piece = content.layout, placements[0].piece
    indoors = walls_and_crates_of(layout, piece) if is_floor(piece) else ()
    names = (
        f"{'No. ' * one.label[0].isdigit()}{one.label} {isolate_right_to_left(shorten(one.name))}"
        for one in placements
    )
    return LightStage(
        piece.id,
        ", ".join(names),
        layout,
        tuple(_outline(layout, (*placements[0].pieces, *indoors))),
        tuple(placements),
        _name_features(content, piece),
    )


def _name_features(content: MapContent, piece: Piece) -> tuple[Caption, ...]:
    """Returns the sheet's captions for the features on a piece."""
    return tuple(
        caption
        for caption in content.captions
        if caption.kind is LabelKind.FEATURE and caption.within == piece.footprint
    )


def _outline(layout: Layout, pieces: Sequence[Piece]) -> Iterator[LitShape]:
    """Yields the outline of each part that is put down, and of all that stands on or in those."""
    for piece in pieces:
        loose = piece.table_parts[:1] if is_floor(piece) else loose_parts(layout, piece)
        is_indoors = piece is not pieces[0] and is_floor(pieces[0])
        for part in piece.table_parts:
            is_outline = part in loose and not is_indoors
            yield LitShape(Beam.OUTLINE if is_outline else Beam.FEATURE, part.shape)


def _stage_step(content: MapContent, step: ChangeStep, ground: Shape) -> LightStage | None:
    """Returns the stage that shows where a step's thing lies and where it goes, if either is lit."""
    layout, was, now = content.layout, step.was, step.now
    order = f"{step.action} {step.label}"
    if not (things := [thing for thing in (now, was) if thing]):
        words = Caption(LabelKind.PIECE, order, centre_of(ground))
        return LightStage(order, step.text, layout, captions=(words,))
    lit = (thing for thing in things if _is_lit(thing.piece, thing.footprint, ground))
    if not (named := next(lit, None)):
        return None
    shapes = list(_outline(layout, now.pieces)) if now else []
    captions = [Caption(LabelKind.PIECE, order, named.centre, named.footprint, named.footprint)]
    if was and step.action is not Action.CHANGE:
        shapes.append(LitShape(Beam.LEAVING, was.footprint))
    if was and now and step.action is Action.MOVE and not now.is_course:
        is_far = math.dist(was.centre, now.centre) > _SHORTEST_ARROW
        shapes += [LitShape(Beam.ARROW, make_arrow(was.centre, now.centre))] * is_far
    if named is now:
        captions += _name_features(content, named.piece)
    key = f"{'to' if now else 'from'} {things[0].piece.id}"
    text = f"{order}. {step.note}".rstrip()
    return LightStage(key, text, layout, tuple(shapes), captions=tuple(captions))


def _is_lit(piece: Piece, shape: Shape, ground: Shape) -> bool:
    """Tells whether enough of a piece's shape lies on the lit ground to put it down, or it fills much
    of that ground. Any stretch of a river or a road is enough.
    """
    least = 0 if piece.kind in COURSES else _LEAST_LIT * min(shape.area, ground.area)
    return bool(shape.intersection(ground).area > least)


def _stage_zones(content: MapContent, ground: Shape) -> LightStage:
    """Returns the stage of the zones, the objectives and all else that the sheet marks on the mat."""
    layout = content.layout
    shapes = [
        LitShape(Beam.FIRST_ZONE, layout.zone_of(1)),
        LitShape(Beam.SECOND_ZONE, layout.zone_of(2)),
        *_list_markings(layout),
        *(LitShape(Beam.OBJECTIVE, area.shape) for area in layout.objectives),
        *(
            LitShape(Beam.RANGE, area.held_ground)
            for area in layout.objectives
            if not area.role and area.pieces[0].radius
        ),
    ]
    markers = (
        one
        for one in content.placements
        if one.piece.kind is Kind.OBJECTIVE and _is_lit(one.piece, one.shape, ground)
    )
    # With nothing measured, a map has no readings among its captions. Markers have their own names.
    captions = (
        caption
        for caption in map_content(layout).captions
        if caption.kind is not LabelKind.MARKER
        and (caption.within or shapely.Point(caption.at)).intersects(ground)
    )
    shown = tuple(lit for lit in shapes if not lit.shape.is_empty)
    text = describe_deployment(layout) or "Zones and objectives."
    return LightStage("zones", text, layout, shown, (*markers,), (*captions,))


def _list_markings(layout: Layout) -> Iterator[LitShape]:
    """Yields the mission's marks, the rules' guides, and the centre line or the divider in its place."""
    yield from (LitShape(Beam.GUIDE, mark.shape) for mark in list_drawn_marks(layout))
    for guide in registry.list_guides(layout):
        if guide.mark is not GuideKind.CENTRE_LINE:
            yield LitShape(Beam.GUIDE, guide.shape)
        elif not layout.divider:
            yield LitShape(Beam.DIVIDER, guide.shape)
    if len(layout.divider) > 1:
        yield LitShape(Beam.DIVIDER, shapely.LineString(layout.divider))


def _gather(layout: Layout, steps: Sequence[LightStage], text: str) -> LightStage:
    """Returns the stage that shows all these steps at once."""
    return LightStage(
        "overview",
        text,
        layout,
        tuple(lit for step in steps for lit in step.shapes),
        tuple(placement for step in steps for placement in step.placements),
        tuple(caption for step in steps for caption in step.captions),
    )


def _with_earlier_faint(steps: Sequence[LightStage]) -> list[LightStage]:
    """Returns the steps, each with the outlines of those before it, to show if one has been knocked."""
    shown, earlier = [], list[LitShape]()
    for step in steps:
        shown.append(_with_shapes(step, earlier))
        earlier += (
            LitShape(Beam.FAINT, shape) for beam, shape in step.shapes if beam is Beam.OUTLINE
        )
    return shown


def _with_shapes(stage: LightStage, shapes: Iterable[LitShape]) -> LightStage:
    """Returns the stage with more shapes lit."""
    return replace(stage, shapes=(*shapes, *stage.shapes))
