"""A placement procedure is a state machine whose whole state is the layout."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec

from terrain_editor.forms.conversion import from_stored, to_stored
from terrain_editor.library.games import with_game_effects
from terrain_editor.model import (
    Layout,
    LogEntry,
    Piece,
    Player,
    ProcedureRecord,
    TerrainError,
    Value,
)
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rules.play import dice
from terrain_editor.rules.play.dice import Dice, Total
from terrain_editor.rules.play.prompts import Option, Prompt, Roll
from terrain_editor.rules.rulebook import Rulebook

S = TypeVar("S", bound=Value)


class Status(Value, frozen=True):
    """How far a procedure has got, for the panel."""

    done: int = 0
    needed: int = 0
    text: str = ""


def stored_state(layout: Layout, name: str, form: type[S]) -> S | None:
    """Returns the state that the procedure called `name` has recorded in the layout, if any."""
    record = layout.progress.records.get(name)
    try:
        return from_stored(record.data, form) if record else None
    except TerrainError as error:
        raise TerrainError(f"The {name} game in this file is damaged. {error}") from None


class Procedure(ABC, Generic[S]):
    """One moment of a procedure. Its methods return new moments or layouts, and change nothing."""

    name: ClassVar[str]
    version: ClassVar[int] = 1
    """Of its state as files hold it."""
    rulebook: ClassVar[Rulebook] = Rulebook()
    village_size: ClassVar[int] = 0
    """How many pieces make a village that is wished for. With 0, such a wish is not heeded."""
    state_form: type[S]

    def __init__(
        self, layout: Layout, state: S | None = None, in_force: Rulebook | None = None
    ) -> None:
        """`in_force` has the board's other rules too, which its pieces keep to where they can."""
        self.layout = layout
        self.in_force = in_force or self.rulebook
        self.state = state or stored_state(layout, self.name, self.state_form) or self.state_form()

    @abstractmethod
    def prompt(self) -> Prompt:
        """Returns what has to be answered next."""

    def status(self) -> Status:
        """Returns how far the procedure has got, for the panel."""
        return Status()

    def describe_shortfall(self) -> str:
        """Returns how and why a finished procedure gave less than was asked of it, if it did."""
        return ""

    def begin(self) -> Layout:
        """Returns the layout at the first prompt. Raises if the procedure cannot work on it."""
        return self.save()

    def but(self, layout: Layout | None = None, **changes: Any) -> Self:
        """Returns the procedure on another layout, or with these fields of its state changed."""
        return type(self)(layout or self.layout, self.state.but(**changes), self.in_force)

    def log(
        self, text: str, player: Player | None = None, piece: str = "", dice: Dice = ()
    ) -> Self:
        """Returns the procedure with one more line in its layout's log."""
        if isinstance(dice, Total):
            progress = self.layout.progress.with_log_entry(
                LogEntry(text, player, piece, total=sum(dice))
            )
            return self.but(self.layout.but(progress=progress))
        return self.but(self.layout.with_log_line(text, player, piece, dice))

    def save(self, **changes: Any) -> Layout:
        """Returns the layout, carrying this state with `changes`."""
        # Through JSON, so that the record equals the one read back from a file.
        data = msgspec.json.decode(msgspec.json.encode(to_stored(self.state.but(**changes))))
        progress = self.layout.progress
        records = {**progress.records, self.name: ProcedureRecord(self.version, data)}
        return self.layout.but(progress=progress.but(records=records))

    def proceed(self, **changes: Any) -> Layout:
        """Goes on to the next prompt, like `save`. If no person plays, it answers that at once.

        This spares Generate from storing a state that nobody will see. Use it only within a turn.
        """
        if self.layout.progress.people:
            return self.save(**changes)
        return self.but(**changes).prompt().auto()

    def finish(self, **changes: Any) -> Layout:
        """Returns the layout with this state saved, and the procedure no longer pending."""
        layout = self.save(**changes)
        return layout.but(progress=layout.progress.but(pending=layout.progress.pending[1:]))

    def name_of(self, player: Player) -> str:
        """Returns the player's name."""
        return self.layout.player_name(player)

    @property
    def organiser(self) -> Player:
        """The player who answers prompts that are nobody's turn: a person, if there is one."""
        return (*self.layout.progress.people, PLAYERS[0])[0]

    def is_person(self, player: Player) -> bool:
        return player in self.layout.progress.people

    def prepare_piece(self, piece: Piece) -> Piece:
        """Returns the piece with the id and the effects that it will have on the board."""
        return with_game_effects(self.layout, piece).but(id=self._next_id)

    @cached_property
    def _next_id(self) -> str:
        return self.layout.fresh_ids()[0]

    def renew_id_if_taken(self, piece: Piece) -> Piece:
        """Returns a piece from an earlier prompt, with a fresh id if an edit has since taken its own."""
        return self.prepare_piece(piece) if self.layout.piece(piece.id) else piece

    def find_breaches(self, piece: Piece) -> list[Finding]:
        """Returns the errors that putting `piece` on the board would bring."""
        findings = self.rulebook.check(self.layout.with_pieces([piece]))
        return [
            finding for finding in findings if finding.is_open_error and piece.id in finding.pieces
        ]

    def objection(self, piece: Piece, excused: Collection[str] = ()) -> str:
        """Returns why `piece` may not go where it is, or "" if it may. `excused` rules are ignored."""
        return next(
            (
                finding.message
                for finding in self.find_breaches(piece)
                if finding.rule not in excused
            ),
            "",
        )

    def ask_roll(
        self,
        player: Player,
        text: str,
        count: int,
        then: Callable[[Self, Dice], Layout],
        options: Sequence[Option] = (),
        auto: Callable[[], Layout | None] = lambda: None,
        by_total: bool = False,
    ) -> Roll:
        """Asks for D6s. `auto` is what a computer player does instead of rolling, if anything."""

        def throw(real: Dice) -> Layout:
            layout, thrown = dice.roll(self.layout, count, real=real)
            return then(self.but(layout), thrown)

        return Roll(
            player=player,
            text=text,
            count=count,
            sides=6,
            by_total=by_total and count > 1,
            throw=throw,
            options=options,
            auto=lambda: auto() or throw(()),
        )
