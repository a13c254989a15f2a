"""A user's own game, as TOML in the same form as the built-in ones."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import msgspec
import shapely
import tomli_w

from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.stored.forms import GAME
from terrain_editor.files.stored.versions import GAME_STEPS, VERSION, current
from terrain_editor.files.text import convert, read_toml
from terrain_editor.library.bases import base_called
from terrain_editor.library.deployment import deployment_maps
from terrain_editor.library.games import game_names
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.pieces.varieties import looks
from terrain_editor.library.themes import theme_names
from terrain_editor.model import Category, DeploymentMap, Game, Ground, Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shortened, slug
from terrain_editor.model.base.errors import unknown
from terrain_editor.model.base.units import INCHES
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import registry


def game_from(source: str | Path) -> str | Game:
    """A built-in game's name as layouts hold it, or the game in a file."""
    path = Path(source)
    if path.suffix or len(path.parts) > 1:
        return read_game(path)
    if slug(path.name) not in game_names():
        raise unknown("game", path.name, game_names())
    return slug(path.name)


def read_game(path: Path) -> Game:
    with failing_to("read the game", path):
        return game_from_bytes(read_bytes(path, limits.THEME_BYTES))


def write_game(game: Game, path: Path) -> None:
    fields = {"version": VERSION, **GAME.trimmed(msgspec.to_builtins(checked_game(game)))}
    write_atomically(path, f"# Lengths are inches.\n\n{tomli_w.dumps(fields)}".encode())


def game_from_bytes(data: bytes) -> Game:
    fields = GAME.filled(current({"version": VERSION, **read_toml(data)}, GAME_STEPS))
    try:
        # One by one, since msgspec would not say under which key the fault is.
        for table, form in (("terrain", Category), ("maps", DeploymentMap)):
            for key, value in fields[table].items() if isinstance(fields[table], dict) else ():
                convert(value, form, f"{table}.{key}")
        return checked_game(convert(fields, Game))
    except TerrainError as error:
        line = _line_of(str(error), data.replace(b"\0", b"").decode("ascii", "replace"))
        raise TerrainError(f"Line {line}. {error}" if line else str(error)) from None


def _line_of(message: str, text: str) -> int | None:
    """Where the keys that a message names lead to. A parsed file no longer knows its lines."""
    place = re.match(r"At (\S+):", message)
    stray = re.search(r"unknown field ([\w-]+)", message)
    steps = re.findall(r"[\w-]+", place[1] if place else "") + ([stray[1]] if stray else [])
    text, at = re.sub(r"(?m)^\s*?#.*", lambda comment: "\n" * comment[0].count("\n"), text), 0
    for step in steps:
        if step.isdigit():  # Each member of a list of tables opens with a brace or a heading.
            opened = list(re.compile(r"\{|\]\]").finditer(text, at))[int(step) :]
        else:
            opened = list(
                re.compile(
                    rf"(?:^|[\[.{{,])[ \t]*\"?{re.escape(step)}\"?[ \t]*(?=[=.\]])", re.M
                ).finditer(text, at)
            )
        at = opened[0].end() - step.isdigit() if opened else at
    return text.count("\n", 0, at) + 1 if at else None


def checked_game(game: Game) -> Game:
    """`game`, if all that it names exists and its maps can be drawn."""

    def check(place: str, test: Callable[..., object], *arguments: object) -> None:
        try:
            test(*arguments)
        except TerrainError as error:
            raise TerrainError(f"At {shortened(place, 120)}: {error}") from None

    def one_of(what: str, name: str, known: Iterable[str]) -> None:
        if name not in (names := list(known)):
            raise unknown(what, name, names)

    def in_order(pair: Sequence[float]) -> None:
        if pair[0] > pair[1]:
            raise TerrainError("It must go from the least to the most.")

    bare = Layout(game=game)
    for size in game.tables or ("",):
        check("tables", parse_table, size)
    check("rules", one_of, "rule set", game.rules, registry.RULE_SETS)
    for name in game.other_rules:
        check("other_rules", one_of, "rule set", name, registry.RULE_SETS)
    for name in game.add_ons:
        check("add_ons", one_of, "add-on", name, registry.ADD_ONS)
    check("theme", one_of, "theme", game.theme, theme_names())
    if game.events.rules:
        check("events.rules", one_of, "rule set", game.events.rules, registry.RULE_SETS)
    if game.events.theme:
        check("events.theme", one_of, "theme", game.events.theme, theme_names())
    if game.events.table:
        check("events.table", parse_table, game.events.table)
    check("targets.table", parse_table, game.targets.table)
    for rules, lender in game.borrows_from.items():
        check("borrows_from", one_of, "rule set", rules, registry.RULE_SETS)
        check("borrows_from", one_of, "game", lender, game_names())
    for name in game.deployments:
        check("deployments", one_of, "deployment map", name, {**deployment_maps(), **game.maps})
    for key, plan in game.maps.items():
        check(f"maps.{key}", one_of, "map", key, [slug(key)])
        for length in (plan.from_centre, plan.from_centre_line, plan.from_sides):
            check(f"maps.{key}", INCHES.parse, length)
    for key, value in game.settings.items():
        check(f"settings.{key}", registry.with_settings, bare, {key: value})
    for key, category in game.terrain.items():
        check(f"terrain.{key}.look", one_of, "look", category.look, ["", *looks()])
        check(f"terrain.{key}.size", in_order, category.size or (0, 0))
    for index, item in enumerate(game.pieces):
        check(f"pieces[{index}].category", one_of, "terrain", item.category, ["", *game.terrain])
        if item.outline and not (len(item.outline) > 2 and shapely.Polygon(item.outline).is_valid):
            raise TerrainError(f"At pieces[{index}].outline: It crosses itself, or has no area.")
        check(f"pieces[{index}].features", piece_of, item)
    for index, guideline in enumerate(game.guidelines):
        for name in guideline.of:
            known = [*game.terrain, *Ground, "blocks-sight", "cover"]
            check(f"guidelines[{index}].of", one_of, "terrain", name, known)
    for base in game.bases:
        check("bases", base_called, base)
    check("objectives.count", in_order, game.objectives.count)
    check("turns.count", in_order, game.turns.count)
    return game
