"""Crates: barricades with a cover save, which can be shot to pieces."""

from collections.abc import Iterator

import shapely

from terrain_editor.model import Kind, Layout, Part
from terrain_editor.rules.guides import Guide, GuideKind
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rulesets.crates.barricades import find_barricades, snap_to_crates
from terrain_editor.rulesets.crates.procedure import Crates
from terrain_editor.rulesets.crates.settings import SETTINGS, is_indoors
from terrain_editor.rulesets.crates.shooting import BLAST_RADIUS, find_crates_in_blast
from terrain_editor.rulesets.crates.types import crate_types, make_crate


def _list_guides(layout: Layout) -> Iterator[Guide]:
    """Yields each barricade's cover save, and the blasts of the last shooting."""
    for barricade in find_barricades(layout):
        left, top, right, _ = shapely.total_bounds([piece.footprint for piece in barricade.crates])
        above = shapely.Point((left + right) / 2, top - 0.7)
        yield Guide(GuideKind.SAVE, above, f"{barricade.cover}+", on_top=True)
    for at in Crates(layout).state.blasts:
        yield Guide(GuideKind.HIT, shapely.Point(at).buffer(BLAST_RADIUS), on_top=True)
        for caught in find_crates_in_blast(layout, at):
            yield Guide(GuideKind.HIT, caught.footprint, on_top=True)


def _describe_crate(_: Layout, part: Part) -> str:
    """Returns a crate's armour and impact modifier in words, or "" for any other part."""
    sort = crate_types().get(part.profile.material) if part.profile else None
    return f"Armour {sort.armour}, impact +{sort.impact}." if sort else ""


def _list_notes(layout: Layout) -> Iterator[str]:
    """Yields the rules for crates, if the board has any."""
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
    goes_first=is_indoors,
    guides=_list_guides,
    effect=_describe_crate,
    snapped=snap_to_crates,
    notes=_list_notes,
    pieces=lambda _: map(make_crate, crate_types()),
)
