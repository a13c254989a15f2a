import subprocess
import sys

import pytest

from terrain_editor import api
from terrain_editor.files.collections.collection_file import collection_from_bytes
from terrain_editor.files.reading import event_from_bytes, layout_from_bytes
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.theme_file import theme_from_bytes
from terrain_editor.files.text import decode_text
from terrain_editor.library.resources import resource
from terrain_editor.model import Board, Event, EventTable, Round
from tests.boards import block, board

THEME = resource("themes/temperate.toml").read_text(encoding="utf-8")
TABLES = (EventTable(1, board().table, boards=(Board(board()),)),)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1250", "Żółta wieża i gęsty świerkowy las"),
        ("iso8859-2", "Żółta wieża i gęsty świerkowy las"),
        ("cp1250", "Zřícenina věže a příkrý kopec"),
        ("cp1254", "Yıkık köşk ve çam ağaçları"),
        ("cp1251", "Старая башня и густой лес"),
        ("koi8-r", "Старая башня и густой лес"),
        ("cp932", "古い塔の廃墟と深い森"),
        ("cp1252", "Forêt"),
        ("cp1252", "Große Mühle"),
        ("cp1252", "Jo’s hill"),
        ("utf-8", "é"),
        ("utf-8", "~{<:Ky2;~} +AGEAYgBj-"),
        ("utf-8-sig", "é"),
        *((form, "古い塔 Холм") for form in ("utf-16", "utf-16-le", "utf-16-be")),
    ],
)
def test_every_kind_of_file_reads_in(encoding, name):
    listed = f"name,kind,size\r\nBarn,building,6x4\r\n{name},hill,9x6"
    assert collection_from_bytes(listed.encode(encoding)).items[1].name == name
    assert theme_from_bytes(THEME.replace("Temperate", name).encode(encoding)).name == name
    layout = board(block(20, 20)).but(title=name)
    assert layout_from_bytes(layout_to_bytes(layout).decode().encode(encoding)) == layout
    event = Event(name=name, seed=1, rounds=(Round(),), items=(), tables=TABLES)
    assert event_from_bytes(event_to_bytes(event).decode().encode(encoding)) == event


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "é"), ("cp1251", "Старая башня")])
def test_the_only_such_letters_may_come_last_in_a_large_file(encoding, name):
    text = "Barn,building,6x4\n" * 100_000 + name
    assert decode_text(text.encode(encoding)).endswith(f"\n{name}")


def test_a_picture_is_not_text():
    with pytest.raises(api.TerrainError, match="not a text file"):
        decode_text(b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)))


def test_our_own_files_need_no_detector():
    program = """
import sys
from terrain_editor.files import text
from terrain_editor.files.collections import collection_file
assert text.read_json('["é"]'.encode()) == ["é"]
assert text.read_toml('a = "é"'.encode()) == {"a": "é"}
assert not {"chardet", "openpyxl", "python_calamine"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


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
