"""Numbers keep their order beside Hebrew and Arabic, by where each glyph lands on the page."""

import io
import re

import pypdf
import pytest
from pypdf.generic import ContentStream

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.model.base.english import isolate_right_to_left, with_runs_isolated
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.export.pdfs import pack_as_pdf, sheets_as_pdf
from terrain_editor.sheets.paper.printing import PAPERS
from tests.boards import block, board
from tests.files.test_samples_of_version_1 import SAMPLES

NAMES = ["מגדל", "برج قديم", "בית 3 קומות"]


def as_seen(pdf):
    """Each line's glyphs from left to right, with ? for all but Latin ones, and no spaces."""
    reader, lines = pypdf.PdfReader(io.BytesIO(pdf)), {}
    for number, page in enumerate(reader.pages):
        letters = {
            name: letters_of(font.get_object())
            for name, font in page["/Resources"]["/Font"].items()
        }
        for values, operator in ContentStream(page.get_contents(), reader).operations:
            match operator:
                case b"cm":
                    origin = tuple(values[4:])
                case b"Tf":
                    font = letters[values[0]]
                case b"Tm":
                    x = values[4]
                case b"Td":
                    x += values[0]
                case b"Tj":
                    letter = font.get(int.from_bytes(values[0].original_bytes), " ")
                    lines.setdefault((number, origin), []).append((x, letter))
    texts = ("".join(letter for _, letter in sorted(line)) for line in lines.values())
    return ["".join(c if c < "\u0100" else "?" for c in "".join(text.split())) for text in texts]


def letters_of(font):
    """Qt maps glyphs to letters in ranges: a first, a last, and one start or a list."""
    letters = {}
    table = font["/ToUnicode"].get_data().decode().partition("beginbfrange")[2]
    for first, last, rest in re.findall(r"<(\w+)> <(\w+)> (\[.*?\]|<\w+>)", table, re.DOTALL):
        codes = [int(each, 16) for each in re.findall(r"\w+", rest)]
        for step, glyph in enumerate(range(int(first, 16), int(last, 16) + 1)):
            letters[glyph] = chr(codes[step] if rest[0] == "[" else codes[0] + step)
    return letters


def shows(lines, pattern):
    return any(re.search(pattern, line) for line in lines)


@pytest.mark.parametrize("name", NAMES)
def test_on_a_setup_sheet(name):
    layout = board(block(20, 20, 7.5, 5.25).but(name=name)).with_log_line(f"{name} 12 + 34.")
    lines = as_seen(sheets_as_pdf([layout], PAPERS["a4"], ExportOptions(log=True)))
    assert shows(lines, r"^1×[?3]+,7½×5¼$")
    assert shows(lines, r"^1\.[?3]+12\+34\.$")


def test_in_a_pack():
    event = read_event(SAMPLES / "event.json").but(name=NAMES[0])
    assert shows(
        as_seen(pack_as_pdf(event, PAPERS["a4"], PackContents(table=1, round=1))),
        r"^\?+·Table1·Round1$",
    )


def test_a_name_that_runs_over_is_isolated_on_each_line():
    lines = Lettering(8).wrap(isolate_right_to_left("מגדל 3 " * 12) + ", 7 × 5", 80)
    assert len(lines) > 2
    assert all(line.startswith("\u2068") for line in lines if "מגדל" in line)


def test_a_name_in_a_finished_sentence_is_isolated_whole_and_without_our_numbers():
    marked = with_runs_isolated("2 × מגדל (ישן), 3 × بيت (4, 5)")
    assert marked == "2 × \u2068מגדל (ישן)\u2069, 3 × \u2068بيت\u2069 (4, 5)"
    assert with_runs_isolated(marked) == marked


def test_other_text_and_stored_text_are_left_alone():
    assert isolate_right_to_left("Дом 家 7") == "Дом 家 7"
    layout = board(block(20, 20).but(name=NAMES[0]))
    assert "\u2068" not in layout_to_bytes(layout.with_log_line(layout.pieces[0].label)).decode()
