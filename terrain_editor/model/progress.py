"""Defines the log, the dice and the saved states of a board's placement and battle.

Each rule set's saved state is plain data that only that rule set can read.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from msgspec import Meta

from terrain_editor.model.base import limits
from terrain_editor.model.base.value import Count, Player, Text, Value
from terrain_editor.model.pieces.piece import Piece
from terrain_editor.model.placed import Placed

Die = Annotated[int, Meta(ge=1, le=100)]


class LogEntry(Value, frozen=True):
    """One line of the log."""

    text: Text
    player: Player | None = None
    piece: Text = ""
    dice: Annotated[tuple[Die, ...], Meta(max_length=60)] = ()
    total: Count = 0
    """The total of real dice whose faces were not typed."""
    by_hand: bool = False
    """Whether it tells of an edit in mid-game, which is no move in the game."""
    in_battle: bool = False

    @property
    def is_roll(self) -> bool:
        return bool(self.dice or self.total)

    @property
    def text_with_dice(self) -> str:
        """Gives the text, followed by what each die showed if there were several."""
        return f"{self.text} ({', '.join(map(str, self.dice))})" if self.dice[1:] else self.text


class ProcedureRecord(Value, frozen=True):
    """The saved state of one rule set's procedure, as plain data."""

    version: Count
    data: Mapping[str, Any]


class Casualty(Value, frozen=True):
    """A piece that the battle has changed, as it was set up."""

    piece: Piece
    place: Count | None = None
    """If it was destroyed, this is the index that it had among the pieces."""
    floor: Placed | None = None
    """If it was destroyed in an enclosure, this is where the floor stood then."""

    def undo_damage(self, now: Piece) -> Piece:
        """Returns the piece as it is `now`, but without what the battle did. Its place and other
        edits stay.
        """
        was, first = self.piece, self.piece.parts[0]
        if not now.device:
            return now.but(name=was.name, parts=was.parts)
        parts = tuple(part.but(ground=first.ground, sight=first.sight) for part in now.parts)
        return now.but(device=was.device and now.device.but(state=was.device.state), parts=parts)

    def put_back(self, floor: Piece | None) -> Piece:
        """Returns the destroyed piece as it was set up. If it stood on `floor`, it follows where
        that is now.
        """
        piece = self.piece.but(device=None)
        if not (floor and (was := self.floor)):
            return piece
        turned = piece.turned(floor.angle - was.angle, (was.x, was.y))
        return turned.moved(floor.x - was.x, floor.y - was.y)


class Progress(Value, frozen=True):
    """The dice, the log and the saved states of a board's placement, and what a battle has done since."""

    seed: Annotated[int, Meta(ge=0, le=limits.SEED)] | None = None
    rolls: Count = 0
    """How many rolls are used. The next one follows from this and the seed."""
    people: tuple[Player, ...] = ()
    """The players that a person answers for."""
    pending: tuple[Text, ...] = ()
    """The names of the procedures that are still to finish. The first is under way."""
    records: Mapping[str, ProcedureRecord] = {}
    log: tuple[LogEntry, ...] = ()
    casualties: Annotated[tuple[Casualty, ...], Meta(max_length=limits.PIECES)] = ()
    battle_records: tuple[Text, ...] = ()
    """Which of `records` the battle has written in: blasts, arcs and units in transit."""
    seeded_in_battle: bool = False
    """Whether the seed was made up for the battle, and so says nothing of how the board was set up."""

    def with_log_entry(self, entry: LogEntry) -> Self:
        """Returns the progress with one more line in its log."""
        return self.but(log=(*self.log, entry))

    @property
    def has_battle(self) -> bool:
        """Tells whether a battle has changed a piece, a saved state or the log since setup."""
        return bool(self.casualties or self.battle_records) or any(
            entry.in_battle for entry in self.log
        )
