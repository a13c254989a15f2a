"""One command gives a picture of every round's map, and touches no file of the user's."""

from pathlib import Path

import pypdf
import pytest
from PySide6.QtGui import QImage

from terrain_editor import api
from terrain_editor.files import folder_swap
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.model import Board, EventDetails, Round
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.round_pictures import list_round_pictures
from terrain_editor.sheets.pages.chat_picture import chat_picture
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.printing import PAPERS, Section, pdf_bytes
from tests.rooms import board_of, owned, room

HILL, KNOLL = owned("Big hill", "hill", 10, 8), owned("Knoll", "hill", 6, 5)
WOOD, WALL = owned("Copse", "wood", 6, 6), owned("Wall", "obstacle", 6, 1)
CUP = room([[HILL, WOOD], [KNOLL, WOOD]], "kings-of-war", rounds=2)


def export(run, event, flags=""):
    Path("cup.json").write_bytes(event_to_bytes(event))
    status, _, said = run(f"pack cup.json -o maps --format png {flags}")
    return status, said


def files():
    return {path.name: path.read_bytes() for path in sorted(Path("maps").iterdir())}


def names(event, **wanted):
    return [one.file_name for one in list_round_pictures(event, PackContents(**wanted))]


def test_the_names_tell_rounds_tables_and_dispositions_and_sort_in_order():
    assert names(CUP) == ["round-1.png", "round-2.png"]
    assert names(CUP, table=2, round=2) == ["round-2-table-2.png"]
    odd = room([[HILL, WOOD]] * 8 + [[HILL, WALL], [HILL, WOOD]], rounds=10)
    assert names(odd, round=2) == ["round-02.png", "round-02-table-09.png"]
    assert [name[:8] for name in names(odd)] == sorted(name[:8] for name in names(odd))
    chosen = names(CUP.but(rounds=(Round(), Round(letters="B"))), round=2)
    assert len(set(chosen)) == 15
    assert "round-2-disruption-vs-reconnaissance-layout-b.png" in chosen


def test_a_picture_says_what_it_is_and_has_the_readings_and_a_key(tmp_path):
    rounds = (Round(is_shared=True, mission="Pillage", time="9:30"),) * 2
    event = CUP.but(rounds=rounds, details=EventDetails(date="3 May"))
    first, _ = list_round_pictures(event, PackContents())
    picture = chat_picture(first.heading, first.make_content())
    page = Section("", "", [PageBlock(picture.size.height(), picture.paint)])
    (tmp_path / "a.pdf").write_bytes(pdf_bytes([page], PAPERS["a4"], ""))
    text = " ".join(pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    for words in ("Cup · 3 May", "Round 1 · Pillage", "All tables · 9:30", "15″", "14″"):
        assert words in text
    assert "1 Hill 2 Forest" in text
    assert "Big hill" not in text
    assert picture.size.height() < 1.2 * picture.size.width()  # A chat shrinks the longer side.


def test_a_picture_carries_no_layout(run):
    assert export(run, CUP, "--round 2") == (0, "Saved 1 picture in maps.\n")
    assert list(files()) == ["round-2.png"]
    assert QImage("maps/round-2.png").width() >= 1280
    with pytest.raises(api.TerrainError, match="carries no layout"):
        api.load("maps/round-2.png")


def test_only_its_own_pictures_that_are_out_of_date_are_removed(run):
    export(run, CUP)
    before = files()
    Path("maps/round-2 copy.png").write_bytes(before["round-2.png"])
    Path("maps/round-9.png").write_bytes(b"mine")
    export(run, CUP, "--round 1")
    assert files()["round-2.png"] == before["round-2.png"]

    other = Board(board_of([WOOD, HILL], "kings-of-war"))
    _, said = export(run, CUP.with_table(CUP.tables[0].with_board(1, other)), "--round 1")
    assert "Removed 1 earlier picture" in said
    assert list(files()) == ["round-1.png", "round-2 copy.png", "round-9.png"]


def test_a_picture_that_was_drawn_on_is_not_overwritten(run):
    export(run, CUP, "--round 2")
    image = QImage("maps/round-2.png")
    image.setPixel(0, 0, 0)
    image.save("maps/round-2.png")
    before = files()
    status, said = export(run, CUP)
    assert (status, files()) == (2, before)
    assert "round-2.png is in the way" in said


def test_a_full_disk_leaves_the_earlier_pictures(run, monkeypatch):
    export(run, CUP, "--round 1")
    before, write = files(), folder_swap.write_new_file_durably

    def fill_up(path, data, like):
        if path.name == "round-2.png" and data:
            raise OSError(28, "No space left on device")
        write(path, data, like=like)

    monkeypatch.setattr(folder_swap, "write_new_file_durably", fill_up)
    assert export(run, CUP.but(name="Plate"))[0] == 2
    assert files() == before


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("-o maps --format gif", "only be png"),
        ("-o maps.png --format png", "go in a folder"),
        ("-o cup.json --format png", "is a file"),
        ("-o maps --format png --round 3", "no round 3"),
        ("-o maps", "add --format png"),
    ],
)
def test_what_cannot_be_done_is_refused(run, flags, said):
    Path("cup.json").write_bytes(event_to_bytes(CUP))
    status, _, error = run(f"pack cup.json {flags}")
    assert (status, said in error) == (2, True)
    assert not list(Path().glob("maps*"))
