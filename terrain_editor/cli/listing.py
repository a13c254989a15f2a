"""The `list` command: the names that the other commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import click

from terrain_editor.cli.ignored_flags import note_ignored_flag
from terrain_editor.cli.options import game_option
from terrain_editor.files.exchange.warhammer_40k.published import PREFIX, published_layouts
from terrain_editor.files.stored.game_file import game_from
from terrain_editor.library.games import builtin_game, game_names, game_titles
from terrain_editor.library.missions.choice import list_offered_missions
from terrain_editor.library.missions.known import deployment_maps
from terrain_editor.library.themes import builtin_theme, theme_names
from terrain_editor.model import Layout, Mission
from terrain_editor.rules.settings import Setting
from terrain_editor.rulesets import registry


def _describe_settings() -> dict[str, str]:
    """Returns each setting's meaning, range and default, by its key."""
    settings = cast(tuple[Setting[Any], ...], registry.all_settings())
    return {
        setting.key: f"{setting.help} Takes {setting.accepts}; "
        f"default {setting.show(setting.default) or 'none'}."
        for setting in settings
    }


def _describe_missions(game: str | None = None) -> dict[str, str]:
    """Returns the title of each mission and map by its name, with its group and set-up line.

    With no `game`, they are the general maps and then the titles of each game's own.
    """
    if game:
        offered = list_offered_missions(Layout(game=game_from(Path(game))))
        return {key: _describe_mission(mission) for key, mission in offered.items()}
    described = {key: mission.name for key, mission in deployment_maps().items()}
    for name in game_names():
        for key, mission in builtin_game(name).missions.items():
            is_shared = "--game" in described.get(key, "")
            described[key] = (
                f"{described[key]} or {name}"
                if is_shared
                else f"{mission.name}, with --game {name}"
            )
    return described


def _describe_mission(mission: Mission) -> str:
    """Returns a mission's title, group and set-up line, on one line."""
    title = f"{mission.name} ({mission.group})" if mission.group else mission.name
    return " ".join((f"{title}: {mission.notes}" if mission.notes else title).split())


_LISTS: dict[str, Callable[[], dict[str, str]]] = {
    "games": game_titles,
    "rules": lambda: {name: rules.summary for name, rules in registry.RULE_SETS.items()},
    "themes": lambda: {name: builtin_theme(name).name for name in theme_names()},
    "missions": _describe_missions,
    "deployments": _describe_missions,
    "settings": _describe_settings,
    "layouts": lambda: {
        f"{PREFIX}{entry.id}": f"{entry.name}, {entry.deployment}" for entry in published_layouts()
    },
}


@click.command("list")
@click.argument("what", type=click.Choice(list(_LISTS), case_sensitive=False))
@game_option
def list_names(what: str, game: str | None) -> None:
    """Print the names that the other commands take, one a line. --game is for missions."""
    are_missions = _LISTS[what] is _describe_missions
    if game and not are_missions:
        note_ignored_flag("--game", f"every game has the same list of {what}")
    described = _describe_missions(game) if are_missions else _LISTS[what]()
    width = max(map(len, described))
    for name, description in described.items():
        click.echo(f"{name:{width}}  {description}")
