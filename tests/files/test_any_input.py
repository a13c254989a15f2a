"""Mutated inputs give a usable value or a message. With --thorough, 10,000 go to each reader."""

import copy
import json
import random
import re
import tomllib
import zlib
from contextlib import suppress

import pytest
import tomli_w
from PySide6.QtCore import QSize

from terrain_editor import api
from terrain_editor.drawing.pictures import blank_image, board_image, image_bytes
from terrain_editor.files import png
from terrain_editor.files.collection_file import FIELDS, cells_of, collection_from_bytes
from terrain_editor.files.event_file import event_from_bytes
from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.spreadsheet import rows_to_bytes
from terrain_editor.files.theme_file import theme_from_bytes
from terrain_editor.model import limits
from terrain_editor.model.table import parse_table
from terrain_editor.model.units import INCHES
from terrain_editor.rules import play, registry
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import usual_design
from terrain_editor.rules.pieces.items import piece_of
from terrain_editor.sheets.pack import pack
from terrain_editor.sheets.printing import PAPERS
from terrain_editor.sheets.setup_sheet import setup_sheet
from tests.boards import board
from tests.files.test_collections import CLEAN, TEXT
from tests.files.test_samples import SAMPLES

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


def use(layout, chance):
    """A layout that was accepted must check, save, play, draw and print."""
    api.check(layout)
    registry.guides(layout)
    assert layout_from_bytes(layout_to_bytes(layout)) == layout
    with suppress(api.TerrainError):
        if procedure := play.under_way(layout):
            procedure.prompt().auto()
    if chance.random() < 0.15:
        board_image(layout, QSize(60, 40))
        setup_sheet(layout, PAPERS["a4"])
        api.analyse(layout, step=6)


def sample(pattern, chance):
    return chance.choice(sorted(SAMPLES.glob(pattern))).read_bytes()


def read_layout(chance):
    use(layout_from_bytes(mutated(sample("layout-*", chance), chance)), chance)


def read_geojson(chance):
    use(layout_from_bytes(mutated(sample("*.geojson", chance), chance)), chance)


def read_png(chance):
    picture = image_bytes(blank_image(QSize(2, 2)))
    layout_from_bytes(garbled(png.with_layout(picture, layout_to_bytes(board())), chance))


def read_event(chance):
    event = event_from_bytes(mutated(sample("event-*", chance), chance))
    if chance.random() < 0.15:
        assert list(pack(event, PAPERS["a4"]))


def read_theme(chance):
    theme = theme_from_bytes(
        mutated(sample("theme-*", chance), chance, tomllib.loads, tomli_w.dumps)
    )
    for variety in theme.pieces.values():
        assert build(usual_design(variety)).footprint.is_valid
    if chance.random() < 0.05:
        play.start(board().but(theme=theme), 1)


def read_collection(chance):
    data = (
        rows_to_bytes([FIELDS, *map(cells_of, CLEAN[:2])], "xlsx")
        if chance.random() < 0.03
        else TEXT.encode()
    )
    for item in collection_from_bytes(garbled(data, chance)).items:
        assert piece_of(item).footprint.area > 0


def read_length(chance):
    text = garbled(chance.choice((b'6 1/2"', b"16,5cm", b"4H")), chance)
    assert abs(INCHES.parse(text.decode(errors="replace"))) <= limits.COORDINATE


def read_table(chance):
    text = garbled(chance.choice((b"6x4", b"180x120cm", b"6'x4'")), chance)
    assert parse_table(text.decode(errors="replace")).depth >= limits.SMALLEST_TABLE


@pytest.mark.sweep
@pytest.mark.parametrize(
    "read",
    [
        read_layout,
        read_geojson,
        read_png,
        read_event,
        read_theme,
        read_collection,
        read_length,
        read_table,
    ],
)
def test_mutated_input(read, seeds):
    accepted, messages, failures = 0, set(), {}
    for seed in seeds(10_000):
        try:
            read(random.Random(seed))
            accepted += 1
        except api.TerrainError as error:
            messages.add(str(error))
        except Exception as error:
            failures.setdefault(repr(error)[:120], seed)
    assert not failures
    assert accepted
    assert all(10 < len(line) < 400 for message in messages for line in message.splitlines())


def with_piece(**changes):
    document = json.loads(sample("layout-1-devices*", random))
    return json.dumps(
        {**document, **{key: change(document) for key, change in changes.items()}}
    ).encode()


@pytest.mark.parametrize(
    ("read", "data", "limit"),
    [
        (layout_from_bytes, lambda: b" " * limits.FILE_BYTES + b"{}", "10 MB"),
        (layout_from_bytes, lambda: b"[" + b"[]," * 3_000_000 + b"0]", "lists and objects"),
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
    ids=range(7),
)
def test_input_past_a_limit_is_refused(read, data, limit):
    with pytest.raises(api.TerrainError, match=limit):
        read(data())
