"""Where a board's game lets terrain and objectives lie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import shapely

from terrain_editor.library.games import category_key_of, category_of, game_of
from terrain_editor.library.missions.deployment import halves_of
from terrain_editor.library.missions.special_feature import find_special_feature
from terrain_editor.model import Game, Kind, Layout, Piece, Table
from terrain_editor.model.base.geometry import TOLERANCE, Shape, is_real_overlap
from terrain_editor.model.base.value import opponent
from terrain_editor.model.game import ClassSpacing, Spacing
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE
from terrain_editor.rules.checks.constraints import Apart, Constraint, Excusing, Limits, is_among
from terrain_editor.rules.checks.findings import Finding, finding_for_place

_NO_SPACING = Spacing()
_NO_CLASS_SPACING = ClassSpacing()


@dataclass(frozen=True)
class KeepOff(Constraint):
    """No part of any of the pieces lies in an area."""

    rule: str
    pieces: Sequence[Piece]
    area: Shape
    fact: str
    """It follows a piece's name."""
    remedy: str

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each piece whose footprint overlaps the area by more than a touch."""
        for piece in self.pieces:
            if self.area.intersects(piece.footprint):
                inside = self.area.intersection(piece.footprint)
                if is_real_overlap(inside):
                    finding = finding_for_place(piece, self.rule, self.fact, self.remedy)
                    yield finding.but(shape=inside)

    def limits(self, piece: Piece) -> Limits:
        return Limits(barred=self.area) if is_among(piece, self.pieces) else Limits()


@dataclass(frozen=True)
class Between(Constraint):
    """Each of some pieces keeps a distance from each of some others."""

    rule: str
    first: Sequence[Piece]
    second: Sequence[Piece]
    least: float
    layout: Layout

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each piece of `first` and piece of `second` that are nearer than `least`."""
        layout, ours = self.layout, {piece.id for piece in self.first}
        every = Apart(
            self.rule, [*self.first, *self.second], self.least, layout.table, layout.units
        )
        return (
            finding for finding in every.findings() if len(ours.intersection(finding.pieces)) == 1
        )

    def limits(self, piece: Piece) -> Limits:
        """Returns the gaps that `piece` keeps from the other group, or no limits if it is in neither."""
        for own, others in ((self.first, self.second), (self.second, self.first)):
            if is_among(piece, own):
                return Limits(gaps={other.id: self.least for other in others})
        return Limits()


@dataclass(frozen=True)
class OwnHalf(Constraint):
    """Each piece lies wholly in its owner's half of the table, or in either if it is nobody's."""

    pieces: Sequence[Piece]
    layout: Layout
    rule: str = "own-half"

    def findings(self) -> Iterator[Finding]:
        """Yields a finding for each piece that reaches into a half where it may not lie."""
        halves = halves_of(self.layout)
        for piece in self.pieces:
            shares = [half.intersection(piece.footprint) for half in halves]
            if piece.player:
                beyond = shares[opponent(piece.player) - 1]
                fact = f"is not wholly in {self.layout.player_name(piece.player)}'s half."
                remedy = "Move it back over the centre line."
            else:
                beyond = min(shares, key=lambda share: share.area)
                fact, remedy = "lies across the centre line.", "Keep it wholly in one half."
            if is_real_overlap(beyond):
                yield finding_for_place(piece, self.rule, fact, remedy).but(shape=beyond)

    def limits(self, piece: Piece) -> Limits:
        """Returns limits that keep `piece` off the centre line, and on its owner's side of that."""
        if not is_among(piece, self.pieces):
            return Limits()
        halves = halves_of(self.layout)
        if piece.player:
            return Limits(halves[piece.player - 1], halves[opponent(piece.player) - 1])
        return Limits(barred=(halves[0] & halves[1]).buffer(TOLERANCE, cap_style="flat"))


def shapes_overlap(first: Shape, second: Shape) -> bool:
    """Tells whether two shapes overlap. A rule about gaps leaves such a pair to the ground rules."""
    return is_real_overlap(first.intersection(second))


@lru_cache(maxsize=16)
def rim_of(table: Table, width: float) -> Shape:
    """Returns the strip of the table that lies within `width` of its edges."""
    return table.shape.difference(table.shape.buffer(-width, join_style="mitre"))


def has_spacing(game: Game) -> bool:
    """Tells whether a game has any rule on where terrain may lie, for all of it or for one class."""
    return game.spacing != _NO_SPACING or _has_class_spacing(game)


def class_spacing_of(game: Game, piece: Piece) -> ClassSpacing:
    """Returns the distances that a piece keeps for its class, beside those of all terrain."""
    category = category_of(game, piece.parts[0]) if _has_class_spacing(game) else None
    return category.spacing if category else _NO_CLASS_SPACING


def _has_class_spacing(game: Game) -> bool:
    return any(category.spacing != _NO_CLASS_SPACING for category in game.terrain.values())


def list_terrain_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the game's constraints on terrain, but for its least gap. Rivers and roads are exempt."""
    if has_spacing(game := game_of(layout)):
        special = find_special_feature(layout)
        for constraint in _list_spacing_constraints(layout, game):
            yield Excusing(constraint, [special.id]) if special else constraint


def _list_spacing_constraints(layout: Layout, game: Game) -> Iterator[Constraint]:
    """Yields the constraints of a game's spacing, on a mission's special feature too."""
    rules, text = game.spacing, layout.units.text
    pieces = layout.of_kind(*LANDSCAPE - COURSES)
    if rules.from_centre:
        middle = shapely.Point(layout.table.centre).buffer(rules.from_centre, quad_segs=32)
        remedy = f"Keep it over {text(rules.from_centre)} away."
        yield KeepOff("centre", pieces, middle, "is near the centre of the table.", remedy)
    if rules.from_opponents:
        first, second = ([piece for piece in pieces if piece.player == player] for player in (1, 2))
        yield Between("opponent-gap", first, second, rules.from_opponents, layout)
    if rules.own_half:
        yield OwnHalf(pieces, layout)
    for own, members in _group_by_class(game, pieces):
        if own.between > rules.between:
            yield Apart(
                "class-gap",
                members,
                own.between,
                layout.table,
                layout.units,
                excused=shapes_overlap,
            )
        if least := max(rules.from_objectives, own.from_objectives):
            yield Between("objective-gap", members, layout.of_kind(Kind.OBJECTIVE), least, layout)
        from_edges = max(rules.from_edges, own.from_edges)
        yield from keep_from_edges_and_zones(layout, "", members, from_edges, rules.out_of_zones)


def _group_by_class(game: Game, pieces: Sequence[Piece]) -> list[tuple[ClassSpacing, list[Piece]]]:
    """Returns the pieces of each class with its own spacing; or all as one, if no class has any."""
    if not _has_class_spacing(game):
        return [(_NO_CLASS_SPACING, list(pieces))]
    members: dict[str, list[Piece]] = {}
    for piece in pieces:
        members.setdefault(category_key_of(game, piece.parts[0]), []).append(piece)
    return [(game.terrain[key].spacing, members[key]) for key in members]


def list_gap_constraints(layout: Layout) -> Iterator[Constraint]:
    """Yields the constraint of the game's distance between pieces. Rivers and roads are exempt."""
    game = game_of(layout)

    def are_kept_apart_by_class(first: Piece, second: Piece) -> bool:
        is_stricter = class_spacing_of(game, first).between > game.spacing.between
        keys = {category_key_of(game, piece.parts[0]) for piece in (first, second) if is_stricter}
        return len(keys) == 1

    if game.spacing.between > TOLERANCE:
        yield Apart(
            "gap",
            layout.of_kind(*LANDSCAPE - COURSES),
            game.spacing.between,
            layout.table,
            layout.units,
            excused=shapes_overlap,
            has_stricter_rule=are_kept_apart_by_class,
        )


def keep_from_edges_and_zones(
    layout: Layout, prefix: str, pieces: Sequence[Piece], from_edges: float, out_of_zones: bool
) -> Iterator[Constraint]:
    """Yields constraints that keep the pieces from the edges and the zones. `prefix` names their
    rules.
    """
    if from_edges:
        rim = rim_of(layout.table, from_edges)
        remedy = f"Keep it over {layout.units.text(from_edges)} away."
        yield KeepOff(f"{prefix}edge", pieces, rim, "is near a table edge.", remedy)
    if out_of_zones:
        zones = shapely.union_all([zone.shape for zone in layout.zones])
        yield KeepOff(f"{prefix}zone", pieces, zones, "is in a deployment zone.", "Move it out.")
