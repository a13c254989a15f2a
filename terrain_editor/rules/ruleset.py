"""All that the rest of the program knows of a rule set."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.theme import Variety
from terrain_editor.rules.guides import Guide
from terrain_editor.rules.procedure import Procedure
from terrain_editor.rules.prompts import Option
from terrain_editor.rules.settings import AnySetting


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
    guides: Callable[[Layout], Iterable[Guide]] = lambda _: ()
    effect: Callable[[Layout, Part], str] = lambda _layout, _part: ""
    """What a part does in this game, beyond its ground, cover and sight."""
    notes: Callable[[Layout], Iterable[str]] = lambda _: ()
    """Rules that the setup sheet should carry for this board."""
    pieces: Callable[[Layout], Iterable[Piece | Variety]] = lambda _: ()
    """For the palette."""
    follow_ups: Callable[[Layout], Iterable[FollowUp]] = lambda _: ()

    @property
    def name(self) -> str:
        return self.procedure.name
