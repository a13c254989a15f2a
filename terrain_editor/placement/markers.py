"""How the computer places objective markers by turns, so that they come out even.

A player may take a marker nearer home, and the next answers it with one as near the other home.
An odd one is as far from both.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import list_placed_markers, make_placed_marker
from terrain_editor.model import Kind, Layout, Piece, Player
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.value import PLAYERS, opponent
from terrain_editor.placement.placer import Candidates, Placer, Scorer
from terrain_editor.placement.poses import Poses, propose_whole_inches
from terrain_editor.placement.scorers import objectives, spread
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.checks.missions import count_missing_markers, find_placing_line
from terrain_editor.rules.rulebook import Rulebook

_ATTEMPTS = 24
_EVEN = 1.0  # Inches by which a marker and its answer may differ.
_CLEAR_OF_EDGES = 5.2
_EVENNESS = 4  # What an inch of unevenness costs.


def count_crowded_out(layout: Layout, rulebook: Rulebook, chance: Random) -> int:
    """Returns how many objectives that are still to go on a line would find no room among the terrain."""
    placing, missing = placing_of(layout), count_missing_markers(layout)
    if not (placing and missing) or find_placing_line(layout, placing, 1) is None:
        return 0
    return missing - len(plan_markers(layout, rulebook, 1, missing, chance))


def with_placed_markers(layout: Layout, rulebook: Rulebook, chance: Random) -> Layout:
    """Has the computer place for both players any objectives that the board's mission still lacks."""
    if not (placing := placing_of(layout)) or not count_missing_markers(layout):
        return layout
    count = placing.count_for(chance.randint(1, 6)) - len(list_placed_markers(layout))
    markers = plan_markers(layout, rulebook, chance.choice(PLAYERS), count, chance)
    text = f"{count_text(len(markers), 'objective is', 'objectives are')} placed by turns."
    return layout.with_pieces(markers).with_log_line(
        text + " There is no room for more." * (len(markers) < count)
    )


def plan_markers(
    layout: Layout, rulebook: Rulebook, first: Player, count: int, chance: Random
) -> list[Piece]:
    """Returns up to `count` markers in the order of play, as many and as even as a few tries give."""
    plans = {}
    for attempt in range(_ATTEMPTS):
        board, player, markers = layout, first, []
        for left in range(count, 0, -1):
            if found := _place_marker(board, rulebook, player, left, attempt / _ATTEMPTS, chance):
                board = board.with_pieces([found])
                markers.append(found)
            player = opponent(player)
        leads = np.sort(_measure_leads(board))
        unevenness = np.abs(leads + leads[::-1]).max(initial=0)
        plans[count - len(markers), unevenness] = markers
        if len(markers) == count and unevenness <= _EVEN:
            break
    return plans[min(plans)]


def _place_marker(
    layout: Layout, rulebook: Rulebook, player: Player, left: int, haste: float, chance: Random
) -> Piece | None:
    """Returns a player's next marker, of `left` to go. With `haste`, up to 1, it saves room for them."""
    marker = make_placed_marker(layout, player)
    room = Room.under_rules(rulebook, layout, marker)
    scorers = [
        _evening_up(layout, left),
        spread.off_the_edges(_CLEAR_OF_EDGES * (1 - haste / 2), 5),
        spread.at_random(chance, 3),
        *([objectives.apart_from_markers] if haste < 0.25 else []),
    ]
    placer = Placer(room, scorers, slow_scorers=[objectives.clear_of_walls])
    return placer.find_place(marker, _propose_places(room, player, chance))


def _propose_places(room: Room, player: Player, chance: Random) -> Poses:
    """Returns places that are easy to measure: whole inches, on the mission's line if it has one."""
    placing = placing_of(room.layout)
    line = find_placing_line(room.layout, placing, player) if placing else None
    if line is None:
        return propose_whole_inches(room.within, [0], chance)
    return Poses.at(shapely.get_coordinates(shapely.segmentize(line, 1))).round_to(0.25, 90)


def _evening_up(layout: Layout, left: int) -> Scorer:
    """Returns a scorer for the lead that the next marker should give, with `left` to go."""
    owed = _find_unanswered(_measure_leads(layout))
    is_free = not owed and left % 2 == 0
    # With too few markers left to answer each, one has to make up for several.
    wanted = -(sum(owed) / left if len(owed) > left else max(owed, key=abs, default=0))

    def score(candidates: Candidates) -> Array:
        leads = objectives.measure_leads(candidates.layout, candidates.centres)
        return np.asarray(-(0.03 if is_free else _EVENNESS) * np.abs(leads - wanted))

    return score


def _measure_leads(layout: Layout) -> Array:
    """Returns how much nearer each marker on the board is to player 1's zone than to player 2's."""
    centres = [marker.centre for marker in layout.of_kind(Kind.OBJECTIVE)]
    return objectives.measure_leads(layout, np.reshape(centres, (-1, 2)))


def _find_unanswered(leads: Array) -> Sequence[float]:
    """Returns the leads that favour a side, and that no other makes up for."""
    unanswered: list[float] = []
    for lead in leads[np.abs(leads) > _EVEN / 2].tolist():
        answered = min(unanswered, key=lambda other: abs(other + lead), default=None)
        if answered is not None and abs(answered + lead) <= 2 * _EVEN:
            unanswered.remove(answered)
        else:
            unanswered.append(lead)
    return unanswered
