"""All that the rest of the program knows of a rule set."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from terrain_editor.model import Kind, Layout, Part, Piece, Player, Value, Variety
from terrain_editor.model.base import limits
from terrain_editor.rules.guides import Guide
from terrain_editor.rules.play.procedure import Procedure
from terrain_editor.rules.play.prompts import Option
from terrain_editor.rules.settings import AnySetting


class SearchTarget(Value, frozen=True):
    """What a search should make of a designed board, beyond a fair one."""

    density: int
    """From 0 for open to 100 for dense."""
    in_pairs: bool
    base: str
    """A base that must be able to cross the table, if any."""
    suits: str
    """`shooting`, `melee` or `both`."""
    rework: Callable[[Layout, Random], Layout | None] | None = None
    """If a designer laid the board out, this makes one change that keeps to the design."""


class FollowUp(Value, frozen=True):
    """Something that a rule set can still do to a finished board."""

    text: str
    option: Option


class RuleSet(Value, frozen=True, kw_only=True):
    """A way of placing terrain: its procedure, its settings, and what else it adds to a board."""

    title: str = ""
    summary: str = ""
    """The registry fills in these two, since it must know them before a rule set is imported."""
    procedure: type[Procedure[Any]]
    settings: tuple[AnySetting, ...] = ()
    options: tuple[AnySetting, ...] = ()
    """The few of its settings that players agree on as they set up a game."""
    wishes: tuple[AnySetting, ...] = ()
    """The settings that only Generate heeds, and that the window offers beside it."""
    most_of_kinds: Callable[[Layout], Mapping[Kind, int]] = lambda _: {}
    """The most pieces of each kind that it can place to meet a wish, whatever the players own."""
    most_pieces: Callable[[Layout], int] = lambda _: limits.PIECES
    """The most pieces that it places in all."""
    is_crowded_as_wished: Callable[[Layout], bool] = lambda _: True
    """Whether a board is as open or as crowded as its wish says, given that it has such a wish."""
    goes_first: Callable[[Layout], bool] = lambda _: False
    """Whether an add-on needs so much room that Generate rolls the terrain round it."""
    deployment: str = "pitched-battle"
    search_target: Callable[[Layout], SearchTarget] | None = None
    """Only a rule set whose boards are arranged by a search has this."""
    guides: Callable[[Layout], Iterable[Guide]] = lambda _: ()
    effect: Callable[[Layout, Part], str] = lambda _layout, _part: ""
    """What one of its own pieces does, beyond its ground, cover and sight."""
    notes: Callable[[Layout], Iterable[str]] = lambda _: ()
    """Rules that the setup sheet should carry for this board."""
    pieces: Callable[[Layout], Iterable[Piece | Variety]] = lambda _: ()
    """Its own pieces, for the palette."""
    crossings: Callable[[Layout, Piece], int] = lambda _, piece: int(piece.kind is Kind.RIVER)
    """How many crossings a river or stream needs."""
    snapped: Callable[[Layout, Piece], Piece] = lambda _, piece: piece
    """Where a dragged piece comes to rest."""
    given_to: Callable[[Layout, Piece, Player | None], Piece] = lambda _, piece, player: piece.but(
        player=player
    )
    roll_piece: Callable[[Layout, Random], Piece | None] = lambda _layout, _chance: None
    """One roll on its table; `None` where that gives nothing to put down, such as a river."""
    follow_ups: Callable[[Layout], Iterable[FollowUp]] = lambda _: ()

    @property
    def name(self) -> str:
        return self.procedure.name

    @property
    def is_designed(self) -> bool:
        """Tells whether its boards are arranged by a search, and not played out."""
        return self.search_target is not None
