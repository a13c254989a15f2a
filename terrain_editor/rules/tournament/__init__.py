"""A designed board: a set of pieces is put down legally, and a search then arranges it."""

from collections.abc import Iterator

from terrain_editor.model.collection import Item
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.symmetry import paired
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Value
from terrain_editor.model.wording import counted
from terrain_editor.rules.deployment import deploy
from terrain_editor.rules.dice import whim
from terrain_editor.rules.pieces.items import area_of, can_be_laid_out, piece_of
from terrain_editor.rules.procedure import Procedure
from terrain_editor.rules.prompts import Choose, Option, Prompt
from terrain_editor.rules.ruleset import Limits, RuleSet
from terrain_editor.rules.sharing import share_out
from terrain_editor.rules.tournament.checks import RULES
from terrain_editor.rules.tournament.packing import packed
from terrain_editor.rules.tournament.settings import (
    GAP,
    SET,
    SETTINGS,
    piece_sets,
    symmetry_for,
)

_CROWDED = 32
_USUAL_MAP = "dawn-of-war"


class State(Value, frozen=True):
    pass


class Tournament(Procedure[State]):
    name = "tournament"
    rules = RULES
    state_form = State

    def prompt(self) -> Prompt:
        choice = Option("Lay out the pieces", self._lay_out)
        text = "The pieces go down at once."
        return Choose(player=self.organiser, text=text, choices=[choice], auto=choice.take)

    def _lay_out(self) -> Layout:
        layout = self.layout
        if not layout.of_kind(Kind.OBJECTIVE):
            with_objectives = deploy(layout, _USUAL_MAP)
            layout = with_objectives.but(zones=layout.zones, deployment=layout.deployment)
        names = [piece.name for piece in layout.terrain]  # Locked pieces are part of the set.
        items = piece_sets()[SET.of(layout)].pieces if layout.stock is None else _from_stock(layout)
        pieces = [
            piece_of(item) if layout.stock else _unowned(item)
            for item in items
            for _ in range(item.quantity - names.count(item.name))
        ]
        board = packed(paired(layout, symmetry_for(layout)), pieces, whim(layout, "packing"))
        board = board.with_pieces(
            piece.but(turn=turn) for turn, piece in enumerate(board.terrain, 1)
        )
        return (
            self.but(board)
            .log(f"{counted(len(pieces), 'piece is', 'pieces are')} laid out.")
            .finish()
        )


def _unowned(item: Item) -> Piece:
    piece = piece_of(item)
    return piece.but(parts=(piece.parts[0].but(item=""), *piece.parts[1:]))


def _from_stock(layout: Layout) -> tuple[Item, ...]:
    """All of it, if it is one table's worth; else a share with the same mix."""
    items = [item for item in layout.stock or () if can_be_laid_out(item)]
    coverage = 100 * sum(area_of(item) * item.quantity for item in items) / layout.table.area
    if items and coverage <= _CROWDED:
        return tuple(items)
    in_pairs = symmetry_for(layout) != "none"
    [share] = share_out([item.but(table=None) for item in items], [layout.table], in_pairs, least=0)
    return share


def _pieces(_: Layout) -> Iterator[Piece]:
    items = (item for each in piece_sets().values() for item in each.pieces)
    return (_unowned(item) for item in items if item.kind is Kind.RUIN)


RULE_SET = RuleSet(
    title="Tournament",
    summary="A set of pieces, laid out by a search for a fair board.",
    procedure=Tournament,
    settings=SETTINGS,
    deployment=_USUAL_MAP,
    is_designed=True,
    pieces=_pieces,
    limits=lambda layout, _: Limits(gap=GAP.of(layout)),
)
