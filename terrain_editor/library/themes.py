"""Here are the built-in themes, and the checks that any theme must pass."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache

from terrain_editor.library.choices import own_choices
from terrain_editor.library.pieces.varieties import look_colours
from terrain_editor.library.resources import read_resource, resource
from terrain_editor.model import Kind, Layout, TerrainError, Theme
from terrain_editor.model.base.english import join_words, slug
from terrain_editor.model.base.errors import quote_input, unknown_name_error
from terrain_editor.model.pieces.terrain import BUILT, LANDSCAPE
from terrain_editor.model.theme import ROLLS

DEFAULT_THEME = "temperate"


@cache
def theme_names() -> tuple[str, ...]:
    """Returns the names of the built-in themes, the default first."""
    names = sorted(path.stem for path in resource("themes").glob("*.toml"))
    return tuple(sorted(names, key=lambda name: name != DEFAULT_THEME))


@cache
def builtin_theme(name: str) -> Theme:
    """Returns the built-in theme of this name, or raises an error that suggests another."""
    if slug(name) not in theme_names():
        raise unknown_name_error("theme", name, theme_names())
    return validate_theme(read_resource(f"themes/{slug(name)}.toml", Theme))


def theme_of(layout: Layout) -> Theme:
    """Returns a board's theme, whether that is built in or the user's own."""
    return layout.theme if isinstance(layout.theme, Theme) else builtin_theme(layout.theme)


def find_nearest_builtin_theme(layout: Layout, among: Collection[str]) -> str:
    """Returns the name of the board's theme if it is `among` these, or else of the one most like it."""
    if isinstance(layout.theme, str) and slug(layout.theme) in among:
        return slug(layout.theme)
    own = theme_of(layout)

    def measure_likeness(name: str) -> tuple[bool, int]:
        other = builtin_theme(name)
        return other.mat.texture == own.mat.texture, len(other.pieces.keys() & own.pieces.keys())

    return max(among, key=measure_likeness)


def validate_theme(theme: Theme) -> Theme:
    """Returns the theme if every roll has one result that can be built, and else raises an error."""
    _check_rolls(Counter(roll for result in theme.table for roll in result.rolls))
    for key, variety in theme.pieces.items():
        place = f"pieces.{key}"
        if variety.kind not in LANDSCAPE | {Kind.DECORATION, Kind.CROSSING}:
            raise TerrainError(f"{place}: a theme cannot hold a {variety.kind}.")
        if variety.look and variety.look not in look_colours():
            raise TerrainError(
                f"{place}: {unknown_name_error('look', variety.look, look_colours())}"
            )
        for name in variety.near or ():
            if name not in (places := [*theme.pieces, *Kind]):
                raise TerrainError(
                    f"{place}.near: {unknown_name_error('kind or piece', name, places)}"
                )
        if variety.size and variety.size[0] > variety.size[1]:
            raise TerrainError(f"{place}: size must go from the least to the most.")
    for result in theme.table:
        place = f"The result for {join_words(map(str, result.rolls))}"
        if result.group[0] > result.group[1]:
            raise TerrainError(f"{place}: group must go from the least to the most.")
        for key in result.pieces:
            if key not in theme.pieces:
                raise TerrainError(
                    f"{place} names {quote_input(key)}, which is not under [pieces]."
                )
            kind = theme.pieces[key].kind
            if kind not in LANDSCAPE:
                raise TerrainError(f"{place} names {quote_input(key)}, which is only a {kind}.")
            if result.group[1] > 1 and kind not in BUILT:
                raise TerrainError(f"{place} is a group, but {quote_input(key)} is not a building.")
    return theme


def _check_rolls(rolls: Mapping[int, int]) -> None:
    """Raises an error unless each roll of 2D6 has exactly one result. `rolls` counts each one's results."""
    if missing := [str(roll) for roll in ROLLS if roll not in rolls]:
        raise TerrainError(f"The table has no result for a roll of {join_words(missing, 'or')}.")
    if twice := [str(roll) for roll in ROLLS if rolls[roll] > 1]:
        raise TerrainError(f"The table has more than one result for {join_words(twice)}.")


def theme_choices(layout: Layout, users: Iterable[Theme] = ()) -> list[tuple[str | Theme, str]]:
    """Returns the themes that a board can be given, each as a layout holds it and with its label."""
    own = own_choices(users, layout.theme, 16)
    return [*((name, name.replace("-", " ").capitalize()) for name in theme_names()), *own]
