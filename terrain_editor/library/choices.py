"""Lists a user's own games or themes for choosing."""

from collections.abc import Iterable
from typing import TypeVar

from terrain_editor.model import Game, Theme
from terrain_editor.model.base.english import shorten

Own = TypeVar("Own", Game, Theme)


def own_choices(remembered: Iterable[Own], on_board: str | Own, most: int) -> list[tuple[Own, str]]:
    """Returns the user's remembered games or themes and the board's own, each with a label for a
    menu.

    A label has about `most` letters at most.
    """
    by_name = {own.name: own for own in remembered}
    choices = [(own, _label(name, most)) for name, own in by_name.items()]
    if not isinstance(on_board, str) and by_name.get(on_board.name) != on_board:
        whose = " (this board's)" if on_board.name in by_name else ""
        choices.append((on_board, _label(on_board.name, most) + whose))
    return choices


def _label(name: str, most: int) -> str:
    """Shortens a name, but keeps the number that tells it from a namesake."""
    stem, bracket, number = name.rpartition(" (")
    if bracket and number.removesuffix(")").isdigit():
        return f"{shorten(stem, most)} ({shorten(number, 6)}"
    return shorten(name, most)
