"""Puts devices of one kind on a board, one by one or all at once."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random
from typing import Annotated, ClassVar

from msgspec import Meta

from terrain_editor.model import Count, Die, Kind, Layout, Piece, Point, TerrainError, Text, Value
from terrain_editor.model.base.english import count_text
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import Place, Prompt
from terrain_editor.rules.settings import Number
from terrain_editor.rulesets.devices.pieces import device_of, new_device

SEARCH_POINTS = (300, 900, 1800)
"""How many points each search for sites looks at, until one finds enough."""


class Traveller(Value, frozen=True):
    """A unit in the middle of a jump between gates."""

    name: Text
    skilled: bool = False
    gate: Text = ""
    """The id of the gate that it is at; none while it waits off the table."""
    dice: Annotated[tuple[Die, ...], Meta(max_length=2)] = ()
    """A skilled character's two dice, until one is picked."""


class DevicesState(Value, frozen=True):
    """What the devices of one kind have to remember between prompts and during a battle."""

    travellers: tuple[Traveller, ...] = ()
    links: tuple[tuple[Text, Count], ...] = ()
    """Which panel worked which number, before these devices were placed afresh."""
    strained: tuple[Text, ...] = ()
    """The generators that have stopped a shot this turn."""
    overloads: tuple[tuple[Text, Text], ...] = ()
    """The ends of the last turn's arcs; the same id twice is a field that burst."""


class DeviceProcedure(PlacingProcedure[DevicesState], ABC):
    """Places the devices of one kind. A subclass says where they may stand."""

    state_form = DevicesState
    kind: ClassVar[Kind]
    count: ClassVar[Number]
    rule: ClassVar[str]
    advice: ClassVar[str]

    @abstractmethod
    def find_sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        """Returns up to `wanted` places for more devices, from among about `most_points` points."""

    @property
    def sample(self) -> Piece:
        """Returns one of these devices, not yet numbered or placed."""
        return new_device(self.layout, self.kind)

    @cached_property
    def room(self) -> Room:
        """Where the rules let the next device stand."""
        return self.room_for(self.prepare_piece(self.make_next_device(self.layout)))

    @property
    def placed_centres(self) -> list[Point]:
        """Returns the centres of the devices of this kind that are already down."""
        return [piece.centre for piece in self.layout.of_kind(self.kind)]

    def begin(self) -> Layout:
        """Takes up the devices of this kind that are not locked, so that they are placed afresh."""
        loose = [piece.id for piece in self.layout.of_kind(self.kind) if not piece.locked]
        numbers = {piece.id: piece.number or 0 for piece in self.layout.pieces if piece.id in loose}
        panels = self.layout.of_kind(Kind.PANEL)
        links = tuple(
            (panel.id, numbers[key])
            for panel in panels
            for key in device_of(panel).links
            if key in numbers
        )
        return self.but(self.layout.without_pieces(loose), links=links)._put_down([])

    def status(self) -> Status:
        done, count = len(self.placed_centres), self.count.of(self.layout)
        return Status(done, count, f"{self.kind.title()} {done + 1} of {count}.")

    def prompt(self) -> Prompt:
        """Asks the organiser where the next device goes, with the option to have it placed for them."""
        piece = self.prepare_piece(self.make_next_device(self.layout))
        return Place(
            player=self.organiser,
            text=f"Place {piece.label.lower()}: {self.rule}.",
            pose=lambda at, angle: piece.at(at).but(angle=angle),
            region=lambda angle: self.room.find_free_area(piece.but(angle=angle), 0),
            objection=self._any_objection,
            accept=lambda placed: self._put_down([placed]),
            auto=self._place_for_me,
        )

    def make_next_device(self, layout: Layout) -> Piece:
        """Returns the next device for the layout, with its number."""
        return layout.assign_free_number(new_device(layout, self.kind))

    def _any_objection(self, piece: Piece) -> str:
        """Returns why a device may not go where it is. Until it is down, even advice binds it."""
        findings = self.rulebook.check(self.layout.with_pieces([piece]))
        messages = (finding.message for finding in findings if piece.id in finding.pieces)
        return self.objection(piece) or next(messages, "")

    def _place_for_me(self) -> Layout:
        """Places the next device for a person, or all the rest for the computer. Raises if they do
        not fit.
        """
        count, chance = self.count.of(self.layout), chance_for(self.layout, self.name)
        wanted = max(0, count - len(self.placed_centres))
        found: list[Point] = []
        for most_points in SEARCH_POINTS:
            found = max(found, self.find_sites(wanted, most_points, chance), key=len)
            if len(found) == wanted:
                break
        else:
            fit = len(found) + len(self.placed_centres)
            problem = f"Only {fit} of {count_text(count, self.kind)} fit: they must be {self.rule}."
            raise TerrainError(f"{problem} {self.advice}")
        layout = self.layout
        for at in found[:1] if self.is_person(self.organiser) else sorted(found):
            layout = layout.with_added_pieces(self.make_next_device(layout).at(at))
        return self._put_down(list(layout.pieces[len(self.layout.pieces) :]))

    def _put_down(self, pieces: list[Piece]) -> Layout:
        """Puts devices down, links them to the panels that worked their numbers, and goes on or
        finishes.
        """
        after = self.but(self.layout.with_pieces(pieces))
        for piece in pieces:
            for panel in after.layout.of_kind(Kind.PANEL):
                if (panel.id, piece.number) in self.state.links:
                    relinked = device_of(panel).but(links=(*device_of(panel).links, piece.id))
                    after = after.but(after.layout.with_pieces([panel.but(device=relinked)]))
            after = after.log(f"{piece.label} goes down.", piece=piece.id)
        return (
            after.finish()
            if len(after.placed_centres) >= self.count.of(self.layout)
            else after.save()
        )
