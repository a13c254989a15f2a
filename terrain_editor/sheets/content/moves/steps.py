"""Puts each job of a change-over into words, with the numbers and readings of the round's sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import make_placed_marker
from terrain_editor.model import Kind, Layout, Point
from terrain_editor.model.base.english import isolate_right_to_left, join_words, shorten
from terrain_editor.model.base.units import MM
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.content.mission.tokens import AT_THE_EDGE
from terrain_editor.sheets.content.moves.jobs import Action, Job
from terrain_editor.sheets.content.moves.pairing import IN_PLACE, BoardPair
from terrain_editor.sheets.content.moves.things import (
    Handful,
    RealPiece,
    count_contents,
    count_tokens,
    measure_misfit,
)
from terrain_editor.sheets.content.sheet import MapContent
from terrain_editor.sheets.measurements import Placement
from terrain_editor.sheets.tape.spots import Spot, spot_at
from terrain_editor.sheets.wording import spot_text

_AS_DRAWN = "as on the map"
_TURNS = {90: "a quarter turn clockwise", 270: "a quarter turn anticlockwise", 180: "a half turn"}


@dataclass(frozen=True)
class ChangeStep:
    """One line of a change-over."""

    action: Action
    number: str
    """Its number on this round's sheet. What is taken off has none, and nor has a road of scenery."""
    name: str
    start: str = ""
    """Where it is now, roughly, such as `20 from West, 17 from North`; nothing if it is put on."""
    start_spot: Spot | None = None
    """The point that `start` tells of."""
    end: str = ""
    """Where it goes, by the sheet's readings, or how it turns; nothing if there is no more to say."""
    note: str = ""
    """Any whole sentences that go with it."""
    tables: tuple[int, ...] = ()
    """The only tables that it is for; or none, if it is for all the tables of its change-over."""
    was: Handful | None = None
    now: Handful | None = None
    """The thing as it lies and as the map has it, on the first of its tables.

    A step for several markers at once has neither.
    """
    placements: tuple[Placement, ...] = ()
    """Its readings on this round's sheet, if it is to be measured."""
    is_left_off_its_place: bool = False
    """Whether it is left a little way from where the map has it."""

    @property
    def label(self) -> str:
        """Gives its number and its name, such as `No. 4 Hill` or `O1 Objective`."""
        return f"{'No. ' * self.number.isdigit()}{self.number} {self.name}".lstrip()

    @property
    def only_on(self) -> str:
        """Gives words such as `Tables 2, 5 only`, or nothing if it is for all the tables."""
        return f"{tables_text(self.tables)} only" if self.tables else ""

    @property
    def text(self) -> str:
        """Gives the whole instruction, in sentences."""
        where = f" (at {self.start})" if self.start else ""
        joint = {Action.MOVE: " to ", Action.PUT_ON: " at "}.get(self.action, " ")
        end = (joint if self.placements and self.action is not Action.TURN else " ") + self.end
        sentence = f"{self.action} {self.label}{where}{end.rstrip()}. {self.note}".rstrip()
        return f"{self.only_on}: {sentence}" if self.tables else sentence


def write_step(job: Job, sheet: MapContent, before: Layout, table_count: int) -> ChangeStep:
    """Returns the line for one job. `sheet` is the new round's map, and `before` the old one's board."""
    link, action = job.link, job.action
    was, now = link.boards[0].old.get(link.old_id), link.boards[0].new.get(link.new_id)
    measured = tuple(
        one for one in sheet.placements if any(piece.id == link.new_id for piece in one.pieces)
    )
    end, readings = "", tuple[Placement, ...]()
    if action in (Action.MOVE, Action.PUT_ON):
        readings = tuple(one for one in measured if one.spots)
        end = _describe_readings(sheet.layout, readings) or f"by eye, {_AS_DRAWN}"
    elif action is Action.TURN:
        end = _describe_turn(link.list_pairs())
        if not job.is_left_off_its_place and any(one.second for one in measured):
            readings = measured
            end += f", to {_describe_readings(sheet.layout, readings)}"
    numbers = sorted(number for board in link.boards for number in board.tables)
    name = _name_thing(job, sheet.layout if now else before, measured)
    start = _locate(before, was) if was else None
    return ChangeStep(
        action=action,
        number=re.sub("[a-z]+$", "", measured[0].label) if measured else "",
        name=name,
        start=spot_text(start, before.units) if start else "",
        start_spot=start,
        end=end,
        note=" ".join(filter(None, _write_notes(job, name))),
        tables=tuple(numbers) if len(numbers) < table_count else (),
        was=was,
        now=now,
        placements=readings,
        is_left_off_its_place=job.is_left_off_its_place,
    )


def write_token_steps(before: Layout | None, after: Layout) -> list[ChangeStep]:
    """Returns the steps that clear away the markers that players placed, and leave out the next."""
    steps = []
    if before and placing_of(before):
        name = isolate_right_to_left(shorten(make_placed_marker(before, 1).name))
        steps.append(ChangeStep(Action.TAKE_OFF, "", f"each {name} that the players placed"))
    if placing := placing_of(after):
        name = isolate_right_to_left(shorten(make_placed_marker(after, 1).name))
        steps.append(
            ChangeStep(Action.PUT_ON, "", f"{placing.count_for(6)} × {name}", end=AT_THE_EDGE)
        )
    return steps


def gather_cleared_markers(steps: Sequence[ChangeStep]) -> list[ChangeStep]:
    """Returns the steps, with one in place of many where every marker of a sort comes off."""
    sorts = defaultdict[str, list[ChangeStep]](list)
    for step in steps:
        if step.was and step.was.piece.kind is Kind.OBJECTIVE:
            sorts[step.name].append(step)
    cleared = {
        name: len(alike)
        for name, alike in sorts.items()
        if alike[1:] and all(step.action is Action.TAKE_OFF and not step.tables for step in alike)
    }
    gone = {id(step) for name in cleared for step in sorts[name]}
    return [
        *(
            ChangeStep(Action.TAKE_OFF, "", f"all {count} × {name}")
            for name, count in cleared.items()
        ),
        *(step for step in steps if id(step) not in gone),
    ]


def count_exchange(board: BoardPair) -> tuple[Counter[RealPiece], Counter[RealPiece]]:
    """Counts the objects that leave a table altogether, and those that come to it.

    The markers that players place are among them.
    """
    old = count_contents(board.old.values()) + count_tokens(board.before)
    new = count_contents(board.new.values()) + count_tokens(board.after)
    return old - new, new - old


def list_objects(counts: Counter[RealPiece]) -> str:
    """Returns a list such as `2 × Wall and 1 × Pond`."""
    sizes = Counter(real.name for real in counts)
    return join_words(
        f"{count} × {_name_object(real, sizes[real.name] > 1)}" for real, count in counts.items()
    )


def describe_by_table(texts: Iterable[tuple[BoardPair, str]]) -> list[str]:
    """Returns each different text that is not empty, after its tables unless all have the same."""
    tables = defaultdict[str, list[int]](list)
    for board, text in texts:
        tables[text] += board.tables
    return [
        f"{tables_text(numbers)}: {text}" if len(tables) > 1 else text
        for text, numbers in tables.items()
        if text
    ]


def _name_object(real: RealPiece, needs_size: bool = False) -> str:
    """Returns what an object is called, with its size if it is a marker that needs one."""
    name = isolate_right_to_left(shorten(real.name))
    is_sized = needs_size and real.kind is Kind.OBJECTIVE and "mm" not in name
    return f"{name} ({real.inches / MM:.0f} mm)" if is_sized else name


def _name_thing(job: Job, drawn: Layout, measured: Sequence[Placement]) -> str:
    """Returns what the sheet calls a job's thing. What is taken off goes by the last round's."""
    link = job.link
    handful = link.boards[0].new.get(link.new_id) or link.boards[0].old[link.old_id]
    if handful.piece.kind is Kind.CRATE and handful.pieces[1:]:
        return handful.base.name
    piece = (handful.piece.kind is not Kind.DECORATION and drawn.piece(handful.piece.id)) or None
    name = measured[0].name if len(measured) == 1 else (piece or handful.piece).name
    return isolate_right_to_left(shorten(name))


def _locate(layout: Layout, handful: Handful) -> Spot:
    """Returns rough readings by which to find a thing: of its middle, or halfway along a course."""
    point: Point = handful.centre
    if handful.is_course:
        halfway = handful.piece.table_parts[0].line.interpolate(0.5, normalized=True)
        point = halfway.x, halfway.y
    return spot_at(layout, "centre", point).to_nearest(layout.units.rough_step)


def _describe_readings(layout: Layout, measured: Sequence[Placement]) -> str:
    """Returns the sheet's readings for all the parts of one thing."""

    def describe(one: Placement) -> str:
        text = ", then ".join(spot_text(spot, layout.units) for spot in one.spots)
        if not one.spots[1:] and one.spots[0].what != "centre":
            text += f" ({one.spots[0].what})"
        if one.second:
            text += f", swung to {spot_text(one.second, layout.units)}"
        return f"{one.label}: {text}" if measured[1:] else text

    return "; ".join(describe(one) for one in measured if one.spots)


def _describe_turn(pairs: Sequence[tuple[Handful, Handful]]) -> str:
    """Returns how far to turn a thing, if one turn suits it on every table."""
    was, now = pairs[0]
    degrees = 5 * round((now.piece.angle - was.piece.angle) / 5)
    # A piece that looks the same from both ends takes the shorter way.
    for turn in sorted((degrees % 360, (degrees + 180) % 360), key=lambda at: min(at, 360 - at)):
        if turn and all(measure_misfit(*pair, turn, True) <= 2 * IN_PLACE for pair in pairs):
            way = f"{turn}° clockwise" if turn < 180 else f"{360 - turn}° anticlockwise"
            return _TURNS.get(turn, way)
    return _AS_DRAWN


def _write_notes(job: Job, name: str) -> list[str]:
    """Returns the sentences that go with a job: why it is needed, and which objects it concerns."""
    link = job.link
    notes = [f"It is a short move, but {job.reason}." if job.reason else ""]
    if link.old_id and link.new_id:
        changes = (_describe_extras(*pair) for pair in link.list_pairs())
        return notes + describe_by_table(zip(link.boards, changes, strict=True))
    own = (_describe_exchange(board, job, name) for board in link.boards)
    return notes + describe_by_table(zip(link.boards, own, strict=True))


def _describe_extras(was: Handful, now: Handful) -> str:
    """Returns what must come off a thing and go on it, or nothing if it stays as it is."""
    old, new = Counter(was.extras), Counter(now.extras)
    changes = (("loses", old - new), ("gains", new - old))
    told = [f"{verb} {list_objects(counts)}" for verb, counts in changes if counts]
    return f"It {', and '.join(told)}." if told else ""


def _describe_exchange(board: BoardPair, job: Job, name: str) -> str:
    """Returns which real piece is taken off or put on, and whether it is also used elsewhere."""
    is_new = job.action is Action.PUT_ON
    handful = board.new[job.link.new_id] if is_new else board.old[job.link.old_id]
    others = (board.old if is_new else board.new).values()
    exchanged = count_exchange(board)[is_new]
    is_reused = not exchanged & count_contents([handful])
    if is_reused and any(handful.base in other.extras for other in others):
        return "It stood with another piece." if is_new else "Keep it, to go with another piece."
    own = isolate_right_to_left(shorten(handful.piece.name))
    return f"{own}." if handful.piece.is_owned and not handful.pieces[1:] and own != name else ""
