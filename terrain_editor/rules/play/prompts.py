"""What a procedure can ask. A few general kinds, so that one panel serves every rule set.

A prompt is worked out afresh from the layout and is never stored. Each way to answer it returns
the next layout, or raises `TerrainError` to say why not.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct

from terrain_editor.model import Layout, Model, Piece, Player, Point, Points, TerrainError
from terrain_editor.model.base.geometry import Shape
from terrain_editor.rules.play.dice import Dice


class Option(Struct, frozen=True):
    label: str
    action: Callable[[], Layout]
    blocked: str = ""
    """Why it is not allowed now."""
    picture: Callable[[], Piece] | None = None

    def take(self) -> Layout:
        if self.blocked:
            raise TerrainError(self.blocked)
        return self.action()


class Adjustment(Struct, frozen=True):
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


class Prompt(Struct, frozen=True, kw_only=True):
    player: Player
    text: str
    auto: Callable[[], Layout]
    """The computer's answer."""
    options: Sequence[Option] = ()
    """What the player may do instead of answering."""
    adjustments: Sequence[Adjustment] = ()
    is_closing: bool = False
    """It comes after the last turn, and is for both players."""
    hand: Piece | None = None
    """A piece that is not on the board yet, to be shown there."""
    wall: "Callable[[], DrawStretch] | None" = None
    """What a wall answers, if one that is drawn now belongs to this turn's piece."""


class Choose(Prompt, frozen=True, kw_only=True):
    """Asks the player to take one of several options."""

    choices: Sequence[Option]


class Roll(Prompt, frozen=True, kw_only=True):
    """Asks for dice, which the player may type in or let the program roll."""

    count: int
    sides: int
    by_total: bool = False
    """Only the sum matters, so `throw` takes a `Total` too."""
    throw: Callable[[Dice], Layout]
    """Takes real dice, or none to let the program roll."""


class Pick(Prompt, frozen=True, kw_only=True):
    """Click a piece on the board."""

    among: Sequence[Piece]
    """The pieces that may be picked."""
    pick: Callable[[Piece], Layout]


class Put(Prompt, frozen=True, kw_only=True):
    """A prompt that is answered with a piece in its place."""

    objection: Callable[[Piece], str]
    accept: Callable[[Piece], Layout]
    remark: Callable[[Piece], str] = lambda _: ""
    """What to show beside the piece while it is in hand."""
    done: Option | None = None
    """Ends a piece that is laid part by part."""

    def put(self, piece: Piece) -> Layout:
        if reason := self.objection(piece):
            raise TerrainError(reason)
        return self.accept(piece)


class Place(Put, frozen=True, kw_only=True):
    """Asks for a piece to be put down at a point and an angle."""

    pose: Callable[[Point, float], Piece]
    """The piece as it would lie at a point and an angle."""
    region: Callable[[float], Shape]
    """Where it may go, at an angle."""
    slides: bool = False
    """It keeps to its region wherever it is held, as a crossing keeps to its river."""


class DrawStretch(Put, frozen=True, kw_only=True):
    """Draw one straight stretch."""

    trace: Callable[[Point, Point], Piece]
    """The stretch from one point toward another."""
    region: Shape
    """Where its centre may go."""


class Draw(Put, frozen=True, kw_only=True):
    """Draw a course from edge to edge."""

    trace: Callable[[Sequence[Point]], Piece]
    suggest: Callable[[int], Points]
    """The bends of one of many legal courses; none if there is no room."""


class Deploy(Prompt, frozen=True, kw_only=True):
    """Put a unit on the table."""

    pose: Callable[[Point, float], Sequence[Model]]
    """Its models about a point, turned by so much from facing the enemy."""
    region: Shape
    objection: Callable[[Sequence[Model]], str]
    accept: Callable[[Sequence[Model]], Layout]

    def put(self, models: Sequence[Model]) -> Layout:
        if reason := self.objection(models):
            raise TerrainError(reason)
        return self.accept(models)
