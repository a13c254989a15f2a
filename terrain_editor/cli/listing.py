"""The `list` command: the names that the other commands take."""

from collections.abc import Callable
from typing import Any, cast

import click

from terrain_editor.files.exchange.published import PREFIX, published_layouts
from terrain_editor.library.deployment import deployment_maps
from terrain_editor.library.games import builtin_game, game_names
from terrain_editor.library.themes import builtin_theme, theme_names
from terrain_editor.rules.settings import Setting
from terrain_editor.rulesets import registry


def _settings() -> dict[str, str]:
    settings = cast(tuple[Setting[Any], ...], registry.all_settings())
    return {
        each.key: f"{each.help} Takes {each.accepts}; default {each.show(each.default) or 'none'}."
        for each in settings
    }


def _deployments() -> dict[str, str]:
    own = {
        key: f"{plan.name}, with --game {name}"
        for name in game_names()
        for key, plan in builtin_game(name).maps.items()
    }
    return {key: plan.name for key, plan in deployment_maps().items()} | own


_LISTS: dict[str, Callable[[], dict[str, str]]] = {
    "games": lambda: {name: builtin_game(name).name for name in game_names()},
    "rules": lambda: {name: each.summary for name, each in registry.RULE_SETS.items()},
    "themes": lambda: {name: builtin_theme(name).name for name in theme_names()},
    "deployments": lambda: _deployments(),
    "settings": _settings,
    "layouts": lambda: {
        f"{PREFIX}{each.id}": f"{each.name}, {each.deployment}" for each in published_layouts()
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
