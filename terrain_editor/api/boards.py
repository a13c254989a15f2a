"""Making, opening and checking boards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import starmap
from os import PathLike
from pathlib import Path
from random import Random

from terrain_editor.drawing.images.file_opening import open_file
from terrain_editor.files.disk import failing_to
from terrain_editor.files.exchange.warhammer_40k.published import PREFIX, published_layout
from terrain_editor.files.stored.game_file import game_from
from terrain_editor.files.stored.theme_file import read_theme
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.choice import choose_mission, list_offered_missions
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.themes import theme_names
from terrain_editor.model import Layout, SettingValue, Theme
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.model.table import parse_table
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rules.play.dice import check_or_make_seed
from terrain_editor.rules.settings import SHELF
from terrain_editor.rules.wishes import WANT
from terrain_editor.rulesets import new_board, playing, registry
from terrain_editor.search.descent import Report
from terrain_editor.search.fair import generate_fair_board
from terrain_editor.search.verdict import describe_search_result

AnyPath = str | PathLike[str]


def generate(
    rules: str | None = None,
    table: str | None = None,
    seed: int | None = None,
    *,
    game: AnyPath | None = None,
    theme: AnyPath | None = None,
    deployment: str | None = None,
    settings: Mapping[str, SettingValue] | None = None,
    add: Sequence[str] = (),
    collection: AnyPath | None = None,
    fair: bool = False,
    shelf: str | None = None,
    want: Mapping[str, int | tuple[int, int]] | None = None,
) -> Layout:
    """Returns a new legal board, rolled from `seed` or else from a new seed.

    `deployment` names a mission or a map, or is "roll" for one that follows from the seed. `want`
    gives, by kind, a number of pieces or the least and the most. Within a release, the same seed
    and settings give the same board.
    """
    seed = check_or_make_seed(seed)
    bare = bare_board(rules, table, theme, deployment, settings, game, seed)
    bare = with_shelf_and_wishes(bare, shelf, starmap(_write_wish, (want or {}).items()))
    if collection:
        from terrain_editor.files.collections.collection_file import read_collection

        bare = bare.but(stock=read_collection(Path(collection), game_of(bare)).items)
    return roll_board(registry.with_add_ons(bare, add), seed, fair)[0]


def load(
    source: AnyPath,
    *,
    game: AnyPath | None = None,
    remark: Callable[[str], object] = lambda _: None,
) -> Layout:
    """Returns the layout in a file that the editor can open, or the published one of that name.

    A `game` replaces its own, but no ground, sight or height that a part states. `remark` is
    called with each note on what was skipped.
    """
    chosen = game_from(Path(game)) if game else ""
    if str(source).lower().startswith(PREFIX):
        layout = published_layout(str(source)[len(PREFIX) :].lower().removeprefix(PREFIX))
    else:
        opened = open_file(Path(source), chosen)
        with failing_to("open", Path(source)):
            layout = opened.layout()
        for text in opened.remarks:
            remark(text)
    return layout.but(game=chosen or layout.game)


def check(layout: Layout) -> list[Finding]:
    """Returns what the rules find wrong with the board, open errors first."""
    return registry.check(layout)


def bare_board(
    rules: str | None,
    table: str | None,
    theme: AnyPath | None = None,
    deployment: str | None = None,
    settings: Mapping[str, SettingValue] | None = None,
    game: AnyPath | None = None,
    seed: int = 0,
) -> Layout:
    """Returns an empty table with its zones. The game supplies whatever is not given.

    A mission that is to be rolled for follows from `seed`.
    """
    chosen = game_from(Path(game)) if game else ""
    name = "" if rules is None else registry.rule_set(rules).name
    units = registry.with_settings(Layout(), settings or {}).units
    size = None if table is None else parse_table(table, units)
    layout = new_board.bare_board(chosen, name, size)
    if theme:
        layout = layout.but(theme=_resolve_theme(theme))
    layout = registry.with_settings(layout, settings or {})
    return (
        with_mission(layout, deployment, seed) if deployment else new_board.with_usual_map(layout)
    )


def with_mission(bare: Layout, typed: str, seed: int) -> Layout:
    """Sets an empty table up for the mission that a user names, or for one rolled from `seed`."""
    return deploy(bare.but(pieces=()), choose_mission(bare, typed, Random(f"{seed}/mission")))


def missions(game: AnyPath | None = None) -> dict[str, str]:
    """Returns the title of each of a game's missions and maps, by the name that `generate` takes."""
    offered = list_offered_missions(Layout(game=game_from(Path(game)) if game else ""))
    return {key: mission.name for key, mission in offered.items()}


def with_shelf_and_wishes(bare: Layout, shelf: str | None, wishes: Iterable[str]) -> Layout:
    """Returns the board with this shelf if one is named, and with more wishes, such as `hill=2-3`."""
    bare = bare if shelf is None else SHELF.put(bare, shelf)
    return WANT.put(bare, ",".join([WANT.of(bare), *wishes]))


def _write_wish(kind: str, count: int | tuple[int, int]) -> str:
    """Writes a wish for a number of pieces, or for a least and a most, as a command takes it."""
    return f"{kind}={'-'.join(map(str, count)) if isinstance(count, tuple | list) else count}"


def roll_board(
    bare: Layout, seed: int, fair: bool, progress: Report = lambda _: None
) -> tuple[Layout, str]:
    """Fills an empty board from `seed`, by a search if it is to be `fair` or its rules need one.

    Returns the board, and a sentence on how the search missed its target, which is usually empty.
    """
    if not (fair or playing.is_searched_for(bare)):
        return playing.generate_from_seed(bare, seed), ""
    found = generate_fair_board(bare, seed, progress)
    return found.layout, describe_search_result(found) if found.shortfall else ""


def _resolve_theme(theme: AnyPath) -> str | Theme:
    """Reads a theme file if given a path. Given a built-in theme's name, it checks and returns that
    name.
    """
    path = Path(theme)
    if path.suffix or len(path.parts) > 1:
        return read_theme(path)
    if slug(path.name) not in theme_names():
        raise unknown_name_error("theme", path.name, theme_names())
    return slug(path.name)
