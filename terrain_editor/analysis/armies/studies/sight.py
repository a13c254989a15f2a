"""The studies of what a unit sees, and of where it is unseen."""

from terrain_editor.analysis.armies.concealment import Concealment
from terrain_editor.analysis.armies.contacts import Contact, find_contacts
from terrain_editor.analysis.armies.hiding import HidingPlaces
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.armies.standing import union_of_bases
from terrain_editor.analysis.armies.studies.selection import (
    AMBER,
    GREEN,
    RED,
    Report,
    Selection,
    Study,
)
from terrain_editor.analysis.armies.views import ground_seen_by_any
from terrain_editor.analysis.overlays import Overlay, Region
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.model import Model
from terrain_editor.model.base.english import count_text


def study_sight(chosen: Selection) -> Study:
    """Shades the ground that the models cannot see, and lists the enemies in sight either way."""
    layout, length = chosen.layout, chosen.length_text
    sight, target = Sightlines(layout), usual_height(chosen.game)
    sighted = find_contacts(layout, sight, chosen.models)
    view = ground_seen_by_any(
        sight, list(map(sight.figure, chosen.models)), target, chosen.lookouts
    )
    legend = (
        f"Shaded: where it cannot see a model {length(target)} high, as things stand. "
        "Each line proves sight to or from an enemy unit."
    )
    lines = tuple((*contact.line, length(contact.distance)) for contact in sighted if contact.line)
    rings = tuple(
        model.footprint.buffer(0.15, 4)
        for contact in sighted
        for model in {*contact.seen, *contact.seeing}
    )
    shade = layout.table.shape.difference(view)
    overlay = Overlay(
        legend, shade=shade, lines=lines, ghosts=rings, regions=_detection_ring(chosen)
    )
    return Study(overlay, _report_contacts(chosen, sighted))


def _report_contacts(chosen: Selection, found: list[Contact]) -> Report:
    """Lists the enemy units that the models see and that see them, with their distances."""

    def describe(contact: Contact, models: tuple[Model, ...] = ()) -> str:
        """Returns the unit's name, how many of its models these are, and its distance."""
        count = len(chosen.layout.models_by_host[contact.unit])
        share = f"{len(models)} of {count}, " if models and count > 1 else ""
        return f"{chosen.unit_name(contact.unit)}: {share}{chosen.length_text(contact.distance)}"

    sees = [describe(contact, contact.seen) for contact in found if contact.seen] or ["No enemy."]
    seen_by = [describe(contact, contact.seeing) for contact in found if contact.seeing]
    report = {"Sees, and is seen by": sees}
    if any(contact.seen != contact.seeing for contact in found):
        report = {"Sees": sees, "Is seen by": seen_by or ["No enemy."]}
    hidden = {
        "Too far to detect, as they are Hidden": [
            describe(enemy) for enemy in found if enemy.is_undetected
        ],
        "Is Hidden from": [describe(enemy) for enemy in found if enemy.fails_to_detect],
    }
    return report | {heading: lines for heading, lines in hidden.items() if lines}


def _detection_ring(chosen: Selection) -> tuple[Region, ...]:
    """Returns the region from which the models may be detected, if all of them are Hidden."""
    if not all(map(Concealment(chosen.layout).is_hidden, chosen.models)):
        return ()
    reach = chosen.game.armies.detection
    ring = union_of_bases(chosen.models).buffer(reach) & chosen.layout.table.shape
    return (Region(ring, AMBER, f"Hidden beyond {chosen.length_text(reach)}"),)


def study_hiding(chosen: Selection) -> Study:
    """Shows where the models would be unseen by the enemy, and says how many are seen now."""
    enemy = chosen.request.enemy if chosen.request.enemy in chosen.layout.models_by_host else ""
    hiding = HidingPlaces(chosen.layout, chosen.models, enemy)
    whom = (
        f"{chosen.unit_name(enemy)}, after its next move"
        if enemy
        else "anywhere in the enemy's zone"
    )
    legend = f"A base that is wholly on the green is unseen from {whom}."
    overlay = Overlay(
        legend, regions=(Region(hiding.watched_from, RED), Region(hiding.room, GREEN))
    )
    if chosen.hurry:
        return Study(overlay)
    seen = sum(map(hiding.is_seen, chosen.models))
    verdict = f"{count_text(seen, 'model')} can be seen." if seen else "It cannot be seen."
    return Study(overlay, {f"From {whom}": [verdict]})
