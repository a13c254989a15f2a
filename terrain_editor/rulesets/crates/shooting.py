"""Shooting at crates: the exact odds, and what the dice do to the board."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product

import shapely

from terrain_editor.editing import battle
from terrain_editor.model import Kind, Layout, Piece, Point, TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.rules.play.dice import Dice, RollSequence
from terrain_editor.rulesets.crates.procedure import Crates
from terrain_editor.rulesets.crates.types import crate_types, make_crate, type_of

BLAST_RADIUS = 1.5


class HitOutcome(StrEnum):
    """What a hit does to a crate."""

    UNHARMED = "unharmed"
    SHRUNK = "shrunk"
    DESTROYED = "destroyed"
    EXPLODED = "exploded"


@dataclass(frozen=True)
class Weapon:
    strength: int = 4
    burns: bool = False
    """A flamer, a melta or a plasma weapon."""


def resolve_impact(dice: Dice, modifier: int) -> HitOutcome:
    """Returns what an impact roll of 2D6 does to a large crate. A small one ignores `SHRUNK`."""
    if dice in ((1, 1), (6, 6)):
        return HitOutcome.EXPLODED
    total = sum(dice) + modifier
    if total <= 5:
        return HitOutcome.UNHARMED
    return HitOutcome.SHRUNK if total <= 9 else HitOutcome.DESTROYED


def compute_crate_odds(key: str, weapon: Weapon, hits: int) -> dict[HitOutcome, Fraction]:
    """Returns the chance of each end for a type of crate after so many hits.

    Once it has shrunk, it takes the rest as a small one.
    """
    chances = {HitOutcome.UNHARMED: Fraction(1)}
    for _ in range(hits):
        after: dict[HitOutcome, Fraction] = defaultdict(Fraction)
        for fate, chance in chances.items():
            if fate in (HitOutcome.DESTROYED, HitOutcome.EXPLODED):
                after[fate] += chance
                continue
            sort = crate_types()[crate_types()[key].becomes if fate is HitOutcome.SHRUNK else key]
            effect = Fraction(sum(weapon.strength + die >= sort.armour for die in range(1, 7)), 6)
            after[fate] += chance * (1 - effect)
            for dice in product(range(1, 7), repeat=2):
                result = resolve_impact(dice, sort.impact + weapon.burns)
                stays = result is HitOutcome.UNHARMED or (
                    result is HitOutcome.SHRUNK and not sort.becomes
                )
                after[fate if stays else result] += chance * effect / 36
        chances = after
    return {fate: chances.get(fate, Fraction(0)) for fate in HitOutcome}


def shoot(layout: Layout, hits: Mapping[str, int], weapon: Weapon, real: Dice = ()) -> Layout:
    """Resolves the hits allocated to each crate: a D6 for each, then 2D6 if it takes effect."""
    if not any(hits.values()):
        raise TerrainError("Allocate at least one hit to a crate.")
    cup = RollSequence(layout, real)
    blasts = []
    for piece_id, count in hits.items():
        for left in range(count, 0, -1):
            if not (piece := cup.layout.piece(piece_id)):
                cup.log(f"That wastes its other {count_text(left, 'hit')}.", "", ())
                break
            if _resolve_hit(cup, piece, weapon) is HitOutcome.EXPLODED:
                blasts.append(piece.centre)
    return battle.record_battle(layout, Crates(cup.finish()).save(blasts=tuple(blasts)))


def find_crates_in_blast(layout: Layout, at: Point) -> list[Piece]:
    """Returns the crates that an explosion at this point reaches."""
    return [
        piece
        for piece in layout.of_kind(Kind.CRATE)
        if piece.footprint.dwithin(shapely.Point(at), BLAST_RADIUS)
    ]


def _resolve_hit(cup: RollSequence, piece: Piece, weapon: Weapon) -> HitOutcome:
    """Rolls for one hit on a crate, changes the cup's layout to suit, and returns what it did."""
    sort = crate_types()[type_of(piece)]
    thrown = cup.roll(1, f"a hit on {piece.label}")
    if weapon.strength + thrown[0] < sort.armour:
        text = f"Strength {weapon.strength} + {thrown[0]} is short of armour {sort.armour}."
        cup.log(f"{piece.label}: {text}", piece.id, thrown)
        return HitOutcome.UNHARMED
    modifier = sort.impact + weapon.burns
    dice = cup.roll(2, f"the impact on {piece.label}")
    fate = resolve_impact(dice, modifier)
    if fate is HitOutcome.SHRUNK and not sort.becomes:
        fate = HitOutcome.UNHARMED
    outcome = f"is {fate}"
    if fate is HitOutcome.SHRUNK:
        small = make_crate(sort.becomes)
        cup.layout = cup.layout.with_pieces([piece.but(name=small.name, parts=small.parts)])
        outcome = "becomes a small crate"
    elif fate is not HitOutcome.UNHARMED:
        cup.layout = cup.layout.without_pieces([piece.id])
    if fate is HitOutcome.EXPLODED:
        caught = count_text(len(find_crates_in_blast(cup.layout, piece.centre)), "crate")
        outcome = f"explodes on a double {dice[0]}: Strength 3, AP 5, with {caught} under the blast"
    text = f"{piece.label} is hit ({thrown[0]}). Impact {sum(dice)} + {modifier}: it {outcome}."
    cup.log(text, piece.id, dice)
    return fate
