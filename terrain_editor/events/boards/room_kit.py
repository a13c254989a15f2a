"""Works out the pieces for which a room's map is first drawn, and puts a kit's last pieces down."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_
from random import Random

from terrain_editor.editing.symmetry import symmetric_image_of
from terrain_editor.events.boards.fitting import build_item
from terrain_editor.events.slots import without_boxes
from terrain_editor.library import stock
from terrain_editor.library.likeness import class_of_item
from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Game, Item, Items, Kind, Layout, Piece
from terrain_editor.model.collection import items_of, tally
from terrain_editor.placement.places import find_roomy_place, find_tight_place
from terrain_editor.placement.tape_marks import snap_to_quarter_inch
from terrain_editor.rulesets.repair import find_open_error_keys, find_open_finding_keys, room_for

_TRIES = 6


def choose_drafting_kit(game: Game, kits: Sequence[Items]) -> Items:
    """Returns a kit with one item for each place of the room's map. `kits` has an entry for each table.

    The places are for the kit that most tables have. If there is no such kit, they are those that put
    the most pieces on tables that can fill them all. Each gets the largest item that will stand in it.
    """
    tables = Counter(kits)
    sorted_kits = {kit: _sort_into_families(game, kit) for kit in tables}
    counts = {
        kit: Counter({family: len(items) for family, items in families.items()})
        for kit, families in sorted_kits.items()
    }

    def list_followers(places: Counter[Kind]) -> list[Items]:
        return [kit for kit in tables if places <= counts[kit]]

    def rank(places: Counter[Kind]) -> tuple[bool, int]:
        is_usual = 2 * sum(tables[kit] for kit in tables if counts[kit] == places) > len(kits)
        return is_usual, places.total() * sum(tables[kit] for kit in list_followers(places))

    places = max((reduce(and_, counts.values()), *counts.values()), key=rank)
    followers = list_followers(places)
    return without_boxes(
        tuple(
            max((sorted_kits[kit][family][index] for kit in followers), key=area_of)
            for family, count in places.items()
            for index in range(count)
        )
    )


def _sort_into_families(game: Game, kit: Items) -> dict[Kind, list[Item]]:
    """Returns the kit's pieces one by one, by what they play like, and the largest first."""
    families = defaultdict[Kind, list[Item]](list)
    for item in sorted(tally(kit).elements(), key=area_of, reverse=True):
        families[class_of_item(game, item).family].append(item)
    return families


def with_largest_pieces(boards: Sequence[Layout]) -> Layout:
    """Returns a map with the largest piece that any of its boards has in each place.

    Wherever those have room, so have the others.
    """
    first = boards[0]
    if first.stock is None or len(boards) == 1:
        return first
    largest = [
        max(same_place, key=lambda piece: piece.footprint.area)
        for same_place in zip(*(board.terrain for board in boards), strict=True)
    ]
    used = stock.count_used(largest, [item for board in boards for item in board.stock or ()])
    return first.with_pieces(largest).but(stock=without_boxes(items_of(used)))


def list_unplaced(board: Layout, kit: Items) -> list[Item]:
    """Returns the kit's pieces that are not on the board, one by one."""
    left = stock.count_remaining(board, without_boxes(kit))
    return [item.but(quantity=1) for item, count in left.items() for _ in range(count)]


def with_items_added(board: Layout, items: Iterable[Item], chance: Random) -> Layout:
    """Puts the items wherever the rules allow, in pairs under a symmetry. One with no room stays off.

    A place that draws no advice is preferred, but a piece that was packed is used.
    """
    for item, count in Counter(items).items():
        piece = build_item(board, item)
        pairs = count // 2 if board.symmetry != "none" else 0
        for is_pair in [True] * pairs + [False] * (count - 2 * pairs):
            tries = (_try_adding(board, piece, is_pair, chance) for _ in range(_TRIES))
            errors = find_open_error_keys(board)
            legal = [new for new in tries if new and find_open_error_keys(new) <= errors]
            board = min(legal, key=lambda new: len(find_open_finding_keys(new)), default=board)
    return board


def _try_adding(board: Layout, piece: Piece, is_pair: bool, chance: Random) -> Layout | None:
    """Returns the board with the piece in a roomy place, and a twin if `is_pair`; `None` if none is."""
    room = room_for(board, piece)
    if not (found := find_roomy_place(room, piece, chance) or find_tight_place(room, piece)):
        return None
    found = snap_to_quarter_inch(board, found)
    if not is_pair:
        return board.with_added_pieces(found)
    first, second = board.fresh_ids(2)
    twin = symmetric_image_of(found, board.symmetry, board.table)
    return board.with_pieces([found.but(id=first, twin=second), twin.but(id=second, twin=first)])
