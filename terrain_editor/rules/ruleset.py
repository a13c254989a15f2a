"""All that the rest of the program knows of a rule set."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from terrain_editor.model.geometry import NOTHING, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.theme import Variety
from terrain_editor.rules.guides import Guide
from terrain_editor.rules.procedure import Procedure
from terrain_editor.rules.prompts import Option
from terrain_editor.rules.settings import AnySetting


@dataclass(frozen=True)
class Limits:
    within: Shape | None = None
    """Where a piece's centre must be."""
    barred: Shape = NOTHING
    """What its footprint must keep off."""
    gap: float = 0
    """How far it keeps from other terrain."""


@dataclass(frozen=True)
class FollowUp:
    """Something that a rule set can still do to a finished board."""

    text: str
    option: Option


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    title: str
    summary: str
    procedure: type[Procedure[Any]]
    settings: tuple[AnySetting, ...] = ()
    deployment: str = "pitched-battle"
    is_designed: bool = False
    """Its boards are arranged by a search, not played out."""
    guides: Callable[[Layout], Iterable[Guide]] = lambda _: ()
    effect: Callable[[Layout, Part], str] = lambda _layout, _part: ""
    """What a part does in this game, beyond its ground, cover and sight."""
    notes: Callable[[Layout], Iterable[str]] = lambda _: ()
    """Rules that the setup sheet should carry for this board."""
    pieces: Callable[[Layout], Iterable[Piece | Variety]] = lambda _: ()
    """For the palette."""
    limits: Callable[[Layout, Piece], Limits] = lambda _layout, _piece: Limits()
    """Where a piece may lie, given a layout without it."""
    roll_piece: Callable[[Layout, Random], Piece | None] = lambda _layout, _chance: None
    """One roll on its table; `None` where that gives nothing to put down, such as a river."""
    follow_ups: Callable[[Layout], Iterable[FollowUp]] = lambda _: ()

    @property
    def name(self) -> str:
        return self.procedure.name
