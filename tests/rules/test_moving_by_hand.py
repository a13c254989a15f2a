"""Who answers for a breach, where a piece may be moved, and the agreement to shift pieces."""

from pathlib import Path
from random import Random

import pypdf
import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.editing.arranging import carry_stacked_pieces
from terrain_editor.editing.symmetry import pair_twins, sync_twins
from terrain_editor.gui.canvas.tools.allowed_region import find_allowed_region
from terrain_editor.library.games import game_names
from terrain_editor.rules.checks.blame import list_breaches, number_moves
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rulesets import new_board, playing, registry
from terrain_editor.rulesets.repair import cure_breaches
from tests.boards import block, board, broken, course, errors
from tests.pages import text_of

HAMLET = Path(__file__).parents[1] / "samples" / "hamlet.json"


def dragged(layout, pieces, to):
    """The board after the first piece's centre is dragged to a point, and the order of moves."""
    x, y = pieces[0].centre
    by_hand = layout.with_pieces(piece.moved(to[0] - x, to[1] - y) for piece in pieces)
    after = sync_twins(layout, carry_stacked_pieces(layout, by_hand))
    return after, number_moves({}, layout, by_hand, after)


def in_error(layout, order):
    return [each for each in list_breaches(layout, api.check(layout), order) if each.is_error]


def is_lit(layout, point, count=1):
    return find_allowed_region(layout, layout.pieces[:count]).contains(shapely.Point(point))


@pytest.fixture(scope="module")
def ruins_moved():
    layout = api.load(HAMLET)
    return dragged(layout, [layout.piece("p12")], (71.5, 5.9))[0]


@pytest.fixture(scope="module")
def shifted(ruins_moved):
    return registry.rulebook(ruins_moved).agree(ruins_moved, api.check(ruins_moved)[:1])


def test_a_board_reopened_in_breach_marks_the_piece_that_explains_most(ruins_moved, tmp_path):
    api.save(ruins_moved, tmp_path / "board.json")
    [breach] = in_error(api.load(tmp_path / "board.json"), {})
    assert (breach.piece.id, len(breach.findings)) == ("p12", 3)


def test_a_piece_that_comes_between_generators_answers_for_it():
    layout = api.generate(seed=1, add=["generators"])
    first, second = (piece.centre for piece in layout.of_kind("generator")[:2])
    layout = layout.without_pieces([p.id for p in layout.pieces if p.kind != "generator"])
    layout = layout.with_added_pieces(block(2, 2, 2, 2))
    middle = [(a + b) / 2 for a, b in zip(first, second, strict=True)]
    [breach] = in_error(*dragged(layout, layout.pieces[-1:], middle))
    assert (breach.piece.kind, breach.lines[0][:8]) == ("building", "It hides")


@pytest.mark.parametrize("suffix", ["json", "geojson"])
def test_the_agreement_to_shift_is_saved(shifted, tmp_path, suffix):
    (api.save if suffix == "json" else api.export)(shifted, tmp_path / f"board.{suffix}")
    reopened = api.load(tmp_path / f"board.{suffix}")
    assert not errors(dragged(reopened, [reopened.piece("p7")], (40, 38))[0])


def test_the_agreement_to_shift_is_printed_once(shifted, tmp_path):
    api.export(shifted, tmp_path / "sheet.pdf")
    api.export(shifted, tmp_path / "page.html")
    paper = " ".join(text_of(page) for page in pypdf.PdfReader(tmp_path / "sheet.pdf").pages)
    for text in (paper, (tmp_path / "page.html").read_text(encoding="utf-8")):
        assert " ".join(text.split()).count("Any piece may be shifted") == 1
        assert "Still open" not in text


def test_no_new_board_inherits_the_agreement_to_shift(shifted):
    assert not new_board.clear_for_rolling(shifted).agreements
    assert not new_board.blank_board(shifted, {}, {}).agreements


def test_shifting_is_offered_once_the_last_turn_is_taken(ruins_moved):
    finding, rulebook = api.check(ruins_moved)[0], registry.rulebook(ruins_moved)
    assert not rulebook.find_waiver(playing.start(board(), 1, (1, 2)), finding)
    assert rulebook.find_waiver(playing.start_add_on(ruins_moved, "gates", (1,)), finding)


def test_the_lit_area_respects_agreements():
    legal = board(block(20, 30, player=1, turn=1), block(40, 44, player=1, turn=3))
    north, far_north, overhanging = (20, 15), (20, 5), (1, 30)
    assert [is_lit(legal, at) for at in ((9, 30), north, (20, 40), overhanging)] == [1, 0, 0, 0]
    astray = dragged(legal, legal.pieces[:1], north)[0]
    one_breach = agree(astray, api.check(astray))
    assert [is_lit(one_breach, at) for at in (north, far_north)] == [1, 0]
    shifting = registry.rulebook(astray).agree(astray, api.check(astray))
    assert [is_lit(shifting, at) for at in (north, far_north, (38, 44))] == [1, 1, 0]
    astray = dragged(legal, legal.pieces[:1], overhanging)[0]
    assert is_lit(agree(astray, api.check(astray)), (1, 34))


def test_of_two_pieces_dragged_together_either_may_be_in_the_battle_zone():
    layout = board(block(20, 34, player=1, turn=1), block(40, 40, player=1, turn=3))
    assert [is_lit(layout, (20, y), 2) for y in (26, 34, 38)] == [1, 1, 0]


def test_a_hilltop_is_lit_for_what_can_stand_on_it_and_a_river_has_no_lit_area():
    layout = board(block(5, 5, 2, 2), block(30, 24, 10, 10, "hill"), course((60, 0), (60, 48)))
    assert [is_lit(layout, (x, 24)) for x in (23, 25, 27, 60)] == [1, 0, 1, 0]
    assert find_allowed_region(layout, layout.pieces[2:]) is None


@pytest.mark.parametrize(
    ("symmetry", "twin", "meeting", "clear"),
    [
        ("turn", (62, 38), (35, 23), (35, 10)),
        ("north-south", (10, 38), (60, 23), (35, 21)),
        ("west-east", (62, 10), (35, 40), (33, 23)),
    ],
)
def test_a_piece_is_kept_off_its_own_twin(symmetry, twin, meeting, clear):
    layout = pair_twins(board(block(10, 10), block(*twin), rules=""), symmetry)
    assert broken(dragged(layout, layout.pieces[:1], meeting)[0]) == ["overlap"]
    assert (is_lit(layout, meeting), is_lit(layout, clear)) == (False, True)


def test_a_hill_that_a_piece_must_keep_away_from_is_not_lit_to_stand_on():
    small, hill = block(10, 10, 5, 5, "wood", turn=2), block(50, 30, 12, 12, "hill", turn=1)
    assert not is_lit(board(small, hill, rules="impetus"), (50, 30))
    assert is_lit(board(small, hill, rules="tournament"), (50, 30))


@pytest.mark.parametrize(
    ("game", "mission", "barred", "free"),
    [
        ("old-world", "command-and-control", (42, 24), (12, 24)),
        ("horus-heresy", "heart-of-battle-dawn-of-war", (70, 2), (12, 24)),
    ],
)
def test_what_a_mission_fixes_is_bound_like_the_rest_once_it_moves(game, mission, barred, free):
    layout = bare_board(None, None, deployment=mission, game=game)
    assert not errors(layout)
    assert errors(dragged(layout, layout.pieces[:1], barred)[0])
    assert (is_lit(layout, barred), is_lit(layout, free)) == (False, True)


def test_fix_it_moves_a_hangar_whole():
    layout = api.generate(seed=2, table="8x4", add=["crates"], settings={"crates": "hangar"})
    floor = next(iter(layout.floors.values()))
    pieces = [floor, *map(layout.piece, layout.floors)]
    after, order = dragged(layout, pieces, layout.of_kind("wood")[0].centre)
    cured = cure_breaches(after, in_error(after, order), order)
    assert (bool(errors(after)), errors(cured)) == (True, [])
    across = [cured.piece(piece.id).x - piece.x for piece in pieces]
    assert across == pytest.approx(across[:1] * len(pieces), abs=0.001)


def make_board(seed):
    """Goes round the rule sets, the add-ons and then the games."""
    ways = [{"rules": name} for name in registry.RULE_SETS]
    ways += [{"add": ["generators", "gates", "crates"]}, *({"game": name} for name in game_names())]
    return api.generate(seed=seed, **ways[seed % len(ways)])


@pytest.mark.sweep
def test_a_release_in_the_lit_area_breaks_nothing_and_outside_only_the_moved_answer(seeds):
    tried = fixed = 0
    for seed in seeds(56, quick=3):
        layout, chance = make_board(seed), Random(seed)
        loose = [p for p in layout.pieces if p.kind != "decoration" and not p.parts[0].bends]
        for count in (1, 1, 2):
            pieces = chance.sample(loose, count)
            if pieces[0].twin == pieces[-1].id:
                continue
            region = find_allowed_region(layout, pieces)
            corners = shapely.get_coordinates(region).tolist()
            for corner in chance.sample(corners, min(8, len(corners))):
                assert not errors(dragged(layout, pieces, corner)[0]), (seed, pieces[0].id, corner)
                tried += 1
            anywhere = chance.uniform(0, layout.table.width), chance.uniform(0, layout.table.depth)
            after, order = dragged(layout, pieces, anywhere)
            breaches = in_error(after, order)
            assert all(breach.piece not in layout.pieces for breach in breaches), seed
            if (
                count == 1
                and corners
                and [breach.piece.id for breach in breaches] == [pieces[0].id]
            ):
                cured = cure_breaches(after, breaches, order)
                assert not errors(sync_twins(after, carry_stacked_pieces(after, cured))), seed
                fixed += 1
    assert (tried > 40, fixed > 2) == (True, True)
