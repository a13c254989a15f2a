from pathlib import Path

from terrain_editor import api
from terrain_editor.files.stored.event_file import event_to_bytes
from tests.boards import block, board
from tests.pages import texts_of
from tests.rooms import owned, room


def test_boards_become_a_map_pack_but_an_event_is_no_board(run):
    api.save(board(block(20, 20)).but(title="Crossfire"), "a.json")
    Path("event.json").write_bytes(event_to_bytes(room([[owned("Knoll", "hill", 8, 6)]])))
    status, _, said = run("pack a.json 40kdc:bm-take-vs-take-01 --name Winter --round 2 -o m.pdf")
    assert (status, "--round has no effect" in said) == (0, True)
    cover, _, first, second = texts_of(Path("m.pdf").read_bytes())
    assert "Winter" in cover
    assert "Crossfire" in first
    assert "Take and Hold vs Take and Hold, layout A" in second
    assert run("pack a.json -o one.pdf")[0] == 0
    assert len(texts_of(Path("one.pdf").read_bytes())) == 3
    status, _, said = run("pack a.json event.json -o x.pdf")
    assert (status, "event.json" in said, Path("x.pdf").exists()) == (2, True, False)
    assert "--name has no effect" in run("pack event.json --name X --sections cards -o x.pdf")[2]
    assert run("pack a.json a.json -o x.html")[0] == 2
