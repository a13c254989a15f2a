"""Puts devices of one kind on a board, one by one or all at once."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random
from typing import Annotated, ClassVar

from msgspec import Meta

from terrain_editor.model import Count, Die, Kind, Layout, Piece, Point, TerrainError, Text, Value
from terrain_editor.model.base.english import counted
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.placement.room import Room
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import Place, Prompt
from terrain_editor.rules.settings import Number
from terrain_editor.rulesets.devices.pieces import device_of, new_device

SEARCH_POINTS = (300, 900, 1800)
"""How many points each search for sites looks at, until one finds enough."""


class Traveller(Value, frozen=True):
    name: Text
    skilled: bool = False
    gate: Text = ""
    """The id of the gate that it is at; none while it waits off the table."""
    dice: Annotated[tuple[Die, ...], Meta(max_length=2)] = ()
    """A skilled character's two dice, until one is picked."""


class State(Value, frozen=True):
    travellers: tuple[Traveller, ...] = ()
    links: tuple[tuple[Text, Count], ...] = ()
    """Which panel worked which number, before these devices were placed afresh."""
    strained: tuple[Text, ...] = ()
    """The generators that have stopped a shot this turn."""
    overloads: tuple[tuple[Text, Text], ...] = ()
    """The ends of the last turn's arcs; the same id twice is a field that burst."""


class Installing(PlacingProcedure[State], ABC):
    state_form = State
    kind: ClassVar[Kind]
    count: ClassVar[Number]
    rule: ClassVar[str]
    advice: ClassVar[str]

    @abstractmethod
    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        """As many as can be found."""

    @property
    def sample(self) -> Piece:
        """Returns one of these devices, not yet numbered or placed."""
        return new_device(self.layout, self.kind)

    @cached_property
    def room(self) -> Room:
        return self.room_for(self.in_hand(self.fitted(self.layout)))

    @property
    def standing(self) -> list[Point]:
        return [piece.centre for piece in self.layout.of_kind(self.kind)]

    def begin(self) -> Layout:
        """Those that are locked stay; the others are placed afresh."""
        loose = [piece.id for piece in self.layout.of_kind(self.kind) if not piece.locked]
        numbers = {piece.id: piece.number or 0 for piece in self.layout.pieces if piece.id in loose}
        panels = self.layout.of_kind(Kind.PANEL)
        links = tuple(
            (panel.id, numbers[each])
            for panel in panels
            for each in device_of(panel).links
            if each in numbers
        )
        return self.but(self.layout.without(loose), links=links)._with([])

    def status(self) -> Status:
        done, count = len(self.standing), self.count.of(self.layout)
        return Status(done, count, f"{self.kind.title()} {done + 1} of {count}.")

    def prompt(self) -> Prompt:
        piece = self.in_hand(self.fitted(self.layout))
        return Place(
            player=self.organiser,
            text=f"Click to place {piece.label.lower()}: {self.rule}.",
            pose=lambda at, angle: piece.at(at).but(angle=angle),
            region=lambda angle: self.room.find_free_area(piece.but(angle=angle), 0),
            objection=self._any_objection,
            accept=lambda placed: self._with([placed]),
            auto=self._place_for_me,
        )

    def fitted(self, layout: Layout) -> Piece:
        """The next device for `layout`."""
        return layout.numbered(new_device(layout, self.kind))

    def _any_objection(self, piece: Piece) -> str:
        """While they are being placed, devices keep even the rules that are later only advice."""
        findings = self.rulebook.check(self.layout.with_pieces([piece]))
        messages = (each.message for each in findings if piece.id in each.pieces)
        return self.objection(piece) or next(messages, "")

    def _place_for_me(self) -> Layout:
        count, chance = self.count.of(self.layout), chance_for(self.layout, self.name)
        wanted = max(0, count - len(self.standing))
        terrain, found = Room.among_terrain(self.layout), list[Point]()
        for most_points in SEARCH_POINTS:
            sites = self.sites(wanted, most_points, chance)
            exact = [site for site in sites if terrain.fits(self.sample.at(site))]
            found = max(found, exact, key=len)
            if len(found) == wanted:
                break
        else:
            fit = len(found) + len(self.standing)
            problem = f"Only {fit} of {counted(count, self.kind)} fit: they must be {self.rule}."
            raise TerrainError(f"{problem} {self.advice}")
        layout = self.layout
        for at in found[:1] if self.is_person(self.organiser) else sorted(found):
            layout = layout.adding(self.fitted(layout).at(at))
        return self._with(list(layout.pieces[len(self.layout.pieces) :]))

    def _with(self, pieces: list[Piece]) -> Layout:
        after = self.but(self.layout.with_pieces(pieces))
        for piece in pieces:
            for panel in after.layout.of_kind(Kind.PANEL):
                if (panel.id, piece.number) in self.state.links:
                    relinked = device_of(panel).but(links=(*device_of(panel).links, piece.id))
                    after = after.but(after.layout.with_pieces([panel.but(device=relinked)]))
            after = after.log(f"{piece.label} goes down.", piece=piece.id)
        return after.finish() if len(after.standing) >= self.count.of(self.layout) else after.save()
