"""What a volunteer does to some tables between two rounds, in words and as data.

Each table is followed through the day as it really lies, so a piece that is left a little off its
place is judged from there in the next round.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from terrain_editor.editing import battle
from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.library.missions.objectives import without_placed_markers
from terrain_editor.library.scenery import sort_of
from terrain_editor.model import Event, Kind, Layout, Piece
from terrain_editor.model.base.english import count_text, join_words
from terrain_editor.model.base.work import tell_progress
from terrain_editor.model.event import tables_text
from terrain_editor.search.room.nudges import LEAST_MOVE
from terrain_editor.sheets.content.mission.tokens import AT_THE_EDGE
from terrain_editor.sheets.content.moves.jobs import (
    Action,
    Job,
    carry_out,
    do_most_move,
    plan_jobs,
)
from terrain_editor.sheets.content.moves.order import put_in_working_order
from terrain_editor.sheets.content.moves.pairing import BoardPair
from terrain_editor.sheets.content.moves.steps import (
    ChangeStep,
    count_exchange,
    describe_by_table,
    gather_cleared_markers,
    list_objects,
    write_step,
    write_token_steps,
)
from terrain_editor.sheets.content.moves.things import count_tokens
from terrain_editor.sheets.content.sheet import SheetContent
from terrain_editor.sheets.event.room_board import room_layout
from terrain_editor.sheets.event.room_sheet import room_sheet_content

_EXCHANGE = ("Take off and put away", "Put on, new this round")
_SCENERY = "Scenery has no effect on the game: shift it out of the way, or copy the map by eye."


@dataclass(frozen=True, eq=False)
class Changeover:
    """The way from one map to the next, for all the tables that follow both."""

    event: Event
    before: RoomMap | None
    """This is `None` after a round whose players chose their own layouts."""
    after: RoomMap
    tables: tuple[int, ...]
    boards: tuple[BoardPair, ...] = ()
    jobs: tuple[Job, ...] = ()
    is_rebuild: bool = True
    """Whether most pieces move, so that the table is cleared and built from the setup sheet."""

    @property
    def where(self) -> str:
        """Names its tables, such as `Tables 1–4, 7`."""
        return tables_text(self.tables)

    @property
    def is_unchanged(self) -> bool:
        """Tells whether nothing is moved, so that the summary and the remarks say all."""
        return not self.is_rebuild and all(job.action is Action.STAY for job in self.jobs)

    @cached_property
    def sheet(self) -> SheetContent:
        """Gives the round's setup sheet, whose names, numbers and readings the steps use."""
        return room_sheet_content(self.event, self.after)

    @cached_property
    def steps(self) -> list[ChangeStep]:
        """Gives a step for everything on the table, in working order, with what stays last.

        A rebuild has none.
        """
        if self.is_rebuild or not self.before:
            return []
        shown, before = self.sheet.map, room_layout(self.before)
        order = {one.piece.id: index for index, one in enumerate(shown.placements)}
        jobs = sorted(self.jobs, key=lambda job: order.get(job.link.new_id, len(order)))
        steps = [write_step(job, shown, before, len(self.tables)) for job in jobs]
        steps = gather_cleared_markers(put_in_working_order(jobs, steps))
        tokens = [] if self.is_unchanged else self._token_steps
        return sorted([*steps, *tokens], key=lambda step: list(Action).index(step.action))

    @property
    def _token_steps(self) -> list[ChangeStep]:
        """Gives the steps for the markers that players place, which lie where no map can tell."""
        return write_token_steps(self.before.layout if self.before else None, self.after.layout)

    def narrowed_to(self, event: Event, after: RoomMap) -> "Changeover":
        """Returns the same work for only the tables of `after`, in the words of that map's sheet."""
        tables = {table.number for table in after.tables}.intersection(self.tables)
        boards = tuple(board for board in self.boards if tables.intersection(board.tables))
        jobs = (
            job._replace(link=job.link._replace(boards=kept))
            for job in self.jobs
            if (kept := tuple(board for board in job.link.boards if board in boards))
        )
        narrowed = replace(self, event=event, after=after, tables=tuple(sorted(tables)))
        return replace(narrowed, boards=boards, jobs=tuple(jobs))

    def list_steps(self, *actions: Action) -> list[ChangeStep]:
        """Returns the steps that have one of these actions."""
        return [step for step in self.steps if step.action in actions]

    @property
    def summary(self) -> str:
        """Gives one line that says how much there is to do. For a rebuild, that is all there is to say."""
        tokens = [step.text for step in self._token_steps]
        if self.is_rebuild:
            why = "Most pieces move. " if self.before else ""
            exchange = describe_by_table(
                (board, _describe_exchange(board)) for board in self.boards
            )
            left = list_objects(count_tokens(self.after.layout))
            tokens = [f"Leave {left} {AT_THE_EDGE}."] * bool(left)
            return " ".join((f"{why}Clear the table, and build this map.", *exchange, *tokens))
        if self.is_unchanged:
            return " ".join(("Nothing moves.", *(tokens or ["Leave the table as it is."])))
        work = [job for job in self.jobs if job.action is not Action.STAY]
        pieces = [job for job in work if not job.link.is_marker]
        counts = Counter[Action]()
        for board in self.boards:
            counts |= Counter(job.action for job in pieces if board in job.link.boards)
        todo = join_words(
            f"{action.lower()} {count_text(counts[action], 'piece')}"
            for action in Action
            if counts[action]
        )
        markers = " Change the objectives." * bool(tokens or len(work) > len(pieces))
        return f"{todo.capitalize() or 'No terrain moves'}.{markers}"

    @cached_property
    def remarks(self) -> list[str]:
        """Gives the sentences that follow the steps: what stays, and what else is new on the map."""
        if self.is_rebuild:
            return []
        staying = self.list_steps(Action.STAY)
        near = [step for step in self.steps if step.is_left_off_its_place]
        has_markers = any(job.link.is_marker and job.action is Action.STAY for job in self.jobs)
        least = self.after.layout.units.text(LEAST_MOVE)
        board = self.boards[0]
        is_dressed_anew = _list_dressing(board.before) != _list_dressing(board.after)
        lines = (
            f"Leave the rest: {_name_steps(staying)}." * bool(staying and not self.is_unchanged),
            f"Less than {least} from where the map has it, and near enough: {_name_steps(near)}."
            * bool(near),
            "Put back any objective that the last game moved." * has_markers,
            self._describe_objective_areas(),
            _SCENERY * is_dressed_anew,
        )
        return [line for line in lines if line]

    def _describe_objective_areas(self) -> str:
        """Returns a sentence that numbers the areas that are objectives, if they are other ones now."""
        board = self.boards[0]
        if all(
            _list_roles(was.piece) == _list_roles(now.piece)
            for link, *_ in self.jobs
            if link.old_id and link.new_id and link.boards[0] is board
            for was, now in link.list_pairs()[:1]
        ):
            return ""
        numbers = [one.label for one in self.sheet.map.placements if one.part.objective]
        if not numbers:
            return "No area is an objective now."
        return f"The objectives are now No. {join_words(numbers)}."


def list_changeovers(event: Event, index: int) -> list[Changeover]:
    """Returns the change-overs into the round at `index`, with the one for most tables first.

    There are none into the first round, or into one whose players choose their own layouts.
    """
    return next(islice(follow_changeovers(event), index, None))


def follow_changeovers(event: Event) -> Iterator[list[Changeover]]:
    """Yields what `list_changeovers` gives for each round in turn, at the cost of asking for the last."""
    lying: dict[int, tuple[RoomMap, Layout]] = {}
    for index, round_ in enumerate(event.rounds):
        found = []
        left: dict[int, tuple[RoomMap, Layout]] = {}
        for after in () if round_.letters else list_room_maps(event, index):
            tell_progress(index / len(event.rounds))
            planned = _list_planned(after)
            left |= {number: (after, layout) for number, layout in planned.items()}
            for changeover in _plan_changeovers(event, after, planned, lying) if index else ():
                found.append(changeover)
                for board in () if changeover.is_rebuild else changeover.boards:
                    result = after, carry_out(board, changeover.jobs)
                    left |= dict.fromkeys(board.tables, result)
        lying = left
        yield sorted(found, key=lambda one: (-len(one.tables), one.tables))


def _list_planned(room_map: RoomMap) -> dict[int, Layout]:
    """Returns the board that each of a map's tables should have, by the table's number."""
    planned: dict[int, Layout] = {}
    for build in room_map.builds:
        layout = without_placed_markers(battle.before_battle(build.board.layout.without_armies))
        planned |= {table.number: layout for table in build.tables}
    return planned


def _plan_changeovers(
    event: Event,
    after: RoomMap,
    planned: dict[int, Layout],
    lying: dict[int, tuple[RoomMap, Layout]],
) -> Iterator[Changeover]:
    """Yields a change-over to a map from each map that some of its tables had before."""
    if not lying:
        yield Changeover(event, None, after, tuple(sorted(planned)))
        return
    # Tables that share a board hold the very same value, which is far quicker to tell than equality.
    groups = defaultdict[int, dict[tuple[int, int], list[int]]](dict)
    for number, layout in planned.items():
        before, lies = lying[number]
        groups[id(before)].setdefault((id(lies), id(layout)), []).append(number)
    for alike in groups.values():
        boards = tuple(
            BoardPair(tuple(numbers), lying[numbers[0]][1], planned[numbers[0]])
            for numbers in alike.values()
        )
        tables = tuple(sorted(number for board in boards for number in board.tables))
        jobs, before = tuple(plan_jobs(boards)), lying[tables[0]][0]
        yield Changeover(event, before, after, tables, boards, jobs, do_most_move(boards, jobs))


def _describe_exchange(board: BoardPair) -> str:
    """Returns sentences on what leaves a table that is built anew, and what comes to it."""
    exchange = zip(_EXCHANGE, count_exchange(board), strict=True)
    return " ".join(f"{words}: {list_objects(counts)}." for words, counts in exchange if counts)


def _name_steps(steps: list[ChangeStep]) -> str:
    """Returns a list such as `No. 1, 4 and 7; Road`, which names only what has no number."""
    labels = {step.number for step in steps if step.number and not step.tables}
    numbers = sorted(labels, key=lambda label: (not label.isdigit(), len(label), label))
    others = dict.fromkeys(
        f"{step.label} ({step.only_on})" if step.tables else step.label
        for step in steps
        if step.tables or not step.number
    )
    return "; ".join([f"No. {join_words(numbers)}"] * bool(numbers) + list(others))


def _list_dressing(layout: Layout) -> list[Piece]:
    """Returns a board's scenery other than its roads, which no step mentions."""
    return [piece for piece in layout.of_kind(Kind.DECORATION) if sort_of(piece.parts[0]) != "road"]


def _list_roles(piece: Piece) -> set[str]:
    """Returns the sorts of objective that a piece's parts are."""
    return {part.objective for part in piece.parts if part.objective}
