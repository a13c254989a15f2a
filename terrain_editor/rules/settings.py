"""Settings that a rule set offers. One declaration serves the forms, `--set` and the files."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar, cast

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import OBJECTIVE_SET_KEY
from terrain_editor.library.missions.objectives import with_fixed_markers
from terrain_editor.model import Game, Kind, Layout, SettingValue, TerrainError
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.errors import quote_input, unknown_name_error
from terrain_editor.model.base.units import DEFAULT_H_MM, INCHES, Units
from terrain_editor.model.pieces.terrain import LANDSCAPE

T = TypeVar("T", bool, int, float, str)
_SWITCH_WORDS = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}


@dataclass(frozen=True)
class Setting(ABC, Generic[T]):
    """One value that a user can set, with its label, its default and its help text."""

    key: str
    label: str
    default: T
    help: str
    _: KW_ONLY
    field: str = ""
    """The layout's field that holds it, where the model needs it too."""
    applies: Callable[[Layout], bool] = lambda _: True
    """Whether it makes any difference, given a board's other settings."""
    overrides: Callable[[Game], object] = lambda _: None
    """What it takes the place of in a game. It is not carried to a game that differs in that."""

    def of(self, layout: Layout) -> T:
        """Returns the setting's value on a board."""
        if self.field:
            return cast(T, getattr(layout, self.field))
        return cast(T, layout.settings.get(self.key, self.default))

    def put(self, layout: Layout, value: SettingValue) -> Layout:
        """Returns the layout with this setting changed. `value` may be text as a user types it."""
        checked = self.read(value, Units("in", layout.h_mm))
        if self.field:
            return layout.but(**{self.field: checked})
        others = {key: kept for key, kept in layout.settings.items() if key != self.key}
        changed = {} if checked == self.default else {self.key: checked}
        return layout.but(settings={**others, **changed})

    def read(self, value: SettingValue, units: Units = INCHES) -> T:
        """Returns the value that a user's text stands for. Raises if the setting does not accept it."""
        try:
            return self._parse(str(value).strip().lower(), units)
        except (ValueError, KeyError):
            raise TerrainError(
                f"{self.key} must be {self.accepts}, not {quote_input(value)}."
            ) from None

    def show(self, value: T) -> str:
        """Returns a value as a user would type it."""
        return f"{value:g}" if isinstance(value, float) else str(value)

    @property
    @abstractmethod
    def accepts(self) -> str:
        """Returns the values that are allowed, in words."""

    @abstractmethod
    def _parse(self, text: str, units: Units) -> T:
        """Returns the value of lower-case text. Raises `ValueError` or `KeyError` if it is not
        allowed.
        """


AnySetting = Setting[bool] | Setting[int] | Setting[float] | Setting[str]


class Switch(Setting[bool]):
    @property
    def accepts(self) -> str:
        return "on or off"

    def show(self, value: bool) -> str:
        return "on" if value else "off"

    def _parse(self, text: str, units: Units) -> bool:
        return _SWITCH_WORDS[text]


@dataclass(frozen=True)
class Number(Setting[int]):
    low: int
    high: int
    step: int = 1
    suffix: str = ""

    @property
    def accepts(self) -> str:
        if self.step > 1:
            return join_words(map(str, range(self.low, self.high + 1, self.step)), "or")
        return f"a whole number from {self.low} to {self.high}"

    def _parse(self, text: str, units: Units) -> int:
        """Returns the whole number in `text`, or raises `ValueError` if it is not one of those allowed."""
        number = float(text.removesuffix(self.suffix.strip()))
        if not number.is_integer() or int(number) not in range(self.low, self.high + 1, self.step):
            raise ValueError
        return int(number)


class Slider(Number):
    """A number that is set with a slider, because its exact value matters little."""


@dataclass(frozen=True)
class Distance(Setting[float]):
    low: float
    high: float

    @property
    def accepts(self) -> str:
        return f"a length from {self.low:g} to {self.high:g} in"

    def _parse(self, text: str, units: Units) -> float:
        """Returns the length in `text` in inches, or raises `ValueError` if it is out of range."""
        inches = round(units.parse(text), 4)
        if not self.low <= inches <= self.high:
            raise ValueError
        return inches


@dataclass(frozen=True)
class Choice(Setting[str]):
    options: Mapping[str, str]
    """Each value, and what a form calls it."""

    @property
    def accepts(self) -> str:
        return join_words(self.options, "or")

    def _parse(self, text: str, units: Units) -> str:
        if text not in self.options:
            raise ValueError
        return text


class Kinds(Setting[str]):
    """Some kinds of terrain, with commas between."""

    @property
    def accepts(self) -> str:
        return f"any of {', '.join(self.offered)}"

    @property
    def offered(self) -> list[Kind]:
        """Returns the kinds that may be chosen."""
        return [kind for kind in Kind if kind in LANDSCAPE]

    def kinds(self, layout: Layout) -> set[Kind]:
        """Returns the kinds that are chosen on a board."""
        return {Kind(name) for name in self.of(layout).split(",") if name}

    def _parse(self, text: str, units: Units) -> str:
        """Returns the named kinds, sorted and comma-joined; raises `ValueError` if one is not offered."""
        names = set(text.replace(",", " ").split())
        if not names <= set(self.offered):
            raise ValueError
        return ",".join(sorted(names))


@dataclass(frozen=True)
class DiceTable(Setting[str]):
    """Results in the order of the rolls, with commas between: six for a D6, eleven for 2D6."""

    options: Mapping[str, str]

    @property
    def accepts(self) -> str:
        return f"6 or 11 of {', '.join(self.options)}"

    def dice(self, layout: Layout) -> int:
        """Returns how many D6 are rolled on the board's table."""
        return 1 if self.of(layout).count(",") == 5 else 2

    def results(self, layout: Layout) -> dict[int, str]:
        """Returns the board's table, as the result for each total."""
        return dict(enumerate(self.of(layout).split(","), self.dice(layout)))

    def _parse(self, text: str, units: Units) -> str:
        """Returns the results comma-joined, or raises `ValueError` unless they are 6 or 11 known ones."""
        results = text.replace(",", " ").split()
        if len(results) not in (6, 11) or not set(results) <= set(self.options):
            raise ValueError
        return ",".join(results)


@dataclass(frozen=True)
class Order(Setting[str]):
    """All of the options, each once, with commas between."""

    options: Mapping[str, str]

    @property
    def accepts(self) -> str:
        return f"{', '.join(self.options)}, in any order"

    def order(self, layout: Layout) -> list[str]:
        """Returns the options in the order that the board has them."""
        return self.of(layout).split(",")

    def _parse(self, text: str, units: Units) -> str:
        """Returns the names comma-joined, or raises `ValueError` unless each option is there just once."""
        names = text.replace(",", " ").split()
        if sorted(names) != sorted(self.options):
            raise ValueError
        return ",".join(names)


def setting_named(key: str, among: tuple[AnySetting, ...]) -> AnySetting:
    """Returns the setting with this key, as a user may spell it. Raises if it is not `among` these."""
    by_key = {setting.key: setting for setting in among}
    spelled = key.strip().lower().replace("_", "-")
    if spelled not in by_key:
        raise unknown_name_error("setting", key, by_key)
    return by_key[spelled]


EDGES = Choice(
    "edges",
    "Players' edges",
    "long",
    "Which table edges the players take.",
    {"long": "The long edges", "short": "The short edges"},
    field="edges",
)


class _ObjectiveSet(Number):
    """How many of its game's optional objectives a board has. They go down as soon as it is set."""

    def put(self, layout: Layout, value: SettingValue) -> Layout:
        changed = super().put(layout, value)
        counts = [len(points) for points in game_of(layout).objectives.sets]
        if not counts or self.of(changed) == self.of(layout):
            return changed
        if self.of(changed) not in (0, *counts):
            raise TerrainError(f"{self.key} must be {join_words(map(str, (0, *counts)), 'or')}.")
        return with_fixed_markers(changed)


OBJECTIVES = _ObjectiveSet(
    OBJECTIVE_SET_KEY,
    "Objectives",
    0,
    "How many objectives the players add, in a game that has places for them; 0 is none.",
    0,
    20,
    applies=lambda layout: bool(game_of(layout).objectives.sets),
    overrides=lambda game: game.objectives.sets,
)
H = Number(
    "h",
    "H (mm)",
    DEFAULT_H_MM,
    "Half a base's width, in millimetres.",
    10,
    120,
    suffix="mm",
    field="h_mm",
)
SCENERY = Switch(
    "scenery", "With scenery", True, "Generate adds roads, fields, lone trees and the like."
)
WITHOUT = Kinds("without", "Terrain you have", "", "Kinds that you don't have are rolled again.")
SHELF = Choice(
    "shelf",
    "Shelf",
    "usual",
    "What Generate may use when there is no collection.",
    {"usual": "A usual club's shelf", "any": "Whatever the dice give"},
    applies=lambda layout: layout.stock is None,
)
