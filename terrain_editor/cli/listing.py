"""The `list` command: the names that the other commands take."""

from collections.abc import Callable
from typing import Any, cast

import click

from terrain_editor.files.exchange.warhammer_40k.published import PREFIX, published_layouts
from terrain_editor.library.games import builtin_game, game_names, game_titles
from terrain_editor.library.missions import (
    deployment_maps,
)
from terrain_editor.library.themes import builtin_theme, theme_names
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


def _describe_deployments() -> dict[str, str]:
    """Returns each deployment map's title by its name: the general maps, then each game's own."""
    own = {
        key: f"{plan.name}, with --game {name}"
        for name in game_names()
        for key, plan in builtin_game(name).missions.items()
    }
    return {key: plan.name for key, plan in deployment_maps().items()} | own


_LISTS: dict[str, Callable[[], dict[str, str]]] = {
    "games": game_titles,
    "rules": lambda: {name: rules.summary for name, rules in registry.RULE_SETS.items()},
    "themes": lambda: {name: builtin_theme(name).name for name in theme_names()},
    "deployments": _describe_deployments,
    "settings": _describe_settings,
    "layouts": lambda: {
        f"{PREFIX}{entry.id}": f"{entry.name}, {entry.deployment}" for entry in published_layouts()
    },
}


@click.command("list")
@click.argument("what", type=click.Choice(list(_LISTS), case_sensitive=False))
def list_names(what: str) -> None:
    """Print the names that the other commands take, one a line."""
    described = _LISTS[what]()
    width = max(map(len, described))
    for name, description in described.items():
        click.echo(f"{name:{width}}  {description}")
