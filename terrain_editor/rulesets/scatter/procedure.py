"""Markers go in the table's sections, scatter, and are replaced by what a D6 says."""

import math
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.model import Count, Kind, Layout, Piece, Player, Point, Value, Variety
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.placement.village import find_village_site
from terrain_editor.rules.play import hand, scatter_die
from terrain_editor.rules.play.dice import Dice, chance_for
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import Adjustment, Choose, Option, Place, Prompt
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rulesets.scatter import markers, pieces, siting, table, wished
from terrain_editor.rulesets.scatter.checks import RULEBOOK
from terrain_editor.rulesets.scatter.settings import DISTANCE, HITS, TOP_UP

USUAL_COVERAGE = 25
_MOST_MISSES = 6  # Markers without room, after which a top-up gives up.
_LEAST_ROOM = 1.5  # The radius of the smallest gap that a top-up tries.
Stage = Literal["sections", "scatter", "filler", "terrain", "variety", "top-up", "over"]


def top_up_target(layout: Layout) -> int:
    """Returns the percentage of the table that a top-up aims to cover."""
    return TOP_UP.of(layout) or USUAL_COVERAGE


def describe_coverage(layout: Layout) -> str:
    """Returns sentences on how much of the table the pieces take up, and truly cover."""
    return (
        f"The pieces take up {pieces.measure_hull_coverage(layout):.0f}% of the table, of the usual "
        f"{USUAL_COVERAGE}%. They truly cover {layout.coverage:.0f}%."
    )


class Marker(Value, frozen=True):
    """A marker: where it started, and where it has scattered to."""

    start: Point
    at: Point


class ScatterState(Value, frozen=True):
    """What a game has to remember between prompts."""

    stage: Stage = "sections"
    markers: tuple[Marker, ...] = ()
    index: Count = 0
    """The marker whose turn it is; or, for fillers, the half of the table."""
    hour: Annotated[int, Meta(ge=0, le=12)] = 0
    """Where a real scatter die points on a clock face with 12 to the north; 0 for none."""
    fillers: Count = 0
    roll: Annotated[int, Meta(ge=1, le=6)] = 1
    dead_ends: Count = 0
    misses: Count = 0
    target: Count = 0
    """The coverage that a top-up under way is for."""


class Scatter(PlacingProcedure[ScatterState]):
    """The whole method, from the sections to the top-up."""

    name = "scatter"
    rulebook = RULEBOOK
    village_size = wished.VILLAGE_SIZE
    state_form = ScatterState

    def prompt(self) -> Prompt:
        """Returns this stage's question: sections, a marker's scatter or terrain, a filler or topping up."""
        state = self.state
        if state.stage == "sections":
            return self._ask_sections()
        if state.stage == "filler":
            return self._ask_filler()
        if state.stage in ("top-up", "over") or state.index >= len(state.markers):
            return self._ask_top_up()
        return {
            "scatter": self._ask_scatter,
            "terrain": self._ask_terrain,
            "variety": self._ask_variety,
        }[state.stage]()

    def status(self) -> Status:
        """Returns the percentage of the table that terrain covers, against the usual coverage."""
        return Status(
            round(pieces.measure_hull_coverage(self.layout)),
            USUAL_COVERAGE,
            describe_coverage(self.layout),
        )

    @property
    def _player(self) -> Player:
        """Returns who answers next. Nobody owns this terrain; people just take turns with the dice."""
        takers = self.layout.progress.people or PLAYERS
        return takers[self.state.index % len(takers)]

    def _ask_sections(self) -> Prompt:
        """Asks to put a marker in the centre of each section."""
        centres = [centre_of(section) for section in markers.list_sections(self.layout)]

        def mark() -> Layout:
            after = self.log(f"A marker goes in each of {len(centres)} sections.")
            return after.save(stage="scatter", markers=tuple(Marker(at, at) for at in centres))

        return Choose(
            player=self._player,
            text=f"The table is split into {len(centres)} sections.",
            choices=[Option("Put a marker in each", mark)],
            auto=mark,
        )

    def _ask_scatter(self) -> Prompt:
        """Asks for the dice that scatter the next marker."""
        count = 2 if DISTANCE.of(self.layout) == "2d6" else 1
        with_hits = HITS.of(self.layout)

        def rolled(self: Self, thrown: Dice) -> Layout:
            is_hit = with_hits and thrown[-1] >= scatter_die.LEAST_HIT
            return self._scatter(None if is_hit else sum(thrown[:count]), thrown)

        text = f"Roll {'2D6' if count == 2 else 'a D6'} to scatter marker {self.state.index + 1}"
        text += ", and a scatter die: 5 or 6 is a Hit." if with_hits else "."
        arrow = scatter_die.real_arrow_adjustment(
            self.state.hour, lambda hour: self.save(hour=hour)
        )
        roll = self.ask_roll(
            self._player, text, count + 1 if with_hits else count, rolled, by_total=not with_hits
        )
        return replace(roll, adjustments=[arrow])

    def _scatter(self, distance: int | None, thrown: Dice) -> Layout:
        """Moves the marker whose turn it is. No distance is a Hit."""
        layout, index, hour = self.layout, self.state.index, self.state.hour
        marker, text = self.state.markers[index], "stays: a Hit"
        if distance is not None:
            degrees = scatter_die.resolve_direction(layout, hour)
            marker = marker.but(
                at=markers.scatter_point(layout.table, marker.start, distance, degrees)
            )
            length = layout.units.text(math.dist(marker.start, marker.at))
            text = f"scatters {length} to the {scatter_die.compass_point(degrees)}"
        moved = (*self.state.markers[:index], marker, *self.state.markers[index + 1 :])
        after = self.log(f"Marker {index + 1} {text}.", dice=thrown).but(markers=moved, hour=0)
        return after.save(index=index + 1) if index + 1 < len(moved) else after._to_filler(0)

    def _to_filler(self, half: int) -> Layout:
        """Goes on to the filler in the west (0) or east (1) half, or to the terrain if there is no
        more.
        """
        if half < 2 and self.state.fillers < wished.count_fillers(self.layout):
            return self.save(stage="filler", index=half)
        if not (site := find_village_site(self.layout)):
            return self.save(stage="terrain", index=0)
        outward = sorted(self.state.markers, key=lambda marker: math.dist(marker.at, site))
        after = self.log("The markers are numbered again, outward from the wished village.")
        return after.save(stage="terrain", index=0, markers=tuple(outward))

    def _ask_filler(self) -> Prompt:
        """Asks where a filler marker goes in one half of the table, if anywhere."""
        half = min(self.state.index, 1)
        area, side = markers.filler_area(self.layout.table, half), markers.HALVES[half]
        token = plain_piece(Kind.OBJECTIVE).but(number=len(self.state.markers) + 1)

        def accept(piece: Piece) -> Layout:
            """Adds a filler marker where `piece` was put, and goes on to the next half or the terrain."""
            at = (piece.x, piece.y)
            placed = (*self.state.markers, Marker(at, at))
            after = self.but(markers=placed, fillers=self.state.fillers + 1)
            return after.log(f"A filler marker goes in the {side} half.")._to_filler(half + 1)

        def skip() -> Layout:
            return self.log(f"No filler in the {side} half.")._to_filler(half + 1)

        def auto() -> Layout:
            taken = [marker.at for marker in self.state.markers]
            at, radius = markers.find_largest_gap(self.layout, area, taken)
            return accept(token.at(at)) if radius >= markers.LEAST_GAP else skip()

        outside = f"A filler goes in the lit area: the {side} half, near the middle."
        return Place(
            player=self._player,
            text=f"If the {side} half has a large gap, put a filler marker in it.",
            pose=lambda at, _: token.at(at),
            region=lambda _: area,
            objection=lambda piece: "" if area.intersects(piece.footprint.centroid) else outside,
            accept=accept,
            options=[Option("Skip it", skip)],
            auto=auto,
        )

    def _ask_terrain(self) -> Prompt:
        """Asks for the D6 that says what the next marker becomes."""

        def rolled(self: Self, thrown: Dice) -> Layout:
            """Replaces the marker with the rolled terrain, asks which if several fit, or rerolls if none."""
            name = table.scatter_table().row(thrown[0]).name
            text = f"Marker {self.state.index + 1} is a {thrown[0]}: {name}."
            after = self.but(roll=thrown[0]).log(text, dice=thrown)
            offered = after._offered
            if not offered:
                return after._roll_again("You have none")
            if len(offered) == 1 and offered[0].kind not in WATERWAYS:
                return after._replace_marker(offered[0])
            return after.save(stage="variety")

        text = f"Roll a D6 for the terrain at marker {self.state.index + 1}."
        return self.ask_roll(self._player, text, 1, rolled, auto=self._take_a_wish)

    def _take_a_wish(self) -> Layout | None:
        """Takes the result that gives a wished piece, if it is this marker's turn to have one."""
        layout, state = self.layout, self.state
        markers_left = len(state.markers) - state.index
        if state.dead_ends or not (roll := wished.pick_roll(layout, markers_left)):
            return None
        text = f"Marker {state.index + 1} is, as wished: {table.scatter_table().row(roll).name}."
        return self.log(text).save(stage="variety", roll=roll)

    @property
    def _offered(self) -> list[Variety]:
        """Returns the varieties that the players have for the roll."""
        shelf = Shelf(self.layout, self.village_size)
        offered = shelf.list_in_theme(table.list_varieties(self.layout, self.state.roll))
        return shelf.narrow_to_wished(offered)

    def _ask_variety(self) -> Prompt:
        """Asks which of the roll's varieties replaces the marker."""
        choices = hand.variety_choices(self._offered, self._replace_marker)
        text = f"{table.scatter_table().row(self.state.roll).name}: which will it be?"
        return Choose(player=self._player, text=text, choices=choices, auto=self._choose_for_me)

    def _choose_for_me(self) -> Layout:
        """Replaces the marker with the computer's choice, which is never a second or a stranded river."""
        layout, chance = self.layout, chance_for(self.layout, "variety")
        dry = [variety for variety in self._offered if variety.kind not in WATERWAYS]
        if offered := dry if layout.of_kind(*WATERWAYS) else self._offered:
            variety = table.choose_variety(layout, offered, chance)
            if variety in dry:
                return self._replace_marker(variety)
            if stream := siting.lay_stream(layout, variety, self._marker, self.room_for):
                return self._put_down(stream)
        if dry:
            return self._replace_marker(table.choose_variety(layout, dry, chance))
        return self._roll_again("You have nothing that suits")

    @property
    def _marker(self) -> Point:
        """Returns where the marker lies whose turn it is."""
        return self.state.markers[self.state.index].at

    def _replace_marker(self, variety: Variety) -> Layout:
        """Puts a piece of this variety at the marker, or as near as there is room."""
        found = siting.site_piece(
            self.layout, variety, self.state.roll, self._marker, self.room_for
        )
        if not found:
            return self._skip_marker(f"There is no room for {variety.name}.")
        return self._put_down(found)

    def _put_down(self, found: Piece) -> Layout:
        """Puts the marker's piece on the board, logs how far it had to move, and goes on."""
        layout, at = self.layout, self._marker
        turn = max((piece.turn or 0 for piece in layout.pieces), default=0) + 1
        found = self.prepare_piece(found).but(turn=turn, roll=self.state.roll)
        shift = math.dist(at, (found.x, found.y))
        note = f", moved {layout.units.text(shift)} to fit" if shift > 0.05 else ""
        text = f"{found.label} replaces marker {self.state.index + 1}{note}."
        return self.but(layout.with_pieces([found])).log(text, piece=found.id)._next_marker()

    def _roll_again(self, reason: str) -> Layout:
        """Drops this result for a `reason`, and rolls again; or leaves the marker empty after too
        many.
        """
        after = self.log(f"{reason}, so it is rolled again.")
        if self.state.dead_ends + 1 < hand.ROLLS_BEFORE_PASSING:
            return after.save(stage="terrain", dead_ends=self.state.dead_ends + 1)
        return after._skip_marker(f"Marker {self.state.index + 1} stays empty.")

    def _skip_marker(self, text: str) -> Layout:
        """Logs why a marker gets no terrain, and goes on to the next."""
        return self.log(text).but(misses=self.state.misses + 1)._next_marker()

    def _next_marker(self) -> Layout:
        """Goes on to the next marker, or after the last to the top-up."""
        state = self.state
        after = self.but(index=state.index + 1, dead_ends=0)
        if state.index + 1 < len(state.markers):
            return after.save(stage="terrain")
        return after.top_up(state.target) if state.target else after.save(stage="top-up")

    def top_up(self, target: int) -> Layout:
        """Goes on with a marker in the largest gap, while the board is short of `target` or of a wish."""
        at, radius = markers.find_largest_gap(self.layout, self.layout.table.shape, [])
        coverage = self.layout.coverage
        is_enough = coverage >= target and not Shelf(self.layout, self.village_size).lacking
        if is_enough or radius < _LEAST_ROOM or self.state.misses >= _MOST_MISSES:
            short = ", and has room for no more" if coverage < target else ""
            after = self.log(f"The table is {coverage:.0f}% covered{short}.")
            return after.finish(stage="over", target=0, misses=0)
        placed = (*self.state.markers, Marker(at, at))
        return self.save(stage="terrain", markers=placed, index=len(placed) - 1, target=target)

    def offer_top_up(self) -> Option:
        """Returns the option to top up to the target, which is blocked if that is already met."""
        target = top_up_target(self.layout)
        met = f"It is already {target}% covered." if self.layout.coverage >= target else ""
        return Option(f"Top up to {target}%", lambda: self.top_up(target), met)

    def _ask_top_up(self) -> Prompt:
        """Asks whether to add terrain up to a target, or to leave the board as it is."""
        layout = self.layout
        leave = Option("Leave it as it is", lambda: self.top_up(0))

        def aim(share: float) -> Layout:
            return TOP_UP.put(layout, int(share))

        return Choose(
            player=self._player,
            text=describe_coverage(layout),
            choices=[self.offer_top_up(), leave],
            adjustments=[Adjustment("Cover (%)", top_up_target(layout), 1, TOP_UP.high, aim)],
            auto=lambda: self.top_up(wished.find_top_up_target(layout)),
        )
