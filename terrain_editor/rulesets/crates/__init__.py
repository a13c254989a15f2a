"""Crates: barricades with a cover save, which can be shot to pieces."""

from collections.abc import Iterator

import shapely

from terrain_editor.model import Kind, Layout, Part
from terrain_editor.rules.guides import Guide, Mark
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rulesets.crates.barricades import barricades, snapped_to_crates
from terrain_editor.rulesets.crates.procedure import Crates
from terrain_editor.rulesets.crates.settings import SETTINGS
from terrain_editor.rulesets.crates.shooting import BLAST_RADIUS, under_blast
from terrain_editor.rulesets.crates.types import crate, crate_types


def _guides(layout: Layout) -> Iterator[Guide]:
    for barricade in barricades(layout):
        left, top, right, _ = shapely.total_bounds([each.footprint for each in barricade.crates])
        above = shapely.Point((left + right) / 2, top - 0.7)
        yield Guide(Mark.SAVE, above, f"{barricade.cover}+", on_top=True)
    for at in Crates(layout).state.blasts:
        yield Guide(Mark.HIT, shapely.Point(at).buffer(BLAST_RADIUS), on_top=True)
        for caught in under_blast(layout, at):
            yield Guide(Mark.HIT, caught.footprint, on_top=True)


def _effect(_: Layout, part: Part) -> str:
    sort = crate_types().get(part.profile.material) if part.profile else None
    return f"Armour {sort.armour}, impact +{sort.impact}." if sort else ""


def _notes(layout: Layout) -> Iterator[str]:
    if layout.of_kind(Kind.CRATE):
        yield (
            "Crates that touch are a barricade: the best crate's cover, 1 better for each further crate, "
            "to 2+. Allocate all hits first. One takes effect if Strength + D6 reaches the armour; then "
            "roll 2D6 + impact, +1 for flamer, melta or plasma. Up to 5: nothing. 6–9: a large crate "
            "becomes small. 10 or more: destroyed. 1-1 or 6-6: it explodes, Strength 3, AP 5, 3 in across."
        )


ADD_ON = RuleSet(
    procedure=Crates,
    settings=SETTINGS,
    guides=_guides,
    effect=_effect,
    snapped=snapped_to_crates,
    notes=_notes,
    pieces=lambda _: map(crate, crate_types()),
)
