"""The `event` command."""

from collections.abc import Callable, Sequence
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from typing import Any, TypeVar, get_args

import click

from terrain_editor.api.boards import bare_board
from terrain_editor.cli import progress
from terrain_editor.cli.event_folder import check_folder, write_folder
from terrain_editor.cli.ignored_flags import (
    is_given,
    note_ignored_flag,
    note_ignored_if_given,
    note_ignored_settings,
)
from terrain_editor.cli.options import (
    F,
    board_options,
    format_option,
    link_option,
    paper_option,
    unit_option,
)
from terrain_editor.cli.pack import restore_event
from terrain_editor.cli.reading import load_items, load_layout
from terrain_editor.events import planner
from terrain_editor.events.kits.forecast import forecast
from terrain_editor.events.kits.hall import LEAST
from terrain_editor.events.request import (
    EventRequest,
    RoundRequest,
    table_sizes,
    usual_round_deployments,
)
from terrain_editor.files.disk import make_folder
from terrain_editor.files.exchange.warhammer_40k.published import (
    PREFIX,
    entries_with_letters,
    published_layout,
)
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.choice import choose_mission, find_typed_mission, is_roll
from terrain_editor.library.missions.known import find_mission_key, has_missions
from terrain_editor.model import Event, Layout, Round, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text
from terrain_editor.model.event import LETTERS, Kits, Moves
from terrain_editor.rules.play.dice import check_or_make_seed
from terrain_editor.rulesets.registry import with_add_ons
from terrain_editor.search.workers import Job, run_all
from terrain_editor.sheets.event.contents import normalise_web_address
from terrain_editor.sheets.export.formats import find_format

T = TypeVar("T")
_BOARDS = ("per-round", "per-table")


def _choice_option(flag: str, words: Sequence[str], default: str, meaning: str) -> Callable[[F], F]:
    """Returns a flag that takes one of `words`, with `meaning` as its help."""
    choice = click.Choice(words, case_sensitive=False)
    return click.option(flag, type=choice, default=default, show_default=True, help=meaning)


@click.command()
@click.option("-o", "--out", required=True, type=Path, metavar="FOLDER", help="Where the files go.")
@click.option("--tables", "count", required=True, type=click.IntRange(1, limits.EVENT_TABLES))
@click.option("--rounds", required=True, type=click.IntRange(1, limits.EVENT_ROUNDS))
@click.option("--name", default="Tournament", show_default=True, help="For the top of every page.")
@board_options
@click.option(
    "--table-size", "sizes", multiple=True, metavar="N=SIZE", help="A table of another size."
)
@click.option("--mission", "missions", multiple=True, metavar="NAME", help="One for each round.")
@click.option(
    "--layout",
    "layouts",
    multiple=True,
    metavar="LAYOUT",
    help=f"A round's map for every table. {PREFIX}A leaves it to the players' dispositions.",
)
@_choice_option(
    "--boards", _BOARDS, "per-table", "One map a round for the room, or one for each table."
)
@_choice_option("--kits", get_args(Kits), "equal", "Alike on every table, or one box a table.")
@_choice_option("--moves", get_args(Moves), "few", "How much terrain moves between rounds.")
@click.option("--preview", is_flag=True, help="Only say what the collection is enough for.")
@link_option
@click.option(
    "--least-coverage",
    type=click.IntRange(0, 25),
    help=f"In percent. By default {LEAST}, or less in a game with less terrain.",
)
@format_option("Of each board's file.", "json")
@paper_option
@unit_option
def event(
    out: Path,
    count: int,
    rounds: int,
    name: str,
    sizes: tuple[str, ...],
    missions: tuple[str, ...],
    layouts: tuple[str, ...],
    boards: str,
    kits: Kits,
    moves: Moves,
    preview: bool,
    link: str | None,
    least_coverage: int | None,
    format_name: str,
    paper: str | None,
    unit: str | None,
    seed: int | None,
    deployment: tuple[str, ...],
    collection: Path | None,
    add: tuple[str, ...],
    **board: Any,
) -> None:
    """Plan a whole event. Give --layout or --deployment once for each round; a short list starts again."""
    restore_event(out)
    if not collection and not layouts and not board["game"]:
        raise TerrainError(
            "An event needs --collection FILE, --game NAME, or --layout for the same board on every table."
        )
    if layouts and any(map(is_given, ("rules", "theme", "settings", "add", "sizes"))):
        raise TerrainError(
            "--layout brings its own rules, theme and settings. Leave those flags out."
        )
    given_rounds = [_round_with_layout(source, board["game"]) for source in layouts]
    rules = given_rounds[0].maps[0] if given_rounds else with_add_ons(bare_board(**board), add)
    new_round = RoundRequest(Round(is_shared=boards == "per-round"))
    seed = check_or_make_seed(seed)
    each_round = _one_for_each_round(given_rounds, "layouts", rounds, [new_round])
    maps = [typed.strip() for text in deployment for typed in text.split(",")]
    if not (maps or layouts) and _are_own_missions(rules, missions):
        maps, missions = list(missions), ()
    usual = [""] if layouts else usual_round_deployments(rules)
    typed_maps = _one_for_each_round(maps, "deployment maps", rounds, usual)
    round_details = zip(
        each_round,
        _choose_missions(rules, each_round, typed_maps, seed),
        _one_for_each_round(missions, "missions", rounds, [""]),
        strict=True,
    )
    request = EventRequest(
        name=name[: limits.NAME],
        seed=seed,
        rules=rules.but(unit=unit or rules.unit),
        sizes=table_sizes(count, rules.table, sizes),
        rounds=tuple(
            round_.with_mission_and_deployment(mission, plan)
            for round_, plan, mission in round_details
        ),
        items=load_items(collection, game_of(rules)) if collection else (),
        kits=kits,
        moves=moves,
        least=least_coverage,
    )
    draft = planner.draft_from_request(request).but(link=normalise_web_address(link or ""))
    _note_ignored_flags(request, board["settings"])
    _note_ignored_sizes(sizes, count)
    if preview:
        for heading, sentence in forecast(request).items():
            click.echo(f"{heading}: {sentence}")
        return
    board_format = find_format(format_name)
    inputs = [*layouts, collection, board["game"], board["theme"]]
    check_folder(out, draft, board_format, inputs)
    make_folder(out)
    if planned := planner.plan_all_boards(request, draft, _run_with_progress):
        write_folder(out, planned, board_format, paper)
        _report_fairness(planned, out)


def _round_with_layout(source: str, game: str | None) -> RoundRequest:
    """Returns the round that one `--layout` asks for: one map, or published maps by letter."""
    for letters in LETTERS:
        if source.lower() == PREFIX + letters.lower():
            maps = tuple(published_layout(entry.id) for entry in entries_with_letters(letters))
            return RoundRequest(Round(is_shared=True, letters=letters), maps)
    return RoundRequest(Round(is_shared=True), (load_layout(source, game),))


def _are_own_missions(rules: Layout, names: Sequence[str]) -> bool:
    """Tells whether each `--mission` names one of the game's own, and so says how to set up too."""
    try:
        keys = {find_mission_key(rules, name) for name in names}
    except TerrainError:
        return False
    return has_missions(rules) and keys <= game_of(rules).missions.keys()


def _choose_missions(
    rules: Layout, rounds: Sequence[RoundRequest], typed: Sequence[str], seed: int
) -> list[str]:
    """Returns the key of each round's mission. One that is rolled differs from the other rounds'."""
    boards = [asked.maps[0] if asked.maps else rules for asked in rounds]
    keys = [
        find_typed_mission(board, text) if text and not is_roll(board, text) else ""
        for board, text in zip(boards, typed, strict=True)
    ]
    for index, (board, text) in enumerate(zip(boards, typed, strict=True)):
        if is_roll(board, text):
            keys[index] = choose_mission(board, text, Random(f"{seed}/mission/{index}"), keys)
    return keys


def _one_for_each_round(given: Sequence[T], noun: str, rounds: int, usual: Sequence[T]) -> list[T]:
    """Returns the `given` values, or else the `usual` ones, repeated until each round has one.

    More values than rounds are refused, in a message that calls them `noun`.
    """
    if len(given) > rounds:
        raise TerrainError(f"There are {len(given)} {noun} for {count_text(rounds, 'round')}.")
    return list(islice(cycle(given or usual), rounds))


def _note_ignored_flags(request: EventRequest, settings: dict[str, str]) -> None:
    """Notes each flag and setting that has no effect on the event that is asked for."""
    if is_given("kits") and not request.items:
        note_ignored_flag("--kits", "there is no collection to share out")
    if request.chosen_maps:
        for_new_maps = ("table", "seed", "least_coverage", "moves")
        note_ignored_if_given(for_new_maps, "--layout is used as it stands")
        return
    stocked = request.rules.but(stock=request.items or None)
    boards = [stocked.but(deployment=asked.round.deployment) for asked in request.rounds]
    note_ignored_settings(boards, settings)
    if is_given("moves") and len(boards) == 1:
        note_ignored_flag("--moves", "there is only one round")


def _note_ignored_sizes(sizes: Sequence[str], count: int) -> None:
    """Notes each `--table-size` that a later one replaces, and `--table` if no table uses it."""
    last = {text.partition("=")[0].strip(): text for text in sizes}
    for text in sizes:
        if text not in last.values():
            note_ignored_flag(f"--table-size {text}", "a later --table-size replaces it")
    if len(last) == count and is_given("table"):
        note_ignored_flag("--table", "every table has its own --table-size")


def _run_with_progress(jobs: Sequence[Job[T]]) -> list[T]:
    """Runs the jobs in worker processes, shows how far on they are, and returns their results."""
    return run_all(jobs, progress.report)


def _report_fairness(planned: Event, out: Path) -> None:
    """Prints how many of the event's boards are fair, and names the others on standard error."""
    fair = 0
    for build in chain.from_iterable(map(planned.builds, range(len(planned.rounds)))):
        if build.board.score and build.board.score.fair:
            fair += len(build.tables)
        else:
            which = f"{build.where}, round {build.round + 1}"
            why = "the best that was found" if build.board.layout.rules else "as it was given"
            click.echo(f"{which} is not fair; it is {why}.", err=True)
    boards = count_text(len(planned.tables) * len(planned.rounds), "board")
    click.echo(f"{out}: seed {planned.seed}, {fair} of {boards} fair")
