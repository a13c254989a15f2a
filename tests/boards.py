"""Small boards for tests, and plain geometry to check the product's against."""

import math
from itertools import combinations

import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.library.pieces.varieties import part_of, plain_varieties
from terrain_editor.model import Kind
from terrain_editor.model.base.geometry import rectangle
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.rules.play.hand import make_course_piece
from terrain_editor.rulesets import new_board, playing


def block(x, y, width=4, depth=4, kind="building", angle=0, part=None, **details):
    """A rectangular piece with its centre at x, y."""
    shape = part_of(plain_varieties()[Kind(kind)], rectangle(width, depth)).but(**(part or {}))
    return assemble_piece(shape.name, [shape], **details).at((x, y)).but(angle=angle)


def course(*bends, kind="river", table="6x4"):
    return make_course_piece(
        plain_varieties()[Kind(kind)], bends, bare_board("battle-book", table).table
    )


def board(*pieces, rules="battle-book", table="6x4", deployment=None, **settings):
    """The pieces get the ids p1, p2 and so on, after any objectives of the deployment map."""
    bare = bare_board(rules or "battle-book", table, deployment=deployment, settings=settings)
    return bare.but(rules=rules).with_added_pieces(*pieces)


def bare_board_of(game):
    """An empty table for a game that is in no file."""
    return new_board.with_usual_map(new_board.bare_board(game))


def board_of(game, seed=1):
    return playing.generate_from_seed(bare_board_of(game), seed)


def broken(layout):
    """The rules that have findings which are not agreed."""
    return sorted(finding.rule for finding in api.check(layout) if not finding.agreed)


def errors(layout):
    return [finding.message for finding in api.check(layout) if finding.is_open_error]


def corners(piece, points):
    """Points of a piece on the table, by school trigonometry."""
    cos, sin = math.cos(math.radians(piece.angle)), math.sin(math.radians(piece.angle))
    return [(piece.x + x * cos - y * sin, piece.y + x * sin + y * cos) for x, y in points]


def footprint(piece):
    return shapely.union_all(
        [shapely.Polygon(corners(piece, part.outline)) for part in piece.parts]
    )


def assert_on_table_and_apart(layout):
    table = shapely.box(0, 0, layout.table.width, layout.table.depth).buffer(0.01)
    solid = [
        piece for piece in layout.pieces if piece.kind not in ("objective", "decoration", "road")
    ]
    shapes = [footprint(piece) for piece in solid]
    assert all(table.contains(footprint(piece)) for piece in layout.pieces)
    assert all(a.intersection(b).area < 0.02 for a, b in combinations(shapes, 2) if a.intersects(b))
