"""A placement procedure is a state machine whose whole state is the layout."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec

from terrain_editor.model.errors import TerrainError
from terrain_editor.model.game import Record
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.value import PLAYERS, Player, Value
from terrain_editor.model.wording import shortened
from terrain_editor.rules import dice
from terrain_editor.rules.dice import Dice
from terrain_editor.rules.findings import Finding, Rule, apply_rules
from terrain_editor.rules.ground import GROUND_RULES
from terrain_editor.rules.prompts import Option, Prompt, Roll

S = TypeVar("S", bound=Value)


@dataclass(frozen=True)
class Status:
    """How far a procedure has got, for the panel."""

    done: int = 0
    needed: int = 0
    text: str = ""


def stored_state(layout: Layout, name: str, form: type[S]) -> S | None:
    """What the procedure called `name` has recorded in `layout`."""
    record = layout.game.records.get(name)
    try:
        return msgspec.convert(record.data, form) if record else None
    except msgspec.ValidationError as error:
        cause = shortened(str(error), 160)
        raise TerrainError(f"The {name} game in this file is damaged: {cause}.") from None


class Procedure(ABC, Generic[S]):
    """One moment of a procedure. Its methods return new moments or layouts, and change nothing."""

    name: ClassVar[str]
    version: ClassVar[int] = 1
    rules: ClassVar[tuple[Rule, ...]] = ()
    state_form: type[S]

    def __init__(self, layout: Layout, state: S | None = None) -> None:
        self.layout = layout
        self.state = state or stored_state(layout, self.name, self.state_form) or self.state_form()

    @abstractmethod
    def prompt(self) -> Prompt:
        """What has to be answered next."""

    def status(self) -> Status:
        return Status()

    def begin(self) -> Layout:
        """The layout at the first prompt. Raises if the procedure cannot work on it."""
        return self.save()

    def but(self, layout: Layout | None = None, **changes: Any) -> Self:
        return type(self)(layout or self.layout, self.state.but(**changes))

    def log(
        self, text: str, player: Player | None = None, piece: str = "", dice: Dice = ()
    ) -> Self:
        return self.but(self.layout.logged(text, player, piece, dice))

    def save(self, **changes: Any) -> Layout:
        """The layout, carrying this state with `changes`."""
        # Through JSON, so that the record equals the one read back from a file.
        data = msgspec.json.decode(msgspec.json.encode(self.state.but(**changes)))
        game = self.layout.game
        records = {**game.records, self.name: Record(self.version, data)}
        return self.layout.but(game=game.but(records=records))

    def finish(self, **changes: Any) -> Layout:
        layout = self.save(**changes)
        return layout.but(game=layout.game.but(pending=layout.game.pending[1:]))

    def who(self, player: Player) -> str:
        return self.layout.player_name(player)

    @property
    def organiser(self) -> Player:
        """Who answers what is nobody's turn: a person, if there is one."""
        return (*self.layout.game.people, PLAYERS[0])[0]

    def is_person(self, player: Player) -> bool:
        return player in self.layout.game.people

    def in_hand(self, piece: Piece) -> Piece:
        """`piece` with the id that it will have on the board."""
        return piece.but(id=self.layout.fresh_ids()[0])

    def kept_in_hand(self, piece: Piece) -> Piece:
        """A piece from an earlier prompt. An edit since then may have taken its id."""
        return self.in_hand(piece) if self.layout.piece(piece.id) else piece

    def breaches(self, piece: Piece) -> list[Finding]:
        """The errors that putting `piece` on the board would bring."""
        findings = apply_rules(self.layout.with_pieces([piece]), (*GROUND_RULES, *self.rules))
        return [each for each in findings if each.is_open_error and piece.id in each.pieces]

    def objection(self, piece: Piece, excused: Collection[str] = ()) -> str:
        """Why `piece` may not go where it is; empty if it may."""
        return next((each.message for each in self.breaches(piece) if each.rule not in excused), "")

    def ask_roll(
        self,
        player: Player,
        text: str,
        count: int,
        then: Callable[[Self, Dice], Layout],
        options: Sequence[Option] = (),
        auto: Callable[[], Layout | None] = lambda: None,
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
            throw=throw,
            options=options,
            auto=lambda: auto() or throw(()),
        )
