"""Markers scatter from the centres of the table's sections, and a D6 says what each becomes."""

from collections.abc import Iterator
from random import Random

import shapely

from terrain_editor.library.pieces.design import usual_design
from terrain_editor.model import Kind, Layout, Piece, Sight, Variety
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.rules.guides import Guide, GuideKind, make_arrow
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.ruleset import FollowUp, RuleSet
from terrain_editor.rules.wishes import WISHES
from terrain_editor.rulesets.scatter import wished
from terrain_editor.rulesets.scatter.areas import list_markers
from terrain_editor.rulesets.scatter.markers import list_sections
from terrain_editor.rulesets.scatter.pieces import design_for, piece_for
from terrain_editor.rulesets.scatter.procedure import Scatter, describe_coverage
from terrain_editor.rulesets.scatter.settings import OPTIONS, SETTINGS
from terrain_editor.rulesets.scatter.table import AREA_ROLL, list_varieties, scatter_table

_AREAS = {
    Sight.CLEAR: "Area terrain (5th edition): spread its markers as drawn. Only they block sight. "
    "4+ cover inside it, and for a target seen through more than 2 in of it.",
    Sight.OBSCURING: "Area terrain (4th edition): its markers outline the border and give its height. "
    "No sight through it. Within 6 in of the border a model has cover, is seen and can shoot out; "
    "deeper in it is out of sight.",
}
_MARKER_RADIUS = 1.1


def _list_guides(layout: Layout) -> Iterator[Guide]:
    """Yields the sections, the markers, their arrows and the pieces' facing, during a game."""
    if layout.progress.pending[:1] != (Scatter.name,):
        return
    state = Scatter(layout).state
    yield Guide(
        GuideKind.SECTION,
        shapely.union_all([section.boundary for section in list_sections(layout)]),
    )
    replaced = 0 if state.stage in ("scatter", "filler") else state.index
    for index, marker in enumerate(state.markers):
        if marker.start != marker.at:
            yield Guide(
                GuideKind.ARROW,
                make_arrow(marker.start, marker.at, short=_MARKER_RADIUS),
                on_top=True,
            )
        if index >= replaced:
            disc = shapely.Point(marker.at).buffer(_MARKER_RADIUS)
            yield Guide(GuideKind.MARKER, disc, str(index + 1), on_top=True)
    for piece in layout.terrain:
        front = piece.own_footprint.bounds[1]
        (x, y), (to_x, to_y) = piece.to_table([(0, front - 0.3), (0, front - 2.3)])
        yield Guide(GuideKind.FACING, make_arrow((x, y), (to_x, to_y)), on_top=True)


def _list_notes(layout: Layout) -> Iterator[str]:
    """Yields the setup sheet's notes: the rules for areas and ruins."""
    areas = [piece for piece in layout.terrain if list_markers(piece)]
    sights = (piece.parts[0].sight for piece in areas)
    yield from dict.fromkeys(_AREAS[sight] for sight in sights if sight in _AREAS)
    if areas:
        counts = (f"{piece.label}, {len(list_markers(piece))}" for piece in areas)
        yield f"Markers to fetch: {'; '.join(counts)}."
    if any(part.kind is Kind.RUIN for piece in layout.terrain for part in piece.parts):
        yield (
            "Ruins: windows serve as doors, inner walls can be crossed, rubble can be climbed, and "
            "models stand only where they fit."
        )


def _list_palette_pieces(layout: Layout) -> Iterator[Piece | Variety]:
    """Yields all that the D6 table can give in the board's theme."""
    for row in scatter_table().table:
        for variety in list_varieties(layout, row.rolls[0]):
            if AREA_ROLL in row.rolls:
                yield piece_for(layout, usual_design(variety), AREA_ROLL)
            else:
                yield variety


def _roll_piece(layout: Layout, chance: Random) -> Piece | None:
    """Rolls a D6 on the table for one piece. Gives `None` if the players have none of that result."""
    roll = chance.randint(1, 6)
    # A river could not lie where another piece did, since it must reach an edge.
    dry = (variety for variety in list_varieties(layout, roll) if variety.kind not in WATERWAYS)
    offered = Shelf(layout).list_in_theme(dry)
    if not offered:
        return None
    return piece_for(layout, design_for(layout, chance.choice(offered), chance), roll).but(
        roll=roll
    )


def _offer_top_up(layout: Layout) -> list[FollowUp]:
    """Returns the offer to add terrain to a finished board, up to its target."""
    resumed = layout.but(progress=layout.progress.but(pending=(Scatter.name,), people=()))
    return [FollowUp(describe_coverage(layout), Scatter(resumed).offer_top_up())]


RULE_SET = RuleSet(
    procedure=Scatter,
    settings=SETTINGS,
    options=OPTIONS,
    wishes=WISHES,
    most_of_kinds=wished.count_most_of_kinds,
    is_crowded_as_wished=wished.is_crowded_as_wished,
    guides=_list_guides,
    notes=_list_notes,
    pieces=_list_palette_pieces,
    roll_piece=_roll_piece,
    follow_ups=_offer_top_up,
)
