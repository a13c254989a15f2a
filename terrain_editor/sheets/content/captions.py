"""The words that are written on a map, other than readings and pieces' names. The unit is the inch."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from terrain_editor.drawing.labels.markings import (
    label_point,
    list_drawn_marks,
    name_markers,
    name_marks,
    zone_label,
)
from terrain_editor.model import Layout, Point
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import Shape, centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content.mission.zones import measure_zone
from terrain_editor.sheets.measurements import Placement, named_features

_RUIN_WITH_LETTERS = re.compile(r"^Ruin (?=[A-Z]{2}$)")


class LabelKind(StrEnum):
    """What a label on the map tells, which decides how it looks."""

    READING = auto()
    PIECE = auto()
    FEATURE = auto()
    OBJECTIVE = auto()
    MARKER = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Caption:
    """Some words that belong near a point of the map. Each medium finds room for them there."""

    kind: LabelKind
    text: str
    at: Point
    within: Shape | None = None
    """The ground that it had best stand on."""
    subject: Shape | None = None
    """What it is about, if a thin line should join them when they stand apart."""


def find_captions(layout: Layout, measured: Sequence[Placement]) -> list[Caption]:
    """Returns the captions of a board's map, most needed first.

    Features are named only on the `measured` things, and zones are measured only if something is.
    """
    guides = registry.list_guides(layout)
    return [
        *_caption_features(layout, measured),
        *_caption_objectives(layout),
        *(_caption_zone_sides(layout) if measured else ()),
        *_caption_ground(layout, guides),
        *_caption_raised_guides(layout, guides),
    ]


def _caption_features(layout: Layout, measured: Sequence[Placement]) -> Iterator[Caption]:
    """Yields the name of each sort of feature on each piece, or the letters that a real ruin bears."""
    for piece in {placement.piece.id: placement.piece for placement in measured}.values():
        shapes_by_name: dict[str, list[Shape]] = defaultdict(list)
        for part in named_features(layout, piece):
            shapes_by_name[part.name].append(part.shape)
        for name, shapes in shapes_by_name.items():
            text = isolate_right_to_left(shorten(_RUIN_WITH_LETTERS.sub("", name), 16))
            largest = max(shapes, key=lambda shape: shape.area)
            at = centre_of(largest.convex_hull)
            yield Caption(LabelKind.FEATURE, text, at, piece.footprint, largest)


def _caption_objectives(layout: Layout) -> Iterator[Caption]:
    """Yields the role, such as `Home`, of each objective area, and the sort of each special marker."""
    for area in layout.areas:
        if area.role:
            at = centre_of(label_point(area))
            yield Caption(LabelKind.OBJECTIVE, area.role.title(), at, area.shape)
    for marker, text in name_markers(layout):
        yield Caption(LabelKind.MARKER, text, marker.centre, subject=marker.footprint)


def _caption_zone_sides(layout: Layout) -> Iterator[Caption]:
    """Yields the readings that mark out each deployment zone that is not a plain strip."""
    for player in PLAYERS:
        for side, readings in measure_zone(layout, player).items():
            beside = side.buffer(1.5 if side.length else 5) & layout.zone_of(player)
            yield Caption(LabelKind.NOTE, f"Zone: {readings}", centre_of(side), beside, side)


def _caption_ground(layout: Layout, guides: Sequence[Guide]) -> Iterator[Caption]:
    """Yields the name of each deployment zone, and of all that the mission and the rules mark on the mat."""
    named = [(zone_label(layout, player), layout.zone_of(player)) for player in PLAYERS]
    named += [(text, ground) for _, text, ground in name_marks(layout, list_drawn_marks(layout))]
    named += [(guide.label, guide.shape) for guide in guides if guide.label and not guide.on_top]
    for text, shape in named:
        if shape.area:
            x, y = centre_of(shape.representative_point())
            off_the_centre_line = (x, (y + shape.bounds[1]) / 2)
            yield Caption(LabelKind.NOTE, text, off_the_centre_line, shape)


def _caption_raised_guides(layout: Layout, guides: Sequence[Guide]) -> Iterator[Caption]:
    """Yields the label of each guide that the rules draw over the terrain."""
    # Saves would hide the crates in an enclosure, which are set from the map alone.
    floors = [floor.footprint.buffer(1) for floor in filter(is_floor, layout.pieces)]
    for guide in guides:
        is_indoors = guide.mark is GuideKind.SAVE and any(map(guide.shape.within, floors))
        if guide.on_top and guide.label and not is_indoors:
            yield Caption(LabelKind.NOTE, guide.label, centre_of(guide.shape))
