"""Where the computer puts the pieces that it has chosen."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np
import shapely

from terrain_editor.editing.symmetry import symmetric_image_of
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import half_of
from terrain_editor.library.missions.evenness import pairing_symmetry
from terrain_editor.model import Kind, Layout, Piece, Player, Point, Variety
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.value import PLAYERS, opponent
from terrain_editor.placement import conventions, rows
from terrain_editor.placement.placer import Candidates, Placer, Scorer
from terrain_editor.placement.places import SQUARE_ANGLES
from terrain_editor.placement.poses import propose_corners
from terrain_editor.placement.ranks import frontage_of
from terrain_editor.placement.scenery.landscape import find_natural_place
from terrain_editor.placement.scorers import spread, zones
from terrain_editor.placement.space.room import LEAST_GAP, Room
from terrain_editor.placement.tape_marks import snap_to_quarter_inch
from terrain_editor.rules.checks.spacing import class_spacing_of
from terrain_editor.rules.rulebook import Rulebook
from terrain_editor.rulesets.alternate import dense, sites
from terrain_editor.rulesets.alternate.settings import scattering_for
from terrain_editor.rulesets.alternate.supply import Supply

_FROM_EDGES = 1.5  # Terrain that lines an edge is out of the game.
_MOST_FAILURES = 3  # Of one item, after which the rest of it are left off.


def has_own_piece_set(layout: Layout) -> bool:
    """Tells whether the game has its own set or classes. Other boards are composed as landscapes."""
    return bool(game_of(layout).pieces or game_of(layout).terrain)


def goes_in_pairs(layout: Layout) -> bool:
    """Tells whether pieces go down in like pairs, on opposite sides of the table.

    They do on a bare table, in a game that has its own set and is not played in ranks.
    """
    return has_own_piece_set(layout) and not frontage_of(layout) and not layout.terrain


def count_compromises(board: Layout, ids: Collection[str]) -> int:
    """Returns how many of these pieces had to go where armies in ranks would rather not have them,
    and how many objectives lack the terrain that their game gathers round them.
    """
    pieces = [piece for piece in board.terrain if piece.id in ids] if frontage_of(board) else []
    rooms = {piece: Room.among_terrain(board.without_pieces([piece.id])) for piece in pieces}
    return len(sites.find_bare_objectives(board)) + sum(
        not conventions.make_strict_placer(rooms[piece], piece).accepts(piece) for piece in pieces
    )


@dataclass(frozen=True)
class Arranger:
    """Lays out the pieces of all the turns that are left, for the players in turn."""

    layout: Layout
    rulebook: Rulebook
    players: Sequence[Player | None]
    chance: Random

    def lay_out(self, items: Sequence[int], is_tight: bool) -> tuple[Layout, dict[str, int]]:
        """Returns the board with as many of the items as fit, and each new piece's item by its id.

        Items are indices into the supply. If `is_tight`, they are wedged in so that more fit.
        """
        board, table, chance = self.layout, self.layout.table, self.chance
        habit, in_pairs = game_of(board).turns.habit, goes_in_pairs(board)
        free_sites = sites.choose_sites(board, len(items), chance)
        placed: dict[str, int] = {}
        wanted, angle = table.centre if in_pairs and len(items) % 2 else None, None
        are_many, failures = len(items) > rows.MANY_PIECES, Counter[int]()
        for item in items:
            if failures[item] >= _MOST_FAILURES:
                continue
            supply, opens_a_pair = Supply(board), in_pairs and not wanted
            piece = self._make_piece(supply, item, len(placed))
            if free_sites:
                free_sites.remove(
                    site := sites.choose_site(board, piece, free_sites, wanted, chance)
                )
                wanted = wanted or site
            room = self._find_room(board, piece)
            room = room if wanted else room.pick_tile(chance)
            found = None
            if habit == "dense":
                found = dense.find_packed_place(room, piece, chance)
            elif wanted or (has_own_piece_set(board) and not is_tight):
                found = next(
                    self._find_by_convention(
                        room, piece, wanted, angle, opens_a_pair and habit == "spread"
                    ),
                    None,
                )
            elif not is_tight:
                found = self._find_in_landscape(board, room, piece, supply.design(item).variety)
            wanted = angle = None
            if not found and are_many:  # The exact corners take too long to work out.
                found = rows.Rows([piece], chance, is_tight=True).find_place(Placer(room), piece)
            elif not found:
                found = self._find_in_a_corner(room, piece)
            failures[item] += not found
            if found:
                board, placed[found.id] = board.with_pieces([found]), item
                if opens_a_pair:
                    image = symmetric_image_of(found, pairing_symmetry(board), table)
                    wanted, angle = image.centre, round(image.angle / 15) * 15
        return sites.close_gaps(board, list(placed), self.rulebook, chance), placed

    def is_crowded_by(self, items: Sequence[int]) -> bool:
        """Tells whether the items are too many for the room to hold, unless in rows."""
        pieces, way = self._list_samples(items), scattering_for(self.layout)
        gap = max(game_of(self.layout).spacing.between, way.between if way else 0)
        return rows.is_crowded(self._find_room(self.layout, pieces[-1]), pieces, gap)

    def lay_out_in_rows(self, items: Sequence[int]) -> tuple[Layout, dict[str, int]]:
        """Returns what `lay_out` does, but with the items in rows. The first, which may be in hand, leads.

        They are mixed and spaced out if they all fit so, and else go tightly in their order.
        """
        mixed = [items[0], *self.chance.sample(items[1:], len(items) - 1)]
        results = []
        for order, is_tight in ((mixed, False), (items, True)):
            packing = rows.Rows(self._list_samples(order), self.chance, is_tight)
            board, failures = self.layout, Counter[int]()
            placed: dict[str, int] = {}
            for item in order:
                if failures[item] >= _MOST_FAILURES:
                    continue
                piece = self._make_piece(Supply(board), item, len(placed))
                if found := packing.find_place(Placer(self._find_room(board, piece)), piece):
                    board, placed[found.id] = board.with_pieces([found]), item
                failures[item] += not found
            results.append((board, placed))
            if len(placed) == len(items) or not packing.has_left_gaps:
                break
        return max(results, key=lambda result: len(result[1]))

    def _list_samples(self, items: Sequence[int]) -> list[Piece]:
        """Returns each item as a piece in its usual shape."""
        supply = Supply(self.layout)
        samples = {item: supply.sample(item) for item in set(items)}
        return [samples[item] for item in items]

    def _make_piece(self, supply: Supply, item: int, turns_taken: int) -> Piece:
        """Returns an item as the piece of the player who is next after so many turns."""
        return supply.piece(item).but(player=self.players[turns_taken % len(self.players)])

    def _find_room(self, board: Layout, piece: Piece) -> Room:
        """Returns where the rules let the piece lie. Round a scenario, it stands on no objective."""
        room = Room.under_rules(self.rulebook, board, piece)
        if game_of(board).turns.habit != "scenario":
            return room
        markers = board.of_kind(Kind.OBJECTIVE)
        return room.keep_away(rows.CRAMPED_GAP / 2, *(marker.footprint for marker in markers))

    def _find_by_convention(
        self, room: Room, piece: Piece, near: Point | None, angle: float | None, opens_a_pair: bool
    ) -> Iterator[Piece]:
        """Yields places as the game's players would choose them, relaxing one convention at a time."""
        chance, lenient = self.chance, conventions.make_lenient_placer(room, piece)
        if opens_a_pair:
            opposite = room
            if game_of(room.layout).spacing.own_half and piece.player:
                theirs = piece.but(player=opponent(piece.player))
                opposite = Room.under_rules(self.rulebook, room.layout, theirs)
            else:
                for_twin = spread.with_room_for_twin(pairing_symmetry(room.layout), LEAST_GAP)
                lenient = lenient.with_scorers(for_twin)
            lenient = lenient.but(suits=partial(_has_room_opposite, opposite))
        if frontage_of(room.layout):
            strict = conventions.make_strict_placer(room, piece)
            yield from conventions.find_conventional_places(strict, piece, chance, near)
        yield from conventions.find_conventional_places(lenient, piece, chance, near, angle)
        yield from conventions.find_conventional_places(
            lenient.but(gap=rows.CRAMPED_GAP), piece, chance, near
        )
        if near:
            yield from conventions.find_conventional_places(lenient, piece, chance)

    def _find_in_landscape(
        self, board: Layout, room: Room, piece: Piece, variety: Variety
    ) -> Piece | None:
        """Returns the piece placed as part of a landscape in which no side has all of one kind."""
        room = room.keep_away(_FROM_EDGES, board.table.shape.boundary)
        scorers = [_shared_between_sides(board), _out_of_zones_if_in_the_way]
        return find_natural_place(board, room, piece, variety, self.chance, scorers=scorers)

    def _find_in_a_corner(self, room: Room, piece: Piece) -> Piece | None:
        """Returns the piece in an outer corner of the room, which leaves the most for the rest."""

        def snap_if_free(found: Piece) -> Piece:
            return (
                snapped if room.fits(snapped := snap_to_quarter_inch(room.layout, found)) else found
            )

        outward = spread.far_from(room.table.centre), spread.at_random(self.chance, 9)
        placer = Placer(room, outward, finish=snap_if_free)
        for angle in self.chance.sample(SQUARE_ANGLES, len(SQUARE_ANGLES)):
            if found := placer.find_place(piece, propose_corners(room, piece, angle)):
                return found
        return None


def _has_room_opposite(room: Room, piece: Piece) -> bool:
    """Tells whether a like piece would fit directly opposite this one, and clear of it."""
    image = symmetric_image_of(piece, pairing_symmetry(room.layout), room.table)
    game = game_of(room.layout)
    apart = max(game.spacing.between, class_spacing_of(game, piece).between, conventions.USUAL_GAP)
    return room.fits(image) and not image.footprint.dwithin(piece.footprint, apart)


def _shared_between_sides(board: Layout) -> Scorer:
    """Returns a scorer that keeps a piece far from its own kind, and in the half with fewer of them."""

    def score(candidates: Candidates) -> Array:
        """Returns -100 for each place near a piece of the same kind or in the half with most, else 0."""
        alike = board.of_kind(candidates.piece.kind)
        apart = math.sqrt(board.table.area / (2 + len(alike))) / 2
        is_poor = spread.measure_to_nearest(candidates, alike, apart) < apart
        centres = np.reshape([piece.centre for piece in alike], (-1, 2))
        for half in (half_of(board, player) for player in PLAYERS):
            if 2 * shapely.contains_xy(half, *centres.T).sum() > len(alike):
                is_poor |= spread.is_in(candidates, half)
        return np.asarray(-100.0 * is_poor)

    return score


def _out_of_zones_if_in_the_way(candidates: Candidates) -> Array:
    """Strongly prefers a wall or impassable ground to have its centre outside the zones."""
    avoided = candidates.layout.zones if zones.hinders_deploying(candidates.piece) else ()
    inside = (spread.is_in(candidates, zone.shape) for zone in avoided)
    return np.asarray(-100.0 * sum(inside, np.zeros(len(candidates.poses))))
