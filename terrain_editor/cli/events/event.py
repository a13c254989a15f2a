"""The `event` command."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from terrain_editor.api.boards import bare_board
from terrain_editor.cli import progress
from terrain_editor.cli.events.folder import check_folder, write_folder
from terrain_editor.cli.events.pack import restore_event
from terrain_editor.cli.events.rounds import check_text, list_rounds, round_with_layout, with_times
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
    measure_from_option,
    paper_option,
    unit_option,
)
from terrain_editor.cli.reading import load_items
from terrain_editor.drawing.images.photos import read_logo
from terrain_editor.events import planner
from terrain_editor.events.kits.choice import hall_for
from terrain_editor.events.kits.forecast import describe_short_tables, forecast
from terrain_editor.events.kits.hall import LEAST
from terrain_editor.events.kits.stated import states_terrain
from terrain_editor.events.kits.stating import read_kit_line
from terrain_editor.events.request import (
    EventRequest,
    table_sizes,
)
from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.files.disk import check_folder_can_be_made
from terrain_editor.files.exchange.warhammer_40k.published import (
    PREFIX,
)
from terrain_editor.library.games import game_of
from terrain_editor.model import Corner, Event, EventDetails, KitLine, Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.model.event import Kits, Moves
from terrain_editor.rules.play.dice import check_or_make_seed
from terrain_editor.rulesets.registry import with_add_ons
from terrain_editor.search.workers import Job, WarmWorkers, run_all
from terrain_editor.sheets.event.contents import normalise_web_address
from terrain_editor.sheets.export.formats import find_format
from terrain_editor.sheets.export.options import ExportOptions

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
@click.option("--date", default="", metavar="TEXT", help="For the booklet's cover.")
@click.option("--place", default="", metavar="TEXT", help="For the booklet's cover.")
@click.option("--words", default="", metavar="TEXT", help="Your own words to the players.")
@click.option("--logo", type=Path, metavar="FILE", help="A picture for the booklet's cover.")
@click.option("--time", "times", multiple=True, metavar="TEXT", help="One for each round.")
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
@click.option(
    "--kit", multiple=True, metavar="CLASS=N", help="So many on every table, and the rest spare."
)
@_choice_option("--moves", get_args(Moves), "few", "How much terrain moves between rounds.")
@click.option("--preview", is_flag=True, help="Only say what the collection is enough for.")
@link_option
@click.option(
    "--least-coverage",
    type=click.IntRange(0, 25),
    help=f"In percent. By default {LEAST}, or less in a game with less terrain.",
)
@format_option("Of each board's file.", "json")
@measure_from_option
@paper_option
@unit_option
def event(
    out: Path,
    count: int,
    rounds: int,
    name: str,
    date: str,
    place: str,
    words: str,
    logo: Path | None,
    times: tuple[str, ...],
    sizes: tuple[str, ...],
    missions: tuple[str, ...],
    layouts: tuple[str, ...],
    boards: str,
    kits: Kits,
    kit: tuple[str, ...],
    moves: Moves,
    preview: bool,
    link: str | None,
    least_coverage: int | None,
    format_name: str,
    measure_from: Corner | None,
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
    given_rounds = [round_with_layout(source, board["game"]) for source in layouts]
    rules = given_rounds[0].maps[0] if given_rounds else with_add_ons(bare_board(**board), add)
    seed = check_or_make_seed(seed)
    each_round = list_rounds(
        rules,
        given_rounds,
        rounds,
        is_shared=boards == "per-round",
        deployments=deployment,
        missions=[check_text("--mission", text[: limits.NAME], limits.NAME) for text in missions],
        seed=seed,
    )
    request = EventRequest(
        name=check_text("--name", name[: limits.NAME], limits.NAME),
        seed=seed,
        rules=rules.but(unit=unit or rules.unit),
        sizes=table_sizes(count, rules.table, sizes),
        rounds=with_times(each_round, times),
        items=load_items(collection, game_of(rules)) if collection else (),
        kits=kits,
        kit=_read_kit(rules, kit),
        moves=moves,
        details=_read_details(date, place, words, logo),
        least=least_coverage,
    )
    if not request.shares_collection:
        request = replace(request, kit=())
    draft = planner.draft_from_request(request).but(link=normalise_web_address(link or ""))
    _note_ignored_flags(request, board["settings"])
    _note_ignored_sizes(sizes, count)
    if preview:
        note_ignored_if_given(["measure_from"], "--preview writes no sheets")
        for heading, sentence in forecast(request).items():
            click.echo(f"{heading}: {sentence}")
        return
    board_format = find_format(format_name)
    inputs = [*layouts, collection, logo, board["game"], board["theme"]]
    check_folder(out, draft, board_format, inputs)
    check_folder_can_be_made(out)
    with closing(WarmWorkers()) as warm:
        planned = planner.plan_all_boards(request, draft, partial(_run_with_progress, warm))
    if planned:
        options = ExportOptions(paper=paper, measure_from=measure_from)
        write_folder(out, planned, board_format, options)
        for note in filter(None, (describe_short_tables(request), *_name_own_maps(planned))):
            click.echo(note, err=True)
        _report_fairness(planned, out)


def _read_kit(rules: Layout, typed: Sequence[str]) -> tuple[KitLine, ...]:
    """Returns the kit that `--kit` states, and notes each one that a later one replaces."""
    lines = [read_kit_line(game_of(rules), text) for text in typed]
    for index, (line, text) in enumerate(zip(lines, typed, strict=True), 1):
        if any(later.of == line.of for later in lines[index:]):
            note_ignored_flag(f"--kit {shorten(text)}", "a later --kit is for the same class")
    return tuple({line.of: line for line in lines}.values())


def _read_details(date: str, place: str, words: str, logo: Path | None) -> EventDetails:
    """Returns what the booklet's cover is to say and show."""
    return EventDetails(
        date=check_text("--date", date, limits.NAME),
        place=check_text("--place", place, limits.NAME),
        words=check_text("--words", words, limits.TEXT),
        logo=read_logo(logo) if logo else "",
    )


def _note_ignored_flags(request: EventRequest, settings: dict[str, str]) -> None:
    """Notes each flag and setting that has no effect on the event that is asked for."""
    if not request.items:
        note_ignored_if_given(["kits", "kit"], "there is no collection to share out")
    elif request.kits == "boxes":
        note_ignored_if_given(["kit"], "with --kits boxes each table gets its whole box")
    elif request.chosen_maps:
        note_ignored_if_given(["kit"], "each table gets what --layout needs")
    elif states_terrain(hall_for(request)):
        note_ignored_if_given(["least_coverage"], "--kit says what each table gets")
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


def _run_with_progress(warm: WarmWorkers, jobs: Sequence[Job[T]]) -> list[T]:
    """Runs the jobs, shows how far on they are, and returns their results. One alone needs no worker."""
    return run_all(jobs, progress.report, warm) if len(jobs) > 1 else [jobs[0](progress.report)]


def _name_own_maps(planned: Event) -> Iterator[str]:
    """Yields a sentence for each map of a shared round that tables have in place of the room's."""
    for index, played in enumerate(planned.rounds):
        sizes = set()
        for room_map in list_room_maps(planned, index) if played.is_shared else ():
            if room_map.layout.table in sizes:
                yield f"{room_map.where}, round {index + 1} cannot follow the room's map, and has its own."
            sizes.add(room_map.layout.table)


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
