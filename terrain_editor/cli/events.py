"""The `event` command."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from terrain_editor.api.boards import bare_board, checked_seed
from terrain_editor.cli import progress
from terrain_editor.cli.event_folder import check_folder, write_folder
from terrain_editor.cli.options import (
    F,
    board_options,
    collection_in,
    format_option,
    is_given,
    layout_in,
    link_option,
    note_idle,
    note_idle_settings,
    paper_option,
    unit_option,
)
from terrain_editor.cli.pack import restore_event
from terrain_editor.events import planner
from terrain_editor.events.forecast import forecast
from terrain_editor.events.request import (
    Kits,
    Moves,
    Request,
    RoundRequest,
    table_sizes,
    usual_rounds,
)
from terrain_editor.events.sharing import LEAST
from terrain_editor.files.disk import make_folder
from terrain_editor.files.exchange.published import PREFIX, lettered, published_layout
from terrain_editor.library.games import game_of
from terrain_editor.model import Event, Round, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import counted, slug
from terrain_editor.model.event import LETTERS
from terrain_editor.rulesets.registry import with_add_ons
from terrain_editor.search.workers import Job, run_all
from terrain_editor.sheets.event.contents import web_address

T = TypeVar("T")
_BOARDS = ("per-round", "per-table")


def _one_of(flag: str, words: Sequence[str], default: str, meaning: str) -> Callable[[F], F]:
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
    "chosen",
    multiple=True,
    metavar="LAYOUT",
    help=f"A round's map for every table. {PREFIX}A leaves it to the players' dispositions.",
)
@_one_of("--boards", _BOARDS, "per-table", "One map a round for the room, or one for each table.")
@_one_of("--kits", get_args(Kits), "equal", "Alike on every table, or one box a table.")
@_one_of("--moves", get_args(Moves), "few", "How much terrain moves between rounds.")
@click.option("--preview", is_flag=True, help="Only say what the collection is enough for.")
@link_option
@click.option(
    "--least-coverage",
    type=click.IntRange(0, 25),
    help=f"In percent. By default {LEAST}, or less in a game with less terrain.",
)
@format_option("Of each board's file.", "json")
@click.option("--fair", is_flag=True, hidden=True)
@paper_option
@unit_option
def event(
    out: Path,
    count: int,
    rounds: int,
    name: str,
    sizes: tuple[str, ...],
    missions: tuple[str, ...],
    chosen: tuple[str, ...],
    boards: str,
    kits: Kits,
    moves: Moves,
    preview: bool,
    link: str | None,
    least_coverage: int | None,
    form: str,
    fair: bool,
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
    if not collection and not chosen and not board["game"]:
        raise TerrainError(
            "An event needs --collection FILE, --game NAME, or --layout for the same board on every table."
        )
    if chosen and any(map(is_given, ("rules", "theme", "settings", "add", "sizes"))):
        raise TerrainError(
            "--layout brings its own rules, theme and settings. Leave those flags out."
        )
    wishes = [_chosen_round(each, board["game"]) for each in chosen]
    rules = wishes[0].maps[0] if wishes else with_add_ons(bare_board(**board), add)
    maps = [slug(each) for text in deployment for each in text.split(",")]
    each_round = zip(
        _cycled(wishes, "layouts", rounds, [RoundRequest(Round(is_shared=boards == "per-round"))]),
        _cycled(maps, "deployment maps", rounds, [""] if chosen else usual_rounds(rules)),
        _cycled(missions, "missions", rounds, [""]),
        strict=True,
    )
    request = Request(
        name=name[: limits.NAME],
        seed=checked_seed(seed),
        rules=rules.but(unit=unit or rules.unit),
        sizes=table_sizes(count, rules.table, sizes),
        rounds=tuple(wish.named(mission, plan) for wish, plan, mission in each_round),
        items=collection_in(collection, game_of(rules)) if collection else (),
        kits=kits,
        moves=moves,
        least=least_coverage,
    )
    draft = planner.drafted(request).but(link=web_address(link or ""))
    _note_idle_flags(request, board["settings"])
    _note_idle_sizes(sizes, count)
    if preview:
        for heading, sentence in forecast(request).items():
            click.echo(f"{heading}: {sentence}")
        return
    inputs = [*chosen, collection, board["game"], board["theme"]]
    check_folder(out, draft, form, inputs)
    make_folder(out)
    if planned := planner.planned(request, draft, _run):
        write_folder(out, planned, form, paper)
        _report_fairness(planned, out)


def _chosen_round(source: str, game: str | None) -> RoundRequest:
    for letters in (each for each in LETTERS if source.lower() == PREFIX + each.lower()):
        maps = tuple(published_layout(each.id) for each in lettered(letters))
        return RoundRequest(Round(is_shared=True, letters=letters), maps)
    return RoundRequest(Round(is_shared=True), (layout_in(source, game),))


def _cycled(given: Sequence[T], noun: str, rounds: int, usual: Sequence[T]) -> list[T]:
    """One for each round. A short list starts again."""
    if len(given) > rounds:
        raise TerrainError(f"There are {len(given)} {noun} for {counted(rounds, 'round')}.")
    return list(islice(cycle(given or usual), rounds))


def _note_idle_flags(request: Request, settings: dict[str, str]) -> None:
    if is_given("kits") and not request.items:
        note_idle("--kits", "there is no collection to share out")
    if request.chosen_maps:
        for flag in filter(is_given, ("table", "seed", "least_coverage", "fair", "moves")):
            note_idle(f"--{flag.replace('_', '-')}", "--layout is used as it stands")
        return
    stocked = request.rules.but(stock=request.items or None)
    boards = [stocked.but(deployment=each.round.deployment) for each in request.rounds]
    note_idle_settings(boards, settings)
    if is_given("fair"):
        note_idle("--fair", "an event's boards are always searched for")
    if is_given("moves") and len(boards) == 1:
        note_idle("--moves", "there is only one round")


def _note_idle_sizes(sizes: Sequence[str], count: int) -> None:
    last = {text.partition("=")[0].strip(): text for text in sizes}
    for text in (text for text in sizes if text not in last.values()):
        note_idle(f"--table-size {text}", "a later --table-size replaces it")
    if len(last) == count and is_given("table"):
        note_idle("--table", "every table has its own --table-size")


def _run(jobs: Sequence[Job[T]]) -> list[T]:
    return run_all(jobs, progress.report)


def _report_fairness(planned: Event, out: Path) -> None:
    fair = 0
    for build in (each for i in range(len(planned.rounds)) for each in planned.builds(i)):
        if build.board.score and build.board.score.fair:
            fair += len(build.tables)
        else:
            which = f"{build.where}, round {build.round + 1}"
            why = "the best that was found" if build.board.layout.rules else "as it was given"
            click.echo(f"{which} is not fair; it is {why}.", err=True)
    boards = counted(len(planned.tables) * len(planned.rounds), "board")
    click.echo(f"{out}: seed {planned.seed}, {fair} of {boards} fair")
