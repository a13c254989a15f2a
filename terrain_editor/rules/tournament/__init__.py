"""A designed board: a set of pieces is put down legally, and a search then arranges it."""

from collections.abc import Iterator

from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.symmetry import paired
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Value
from terrain_editor.model.wording import counted
from terrain_editor.rules.deployment import deploy
from terrain_editor.rules.dice import whim
from terrain_editor.rules.pieces.items import piece_of
from terrain_editor.rules.procedure import Procedure
from terrain_editor.rules.prompts import Choose, Option, Prompt
from terrain_editor.rules.ruleset import Limits, RuleSet
from terrain_editor.rules.tournament.checks import RULES
from terrain_editor.rules.tournament.packing import packed
from terrain_editor.rules.tournament.settings import (
    SET,
    SETTINGS,
    least_gap,
    piece_sets,
    symmetry_for,
)

_USUAL_MAP = "dawn-of-war"


class State(Value, frozen=True):
    pass


class Tournament(Procedure[State]):
    name = "tournament"
    rules = RULES
    state_form = State

    def prompt(self) -> Prompt:
        choice = Option("Lay out the pieces", self._lay_out)
        return Choose(
            player=self.organiser,
            text="The pieces go down at once.",
            choices=[choice],
            auto=choice.take,
        )

    def _lay_out(self) -> Layout:
        layout = self.layout
        if not layout.of_kind(Kind.OBJECTIVE):
            layout = deploy(layout, _USUAL_MAP).but(
                zones=layout.zones, deployment=layout.deployment
            )
        names = [piece.name for piece in layout.terrain]  # Locked pieces are part of the set.
        items = piece_sets()[SET.of(layout)].pieces
        pieces = [
            piece_of(item) for item in items for _ in range(item.quantity - names.count(item.name))
        ]
        board = packed(paired(layout, symmetry_for(layout)), pieces, whim(layout, "packing"))
        board = board.with_pieces(
            piece.but(turn=turn) for turn, piece in enumerate(board.terrain, 1)
        )
        return self.but(board).log(f"{counted(len(pieces), 'piece')} are laid out.").finish()


def _pieces(_: Layout) -> Iterator[Piece]:
    return (
        piece_of(item)
        for each in piece_sets().values()
        for item in each.pieces
        if item.kind is Kind.RUIN
    )


RULE_SET = RuleSet(
    title="Tournament",
    summary="A set of pieces, laid out by a search for a fair board.",
    procedure=Tournament,
    settings=SETTINGS,
    deployment=_USUAL_MAP,
    is_designed=True,
    pieces=_pieces,
    limits=lambda layout, _: Limits(gap=least_gap(layout)),
)
