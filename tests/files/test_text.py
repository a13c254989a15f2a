import json
import subprocess
import sys
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.files.collections.collection_file import collection_from_bytes
from terrain_editor.files.reading import event_from_bytes, layout_from_bytes
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.theme_file import theme_from_bytes
from terrain_editor.files.syntax import format_json
from terrain_editor.files.text import decode_text
from terrain_editor.library.resources import resource
from terrain_editor.model import Board, Event, EventTable, Round
from tests.boards import block, board

THEME = resource("themes/temperate.toml").read_text(encoding="utf-8")
TABLES = (EventTable(1, board().table, boards=(Board(board()),)),)


UNICODE = [
    ("utf-8", "é"),
    ("utf-8", "~{<:Ky2;~} +AGEAYgBj-"),
    ("utf-8-sig", "é"),
    *((form, "古い塔 Холм") for form in ("utf-16", "utf-16-le", "utf-16-be")),
]


def list_with(name):
    return f"name,kind,size\r\nBarn,building,6x4\r\n{name},hill,9x6"


@pytest.mark.parametrize(
    ("encoding", "name", "called"),
    [
        ("cp1250", "Żółta wieża i gęsty świerkowy las", "Windows-1250"),
        ("iso8859-2", "Żółta wieża i gęsty świerkowy las", "ISO 8859-2"),
        ("cp1250", "Zřícenina věže a příkrý kopec", "Windows-1250"),
        ("cp1254", "Yıkık köşk ve çam ağaçları", "Windows-1254"),
        ("cp1251", "Старая башня и густой лес", "Windows-1251"),
        ("koi8-r", "Старая башня и густой лес", "KOI8-R"),
        ("cp932", "古い塔の廃墟と深い森", "Shift JIS"),
        ("euc-jp", "古い塔の廃墟と深い森", "EUC-JP"),
        ("big5", "這是一個古老的廢墟與森林", "Big5"),
        ("gbk", "这是一个古老的废墟与森林", "GB 18030"),
        ("cp949", "오래된 탑과 깊은 숲", "Windows-949"),
        ("cp1252", "Forêt", "Windows-1252"),
        ("cp1252", "Château", "Windows-1252"),
        ("cp1252", "Große Mühle", "Windows-1252"),
        ("cp1252", "Jo’s hill", "Windows-1252"),
    ],
)
def test_a_list_in_a_code_page_reads_and_a_note_names_it(encoding, name, called):
    read = collection_from_bytes(list_with(name).encode(encoding))
    [note] = read.notes
    assert read.items[1].name == name
    assert f"({called}), as in “{name}”" in note


@pytest.mark.parametrize(("encoding", "name"), UNICODE)
def test_every_kind_of_file_reads_in_unicode(encoding, name):
    read = collection_from_bytes(list_with(name).encode(encoding))
    assert (read.items[1].name, read.notes) == (name, ())
    assert theme_from_bytes(THEME.replace("Temperate", name).encode(encoding)).name == name
    layout = board(block(20, 20)).but(title=name)
    assert layout_from_bytes(layout_to_bytes(layout).decode().encode(encoding)) == layout
    event = Event(name=name, seed=1, rounds=(Round(),), items=(), tables=TABLES)
    assert event_from_bytes(event_to_bytes(event).decode().encode(encoding)) == event


def test_json_and_toml_in_a_code_page_are_read():
    name = "Große Mühle"
    assert theme_from_bytes(THEME.replace("Temperate", name).encode("cp1252")).name == name
    layout = board(block(20, 20)).but(title=name)
    assert layout_from_bytes(layout_to_bytes(layout).decode().encode("cp1252")) == layout


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Żółta"), ("cp1251", "Башня")])
def test_a_note_shows_what_was_made_of_a_few_letters_in_a_board(tmp_path, encoding, name):
    text, notes = layout_to_bytes(board(block(20, 20)).but(title=name)).decode(), []
    (tmp_path / "a.json").write_bytes(text.encode(encoding))
    title = api.load(tmp_path / "a.json", remark=notes.append).title
    assert [f"as in “{title}”. If that is wrong" in note for note in notes] == [True]


def test_the_only_accent_may_come_last_in_a_large_file():
    assert decode_text(("Barn,building,6x4\n" * 100_000 + "é").encode()).text.endswith("\né")


def test_a_picture_is_not_text():
    with pytest.raises(api.TerrainError, match="not a text file"):
        decode_text(b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)))


def test_our_own_files_need_no_detector():
    program = """
import sys
from terrain_editor.files import syntax, text
from terrain_editor.files.collections import collection_file
assert syntax.parse_json(text.decode_document('["é"]'.encode()).text) == ["é"]
assert syntax.parse_toml(text.decode_document('a = "é"'.encode()).text) == {"a": "é"}
assert not {"chardet", "lxml", "odfdo", "openpyxl", "xlrd"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_opening_and_drawing_a_board_loads_no_other_program_s_format():
    program = """
import sys
from pathlib import Path
from terrain_editor.drawing import board
from terrain_editor.files import reading
from terrain_editor.files.stored import army_store, collection_store, theme_file
reading.read_file(Path(sys.argv[1]))
print(*sys.modules)
"""
    sample = Path(__file__).parents[1] / "samples" / "version-2" / "board-classic.json"
    loaded = subprocess.check_output([sys.executable, "-c", program, sample], text=True).split()
    unwanted = ("chardet", "lxml", "odfdo", "openpyxl", "wh40kdc", "xlrd")
    unwanted += ("terrain_editor.files.exchange", "terrain_editor.files.collections")
    assert [name for name in loaded if name.startswith(unwanted)] == []


def test_dots_and_brackets_in_a_comment_are_not_nesting():
    commented = f"# {'.' * 50} {'[' * 50}\n{THEME}"
    assert theme_from_bytes(commented.encode()) == theme_from_bytes(THEME.encode())


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (theme_from_bytes, b"a." * 200_000 + b"a = 1"),
        (theme_from_bytes, b"[" + b"a." * 200_000 + b"a]"),
        (theme_from_bytes, b"a = " + b"{a = " * 90_000),
        (layout_from_bytes, b'{"a":' * 1_000_000),
    ],
    ids=range(4),
)
def test_deep_nesting_is_refused_in_a_few_words(read, data):
    with pytest.raises(api.TerrainError, match=r"^It is nested too deep\.$"):
        read(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"a": 1,\n"b": 2\n"c": 3}', "broken on line 4"),
        ('{\n"a": "NaN",\n"b": Infinity}', "broken on line 3"),
        ('{\n"a": "open,\n"b": 2}', "broken on line 2"),
        ('{\n"a": [1, 2],\n"b": "hal', "cut short"),
        ('{\n"a": [1, 2],\n', "cut short"),
    ],
)
def test_broken_json_is_refused_with_its_line(text, cause):
    with pytest.raises(api.TerrainError, match=cause):
        layout_from_bytes(text.encode())


def test_written_json_keeps_points_on_one_line_and_text_as_it_is():
    value = {"outline": [(0, 1.5), (2e-7, -3)], "note": "[\n 1,\n 2\n ]", "none": [], "bare": {}}
    written = format_json(value)
    assert json.loads(written) == json.loads(json.dumps(value))
    assert b"\n  [0, 1.5], [2e-7, -3]\n" in written


def test_a_refusal_names_the_code_page_too():
    with pytest.raises(api.TerrainError, match=r"(?s)Row 3.*Windows-1252"):
        collection_from_bytes(list_with("Große Mühle").encode("cp1252") + b"x")


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (theme_from_bytes, 'name =\N{NO-BREAK SPACE}"Ours"', "special space"),
        (theme_from_bytes, "name = “Ours”", "curly quote"),
        (layout_from_bytes, '{"title": “Ours”}', "curly quote"),
    ],
)
def test_a_character_that_only_looks_right_is_named(read, text, cause):
    with pytest.raises(api.TerrainError, match=cause):
        read(text.encode())
