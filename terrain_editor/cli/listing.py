"""The `list` command: the names that the other commands take."""

from collections.abc import Callable
from typing import Any, cast

import click

from terrain_editor.files.published import PREFIX, published_layouts
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import deployment_maps
from terrain_editor.rules.settings import Setting
from terrain_editor.rules.themes import builtin_theme, theme_names


def _settings() -> dict[str, str]:
    settings = cast(tuple[Setting[Any], ...], registry.all_settings())
    return {
        each.key: f"{each.help} Takes {each.accepts}; default {each.show(each.default) or 'none'}."
        for each in settings
    }


_LISTS: dict[str, Callable[[], dict[str, str]]] = {
    "rules": lambda: {name: each.summary for name, each in registry.RULE_SETS.items()},
    "themes": lambda: {name: builtin_theme(name).name for name in theme_names()},
    "deployments": lambda: {name: each.name for name, each in deployment_maps().items()},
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
