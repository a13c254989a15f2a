"""Reads the flags of `event` that are given once for each round."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import TypeVar

from terrain_editor.cli.reading import load_layout
from terrain_editor.events.request import RoundRequest, usual_round_deployments
from terrain_editor.files.exchange.warhammer_40k.published import (
    PREFIX,
    entries_with_letters,
    published_layout,
)
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.choice import choose_mission, find_typed_mission, is_roll
from terrain_editor.library.missions.known import find_mission_key, has_missions, known_missions
from terrain_editor.model import Layout, Round, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text
from terrain_editor.model.event import LETTERS

T = TypeVar("T")


def list_rounds(
    rules: Layout,
    given: Sequence[RoundRequest],
    count: int,
    *,
    is_shared: bool,
    deployments: Sequence[str],
    missions: Sequence[str],
    seed: int,
) -> list[RoundRequest]:
    """Returns `count` rounds with their missions: those `given` by `--layout`, or else new ones."""
    each_round = _repeat_for_rounds(
        given, "layouts", count, [RoundRequest(Round(is_shared=is_shared))]
    )
    maps = [name for text in deployments for name in _split_missions(rules, text)]
    if not (maps or given) and _are_own_missions(rules, missions):
        maps, missions = list(missions), ()
    usual = [""] if given else usual_round_deployments(rules)
    typed_maps = _repeat_for_rounds(maps, "deployment maps", count, usual)
    details = zip(
        each_round,
        _choose_missions(rules, each_round, typed_maps, seed),
        _repeat_for_rounds(missions, "missions", count, [""]),
        strict=True,
    )
    return [asked.with_mission_and_deployment(mission, key) for asked, key, mission in details]


def with_times(rounds: Sequence[RoundRequest], times: Sequence[str]) -> tuple[RoundRequest, ...]:
    """Returns the rounds with these times, in turn. Those that are left have none."""
    _refuse_too_many(times, "times", len(rounds))
    checked = [check_text("--time", time, limits.NAME) for time in times]
    return tuple(
        replace(asked, round=asked.round.but(time=time))
        for asked, time in zip(rounds, [*checked, *[""] * len(rounds)], strict=False)
    )


def check_text(flag: str, text: str, most: int) -> str:
    """Returns a flag's text without the space round it, or refuses it if it cannot be kept."""
    if re.search("[\ud800-\udfff]", text):  # Python reads bytes that it cannot decode as these.
        raise TerrainError(f"{flag} has characters that are not in this terminal's encoding.")
    if len(text := text.strip()) > most:
        raise TerrainError(f"{flag} takes {most} characters at most, not {len(text)}.")
    return text


def _split_missions(rules: Layout, text: str) -> list[str]:
    """Splits a list of missions at its commas, other than those within a mission's own title."""
    parts, names = text.split(","), []
    longest = 1 + max(mission.name.count(",") for mission in known_missions(rules).values())
    while parts:
        counts = range(min(longest, len(parts)), 1, -1)
        count = next((n for n in counts if _is_title(rules, parts[:n])), 1)
        names.append(",".join(parts[:count]).strip())
        parts = parts[count:]
    return names


def _is_title(rules: Layout, parts: Sequence[str]) -> bool:
    """Tells whether these parts of a list are together the title of one mission."""
    try:
        return all(map(str.strip, parts)) and bool(find_mission_key(rules, ",".join(parts)))
    except TerrainError:
        return False


def round_with_layout(source: str, game: str | None) -> RoundRequest:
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


def _repeat_for_rounds(given: Sequence[T], noun: str, rounds: int, usual: Sequence[T]) -> list[T]:
    """Returns the `given` values, or else the `usual` ones, repeated until each round has one.

    More values than rounds are refused, in a message that calls them `noun`.
    """
    _refuse_too_many(given, noun, rounds)
    return list(islice(cycle(given or usual), rounds))


def _refuse_too_many(given: Sequence[object], noun: str, rounds: int) -> None:
    """Raises `TerrainError`, calling the values `noun`, if there are more of them than rounds."""
    if len(given) > rounds:
        raise TerrainError(f"There are {len(given)} {noun} for {count_text(rounds, 'round')}.")
