"""What a procedure can ask. A few general kinds, so that one panel serves every rule set.

A prompt is worked out afresh from the layout and is never stored. Each way to answer it returns
the next layout, or raises `TerrainError` to say why not.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from terrain_editor.model.errors import TerrainError
from terrain_editor.model.geometry import Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.value import Player, Point, Points
from terrain_editor.rules.dice import Dice


@dataclass(frozen=True)
class Option:
    label: str
    action: Callable[[], Layout]
    blocked: str = ""
    """Why it is not allowed now."""
    picture: Callable[[], Piece] | None = None

    def take(self) -> Layout:
        if self.blocked:
            raise TerrainError(self.blocked)
        return self.action()


@dataclass(frozen=True)
class Dial:
    """Something about the piece in hand that its player may change."""

    label: str
    value: float
    low: float
    high: float
    action: Callable[[float], Layout]
    is_length: bool = False
    names: tuple[str, ...] = ()
    """What the values are called, where they are choices."""

    def turn(self, value: float) -> Layout:
        return self.action(min(max(value, self.low), self.high))


@dataclass(frozen=True, kw_only=True)
class Prompt:
    player: Player
    text: str
    auto: Callable[[], Layout]
    """The computer's answer."""
    options: Sequence[Option] = ()
    """What the player may do instead of answering."""
    dials: Sequence[Dial] = ()
    is_closing: bool = False
    """It comes after the last turn, and is for both players."""
    hand: Piece | None = None
    """A piece that is not on the board yet, to be shown there."""


@dataclass(frozen=True, kw_only=True)
class Choose(Prompt):
    choices: Sequence[Option]


@dataclass(frozen=True, kw_only=True)
class Roll(Prompt):
    count: int
    sides: int
    throw: Callable[[Dice], Layout]
    """Takes real dice, or none to let the program roll."""


@dataclass(frozen=True, kw_only=True)
class Pick(Prompt):
    """Click a piece on the board."""

    pick: Callable[[Piece], Layout]


@dataclass(frozen=True, kw_only=True)
class Put(Prompt):
    """Answered with a piece in its place."""

    objection: Callable[[Piece], str]
    accept: Callable[[Piece], Layout]

    def put(self, piece: Piece) -> Layout:
        if reason := self.objection(piece):
            raise TerrainError(reason)
        return self.accept(piece)


@dataclass(frozen=True, kw_only=True)
class Place(Put):
    pose: Callable[[Point, float], Piece]
    """The piece as it would lie at a point and an angle."""
    region: Callable[[float], Shape]
    """Where it may go, at an angle."""


@dataclass(frozen=True, kw_only=True)
class Draw(Put):
    """Draw a course from edge to edge."""

    trace: Callable[[Sequence[Point]], Piece]
    remark: Callable[[Piece], str]
    """What to show beside a course while it is drawn."""
    suggest: Callable[[int], Points]
    """The bends of one of many legal courses; none if there is no room."""
