"""Reads LibreOffice's `.ods`.

A file may repeat one row or cell a million times, and odfdo's own ways through a table copy each
repeat. So this module walks the elements, and repeats only what a list can hold.
"""

import io
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, repeat

from odfdo import Document, Element

from terrain_editor.files.collections.sheet import MOST_COLUMNS, MOST_SHEETS, Rows, Sheet
from terrain_editor.files.collections.workbooks.grid import Merge, assemble_rows, find_unit, text_of
from terrain_editor.model.base import limits

_CELLS = f"(table:table-cell | table:covered-table-cell)[position() <= {MOST_COLUMNS}]"
_COLUMN_REPEATS = "table:number-columns-repeated"


def read_sheets(data: bytes) -> Iterator[Sheet]:
    """Yields each tab of an `.ods` spreadsheet as rows of text."""
    document = Document(io.BytesIO(data))
    content = document.content.root
    for spaces in content.get_elements("//text:s[@text:c]"):
        spaces.del_attribute("text:c")  # A run of any length counts as one space.
    units = _units_by_style([*_part_roots(document, "styles.xml"), content])
    hidden = {
        _attribute(style, "style:name")
        for style in content.get_elements("//style:style[*/@table:display='false']")
    }
    opened = {
        setting.text
        for settings in _part_roots(document, "settings.xml")
        for setting in settings.get_elements("//*[@config:name='ActiveTable']")
    }
    for table in document.body.get_elements(f"table:table[position() <= {MOST_SHEETS}]"):
        name, is_hidden = _attribute(table, "table:name"), _style_of(table) in hidden
        yield Sheet(name, _read_table(table, units), is_hidden, is_open=name in opened)


def _part_roots(document: Document, name: str) -> list[Element]:
    """Returns a list of the root of one XML file in the document; empty if there is none."""
    return [document.get_part(name).root] if name in document.parts else []  # type: ignore[union-attr]


def _units_by_style(parts: list[Element]) -> dict[str, str]:
    """Returns the unit of length that each style of cell shows beside a number, by style name."""
    formats = {
        _attribute(form, "style:name"): find_unit(
            " ".join(literal.text for literal in form.get_elements("number:text"))
        )
        for part in parts
        for form in part.get_elements("//number:number-style")
    }
    units: dict[str, str] = {}
    for part in parts:
        for style in part.get_elements("//style:style[@style:family='table-cell']"):
            inherited = units.get(_attribute(style, "style:parent-style-name"), "")
            form = _attribute(style, "style:data-style-name")
            units[_attribute(style, "style:name")] = formats.get(form, "") if form else inherited
    return units


def _read_table(table: Element, units: Mapping[str, str]) -> Rows:
    """Returns a spreadsheet tab's rows of text. `units` is the unit of length of each cell style."""
    columns = table.get_elements(f"(.//table:table-column)[position() <= {MOST_COLUMNS}]")
    column_styles = dict(enumerate(map(_default_style_of, _expand_repeats(columns))))
    filled, merges, top = [], [], 0
    for row in table.get_elements(".//table:table-row"):
        texts, row_style = [], _default_style_of(row)
        for left, cell in enumerate(_expand_repeats(_up_to_last_value(row.get_elements(_CELLS)))):
            style = _style_of(cell) or row_style or column_styles.get(left, "")
            texts.append(_read_cell(cell, units.get(style, "")))
            if (height := _read_count(cell, "table:number-rows-spanned")) > 1:
                merges.append(Merge(top, left, height, 1))
        repeats = _read_count(row, "table:number-rows-repeated")
        if any(texts):
            filled.append(zip(range(top, top + repeats), repeat(texts)))
        top += repeats
        if len(filled) > limits.ROWS:  # These are enough for the sheet to be refused.
            break
    return assemble_rows(chain.from_iterable(filled), merges)


def _up_to_last_value(cells: list[Element]) -> list[Element]:
    """Returns a row's cells without the empty ones that pad it out to the spreadsheet's edge."""
    while cells and not _read_cell(cells[-1], ""):
        cells.pop()
    return cells


def _expand_repeats(elements: Iterable[Element]) -> Iterator[Element]:
    """Yields each cell or column once for every column that it stands for."""
    runs = (repeat(element, _read_count(element, _COLUMN_REPEATS)) for element in elements)
    return islice(chain.from_iterable(runs), MOST_COLUMNS)


def _read_cell(cell: Element, unit: str) -> str:
    """Returns a cell's text. A formula saved without its result gives the formula, not a blank."""
    if number := _attribute(cell, "office:value"):
        return text_of(float(number), unit)
    if lines := cell.get_elements("text:p"):
        return text_of("\n".join(line.inner_text for line in lines))
    if _attribute(cell, "office:value-type") == "string":
        return text_of(_attribute(cell, "office:string-value"))
    return _attribute(cell, "table:formula").removeprefix("of:")


def _attribute(element: Element, name: str) -> str:
    """Returns the value of an XML attribute, or "" if the element lacks it."""
    return element.get_attribute_string(name) or ""


def _read_count(element: Element, name: str) -> int:
    """Returns the number in an attribute that counts repeats or spans, which is at least 1."""
    return max(int(_attribute(element, name) or 1), 1)


def _style_of(element: Element) -> str:
    """Returns the name of an element's own style, or ""."""
    return _attribute(element, "table:style-name")


def _default_style_of(row_or_column: Element) -> str:
    """Returns the name of the style that a row or a column gives to cells with none, or ""."""
    return _attribute(row_or_column, "table:default-cell-style-name")
