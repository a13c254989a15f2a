"""Only one error is meant for users' eyes, and its messages are made here."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_CHOICES = 12


class TerrainError(ValueError):
    """The input is bad or the request impossible. The message is short and names the cause."""


def quoted(text: object) -> str:
    """Returns what the user typed, in quotation marks and cut short enough to repeat in a message."""
    shown = " ".join(str(text)[:200].replace("\0", " ").split())
    return f"“{shown[:40]}…”" if len(shown) > 40 else f"“{shown}”"


def unknown(what: str, name: str, known: Iterable[str]) -> TerrainError:
    """Returns the error for a name that is not among `known`, which suggests the likeliest correction."""
    names = list(known)
    if close := get_close_matches(name[:60].lower(), names, n=1):
        hint = f"Did you mean {close[0]}?"
    else:
        more = " and more" if len(names) > _MOST_CHOICES else ""
        hint = f"Choose from: {', '.join(names[:_MOST_CHOICES])}{more}."
    return TerrainError(f"There is no {what} called {quoted(name)}. {hint}")
