"""Recognises asides, the rows of a list that are not pieces: subheadings, totals and the like."""

import re
from collections.abc import Mapping

from terrain_editor.files.collections.cells.unit_words import units_named_in
from terrain_editor.files.collections.cells.values import read_kind
from terrain_editor.files.collections.lines import ListLine
from terrain_editor.files.collections.terrain_lists import is_units_row
from terrain_editor.library.pieces.varieties import guess_kind, kind_from_word
from terrain_editor.model import Game, TerrainError
from terrain_editor.model.base.english import slug

_TOTAL = re.compile(r"^(sub-?|grand-)?(totals?|sum)(-|$)|-(sub-?)?totals?$")
_FOOTNOTE = re.compile(r"(nb|n-b|ps|notes?|last|updated|checked|counted|printed|page)(-|$)")
_NOT_TERRAIN = re.compile(
    r"(?:^|-)(?:(?:battle|play|game)?mats?|cloths?|tablecloths?|(?:gam\w+|battle|trestle)-(?:table|board)s?"
    r"|dice|tape-measures?|rulers?|tokens?|rulebooks?)$|^(?:table|board)s?$"
)
_SENTENCE = 6  # Words.


def is_aside(line: ListLine, game: Game, words: Mapping[str, str]) -> bool:
    """Returns whether a row is a subheading, a total, a footnote or equipment, and not terrain.

    `words` are the user's own for kinds of terrain.
    """
    first, *others = filter(None, line.cells)
    opening = slug(first[:200])
    if first.startswith("# ") or opening in ("total", "totals", "sum") or is_units_row(line.cells):
        return True
    read = [line.cells[index] for index in line.block.columns if line.cells[index]]
    if not others or (len(read) < 2 and not any(line.cells[len(line.block.headings) :])):
        first = read[0] if read else first
        return _is_subheading_or_footnote(
            first, is_last=line.index + 1 == len(line.block.sheet.rows)
        )
    has_size = any(re.search(r"\d", line.cell(field)) for field in line.block.footprint_fields)
    if not has_size and _TOTAL.search(opening):
        return True
    if _states_a_kind(line, game, words):
        return False
    is_footnote = _FOOTNOTE.match(opening) or units_named_in(line.text)
    is_numberless = not any(re.fullmatch(r"[\d.,x× ]+", cell) for cell in others)
    return _is_equipment(line) or bool(is_footnote and not has_size and is_numberless)


def _is_subheading_or_footnote(text: str, is_last: bool) -> bool:
    """Returns whether the only cell of a row is a subheading or a footnote.

    Otherwise it is taken for a piece whose size was left out. `is_last` is true of a spreadsheet
    tab's last row.
    """
    words = slug(text[:200]).split("-")
    if re.search(r"\d\W*[x×]\s*\d", text) and guess_kind(text):
        return False
    if not guess_kind(text) or units_named_in(text) or len(words) >= _SENTENCE:
        return True
    is_plural = any(word.endswith("s") and kind_from_word(word) for word in words)
    is_marked = text.isupper() or text.endswith(":") or text.startswith(("#", "-", "=", "*"))
    is_heading = is_plural or is_marked or words[-1].endswith("s") or len(words) == 1
    return bool(_FOOTNOTE.match("-".join(words))) or (is_heading and not is_last)


def _states_a_kind(line: ListLine, game: Game, words: Mapping[str, str]) -> bool:
    """Returns whether a row's kind is a word for terrain, or one that the user has explained."""
    word = line.cell("kind")
    try:
        return (word or line.cell("name")).lower() in words or bool(read_kind(word, game))
    except TerrainError:
        return False


def _is_equipment(line: ListLine) -> bool:
    """Returns whether a row lists a mat, dice or the like.

    The last noun says what a thing is: a "mat hill" is a hill.
    """
    phrases = (line.cell(field)[:200] for field in ("kind", "name"))
    return any(_NOT_TERRAIN.search(slug(re.split(r"[(,]| - | x?\d", text)[0])) for text in phrases)
