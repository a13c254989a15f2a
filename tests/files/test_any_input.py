"""Mutated inputs give a usable value or a message. With --thorough, 10,000 go to each reader."""

import copy
import json
import random
import re
import tomllib
import zlib
from contextlib import suppress
from itertools import pairwise

import pytest
import tomli_w
from PySide6.QtCore import QSize

from terrain_editor import api
from terrain_editor.drawing.images.photos import image_bytes
from terrain_editor.drawing.images.pictures import blank_image, board_image
from terrain_editor.editing.reshaping import openings_of
from terrain_editor.files.collections.collection_file import FIELDS, collection_from_bytes, rows_of
from terrain_editor.files.collections.spreadsheet import rows_to_bytes
from terrain_editor.files.exchange.geojson import geojson_to_bytes
from terrain_editor.files.reading import event_from_bytes, layout_from_bytes
from terrain_editor.files.stored import png
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.theme_file import theme_from_bytes
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model.base import limits
from terrain_editor.model.base.units import INCHES
from terrain_editor.model.pieces.profile import Profile
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import playing, registry
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.export.pdfs import pack_as_pdf, sheets_as_pdf
from terrain_editor.sheets.paper.printing import PAPERS
from terrain_editor.sheets.phone import event_page
from tests.boards import block, board
from tests.files.test_collections import CLEAN, TEXT
from tests.files.test_samples_of_version_1 import SAMPLES

ODD = [
    *(None, True, 0, -1, 1, 2, 0.001, 13, 480, 4999, 1e308, 10**30, float("nan"), float("inf")),
    *("", "p1", "p99", "river", "crossing", "gate", "obstacle", "closed", "<b>🎲</b>", "x" * 6000),
    *([], {}, [[]], [0, 0], [[0, 0]], [[0, 0], [0, 0], [0, 0]], [[0, 0], [1, 1], [2, 2]]),
    *(
        [[0, 0], [4, 4], [4, 0], [0, 4]],
        [[0, 0], [0.02, 0], [0, 0.02]],
        [[-4999, -4999], [4999, 0], [0, 4999]],
    ),
]
NOISE = [
    b"",
    b"\0",
    b'"',
    b",",
    b";",
    b"\n",
    b"x",
    b"-",
    b"/0",
    b"nan",
    b"inf",
    b"1e999",
    b"9" * 400,
    b"\xff",
    "½٣²".encode(),
]


def places(value):
    """Every slot of a document, without the insides of long lists of points."""
    keys = (
        list(value)
        if isinstance(value, dict)
        else range(min(len(value), 4))
        if isinstance(value, list)
        else ()
    )
    for key in keys:
        yield value, key
        if key not in ("log",):
            yield from (
                places(value[key])
                if key not in ("outline", "path")
                else [(value[key], 0)] * bool(value[key] and isinstance(value[key], list))
            )


def restructured(document, chance):
    document = copy.deepcopy(document)
    slots = list(places(document))
    holder, key = chance.choice(slots)
    match chance.randrange(6):
        case 0:
            del holder[key]
        case 1:
            other, other_key = chance.choice(slots)
            holder[key] = copy.deepcopy(other[other_key])
        case 2 if isinstance(holder, list):
            holder.append(holder[key])
        case _:
            holder[key] = chance.choice(ODD)
    return document


def garbled(data, chance):
    at = chance.randrange(len(data) + 1)
    match chance.randrange(4):
        case 0:
            return data[: chance.choice((0, at))]
        case 1:
            return data[:at] + bytes([chance.randrange(256)]) + data[at + 1 :]
    word = re.match(rb"[\w.]*", data[at:]).end() * chance.randrange(2)
    return data[:at] + chance.choice(NOISE) + data[at + word :]


def mutated(data, chance, read=json.loads, write=json.dumps):
    if chance.random() < 0.8:
        with suppress(TypeError):  # TOML has no null.
            return write(restructured(read(data.decode()), chance)).encode()
    return garbled(data, chance)


def sample(pattern, chance):
    return chance.choice(sorted(SAMPLES.glob(pattern))).read_bytes()


def any_layout(chance):
    return mutated(sample("[bg]*-*.json", chance), chance)


def any_geojson(chance):
    return mutated(sample("*.geojson", chance), chance)


def any_png(chance):
    picture = image_bytes(blank_image(QSize(2, 2)))
    return garbled(png.with_layout(picture, layout_to_bytes(board())), chance)


def any_event(chance):
    return mutated(sample("event.json", chance), chance)


def any_theme(chance):
    return mutated(sample("theme.toml", chance), chance, tomllib.loads, tomli_w.dumps)


def any_collection(chance):
    if chance.random() < 0.03:
        return garbled(rows_to_bytes([FIELDS, *rows_of(CLEAN[:2])], "xlsx"), chance)
    return garbled(TEXT.encode(), chance)


def any_text(*texts):
    return lambda chance: garbled(chance.choice(texts), chance).decode(errors="replace")


def use_layout(layout, fully):
    api.check(layout)
    registry.list_guides(layout)
    assert layout_from_bytes(layout_to_bytes(layout)) == layout
    if procedure := playing.current_procedure(layout):
        try:
            procedure.prompt().auto()
        except api.TerrainError as error:  # A table that has shrunk may have no room.
            assert "larger table" in str(error)  # noqa: PT017
    if fully:
        board_image(layout, QSize(60, 40))
        sheets_as_pdf([layout], PAPERS["a4"], ExportOptions(log=True))
        api.analyse(layout, step=6)


def use_event(event, fully):
    assert event_from_bytes(event_to_bytes(event)) == event
    if fully:
        pack_as_pdf(event, PAPERS["a4"], PackContents())
        event_page(event)


def use_theme(theme, fully):
    for variety in theme.pieces.values():
        assert build(usual_design(variety)).footprint.is_valid
    use_layout(board().but(theme=theme), fully=False)
    if fully:
        playing.start(board().but(theme=theme), 1)


def use_collection(collection, _):
    for item in collection.items:
        assert piece_of(item).footprint.area > 0


def use_length(inches, _):
    assert abs(inches) <= limits.COORDINATE


def use_table(table, _):
    assert table.depth >= limits.SMALLEST_TABLE


READERS = {
    "layout": (any_layout, layout_from_bytes, use_layout),
    "geojson": (any_geojson, layout_from_bytes, use_layout),
    "png": (any_png, layout_from_bytes, use_layout),
    "event": (any_event, event_from_bytes, use_event),
    "theme": (any_theme, theme_from_bytes, use_theme),
    "collection": (any_collection, collection_from_bytes, use_collection),
    "length": (any_text(b'6 1/2"', b"16,5cm", b"4H"), INCHES.parse, use_length),
    "table": (any_text(b"6x4", b"180x120cm", b"6'x4'"), parse_table, use_table),
}


@pytest.mark.sweep(long=True)
@pytest.mark.parametrize("name", READERS)
def test_mutated_input(name, seeds):
    """Only the reader may refuse. Printing is slow, so at most 30 are printed."""
    make, read, use = READERS[name]
    accepted, messages, failures = 0, set(), {}
    for seed in seeds(10_000, quick=100):
        data = make(random.Random(seed))
        try:
            try:
                value = read(data)
            except api.TerrainError as error:
                messages.add(str(error))
                continue
            use(value, accepted % 10 == 0 and accepted < 300)
            accepted += 1
        except Exception as error:
            failures.setdefault(repr(error)[:120], seed)
    assert not failures
    assert accepted
    assert messages
    assert all(10 < len(line) < 400 for message in messages for line in message.splitlines())


SQUARE = [[10, 10], [14, 10], [14, 14], [10, 14], [10, 10]]


def feature(geometry="Polygon", coordinates=(SQUARE,), **properties):
    shape = geometry and {"type": geometry, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": shape}


def geojson(*features):
    return json.dumps({"table": {"width": 72, "depth": 48}, "features": features}).encode()


@pytest.mark.parametrize(
    "features",
    [
        [feature(role="road", path=[[-4999, -4999], [4999, 0]])],
        [feature(role="road", path=[[10, 10], [10.001, 10]])],
        [
            feature(piece="a"),
            feature(coordinates=[[[-4999, 0], [-4999, 1], [-4998, 0]]], piece="a"),
            feature(coordinates=[[[90, 0], [400, 0], [400, 300]]], piece="a"),
        ],
        [feature(name="n" * 4000)] * 1300,
    ],
    ids=["a far path", "too wide for its path", "a far part", "too large once saved"],
)
def test_geojson_that_could_not_be_saved_and_reopened_is_refused(features):
    with pytest.raises(api.TerrainError, match="more than a layout can hold"):
        layout_from_bytes(geojson(*features))


def test_geojson_points_lines_and_null_geometries_are_skipped():
    others = [
        feature("Point", [1, 2], role="note", player="both"),
        feature("MultiPoint", [[1, 2]]),
        feature("LineString", SQUARE, role="arrow"),
        feature("MultiLineString", [SQUARE]),
        feature(None),
    ]
    assert [each.centre for each in layout_from_bytes(geojson(*others, feature())).pieces] == [
        (12, 12)
    ]


@pytest.mark.parametrize("way", [1, -1])
def test_geojson_rings_are_wound_as_the_standard_asks_and_doors_stay(way):
    outline, hole = ((0, 0), (6, 0), (6, 4), (0, 4)), ((1, 1), (2, 1), (2, 2))
    details = {
        "outline": (outline[0], *outline[1:][::way]),
        "holes": (hole[::way],),
        "profile": Profile(doors=(0.1,), fire_points=(0.4,)),
    }
    layout = board(block(23, 22, part=details))
    data = geojson_to_bytes(layout)
    for each in json.loads(data)["features"]:
        areas = [
            sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise(ring))
            for ring in each["geometry"]["coordinates"]
        ]
        assert [area > 0 for area in areas] == [True] + [False] * len(areas[1:])
    before, after = (
        [value for *_, at in openings_of(each.pieces[0].table_parts[0]) for value in at]
        for each in (layout, layout_from_bytes(data))
    )
    assert (len(after), after) == (4, pytest.approx(before, abs=1e-3))


def test_geojson_keeps_every_property_that_version_1_wrote_but_due():
    data = (SAMPLES / "board.geojson").read_bytes()
    old, new = json.loads(data), json.loads(geojson_to_bytes(layout_from_bytes(data)))
    for was, now in zip(old.pop("features"), new.pop("features"), strict=True):
        was["properties"].pop("due", None)
        assert now["properties"].items() >= was["properties"].items()
    assert new.pop("editor").items() >= old.pop("editor").items()
    assert new.items() >= old.items()


def with_piece(**changes):
    document = json.loads(sample("board-devices.json", random))
    return json.dumps(
        {**document, **{key: change(document) for key, change in changes.items()}}
    ).encode()


@pytest.mark.parametrize(
    ("read", "data", "limit"),
    [
        (layout_from_bytes, lambda: b" " * limits.FILE_BYTES + b"{}", "10 MB"),
        (layout_from_bytes, lambda: b"[" + b"[]," * 3_000_000 + b"0]", "neither"),
        (layout_from_bytes, lambda: b"[" * 100_000, "nested"),
        (layout_from_bytes, lambda: b'{"features":' * 100_000, "nested"),
        (
            layout_from_bytes,
            lambda: with_piece(pieces=lambda old: old["pieces"][-1:] * 2001),
            "2000",
        ),
        (layout_from_bytes, lambda: with_piece(table=lambda _: {"width": 481, "depth": 48}), "480"),
        (
            layout_from_bytes,
            lambda: (
                png.SIGNATURE
                + b"\x7f\0\0\0zTXtterrain-editor-layout\0\0"
                + zlib.compress(b"0" * 50_000_000)
            ),
            "10 MB",
        ),
        (theme_from_bytes, lambda: b"a = " + b"[" * 9000, "nested"),
        (collection_from_bytes, lambda: TEXT.encode() + b"a,hill,1,1\n" * 100_000, "5,000 rows"),
    ],
    ids=range(9),
)
def test_input_past_a_limit_is_refused(read, data, limit):
    with pytest.raises(api.TerrainError, match=limit):
        read(data())
