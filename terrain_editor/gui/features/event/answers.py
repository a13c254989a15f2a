"""What an organiser has typed into the plan, which is kept for the next event."""

from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta
from PySide6.QtCore import QSettings

from terrain_editor.api import load
from terrain_editor.events.request import (
    Kits,
    Moves,
    Request,
    RoundRequest,
    table_sizes,
    usual_rounds,
)
from terrain_editor.events.sharing import least_coverage
from terrain_editor.files.exchange.published import lettered, published_layout
from terrain_editor.library.deployment import usual_maps
from terrain_editor.library.games import game_of
from terrain_editor.model import Items, Layout, Round
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.value import Value
from terrain_editor.model.event import LETTERS
from terrain_editor.model.table import parse_table
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.rulesets import new_board, offers

# Where a round's map comes from, besides the `LETTERS`.
ROOM, EACH, PUBLISHED, FILE, OPEN = "room", "each", "published", "file", "open"


class RoundAnswer(Value, frozen=True, kw_only=True):
    mission: str = ""
    deployment: str = ""
    source: str = ROOM
    which: str = ""
    """The published layout's id, or the file's path."""

    @property
    def is_generated(self) -> bool:
        return self.source in (ROOM, EACH)

    def request(self, open_layout: Layout) -> RoundRequest:
        plain = Round(is_shared=self.source != EACH)
        maps: tuple[Layout, ...] = ()
        if self.source == PUBLISHED:
            maps = (published_layout(self.which),)
        elif self.source == FILE:
            maps = (load(Path(self.which)),)
        elif self.source == OPEN:
            maps = (open_layout,)
        for letters in (each for each in LETTERS if each == self.source):
            plain = plain.but(letters=letters)
            maps = tuple(published_layout(each.id) for each in lettered(letters))
        return RoundRequest(plain, maps).named(self.mission, self.deployment)


class Answers(Value, frozen=True, kw_only=True):
    rules: str
    size: str
    least: int
    each_round: Annotated[
        tuple[RoundAnswer, ...],
        Meta(min_length=limits.EVENT_ROUNDS, max_length=limits.EVENT_ROUNDS),
    ]
    name: str = "Tournament"
    tables: Annotated[int, Meta(ge=1, le=limits.EVENT_TABLES)] = 12
    other_sizes: str = ""
    rounds: Annotated[int, Meta(ge=1, le=limits.EVENT_ROUNDS)] = 3
    kits: Kits = "equal"
    moves: Moves = "few"
    uses_collection: bool = True
    theme: str = ""
    settings: dict[str, bool | int | float | str] = msgspec.field(default_factory=dict)

    @property
    def played(self) -> tuple[RoundAnswer, ...]:
        return self.each_round[: self.rounds]

    def with_round(self, index: int, changed: RoundAnswer) -> Self:
        rounds = self.each_round
        return self.but(each_round=(*rounds[:index], changed, *rounds[index + 1 :]))

    def request(self, bare: Layout, open_layout: Layout, items: Items) -> Request:
        others = [each for each in self.other_sizes.split(";") if each.strip()]
        return Request(
            name=self.name.strip()[: limits.NAME] or "Tournament",
            seed=new_seed(),
            rules=bare.but(rules=self.rules),
            sizes=table_sizes(self.tables, parse_table(self.size), others),
            rounds=tuple(each.request(open_layout) for each in self.played),
            items=items if self.uses_collection else (),
            kits=self.kits,
            moves=self.moves,
            least=self.least,
        )


def bare_for(open_layout: Layout) -> Layout:
    """An empty board that carries the open board's game."""
    usual = game_of(open_layout).events
    bare = new_board.bare_board(open_layout.game, usual.rules)
    return bare.but(unit=open_layout.unit, theme=usual.theme or bare.theme)


def usual_map(bare: Layout, index: int) -> str:
    return next(islice(cycle(usual_rounds(bare)), index, None))


def last_answers(bare: Layout) -> Answers:
    """Those last given for this game, if they still make sense; or else the game's usual ones."""
    with suppress(msgspec.MsgspecError):
        last = msgspec.json.decode(str(QSettings().value(_key(bare), "")), type=Answers)
        maps = {each.deployment for each in last.each_round} - {""}
        if last.rules in offers.rule_sets(bare) and maps <= usual_maps(bare).keys():
            return last
    rounds = (RoundAnswer(deployment=usual_map(bare, i)) for i in range(limits.EVENT_ROUNDS))
    return Answers(
        rules=bare.rules,
        size=game_of(bare).events.table or game_of(bare).tables[0],
        least=least_coverage(game_of(bare)),
        each_round=tuple(rounds),
    )


def remember(bare: Layout, answers: Answers) -> None:
    QSettings().setValue(_key(bare), msgspec.json.encode(answers).decode())


def _key(bare: Layout) -> str:
    return f"event-plans/{slug(game_of(bare).name) or 'any'}"
