"""Making, opening and checking boards."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from terrain_editor.files.collection_file import read_collection
from terrain_editor.files.published import PREFIX, published_layout
from terrain_editor.files.reading import read_layout
from terrain_editor.files.theme_file import read_theme
from terrain_editor.model import limits
from terrain_editor.model.errors import TerrainError, unknown
from terrain_editor.model.layout import Layout, SettingValue
from terrain_editor.model.table import parse_table
from terrain_editor.model.theme import Theme
from terrain_editor.model.wording import slug
from terrain_editor.planning.fair import fair_board, needs_search
from terrain_editor.planning.search import Progress
from terrain_editor.planning.verdict import outcome
from terrain_editor.rules import play, registry
from terrain_editor.rules.deployment import deploy, deploy_or_halves
from terrain_editor.rules.dice import new_seed
from terrain_editor.rules.findings import Finding
from terrain_editor.rules.settings import setting_named
from terrain_editor.rules.themes import DEFAULT_THEME, theme_names

AnyPath = str | PathLike[str]


def generate(
    rules: str = registry.DEFAULT_RULES,
    table: str = "6x4",
    seed: int | None = None,
    *,
    theme: AnyPath = DEFAULT_THEME,
    deployment: str | None = None,
    settings: Mapping[str, SettingValue] | None = None,
    add: Sequence[str] = (),
    collection: AnyPath | None = None,
    fair: bool = False,
) -> Layout:
    """A legal board. The same seed and settings give the same board; no seed draws one."""
    bare = bare_board(rules, table, theme, deployment, settings or {})
    bare = bare.but(stock=read_collection(Path(collection)).items if collection else None)
    return roll_board(registry.with_add_ons(bare, add), checked_seed(seed), fair)[0]


def load(source: AnyPath) -> Layout:
    """The layout in a layout file, a GeoJSON file, an exported PNG, or `40kdc:ID`."""
    if str(source).lower().startswith(PREFIX):
        return published_layout(str(source)[len(PREFIX) :].lower().removeprefix(PREFIX))
    return read_layout(Path(source))


def check(layout: Layout) -> list[Finding]:
    """What the rules find wrong, open errors first."""
    return registry.check(layout)


def bare_board(
    rules: str,
    table: str,
    theme: AnyPath = DEFAULT_THEME,
    deployment: str | None = None,
    settings: Mapping[str, SettingValue] | None = None,
) -> Layout:
    """An empty table with its zones, ready for a game."""
    rule_set = registry.rule_set(rules)
    layout = Layout(rules=rule_set.name, theme=_theme(theme))
    for key, value in (settings or {}).items():
        layout = setting_named(key, registry.all_settings()).put(layout, value)
    size = parse_table(table, layout.units)
    layout = layout.but(table=size, unit="cm" if size.label.endswith("cm") else "in")
    return (
        deploy(layout, deployment) if deployment else deploy_or_halves(layout, rule_set.deployment)
    )


def roll_board(
    bare: Layout, seed: int, fair: bool, progress: Progress = lambda _: None
) -> tuple[Layout, str]:
    """The board; and, if a search missed its target, what it has to say."""
    if not fair and not needs_search(bare):
        return play.start(bare, seed), ""
    found = fair_board(bare, seed, progress)
    return found.layout, outcome(found) if found.shortfall else ""


def checked_seed(seed: int | None) -> int:
    if seed is not None and not 0 <= seed <= limits.SEED:
        raise TerrainError(f"The seed must be a whole number from 0 to {limits.SEED}.")
    return new_seed() if seed is None else seed


def _theme(theme: AnyPath) -> str | Theme:
    path = Path(theme)
    if path.suffix or len(path.parts) > 1:
        return read_theme(path)
    if slug(path.name) not in theme_names():
        raise unknown("theme", path.name, theme_names())
    return slug(path.name)
