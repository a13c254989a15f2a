"""Divides a sheet's map, or a change-over, into stages: what is lit at one time. It needs no Qt.

Every name, number and order comes from the sheet's content.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import shapely

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.drawing.labels.markings import list_drawn_marks
from terrain_editor.model import Kind, Layout
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.rules.guides import GuideKind, make_arrow
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content.captions import Caption, LabelKind
from terrain_editor.sheets.content.mission.zones import describe_deployment
from terrain_editor.sheets.content.moves.changeover import Action, Changeover, ChangeStep
from terrain_editor.sheets.content.moves.things import Handful, list_handfuls
from terrain_editor.sheets.content.sheet import MapContent, map_content
from terrain_editor.sheets.measurements import Placement, loose_parts

_SHORTEST_ARROW = 2  # Inches. A shorter move is plain from its two outlines.


class Beam(Enum):
    """What a line of light stands for. Later ones are painted over earlier ones."""

    FAINT = auto()
    """Scenery, and pieces that are already down."""
    GUIDE = auto()
    FIRST_ZONE = auto()
    SECOND_ZONE = auto()
    RANGE = auto()
    OBJECTIVE = auto()
    LEAVING = auto()
    ARROW = auto()
    FEATURE = auto()
    OUTLINE = auto()


class LitShape(NamedTuple):
    """An outline or a line on the table."""

    beam: Beam
    shape: Shape


@dataclass(frozen=True)
class LightStage:
    """All that is lit at one time, and what the user is told about it."""

    key: str
    """What it is about, which stays the same as the board is edited."""
    text: str
    layout: Layout
    shapes: tuple[LitShape, ...] = ()
    placements: tuple[Placement, ...] = ()
    """The things that get their number and name."""
    captions: tuple[Caption, ...] = ()


class LightShow(NamedTuple):
    """The stages of building one patch of a table, in their order."""

    overview: LightStage
    steps: list[LightStage]
    zones: LightStage

    @property
    def stages(self) -> list[LightStage]:
        return [self.overview, *self.steps, self.zones]


def stage_board(content: MapContent, patch: Bounds) -> LightShow:
    """Returns the stages that build a sheet's map on a patch, with a step for each number there."""
    layout, ground = content.layout, shapely.box(*patch)
    numbered = defaultdict[str, list[Placement]](list)
    for placement in content.placements:
        if placement.piece.kind is not Kind.OBJECTIVE:
            numbered[placement.piece.id].append(placement)
    handfuls = list_handfuls(layout)
    steps = [
        _stage_piece(content, handfuls[piece_id], placements)
        for piece_id, placements in numbered.items()
        if handfuls[piece_id].footprint.intersection(ground).area
    ]
    scenery = [LitShape(Beam.FAINT, piece.footprint) for piece in layout.of_kind(Kind.DECORATION)]
    text = "Put each piece on its outline." if steps else "No terrain stands here."
    overview = _with_shapes(_gather(layout, steps, text), scenery)
    return LightShow(overview, _with_earlier_faint(steps), _stage_zones(content, ground))


def stage_changeover(changeover: Changeover, patch: Bounds) -> LightShow:
    """Returns the stages that light only what is handled on a patch between two rounds.

    Where the table is cleared and built anew, that is the whole map.
    """
    content, ground = changeover.sheet.map, shapely.box(*patch)
    if changeover.is_rebuild:
        whole = stage_board(content, patch)
        return whole._replace(overview=replace(whole.overview, text=changeover.summary))
    steps = [
        _stage_step(content, step, patch)
        for step in changeover.steps
        if step.action is not Action.STAY and _is_on(step, ground)
    ]
    # A step that has no place writes its words across the table, which only suits it alone.
    placed = [step if step.shapes else replace(step, captions=()) for step in steps]
    overview = _gather(content.layout, placed, changeover.summary)
    return LightShow(overview, steps, _stage_zones(content, ground))


def _stage_piece(content: MapContent, thing: Handful, placements: list[Placement]) -> LightStage:
    """Returns the stage that lights one thing, with its features and the labels that the sheet has."""
    features = (
        caption
        for caption in content.captions
        if caption.kind is LabelKind.FEATURE and caption.within == thing.piece.footprint
    )
    text = ", ".join(
        f"{'No. ' * one.label[0].isdigit()}{one.label} {isolate_right_to_left(shorten(one.name))}"
        for one in placements
    )
    shapes = tuple(_outline(content.layout, thing))
    return LightStage(
        thing.piece.id, shorten(text, 200), content.layout, shapes, (*placements,), (*features,)
    )


def _outline(layout: Layout, thing: Handful) -> Iterator[LitShape]:
    """Yields the outline of each part of a thing that is put down, and of all that stands on those."""
    for piece in thing.pieces:
        loose = piece.table_parts[:1] if is_floor(piece) else loose_parts(layout, piece)
        is_indoors = piece is not thing.piece and is_floor(thing.piece)
        for part in piece.table_parts:
            is_outline = part in loose and not is_indoors
            yield LitShape(Beam.OUTLINE if is_outline else Beam.FEATURE, part.shape)


def _stage_step(content: MapContent, step: ChangeStep, patch: Bounds) -> LightStage:
    """Returns the stage that shows where a step's thing lies now, and where it goes."""
    layout, was, now = content.layout, step.was, step.now
    order = f"{step.action} {step.label}"
    if not (thing := now or was):
        words = Caption(LabelKind.PIECE, order, patch.centre)
        return LightStage(order, step.text, layout, captions=(words,))
    shapes = list(_outline(layout, now)) if now else []
    captions = [Caption(LabelKind.PIECE, order, thing.centre, thing.footprint, thing.footprint)]
    if was and step.action is not Action.CHANGE:
        shapes.append(LitShape(Beam.LEAVING, was.footprint))
    if was and now and step.action is Action.MOVE and not now.is_course:
        arrow = make_arrow(was.centre, now.centre)
        shapes += [LitShape(Beam.ARROW, arrow)] * (arrow.length > _SHORTEST_ARROW + 2)
    if now:
        captions += _stage_piece(content, now, []).captions
    key = f"{'to' if now else 'from'} {thing.piece.id}"
    text = f"{order}. {step.note}".rstrip()
    return LightStage(key, text, layout, tuple(shapes), captions=tuple(captions))


def _is_on(step: ChangeStep, ground: Shape) -> bool:
    """Tells whether a step has anything to do on this ground. One that has no place always has."""
    things = [thing for thing in (step.was, step.now) if thing]
    return not things or any(thing.footprint.intersection(ground).area for thing in things)


def _stage_zones(content: MapContent, ground: Shape) -> LightStage:
    """Returns the stage of the zones, the objectives and all else that the sheet marks on the mat."""
    layout = content.layout
    shapes = [
        LitShape(Beam.FIRST_ZONE, layout.zone_of(1)),
        LitShape(Beam.SECOND_ZONE, layout.zone_of(2)),
        *(LitShape(Beam.GUIDE, shape) for shape in _list_markings(layout)),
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
        if one.piece.kind is Kind.OBJECTIVE and one.shape.intersects(ground)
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


def _list_markings(layout: Layout) -> Iterator[Shape]:
    """Yields the mission's marks, the rules' guides and the line between the territories."""
    yield from (mark.shape for mark in list_drawn_marks(layout))
    for guide in registry.list_guides(layout):
        if guide.mark is not GuideKind.CENTRE_LINE or not layout.divider:
            yield guide.shape
    if len(layout.divider) > 1:
        yield shapely.LineString(layout.divider)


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
