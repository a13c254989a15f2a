"""Makes an ordinary board of what was read from a card."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.cards.pieces.badges import has_badge
from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.pieces.markers import with_markers_as_drawn
from terrain_editor.cards.pieces.templates import has_firm_outline
from terrain_editor.cards.pieces.walls import WALL
from terrain_editor.cards.publication import recognise_layout, with_published_features
from terrain_editor.cards.reading import CardReading
from terrain_editor.cards.sorts import Meaning
from terrain_editor.editing.symmetry import pair_twins, pieces_without_twins
from terrain_editor.library.classes import keep_classed_items
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import redeploy
from terrain_editor.library.missions.special_feature import without_special_feature
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.sets import build_set_piece, design_of
from terrain_editor.model import Item, ItemFeature, Items, Kind, Layout, Piece, Points, Table
from terrain_editor.model.base.geometry import as_points, centre_of, extent
from terrain_editor.placement.objective_areas import with_objective_areas, with_role
from terrain_editor.rulesets.offers import tables_for
from terrain_editor.rulesets.playing import switch_mission

_LOW_RUIN = 2
_LEAST_BADGES = 4
_NEAR_SIZE = 0.2  # The share by which an owned hill or wood may differ from the one on the card.


class TracedBoard(NamedTuple):
    """A board that was read from a card."""

    layout: Layout
    doubts: dict[str, str]
    """Why a person should look at a piece, by its id."""


def list_items(bare: Layout) -> Items:
    """Returns what a card is searched for: the board's collection, or else its game's standard set."""
    game = game_of(bare)
    return game.pieces if bare.stock is None else tuple(keep_classed_items(game, bare.stock))


def list_tables(bare: Layout) -> tuple[Table, ...]:
    """Returns the tables that a card for a board's game may show, the likeliest first."""
    return tuple(dict.fromkeys((*tables_for(bare), bare.table)))


def set_table(bare: Layout, table: Table) -> Layout:
    """Returns an empty board on another table, with its zones to suit."""
    return redeploy(bare.but(table=table), bare)


def make_board(
    reading: CardReading, bare: Layout, meanings: Sequence[Meaning | None]
) -> TracedBoard:
    """Puts a card's pieces on an empty table that has its mission, and then the objectives.

    `meanings` says what each of the reading's sorts is, or has `None` for one that is no terrain.
    The board is under no rule set, since its designer chose the gaps.
    """
    meaning_of = {
        piece: meaning
        for sort, meaning in zip(reading.sorts, meanings, strict=True)
        for piece in sort.members
    }
    found = [piece for piece in reading.pieces if meaning_of.get(piece, True)]
    found.sort(key=lambda piece: (-round(piece.shape.area), piece.at))
    spare = Counter({item: item.quantity for item in reading.items})
    spare.subtract(piece.item for piece in found if piece.item and piece not in meaning_of)
    shows_walls = any(piece.walls for piece in found)
    board = without_special_feature(bare).but(rules="", symmetry="none")
    pieces = []
    for piece in found:
        if meaning := meaning_of.get(piece):
            piece = _match_item(piece, meaning, spare, is_owned=bare.stock is not None)
        if piece.item:
            pieces.append(_build(board, piece, piece.item, shows_walls))
        elif meaning:
            plain = _describe(piece, meaning)
            pieces.append(_build(board.but(stock=None), piece, plain, shows_walls))
    by_id = dict(zip(board.fresh_ids(len(found)), found, strict=True))
    has_areas = game_of(bare).objectives.form == "areas"
    badged = [key for key, piece in by_id.items() if has_areas and has_badge(reading.card, piece)]
    board = board.with_added_pieces(*pieces)
    board = _with_objectives(pair_twins(board, reading.pairing.symmetry), badged)
    board = with_markers_as_drawn(board, reading.evidence)
    if published := recognise_layout(reading, bare):
        board = with_published_features(board, published)
    board = pair_twins(board, board.symmetry)
    if any(piece.is_terrain for piece in pieces_without_twins(board)):
        board = pair_twins(board, "none")
    doubts = {key: piece.doubt for key, piece in by_id.items() if piece.doubt}
    return TracedBoard(board, doubts)


def _with_objectives(board: Layout, badged: Collection[str]) -> Layout:
    """Adds the mission's objectives. Where those are areas, they are the `badged` ones if there are enough."""
    board = switch_mission(board, board.deployment) if board.deployment else board
    middle = shapely.Point(board.table.centre)
    others = [
        piece.id
        for piece in board.terrain
        if not ({piece.id, piece.twin} & {*badged} or piece.footprint.dwithin(middle, 3))
    ]
    marked = with_objective_areas(
        board.without_pieces(others if len(badged) >= _LEAST_BADGES else ())
    )
    roles = {piece.id: piece.parts[0].objective for piece in marked.terrain}
    return board.with_pieces(
        with_role(piece, roles[piece.id]) for piece in board.terrain if roles.get(piece.id)
    )


def _match_item(piece: Found, meaning: Meaning, spare: Counter[Item], is_owned: bool) -> Found:
    """Returns a piece as an item of its kind and size, if there is one, and takes that from `spare`.

    Only an owned piece may be a little unlike it, since that is what will stand on the table.
    """
    if alike := [item for item in piece.template.items if item.kind is meaning.kind]:
        item = max(alike, key=spare.__getitem__)
        spare[item] -= 1
        return piece.but(item=item)
    length, breadth, angle = extent(piece.shape)

    def unlikeness(item: Item) -> float:
        sides = sorted((item.width, item.depth), reverse=True)
        return float(np.abs(np.divide(sides, (length, breadth)) - 1).max())

    owned = (item for item in +spare if is_owned and item.kind is meaning.kind)
    nearest = min(owned, key=unlikeness, default=None)
    if not nearest or unlikeness(nearest) > _NEAR_SIZE / (2 if has_firm_outline(nearest) else 1):
        return piece.but(item=None)
    spare[nearest] -= 1
    turn = round(angle) + 90 * (nearest.width < nearest.depth)
    return piece.but(item=nearest, angle=turn % 360, is_mirrored=False, walls=())


def _describe(piece: Found, meaning: Meaning) -> Item:
    """Returns an item that has a piece's own outline."""
    left, top, right, bottom = piece.template.shape.bounds
    is_box = piece.template.is_exact and len(piece.template.likenesses) > 2
    return Item(
        name=meaning.name,
        kind=meaning.kind,
        category=meaning.category,
        width=round(right - left, 4),
        depth=round(bottom - top, 4),
        shape="rectangle" if is_box else None,
        outline=() if is_box else as_points(piece.template.corners),
    )


def _build(board: Layout, found: Found, item: Item, shows_walls: bool) -> Piece:
    """Builds an item where it was found. On a card that `shows_walls`, a ruin has only those drawn,
    and one with none is low.
    """
    is_bare_ruin = item.kind is Kind.RUIN and not item.features
    takes_walls = is_bare_ruin and (shows_walls or not found.template.is_exact)
    can_be_altered = board.stock is None  # An owned piece is as it is.
    if takes_walls:
        item = _with_drawn_walls(item, found)
        if shows_walls and not found.walls and can_be_altered:
            item = item.but(height=min(_height_of(item), _LOW_RUIN))
    elif item is found.item and can_be_altered:
        item = _with_features_as_drawn(item, found)
    piece = build_set_piece(board, design_of(board, item))
    if takes_walls and not found.walls:
        piece = piece.but(parts=(piece.parts[0].but(look="footprint"),))
    if found.is_mirrored:
        piece = piece.flipped((0, 0), north_south=False)
    piece = piece.turned(found.angle)
    across, down = np.subtract(found.at, centre_of(piece.table_parts[0].shape)).tolist()
    return piece.moved(across, down)


def _height_of(item: Item) -> float:
    return piece_of(item).parts[0].height


def _list_wall_paths(found: Found) -> list[Points]:
    """Returns the walls that are drawn on a piece, measured from its corner as an item's are."""
    corner = found.template.shape.bounds[:2]
    return [as_points(np.subtract(path, corner)) for path in found.walls]


def _with_drawn_walls(ruin: Item, found: Found) -> Item:
    """Returns a ruin with the walls that the card draws on it."""
    height = _height_of(ruin)
    walls = (
        ItemFeature(name="Wall", path=path, width=WALL, height=height)
        for path in _list_wall_paths(found)
    )
    return ruin.but(features=tuple(walls))


def _with_features_as_drawn(item: Item, found: Found) -> Item:
    """Returns an item with its own features where the card has them, if all of them were found."""
    paths = _list_wall_paths(found)
    if len(paths) != len(item.features):
        return item
    stood = (feature.but(path=path) for feature, path in zip(item.features, paths, strict=True))
    return item.but(features=tuple(stood))
