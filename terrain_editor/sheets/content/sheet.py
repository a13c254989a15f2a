"""The whole content of a board's setup sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from terrain_editor.editing import battle
from terrain_editor.files.exchange.warhammer_40k.published import is_altered
from terrain_editor.model import Layout
from terrain_editor.sheets.content.captions import Caption, find_captions
from terrain_editor.sheets.content.chapters import write_chapters
from terrain_editor.sheets.content.entries import Chapter
from terrain_editor.sheets.measurements import Placement, SheetKind, measure_placements
from terrain_editor.sheets.wording import describe_board, describe_game


@dataclass(frozen=True)
class MapContent:
    """What a map shows, at whatever size it is drawn."""

    layout: Layout
    """All of it is shown: its pieces, zones, objectives and notes, and any models that it has."""
    placements: Sequence[Placement]
    """The things that get a number and tape readings."""
    captions: Sequence[Caption]
    """The other words on the map."""


@dataclass(frozen=True)
class SheetContent:
    """All that a setup sheet says."""

    title: str
    summary: str
    """One line that gives the game, the table, the rules and the like."""
    map: MapContent
    chapters: Sequence[Chapter]
    """The text, with the most needed first."""
    credit: str
    kind: SheetKind = "exact"


def map_content(layout: Layout, measured: Sequence[Placement] = ()) -> MapContent:
    """Returns the content of a map of `layout`, with readings for the `measured` things alone."""
    return MapContent(layout, measured, find_captions(layout, measured))


def sheet_content(
    layout: Layout, kind: SheetKind = "exact", for_players: bool = False
) -> SheetContent:
    """Returns the content of the sheet for a board as it stood before any battle, with no armies.

    A sheet `for_players` has no shelf list and no findings, since an organiser has fetched the
    terrain and settled what is legal. Nor has it a seed or a theme.
    """
    layout = battle.before_battle(layout.without_armies)
    measured = measure_placements(layout, kind)
    title = layout.title or "Setup sheet"
    return SheetContent(
        title=f"{title} (edited)" if is_altered(layout) else title,
        summary=describe_game(layout) if for_players else describe_board(layout),
        map=map_content(layout, measured),
        chapters=write_chapters(layout, measured, kind, for_players),
        credit=layout.credit,
        kind=kind,
    )
