"""The key says what each piece really does, and stands in one place."""

import re

import pypdf
import pytest

from terrain_editor import api
from terrain_editor.analysis.sight.scene import Scene, usual_height
from terrain_editor.library.games import game_names, game_of, with_game_effects
from terrain_editor.model import Ground, Layout, Profile, Sight
from terrain_editor.sheets.content.effects import describe_effects
from terrain_editor.sheets.content.entries import TerrainKey
from terrain_editor.sheets.content.key import write_key
from terrain_editor.sheets.content.piece_notes import describe_pieces
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.text_runs import TextRun, share_out
from tests.boards import block, board
from tests.pages import text_of

KINDS = ("hill", "wood", "rough", "building", "bunker", "ruin", "obstacle", "crate")
BLOCKS = r"(?i)blocks sight|hides what|but not through"
SEEN_OVER = r"(?i)low enough to see over|does not (block sight|obscure)"


def alone(game, kind, **changes):
    """A board with one piece, as its game makes it and then as a user changes it, and its words."""
    layout = Layout(game=game)
    piece = with_game_effects(layout, block(30, 20, 8, 8, kind))
    piece = piece.but(parts=(piece.parts[0].but(**changes),))
    layout = layout.with_added_pieces(piece)
    return layout, " ".join(describe_effects(layout, piece.parts[0]).text.split())


def is_hidden(layout, start, end):
    return bool(Scene(layout).find_blocking_pieces(start, end))


@pytest.mark.parametrize("game", ["", *game_names()])
def test_what_the_key_says_of_sight_is_what_a_model_finds(game):
    changes = [{}, {"height": 1}, {"height": 9}, *({"sight": each, "height": 4} for each in Sight)]
    for kind, change in ((kind, change) for kind in KINDS for change in changes):
        layout, text = alone(game, kind, **change)
        last_word = text.rpartition("This one differs")[2]
        says_hidden = bool(re.search(BLOCKS, last_word)) and not re.search(SEEN_OVER, last_word)
        assert says_hidden == is_hidden(layout, (30, 5), (30, 35)), (kind, change, text)
        if re.search("see in and out|not what is on it", text) and "differs" not in text:
            assert not is_hidden(layout, (30, 5), (30, 20)), (kind, change, text)


@pytest.mark.parametrize("game", ["", *game_names()])
def test_a_hill_gives_its_height_and_the_view_from_it_and_is_no_wood(game):
    layout, text = alone(game, "hill")
    assert re.search(r"2 in high|Height [23]", text)
    assert text != alone(game, "wood")[1]
    eyes = usual_height(game_of(layout))
    wall = block(30, 26, 8, 1, "obstacle", part={"height": eyes})
    assert is_hidden(Layout(game=game).with_added_pieces(wall), (30, 20), (30, 45))
    sees_over = not is_hidden(layout.with_added_pieces(wall), (30, 20), (30, 45))
    assert sees_over == bool(re.search("A (model|unit) on it (stands higher|adds)", text))
    assert sees_over != ("no view over other terrain" in text)


def test_a_piece_that_departs_from_its_class_says_how():
    _, text = alone("old-world", "wood", ground=Ground.DANGEROUS, cover=0, sight=Sight.CLEAR)
    assert text.endswith(
        "This one is dangerous ground. This one gives no cover. This one does not block sight."
    )


def test_a_long_ruling_is_printed_once_and_a_fence_has_its_own_picture():
    layout = Layout(game="impetus")
    pieces = (with_game_effects(layout, block(9, 9, kind=kind)) for kind in ("wood", "rough"))
    marsh, wood, *_ = (line.text for line in write_key(layout.with_added_pieces(*pieces)))
    assert "half speed" in marsh
    assert wood.startswith("Wood. As Difficult ground, above. Within 1H")
    walls = (block(9, 9, kind="obstacle", part={"look": look}) for look in ("wall", "fence"))
    lines = [line for line in write_key(board(*walls)) if isinstance(line, TerrainKey)]
    assert [line.sample.look for line in lines] == ["wall", "fence"]


def test_a_piece_that_is_named_for_its_ground_is_not_said_twice():
    scrub = block(9, 9, kind="rough", part={"name": "Broken ground", "ground": Ground.BROKEN})
    assert write_key(board(scrub))[0].text == "Broken ground, 5+ cover."


def test_a_yards_armour_is_not_given_as_its_buildings():
    store = block(20, 20, part={"profile": Profile(armour=12)})
    fence = block(30, 20, kind="obstacle", part={"name": "Fence", "profile": Profile(armour=9)})
    layout = board(store.with_table_parts([*store.table_parts, *fence.table_parts]))
    assert describe_pieces(layout) == [
        "No. 1, Building: armour value 12",
        "No. 1, Building: Fence, armour value 9",
    ]


def run_of(lines, is_kept_together=False):
    return TextRun([PageBlock(10)] * lines, is_kept_together)


@pytest.mark.parametrize(
    ("before", "key", "heights", "left"),
    [
        (4, 5, [90, 0, 0], 0),
        (9, 5, [90, 40, 10], 0),
        (3, 10, [100, 30, 0], 0),
        (9, 10, [90, 0, 0], 10),
    ],
)
def test_a_key_is_whole_beside_the_map_or_under_it_or_on_the_next_page(before, key, heights, left):
    columns, left_over = share_out([run_of(before), run_of(key, True)], [100], [40, 40])
    assert ([column.height for column in columns], len(left_over)) == (heights, left)


def test_prose_goes_under_the_map_before_the_key_does():
    columns, _ = share_out([run_of(6), run_of(7, True)], [100], [40, 40])
    assert [column.height for column in columns] == [70, 40, 20]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("options", [{"table": "8x4"}, {"rules": "scatter"}], ids=str)
@pytest.mark.long_cases("letter")
def test_on_paper_no_other_text_comes_between_the_lines_of_the_key(options, paper, tmp_path):
    layout = api.generate(seed=3, **options)
    api.export(layout, tmp_path / "a.pdf", sheet="quick", paper=paper)
    [page] = pypdf.PdfReader(tmp_path / "a.pdf").pages
    lines = []
    text_of(page, visitor_text=lambda text, at, *_: lines.append((text.strip(), at[4], at[5])))
    [(_, left, top)] = [line for line in lines if line[0] == "Key"]
    last = " ".join(write_key(layout)[-1].text.split())
    [(_, x, y)] = [line for line in lines if " ".join(line[0].split()) == last]
    assert x >= left
    assert y <= top + 15
