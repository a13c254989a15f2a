"""A user's own game, as TOML in the same form as the built-in ones."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import shapely

from terrain_editor.files.disk import failing_to, read_bytes, write_atomically
from terrain_editor.files.stored.migrations import GAME_MIGRATIONS
from terrain_editor.files.stored.versions import VERSION, upgrade
from terrain_editor.files.syntax import find_toml_line, format_toml, parse_toml
from terrain_editor.files.text import decode_document
from terrain_editor.forms.conversion import from_stored, to_stored
from terrain_editor.forms.faults import BadValueError, Step
from terrain_editor.library.bases import parse_base
from terrain_editor.library.games import game_names, with_base_game
from terrain_editor.library.missions.known import deployment_maps
from terrain_editor.library.pieces.items import can_be_laid_out, piece_of
from terrain_editor.library.pieces.varieties import look_colours
from terrain_editor.library.themes import theme_names
from terrain_editor.model import Game, Ground, Layout, Mission, Points, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.model.base.units import INCHES
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import registry


def game_from(source: str | Path) -> str | Game:
    """Returns a built-in game's name as layouts hold it; or, given a path, the game in that file."""
    path = Path(source)
    if path.suffix or len(path.parts) > 1:
        return read_game(path)
    if slug(path.name) not in game_names():
        raise unknown_name_error("game", path.name, game_names())
    return slug(path.name)


def read_game(path: Path) -> Game:
    """Reads a game's file, or raises an error that names the file and its fault."""
    with failing_to("read the game", path):
        return game_from_bytes(read_bytes(path, limits.THEME_BYTES))


def write_game(game: Game, path: Path) -> None:
    """Saves a game as TOML, unless it could not be read again."""
    document = {"version": VERSION, **to_stored(validate_game(game))}
    write_atomically(path, b"# Lengths are inches.\n\n" + format_toml(document))


def game_from_bytes(data: bytes) -> Game:
    """Returns the game in a file's contents, or raises an error with the line of its fault."""
    text = decode_document(data).text
    stored = upgrade({"version": VERSION, **parse_toml(text)}, GAME_MIGRATIONS)
    try:
        with _reporting_faults_at("based_on"):
            stored = with_base_game(stored)
        return validate_game(from_stored(stored, Game))
    except BadValueError as error:
        line = find_toml_line(text, error.path)
        raise TerrainError(f"Line {line}. {error}" if line else str(error)) from None


def validate_game(game: Game) -> Game:
    """Returns `game` if all that it names exists and its maps can be drawn, or else raises."""
    _check_defaults(game)
    _check_maps(game)
    _check_terrain(game)
    for base in game.bases:
        with _reporting_faults_at("bases"):
            parse_base(base)
    for index, sort in enumerate(game.armies.units):
        with _reporting_faults_at("armies", "units", index, "base"):
            parse_base(sort.base)
    _check_order(game.objectives.count, "objectives", "count")
    _check_order(game.turns.count, "turns", "count")
    return game


def _check_defaults(game: Game) -> None:
    """Raises unless the tables, rule sets, themes and settings that a game names all exist."""
    with _reporting_faults_at("tables"):
        for size in game.tables or ("",):
            parse_table(size)
    _check_names("rule set", [game.rules], registry.RULE_SETS, "rules")
    _check_names("rule set", game.other_rules, registry.RULE_SETS, "other_rules")
    _check_names("add-on", game.add_ons, registry.ADD_ONS, "add_ons")
    _check_names("theme", [game.theme], theme_names(), "theme")
    if game.events.rules:
        _check_names("rule set", [game.events.rules], registry.RULE_SETS, "events", "rules")
    if game.events.theme:
        _check_names("theme", [game.events.theme], theme_names(), "events", "theme")
    if game.events.table:
        with _reporting_faults_at("events", "table"):
            parse_table(game.events.table)
    with _reporting_faults_at("targets", "table"):
        parse_table(game.targets.table)
    _check_names("rule set", game.borrows_from, registry.RULE_SETS, "borrows_from")
    _check_names("game", game.borrows_from.values(), game_names(), "borrows_from")
    for key, value in game.settings.items():
        with _reporting_faults_at("settings", key):
            registry.with_settings(Layout(game=game), {key: value})


def _check_maps(game: Game) -> None:
    """Raises unless the deployment maps that a game offers exist, and its own can be read."""
    known = {**deployment_maps(), **game.missions}
    _check_names("deployment map", game.deployments, known, "deployments")
    for key, own in game.missions.items():
        _check_names("map", [key], [slug(key)], "maps", key)
        _check_mission(game, own, "maps", key)


def _check_mission(game: Game, mission: Mission, *path: Step) -> None:
    """Raises unless a mission has zones, and all that it marks can be drawn on its table."""
    with _reporting_faults_at(*path):
        for length in (mission.from_centre, mission.from_centre_line, mission.from_sides):
            INCHES.parse(length)
    if bool(mission.zone) == bool(mission.zones):
        raise BadValueError(path, "It needs either a zone or zones.")
    if mission.zones and all(zone.player != 1 for zone in mission.zones):
        raise BadValueError((*path, "zones"), "Player 1 has no zone.")
    rings = [ring for zone in mission.zones for ring in (zone.outline, *zone.holes)]
    if any(len(ring) < 3 for ring in rings or [mission.zone]):
        raise BadValueError(
            (*path, "zones" if rings else "zone"), "It needs at least three points."
        )
    for index, area in enumerate(mission.areas):
        if not (_is_an_outline(area.outline) if area.outline else area.radius):
            raise BadValueError(
                (*path, "areas", index), "It needs a radius, or an outline with an area."
            )
    if mission.placed:
        _check_order(mission.placed.count, *path, "placed", "count")
    if feature := mission.feature:
        _check_names("terrain", [feature.category], ["", *game.terrain], *path, "feature")
        if not can_be_laid_out(feature):
            raise BadValueError(
                (*path, "feature"), f"A {feature.kind} cannot be a special feature."
            )


def _is_an_outline(points: Points) -> bool:
    return len(points) > 2 and shapely.Polygon(points).is_valid


def _check_terrain(game: Game) -> None:
    """Raises unless a game's classes of terrain, standard pieces and guidelines can be used."""
    for key, category in game.terrain.items():
        _check_names("look", [category.look], ["", *look_colours()], "terrain", key, "look")
        _check_order(category.size or (0, 0), "terrain", key, "size")
    for index, item in enumerate(game.pieces):
        _check_names("terrain", [item.category], ["", *game.terrain], "pieces", index, "category")
        if item.outline and not _is_an_outline(item.outline):
            raise BadValueError(("pieces", index, "outline"), "It crosses itself, or has no area.")
        with _reporting_faults_at("pieces", index, "features"):
            piece_of(item)
    known = [*game.terrain, *Ground, "blocks-sight", "cover", "climbable"]
    for index, guideline in enumerate(game.guidelines):
        _check_names("terrain", guideline.of, known, "guidelines", index, "of")
        for key in ("sizes", "breadths", "heights"):
            _check_order(getattr(guideline, key), "guidelines", index, key)


@contextmanager
def _reporting_faults_at(*path: Step) -> Iterator[None]:
    """Reports a `TerrainError` from the `with` block as a fault of the stored value at `path`."""
    try:
        yield
    except TerrainError as error:
        raise BadValueError(path, str(error)) from None


def _check_names(noun: str, names: Iterable[str], known: Collection[str], *path: Step) -> None:
    """Raises a fault of the stored value at `path` if one of the `names` is not `known`."""
    for name in names:
        if name not in known:
            raise BadValueError(path, str(unknown_name_error(noun, name, known)))


def _check_order(pair: Sequence[float], *path: Step) -> None:
    """Raises a fault of the stored value at `path` if a range goes from the most to the least."""
    if pair[0] > pair[1]:
        raise BadValueError(path, "It must go from the least to the most.")
