"""Lays out areas as an event's designer does: the objectives first, then screens between them.

Only player 1's half is thought about. The other is its 180° turn.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random

import shapely

from terrain_editor.editing import areas, symmetry
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.pieces.piece import Role
from terrain_editor.rules.checks.spacing import has_spacing
from terrain_editor.rulesets.tournament import clusters
from terrain_editor.rulesets.tournament.clusters import Cluster
from terrain_editor.rulesets.tournament.design import placing
from terrain_editor.rulesets.tournament.design.centre import choose_whether_joined, propose_centre
from terrain_editor.rulesets.tournament.design.habits import (
    has_a_place_to_stage,
    measure_unevenness,
)
from terrain_editor.rulesets.tournament.design.placing import MARGINS
from terrain_editor.rulesets.tournament.design.roles import (
    assign_roles,
    group_screens,
    is_large,
    is_long,
    weigh_as_a_stage,
)
from terrain_editor.rulesets.tournament.design.walls import face_walls
from terrain_editor.rulesets.tournament.lanes import measure_open_lanes
from terrain_editor.rulesets.tournament.settings import DENSITY, GAP, density_of

_ATTEMPTS = 25
_DRAFTS_FOR_JOINS = 5  # Some kits never make enough, so the last is kept.
_JOINS = (3 / 16, 7 / 16)
_SCREENINGS = 3  # Of which the best is kept.
_CHANCE_OF_SLIDING = 0.65
_CHANCE_OF_LIFTING_TWO = 0.3
_ALL_LANES_OPEN = 3000  # In the units of unevenness.
_NOWHERE_TO_STAGE = 100
_SLACK = 1.25  # By how much a change may add to the unevenness.
_TRIES = 4  # For a cluster, before it is given up.
_CENTRES_TRIED = 12
_CHANCE_OF_A_HOST = 0.7  # That a small area by itself tries to touch an objective.


def can_design(layout: Layout) -> bool:
    """Tells whether the board has what a design needs: objective areas, twins and free spacing."""
    game = game_of(layout)
    return (
        game.objectives.form == "areas"
        and not has_spacing(game)
        and not GAP.of(layout)
        and layout.symmetry == "turn"
        and layout.has_both_zones
        and not layout.of_kind(Kind.OBJECTIVE)
        and all(piece.twin or piece.locked for piece in layout.terrain)
    )


def keeps_to_a_design(layout: Layout) -> bool:
    """Tells whether the board is laid out as a design is. One that was too cramped for that is not."""
    if not can_design(layout):
        return False
    zones = shapely.union_all([zone.shape for zone in layout.zones])
    unlocked = _list_unlocked_clusters(layout)
    homes = [
        piece for cluster in unlocked for piece in cluster if piece.parts[0].objective == "home"
    ]
    return (
        len(homes) <= 1
        and all(zones.covers(home.footprint) for home in homes)
        and all(
            clusters.is_well_spaced(_remove_with_twins(layout, cluster), cluster, MARGINS)
            for cluster in unlocked
        )
    )


def design_board(layout: Layout, pieces: Sequence[Piece], chance: Random) -> Layout | None:
    """Returns the layout with the pieces laid out, or `None` if they are not in pairs or do not fit."""
    counts = Counter(pieces)
    if not can_design(layout) or any(count % 2 for count in counts.values()):
        return None
    if clusters.are_too_many(layout, pieces, MARGINS):
        return None
    half = [piece for piece, count in counts.items() for _ in range(count // 2)]
    drafts = (_draft_board(layout, half, chance) for _ in range(_ATTEMPTS))
    board = None
    for board in islice(filter(None, drafts), _DRAFTS_FOR_JOINS):
        if _has_usual_joins(board):
            break
    return board


def _has_usual_joins(layout: Layout) -> bool:
    """Tells whether as many pairs of areas touch as on a published board, for the number of areas."""
    shapes = [piece.footprint for piece in layout.terrain]
    first, second = shapely.STRtree(shapes).query(shapes, "dwithin", clusters.CLOSED)
    least, most = _JOINS
    return bool(least * len(shapes) <= (first < second).sum() <= most * len(shapes))


def rework_design(layout: Layout, chance: Random) -> Layout | None:
    """Slides a screen, or lays clusters afresh. Gives `None` if that fails, or spoils the spread.

    An open board is allowed its clearings.
    """
    if not (unlocked := _list_unlocked_clusters(layout)):
        return None
    screens = [cluster for cluster in unlocked if not _has_role(cluster)]
    if screens and chance.random() < _CHANCE_OF_SLIDING:
        screen = chance.choice(screens)
        slid = placing.slide_cluster(_remove_with_twins(layout, screen), screen, chance)
        board = symmetry.sync_twins(layout, layout.with_pieces(slid)) if slid else None
    else:
        [lifted] = chance.choices(
            unlocked, [1 if _has_role(cluster) else 2 for cluster in unlocked]
        )
        others = [screen for screen in screens if screen != lifted]
        if others and chance.random() < _CHANCE_OF_LIFTING_TWO:
            lifted = [*lifted, *chance.choice(others)]
        board = _lay_afresh(layout, lifted, chance)
    if board and not has_a_place_to_stage(board) and has_a_place_to_stage(layout):
        return None
    if board and not _has_usual_joins(board) and _has_usual_joins(layout):
        return None
    if board and density_of(layout) >= DENSITY.default:
        return board if measure_unevenness(board) <= _SLACK * measure_unevenness(layout) else None
    return board


def _lay_afresh(layout: Layout, lifted: Sequence[Piece], chance: Random) -> Layout | None:
    """Takes these pieces and their twins up, and lays them again. Objectives keep their roles."""
    roles = [(piece.parts[0].objective, _clear_role(piece)) for piece in lifted]
    objectives = [(role, piece) for role, piece in roles if role]
    screens = group_screens([piece for role, piece in roles if not role], chance)
    is_joined = any(piece.parts[0].area for piece in lifted)
    board = _add_objectives(_remove_with_twins(layout, lifted), objectives, is_joined, chance)
    return board and _add_screens(board, screens, chance)


def _has_role(cluster: Cluster) -> bool:
    """Tells whether one of the cluster's pieces is an objective."""
    return any(piece.parts[0].objective for piece in cluster)


def _list_unlocked_clusters(layout: Layout) -> list[Cluster]:
    """Returns the clusters that may be moved, one of each pair of twins."""
    found = clusters.list_clusters(layout)
    return [cluster for cluster in found if not any(piece.locked for piece in cluster)]


def _remove_with_twins(layout: Layout, cluster: Cluster) -> Layout:
    """Returns the layout without the cluster's pieces or their twins."""
    return layout.without_pieces([key for piece in cluster for key in (piece.id, piece.twin)])


def _clear_role(piece: Piece) -> Piece:
    """Returns the piece as it was before it went down: no objective, not joined, and with no twin."""
    base = piece.parts[0].but(area="", objective="")
    return piece.but(twin="", parts=(base, *piece.parts[1:]))


def _draft_board(layout: Layout, half: Sequence[Piece], chance: Random) -> Layout | None:
    """Makes one try at laying out a side's pieces and their twins. Gives `None` if one has no place."""
    objectives, rest = assign_roles(layout, half, chance)
    is_joined = "centre" in objectives and choose_whether_joined(objectives["centre"], chance)
    if not (board := _add_objectives(layout, objectives.items(), is_joined, chance)):
        return None
    screens = group_screens(rest, chance)
    tries = (_add_screens(board, screens, chance) for _ in range(_SCREENINGS))
    return min(filter(None, tries), key=_measure_flaws, default=None)


def _measure_flaws(layout: Layout) -> float:
    """Returns how uneven a board is, with more for open lines of fire, or for nowhere to stage."""
    flaws = measure_unevenness(layout) + _ALL_LANES_OPEN * measure_open_lanes(layout)
    return flaws + (0 if has_a_place_to_stage(layout) else _NOWHERE_TO_STAGE)


def _add_objectives(
    layout: Layout, pieces: Iterable[tuple[Role, Piece]], is_joined: bool, chance: Random
) -> Layout | None:
    """Adds each piece in its role, with its twin. Gives `None` if one has no place.

    `is_joined` says whether a central pair is one objective.
    """
    for role, piece in pieces:
        if role == "centre":
            found = _find_centre(layout, piece, is_joined, chance)
        else:
            tries = (placing.place_objective(layout, piece, role, chance) for _ in range(_TRIES))
            found = next(filter(None, tries), None)
        if not found:
            return None
        layout = _add_with_twins(layout, [face_walls(layout, found[0], role, chance)], role)
    return layout


def _find_centre(layout: Layout, piece: Piece, is_joined: bool, chance: Random) -> Cluster | None:
    """Returns the piece as one of the central pair, or `None` if they have no room."""
    middle = shapely.Point(layout.table.centre)
    for tried in range(_CENTRES_TRIED):
        found = propose_centre(layout, piece, is_joined, chance)
        is_as_meant = is_joined == found.footprint.dwithin(middle, clusters.CLOSED)
        # It keeps out of the zones, unless they leave it no room.
        is_clear = tried >= _CENTRES_TRIED / 2 or found.footprint.disjoint(layout.zone_of(1))
        if is_as_meant and is_clear and clusters.is_well_spaced(layout, [found], MARGINS):
            return [found]
    return None


def _add_screens(layout: Layout, screens: Sequence[Cluster], chance: Random) -> Layout | None:
    """Adds the screens and their twins, one of them as a place to stage if the board has none.

    Gives `None` if one has no place.
    """
    stage = None
    if screens and not has_a_place_to_stage(layout):
        [stage] = chance.choices(screens, [weigh_as_a_stage(screen) for screen in screens])
    for screen in sorted(screens, key=lambda screen: screen is not stage):
        if not (found := _find_screen(layout, screen, screen is stage, chance)):
            return None
        faced = [face_walls(layout, piece, "", chance) for piece in found]
        layout = _add_with_twins(layout, faced, "")
    return layout


def _find_screen(
    layout: Layout, pieces: Cluster, should_stage: bool, chance: Random
) -> Cluster | None:
    """Returns the pieces as a screen. One by itself may instead touch a home or an expansion."""
    is_stray = len(pieces) == 1 and not is_large(pieces[0]) and not should_stage
    if is_stray and chance.random() < _CHANCE_OF_A_HOST:
        for host in _list_hosts(layout, pieces[0]):
            if found := placing.place_at_a_corner(layout, pieces[0], host, chance):
                return [found]
    # Where the zones lie close together there is nowhere to stage, so the last try does not ask it.
    stagings = [should_stage] * _TRIES + [False] * should_stage
    tries = (placing.place_screen(layout, pieces, must_stage, chance) for must_stage in stagings)
    return next(filter(None, tries), None)


def _list_hosts(layout: Layout, guest: Piece) -> list[Piece]:
    """Returns the large objectives that nothing touches yet. A long strip extends only a home."""
    alone = [cluster[0] for cluster in _list_unlocked_clusters(layout) if len(cluster) == 1]
    return [
        piece
        for role in (["home"] if is_long(guest) else ["expansion", "home"])
        for piece in alone
        if piece.parts[0].objective == role and is_large(piece)
    ]


def _add_with_twins(layout: Layout, cluster: Cluster, role: Role) -> Layout:
    """Adds the cluster and its twins. With a role, its first piece and that one's twin are objectives."""
    layout = layout.with_added_pieces(*cluster)
    ours = list(layout.pieces[-len(cluster) :])
    layout = symmetry.with_twins_for(layout, ours)
    if role:
        twins = (piece.id for piece in layout.pieces if piece.twin == ours[0].id)
        layout = areas.as_objectives(layout, [ours[0].id, *twins], role)
    first, second = layout.pieces[-2:]
    if role == "centre" and first.footprint.dwithin(second.footprint, clusters.CLOSED):
        layout = areas.join_areas(layout, [first.id, second.id])
    return layout
