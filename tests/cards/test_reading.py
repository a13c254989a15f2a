"""Cards of known boards are read back, in every style and however they were spoilt."""

import itertools
import math
import re

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from terrain_editor import api
from terrain_editor.files.exchange.warhammer_40k.published import published_layouts
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.sheets.content.key import describe_feature_heights
from tests.drawn_cards import (
    STYLES,
    as_photographed,
    as_shared,
    draw_card,
    fields_board,
    list_errors,
    ruins_board,
    write_page,
)


@pytest.fixture
def trace(tmp_path):
    """Reads a picture, and gives the board and the remarks on it."""

    def read(image, **options):
        image.save(str(tmp_path / "card.bmp"))
        remarks = []
        return api.trace(tmp_path / "card.bmp", remark=remarks.append, **options), remarks

    return read


def spoil(how, image, corners, seed=0):
    if how == "photo":
        return as_photographed(image, corners, seed)[0]
    return as_shared(image) if how == "jpeg" else image


def walls_of(board):
    return shapely.union_all(
        [part.shape for piece in board.terrain for part in piece.table_parts[1:]]
    )


def test_a_clean_card_gives_the_very_board(trace):
    board = ruins_board()
    traced, remarks = trace(draw_card(board, STYLES["hatched"])[0], game="40k-10")
    assert remarks == [
        "No mission could be read from the card, so it is Dawn of War until you choose."
    ]
    errors = zip(board.terrain, list_errors(traced, board), strict=True)
    assert all(error < (0.15 if piece.angle % 90 else 1e-3) for piece, error in errors)
    assert sorted(piece.name.split()[0] for piece in traced.terrain) == (
        ["Large"] * 6 + ["Medium"] * 2 + ["Small"] * 4
    )
    assert traced.symmetry == "turn"
    assert all(piece.twin for piece in traced.terrain)
    assert {piece.parts[0].height for piece in traced.terrain if "Small" in piece.name} == {2}
    assert walls_of(traced).hausdorff_distance(walls_of(board)) < 0.45
    assert not [finding for finding in api.check(traced) if finding.is_open_error]
    assert describe_feature_heights(traced) == "Ruin wall, 5\xa0in\xa0high."


@pytest.mark.parametrize(
    ("style", "how"), [("bright", "photo"), ("zoned", "jpeg"), ("night", "jpeg")]
)
@pytest.mark.long_cases("night")
def test_a_spoilt_card_gives_every_footprint_and_nothing_else(trace, style, how):
    board = ruins_board()
    traced, _ = trace(spoil(how, *draw_card(board, STYLES[style])), game="40k-10")
    assert len(traced.terrain) == 12
    assert max(list_errors(traced, board)) < 0.3
    shapes = [piece.footprint for piece in traced.terrain]
    assert max((first & second).area for first, second in itertools.combinations(shapes, 2)) < 0.01
    assert traced.deployment == ("hammer-and-anvil" if style == "zoned" else "dawn-of-war")


def test_without_a_set_the_card_gives_the_table_and_the_sizes(trace):
    board = ruins_board()
    traced, remarks = trace(draw_card(board, STYLES["night"])[0])
    assert (traced.table, len(traced.terrain)) == (board.table, 12)
    assert max(list_errors(traced, board)) < 0.2
    assert "taken to be 60×44 in" in remarks[0]
    assert "the set for Warhammer 40,000, 10th edition" in remarks[1]
    assert [remark.partition(" (")[0] for remark in remarks[3:]] == [
        "Colour 1",
        "Colour 2",
        "Colour 3",
    ]


def test_drawn_pieces_keep_simple_outlines_and_take_their_kinds_from_their_colours(trace):
    board = fields_board()
    style = STYLES["booklet"]._replace(paints=("#707070", "#b0905a", "#5a8a3c"), has_logos=True)
    traced, _ = trace(draw_card(board, style, 9)[0], game="old-world", kinds={1: "rough"})
    assert len(traced.terrain) == 5
    assert max(list_errors(traced, board)) < 0.9
    assert max(len(piece.parts[0].outline) for piece in traced.terrain) <= 40
    assert sorted(piece.kind for piece in traced.terrain) == [
        "building",
        "rough",
        "rough",
        "wood",
        "wood",
    ]
    assert traced.symmetry == "none"


def test_a_collection_lends_its_pieces_at_their_own_sizes(trace, tmp_path):
    rows = ["Old oaks,wood,10.5,7,2", "Big hill,hill,12,8,1", "Inn,building,7.5,4.5,1"]
    (tmp_path / "shelf.csv").write_text("\n".join(["name,kind,width,depth,quantity", *rows]))
    style = STYLES["booklet"]._replace(paints=("#707070", "#b0905a", "#5a8a3c"))
    image, _ = draw_card(board := fields_board(), style, 9)
    traced, _ = trace(image, game="old-world", collection=tmp_path / "shelf.csv")
    assert sorted(piece.parts[0].item for piece in traced.terrain) == [
        "",
        "Big hill",
        "Inn",
        "Old oaks",
        "Old oaks",
    ]
    assert max(list_errors(traced, board)) < 0.7


@pytest.mark.sweep(long=True)
def test_the_right_item_stands_the_right_way_round(trace):
    board = api.generate(game="40k-11", seed=1)
    traced, _ = trace(draw_card(board, STYLES["zoned"])[0], game="40k-11")
    assert max(list_errors(traced, board)) < 0.5
    for piece in board.terrain:
        read = min(traced.terrain, key=lambda other: math.dist(other.centre, piece.centre))
        assert read.name.split()[:2] == piece.name.split()[:2]
        if "Large" not in piece.name and "Wedge" not in piece.name:  # Theirs are paired anew.
            assert read.name == piece.name
        tall = [
            shapely.union_all([part.shape for part in one.table_parts[1:] if part.height > 4])
            for one in (piece, read)
        ]
        assert tall[0].is_empty or tall[0].distance(tall[1]) < 0.3
    assert {area.role for area in traced.objectives} == {"home", "expansion", "centre"}


def named_features(board):
    return [part for piece in board.terrain for part in piece.table_parts[1:]]


@pytest.mark.sweep(long=True)
def test_a_card_of_a_published_layout_gets_its_lettered_ruins_its_joins_and_its_mission(trace):
    title = "Disruption vs Disruption, layout A"
    [board] = (api.load(f"40kdc:{one.id}") for one in published_layouts() if one.name == title)
    traced, remarks = trace(draw_card(board, STYLES["night"])[0], game="40k-11")
    assert remarks[0] == f"This is the published {title}, so its features come from that."
    assert (traced.deployment, traced.symmetry) == ("crucible-of-battle", "turn")
    assert traced.credit.startswith("Powered by 40kdc-data")
    assert len(named_features(traced)) == len(named_features(board))
    for part in named_features(board):
        alike = [other.shape for other in named_features(traced) if other.name == part.name]
        assert min(shapely.hausdorff_distance(alike, part.shape)) < 0.8
    roles = sorted((area.role, len(area.pieces)) for area in traced.objectives)
    assert roles == [("centre", 2), *[("expansion", 1)] * 2, *[("home", 1)] * 2]
    assert not api.check(traced)

    home = next(piece for piece in board.terrain if piece.parts[0].objective == "home")
    altered = board.with_pieces([home.moved(-1.5, 0)])
    traced, remarks = trace(draw_card(altered, STYLES["night"])[0], game="40k-11")
    assert (traced.title, traced.credit) == ("", "")
    assert remarks[0] == "Letters are not read, so check where Ruin CD and Ruin EF stand."


def test_markers_go_to_the_rings_on_the_card_and_stay_where_it_has_none(trace):
    image, _ = draw_card(ruins_board(), STYLES["hatched"])
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("black"), 1.5))
        for at in ((14, 33.5), (46, 10.5)):
            painter.drawEllipse(QPointF(*at) * 15, 3.79 * 15, 3.79 * 15)
    traced, _ = trace(as_shared(image), game="40k-10", deployment="crucible-of-battle")
    markers = {(piece.x, piece.y) for piece in traced.of_kind("objective")}
    assert markers == {(30, 22), (14, 33.5), (46, 10.5), (20, 8), (40, 36)}


def test_a_blot_that_is_pointed_out_among_a_sets_pieces_is_doubtful(trace):
    image, _ = draw_card(ruins_board(), STYLES["night"])
    with QPainter(image) as painter:
        painter.setPen(QPen(QColor("#c040c0"), 18, c=Qt.PenCapStyle.RoundCap))
        painter.drawPolyline([QPointF(115, 560), QPointF(135, 580), QPointF(155, 560)])
    traced, remarks = trace(image, game="40k-10", samples=[(135, 578), (95, 385)])
    [blot] = (piece for piece in traced.terrain if math.dist(piece.centre, (9, 38)) < 1)
    assert [
        remark for remark in remarks if remark.startswith("Doubtful") and f"({blot.id})" in remark
    ]


def test_samples_choose_the_colours(trace):
    image, _ = draw_card(ruins_board(), STYLES["night"])
    traced, remarks = trace(image, game="40k-10", corners=[(900, 660), (0, 0)], samples=[(95, 385)])
    assert [piece.name for piece in traced.terrain] == ["Small ruin"] * 4
    assert remarks[0] == "The game's set has 8 more pieces."


def test_a_piece_without_a_twin_is_doubtful(trace):
    board = ruins_board()
    board = board.without_pieces([board.terrain[-1].id])
    traced, remarks = trace(draw_card(board, STYLES["night"])[0], game="40k-10")
    assert (len(traced.terrain), traced.symmetry) == (11, "none")
    assert "at 6.2, 25.8 in, as it has no twin" in remarks[-1]


def test_zones_that_are_only_outlined_give_the_mission_and_labels_are_no_walls(trace):
    board = deploy(ruins_board(), "crucible-of-battle")
    image, _ = draw_card(board, STYLES["bright"]._replace(walls="", has_logos=False))
    with QPainter(image) as painter:
        painter.setPen(QPen(QColor("black"), 2))
        for zone in board.zones:
            painter.drawPolygon([QPointF(15 * x, 15 * y) for x, y in zone.outline])
        painter.setFont(QFont("", 11, QFont.Weight.Bold))
        for piece in board.terrain:
            painter.drawText(QPointF(15 * piece.x - 24, 15 * piece.y + 5), "RUINS")
    traced, remarks = trace(image, game="40k-10")
    assert (traced.deployment, remarks) == ("crucible-of-battle", [])
    assert {part.name for piece in traced.terrain for part in piece.parts[1:]} == {"Ruined wall"}


def test_the_areas_with_badges_are_the_objectives(trace):
    board = api.generate(game="40k-11", seed=1)
    large = [piece for piece in board.terrain if "Large" in piece.name]
    image, _ = draw_card(board, STYLES["night"])
    with QPainter(image) as painter:
        painter.setBrush(QColor("#a02070"))
        for piece in large:
            painter.drawEllipse(QPointF(*piece.centre) * 15, 22, 22)
    traced, _ = trace(image, game="40k-11", deployment="search-and-destroy")
    marked = [
        piece for piece in traced.terrain if piece.parts[0].objective in ("home", "expansion")
    ]
    assert [piece.name.split()[0] for piece in marked] == ["Large"] * 4


def test_of_two_cards_on_a_page_the_upper_is_read_and_the_other_is_named(trace):
    page = QImage(1000, 1500, QImage.Format.Format_RGB32)
    page.fill(QColor("white"))
    with QPainter(page) as painter:
        painter.drawImage(50, 40, draw_card(ruins_board(), STYLES["hatched"])[0])
        painter.drawImage(50, 790, draw_card(ruins_board(), STYLES["night"])[0])
    traced, remarks = trace(page, game="40k-10")
    assert max(list_errors(traced, ruins_board())) < 0.2
    corners = [float(number) for number in re.findall(r"\d+", remarks[0])]
    assert corners == pytest.approx([50, 790, 950, 1450], abs=3)


def make_other_picture(what):
    image = QImage(
        *{"dot": (1, 1), "strip": (4000, 3)}.get(what, (600, 400)), QImage.Format.Format_RGB32
    )
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        if what == "text":
            painter.scale(9, 9)
            write_page(painter, 66, 44)
        for bar in range(6 * (what == "chart")):
            painter.fillRect(
                QRectF(50 + 90 * bar, 360, 55, -50 - 37 * (bar * 2 % 5)), QColor("teal")
            )
        chance = np.random.default_rng(0)
        for x, y, *colour in chance.integers(0, 255, (400 * (what == "mosaic"), 5)).tolist():
            painter.fillRect(QRectF(2.3 * x, 1.5 * y, 70, 50), QColor(*colour))
    return as_shared(image, noise=90) if what == "noise" else image


@pytest.mark.parametrize("what", ["dot", "strip", "text", "chart", "mosaic", "noise"])
@pytest.mark.long_cases("noise", "mosaic")
def test_a_picture_that_is_no_card_is_refused(trace, what):
    with pytest.raises(api.TerrainError, match=r"no frame|not look like a layout card"):
        trace(make_other_picture(what))


@pytest.mark.sweep(long=True)
def test_nine_footprints_in_ten_are_found_on_cards_of_any_style(trace):
    boards = [api.generate(game=game, seed=2) for game in ("40k-10", "aos-4", "kings-of-war")]
    boards += [api.load(f"40kdc:{entry.id}") for entry in published_layouts()[:45:15]]
    found = wanted = false = 0
    for (row, board), (column, style) in itertools.product(
        enumerate(boards), enumerate(STYLES.values())
    ):
        how = ("clean", "jpeg", "photo")[(row + column) % 3]
        traced, _ = trace(spoil(how, *draw_card(board, style), row), game=board.game)
        shapes = np.array([piece.table_parts[0].shape for piece in traced.terrain])
        hits = sum(
            (shapely.area(shapes & true) / shapely.area(shapes | true)).max() > 0.72
            for true in (piece.table_parts[0].shape for piece in board.terrain)
        )
        found, wanted, false = found + hits, wanted + len(board.terrain), false + len(shapes) - hits
    print(f"{found} of {wanted} found, and {false} false")
    assert found > 0.9 * wanted
    assert false < 0.03 * wanted
