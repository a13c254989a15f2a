"""Defines the one error that is shown to users, and helpers that word its messages."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_CHOICES = 12


class TerrainError(ValueError):
    """The input is bad or the request impossible. The message is short and names the cause."""


def quote_input(text: object) -> str:
    """Returns what the user typed, in quotation marks and cut short enough to repeat in a message."""
    shown = " ".join(str(text)[:200].replace("\0", " ").split())
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"


def unknown_name_error(what: str, name: str, known: Iterable[str]) -> TerrainError:
    """Returns the error for a name that is not among `known`, which suggests the likeliest correction."""
    names = list(known)
    if close := get_close_matches(name[:60].lower(), names, n=1):
        hint = f"Did you mean {close[0]}?"
    else:
        more = " and more" if len(names) > _MOST_CHOICES else ""
        hint = f"Choose from: {', '.join(names[:_MOST_CHOICES])}{more}."
    return TerrainError(f"There is no {what} called {quote_input(name)}. {hint}")
