"""What an organiser has typed into the plan, which is kept for the next event."""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta
from PySide6.QtCore import QSettings

from terrain_editor.api import load
from terrain_editor.events.kits.hall import least_coverage
from terrain_editor.events.kits.stating import without_empty_lines
from terrain_editor.events.request import (
    EventRequest,
    RoundRequest,
    table_sizes,
    usual_round_deployments,
)
from terrain_editor.files.exchange.warhammer_40k.published import (
    entries_with_letters,
    published_layout,
)
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import usual_missions
from terrain_editor.model import Items, KitLine, Layout, Round
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.value import Value
from terrain_editor.model.event import LETTERS, Kits, Moves
from terrain_editor.model.table import parse_table
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.rulesets import new_board, offers

# Where a round's map comes from, besides the `LETTERS`.
ROOM, EACH, PUBLISHED, FILE, OPEN = "room", "each", "published", "file", "open"


class RoundAnswer(Value, frozen=True, kw_only=True):
    """What the organiser has chosen for one round: its mission, its deployment and where its map
    comes from.
    """

    mission: str = ""
    deployment: str = ""
    source: str = ROOM
    which: str = ""
    """The published layout's id, or the file's path."""

    @property
    def is_generated(self) -> bool:
        """Returns whether the round's maps are newly generated, and not taken from somewhere."""
        return self.source in (ROOM, EACH)

    def request(self, open_layout: Layout) -> RoundRequest:
        """Returns what the planner needs for this round, with any maps loaded. `open_layout` is the
        editor's board.
        """
        plain = Round(is_shared=self.source != EACH)
        maps: tuple[Layout, ...] = ()
        if self.source == PUBLISHED:
            maps = (published_layout(self.which),)
        elif self.source == FILE:
            maps = (load(Path(self.which)),)
        elif self.source == OPEN:
            maps = (open_layout,)
        for letters in LETTERS:
            if letters == self.source:
                plain = plain.but(letters=letters)
                maps = tuple(published_layout(entry.id) for entry in entries_with_letters(letters))
        return RoundRequest(plain, maps).with_mission_and_deployment(self.mission, self.deployment)


class EventAnswers(Value, frozen=True, kw_only=True):
    """All that the organiser has entered in the dialog that plans an event."""

    rules: str
    size: str
    least: int
    """The least share of a table that terrain must cover, in per cent."""
    each_round: Annotated[
        tuple[RoundAnswer, ...],
        Meta(min_length=limits.EVENT_ROUNDS, max_length=limits.EVENT_ROUNDS),
    ]
    name: str = "Tournament"
    tables: Annotated[int, Meta(ge=1, le=limits.EVENT_TABLES)] = 12
    other_sizes: str = ""
    rounds: Annotated[int, Meta(ge=1, le=limits.EVENT_ROUNDS)] = 3
    kits: Kits = "equal"
    kit: tuple[KitLine, ...] = ()
    """The number of each class for every table. It is empty until the organiser changes one."""
    moves: Moves = "few"
    uses_collection: bool = True
    theme: str = ""
    settings: dict[str, bool | int | float | str] = msgspec.field(default_factory=dict)

    @property
    def played_rounds(self) -> tuple[RoundAnswer, ...]:
        """Returns the answers for just the rounds that will be played."""
        return self.each_round[: self.rounds]

    def with_round(self, index: int, changed: RoundAnswer) -> Self:
        """Returns the answers with those for the round at `index` replaced."""
        rounds = self.each_round
        return self.but(each_round=(*rounds[:index], changed, *rounds[index + 1 :]))

    def without_words(self) -> Self:
        """Returns the answers without those that have no bearing on how the terrain is shared out."""
        rounds = tuple(answer.but(mission="", deployment="") for answer in self.each_round)
        return self.but(name="", moves="few", each_round=rounds)

    def request(self, bare: Layout, open_layout: Layout, items: Items) -> EventRequest:
        """Returns the planner's request, with a new seed.

        `bare` is an empty board with the game and its settings, `open_layout` is the editor's
        board, and `items` is the user's collection.
        """
        others = [size for size in self.other_sizes.split(";") if size.strip()]
        request = EventRequest(
            name=self.name.strip()[: limits.NAME] or "Tournament",
            seed=new_seed(),
            rules=bare.but(rules=self.rules),
            sizes=table_sizes(self.tables, parse_table(self.size), others),
            rounds=tuple(answer.request(open_layout) for answer in self.played_rounds),
            items=items if self.uses_collection else (),
            kits=self.kits,
            moves=self.moves,
            least=self.least,
        )
        kit = without_empty_lines(self.kit) if request.shares_collection else ()
        return replace(request, kit=kit)


def bare_board_for(open_layout: Layout) -> Layout:
    """Returns an empty board for the open board's game, with the rules and theme that its events
    usually have.
    """
    usual = game_of(open_layout).events
    bare = new_board.bare_board(open_layout.game, usual.rules)
    return bare.but(unit=open_layout.unit, theme=usual.theme or bare.theme)


def default_map_name(bare: Layout, index: int) -> str:
    """Returns the name of the deployment map that the game usually has in the round at `index`."""
    return next(islice(cycle(usual_round_deployments(bare)), index, None))


def load_last_answers(bare: Layout) -> EventAnswers:
    """Returns the answers last given for this board's game if they still make sense, or else its
    usual ones.
    """
    with suppress(msgspec.MsgspecError):
        last = msgspec.json.decode(
            str(QSettings().value(_settings_key(bare), "")), type=EventAnswers
        )
        maps = {answer.deployment for answer in last.each_round} - {""}
        if last.rules in offers.rule_sets_for(bare) and maps <= usual_missions(bare).keys():
            return last
    rounds = (
        RoundAnswer(deployment=default_map_name(bare, index))
        for index in range(limits.EVENT_ROUNDS)
    )
    return EventAnswers(
        rules=bare.rules,
        size=game_of(bare).events.table or game_of(bare).tables[0],
        least=least_coverage(game_of(bare)),
        each_round=tuple(rounds),
    )


def remember_answers(bare: Layout, answers: EventAnswers) -> None:
    """Stores the answers, for the next event of this board's game."""
    QSettings().setValue(_settings_key(bare), msgspec.json.encode(answers).decode())


def _settings_key(bare: Layout) -> str:
    """Returns the key in the user's settings under which the answers for this board's game are kept."""
    return f"event-plans/{slug(game_of(bare).name) or 'any'}"
