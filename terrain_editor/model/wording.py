"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable

FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
"""Translates the wide letters and digits that East Asian keyboards type."""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = [*words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def shortened(text: str, most: int = 40) -> str:
    """Users' text on one line, short enough to stand in a sentence or a label."""
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def slug(name: str) -> str:
    """A name as commands spell it: `Hammer and Anvil` is `hammer-and-anvil`."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
