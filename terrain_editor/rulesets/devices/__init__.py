"""Teleport gates, field generators and control panels, for any board."""

from collections.abc import Iterator
from itertools import combinations

import shapely

from terrain_editor.model import Kind, Layout
from terrain_editor.model.base.english import join_words
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rulesets.devices import fields, jumps, settings
from terrain_editor.rulesets.devices.pieces import (
    device_of,
    is_working,
    list_linked_devices,
    new_device,
)
from terrain_editor.rulesets.devices.procedures import Gates, Generators, Panels


def _state_tags(layout: Layout, *kinds: Kind) -> Iterator[Guide]:
    """Yields a label such as "broken" for each device of these kinds that is not working."""
    for piece in layout.of_kind(*kinds):
        if not is_working(piece):
            below = shapely.Point(piece.centre[0], piece.bounds[3] + 0.7)
            yield Guide(
                GuideKind.STATE, below, device_of(piece).state.replace("-", " "), on_top=True
            )


def _field_guides(layout: Layout) -> Iterator[Guide]:
    """Yields the generators' fields, the arcs that could join them, and the last turn's overloads."""
    working = [piece for piece in layout.of_kind(Kind.GENERATOR) if is_working(piece)]
    for first, second in combinations(working, 2):
        yield Guide(GuideKind.CORRIDOR, fields.overload_area(layout, first, second), on_top=True)
    for piece in working:
        yield Guide(GuideKind.FIELD, fields.field_of(layout, piece), on_top=True)
    for ids in Generators(layout).state.overloads:
        if (start := layout.piece(ids[0])) and (end := layout.piece(ids[1])):
            yield Guide(GuideKind.HIT, fields.overload_area(layout, start, end), on_top=True)
    yield from _state_tags(layout, Kind.GENERATOR)


def _link_guides(layout: Layout) -> Iterator[Guide]:
    """Yields a line from each working panel to each device that it works."""
    for panel in layout.of_kind(Kind.PANEL):
        if is_working(panel):
            for piece in list_linked_devices(layout, panel):
                link = shapely.shortest_line(panel.footprint, piece.footprint)
                yield Guide(GuideKind.LINK, link, on_top=True)
    yield from _state_tags(layout, Kind.PANEL, Kind.DOOR)


def _gate_notes(layout: Layout) -> Iterator[str]:
    """Yields the rules for gates, if the board has any."""
    if layout.of_kind(Kind.GATE):
        yield (
            f"Gates: a unit touching one rolls a D{jumps.count_die_faces(layout)}. "
            "Its own number: the move ends, but it may "
            "shoot or act. Another working gate's: it arrives touching that gate, in cohesion. Anything else: "
            "off the table; at the end of its next turn a working gate's number brings it back there, or it "
            "is lost. A skilled character rolls two dice and picks one. Broken gates keep their numbers "
            "(Stargrunt: armour 2d12, wrecked by any penetration; Rogue Stars: armour 5, broken by critical damage)."
        )


def _generator_notes(layout: Layout) -> Iterator[str]:
    """Yields the rules for generators, if the board has any."""
    if layout.of_kind(Kind.GENERATOR):
        yield (
            "Generators cannot be damaged. A shot at a target in a field (the circle) is stopped on 4+; shooting out "
            "is unaffected. At the end of a turn in which one stopped a shot, roll a D6: another working "
            "generator's number, and an arc hits all within 1 in of the line between them; its own, all in "
            "its field (Stargrunt: a d8 impact hit; Rogue Stars: a zap-rifle torso hit). A technician at "
            f"it or at a linked panel shuts it down on {settings.SHUT_DOWN.of(layout)}+, and its number is then safe."
        )


def _panel_notes(layout: Layout) -> Iterator[str]:
    """Yields a note for each control panel, on what it works and what is recorded about it."""
    for panel in layout.of_kind(Kind.PANEL):
        device = device_of(panel)
        works = (
            join_words(piece.label for piece in list_linked_devices(layout, panel)) or "nothing yet"
        )
        records = (
            ("Purpose", device.purpose),
            ("May be attacked by", device.attackers),
            ("If it breaks", device.when_broken),
        )
        details = "".join(f" {what}: {text.rstrip('.')}." for what, text in records if text)
        yield f"{panel.label} works {works}. It is as frail as an unarmoured human.{details}"


GATES = RuleSet(
    procedure=Gates,
    settings=(settings.GATES, settings.GATE_GAP, settings.GATE_MARGIN, settings.GATE_COVER),
    guides=lambda layout: _state_tags(layout, Kind.GATE),
    notes=_gate_notes,
    pieces=lambda layout: [new_device(layout, Kind.GATE)],
)
GENERATORS = RuleSet(
    procedure=Generators,
    settings=(settings.GENERATORS, settings.FIELD, settings.MOVE, settings.SHUT_DOWN),
    guides=_field_guides,
    notes=_generator_notes,
    pieces=lambda layout: [new_device(layout, Kind.GENERATOR)],
)
PANELS = RuleSet(
    procedure=Panels,
    settings=(settings.PANELS, settings.PANEL_MARGIN),
    guides=_link_guides,
    notes=_panel_notes,
    pieces=lambda layout: [new_device(layout, Kind.PANEL), new_device(layout, Kind.DOOR)],
)
