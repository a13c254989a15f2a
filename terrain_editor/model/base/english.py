"""Messages share these small pieces of English."""

import re
from collections.abc import Iterable

FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
"""Translates the wide letters and digits that East Asian keyboards type."""
ISOLATE, END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

# The blocks of right-to-left scripts, and the invisible marks that act as their letters do.
_LEFTWARD = (
    "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    "\u200f\u202b\u202e\u2067"
)
_LETTER = f"[{_LEFTWARD}]"
# Our own words and separators end a run, so that it never takes in a number of ours.
_GAP = f"[^{_LEFTWARD}A-Za-z×·(){ISOLATE}]*+"
_RUN = re.compile(
    f"{ISOLATE}[^{END_ISOLATE}]*"
    rf"|({_LETTER}(?:{_GAP}(?:{_LETTER}|\((?:{_GAP}{_LETTER})+{_GAP}\)))*)"
)


def count_text(count: int, noun: str, plural: str = "") -> str:
    """Returns a count with its noun in the singular or the plural, such as `1 hill` or `3 hills`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def join_words(words: Iterable[str], last: str = "and") -> str:
    """Joins words as a sentence lists them, such as `hills, woods and ruins`."""
    *rest, final = [*words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def capitalise(words: str) -> str:
    """Returns the words with a capital first letter. Unlike `str.capitalize`, it keeps all others."""
    return words[:1].upper() + words[1:]


def shorten(text: str, most: int = 40) -> str:
    """Returns a user's text on one line, cut short enough to stand in a sentence or a label."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def isolate_right_to_left(text: str) -> str:
    """Wraps a user's right-to-left text so that it cannot reorder the numbers beside it.

    The result is for showing, and never for storing.
    """
    if not re.search(_LETTER, text):
        return text
    return ISOLATE + re.sub("[\u2066-\u2069]", "", text) + END_ISOLATE


def with_runs_isolated(sentence: str) -> str:
    """Isolates each right-to-left run of a sentence, such as a line of the log.

    Use it in place of `isolate_right_to_left` where it is no longer known which words are the user's.
    """
    return _RUN.sub(lambda run: isolate_right_to_left(run[1]) if run[1] else run[0], sentence)


def slug(name: str) -> str:
    """Returns a name as commands spell it: `Hammer and Anvil` is `hammer-and-anvil`."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
