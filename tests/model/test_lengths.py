import pytest
from hypothesis import given
from hypothesis import strategies as st

from terrain_editor.model import TerrainError
from terrain_editor.model.base.units import INCHES, Units
from terrain_editor.model.table import parse_table


@pytest.mark.parametrize(
    ("text", "inches"),
    [
        ("6.5", 6.5), ("6,5", 6.5), ('6 1/2"', 6.5), ("6½", 6.5), ("6-1/2 in", 6.5), ("3/4", 0.75),
        ("16cm", 16 / 2.54), ("150 MM", 150 / 25.4), ("4H", 240 / 25.4), ("2'", 24), (".5", 0.5),
    ],
)  # fmt: skip
def test_lengths_read_as_people_type_them(text, inches):
    assert INCHES.parse(text) == pytest.approx(inches)


@pytest.mark.parametrize(
    "text", ["", "six", "1/0", "nan", "1e9", "6 7", "1,200mm", "9" * 30, "4 miles"]
)
def test_what_is_no_length_is_refused(text):
    with pytest.raises(TerrainError):
        INCHES.parse(text)


@given(st.floats(0, 400), st.sampled_from(["in", "cm", "H"]))
def test_a_tape_reading_is_within_half_a_mark(inches, name):
    units = Units(name)
    assert abs(units.parse(units.tape_text(inches)) - inches) <= units.tape_step / 2 + 1e-9


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("6x4", "6×4 ft"), ("4X6", "6×4 ft"), ("4x8", "8×4 ft"), ("6'x4'", "6×4 ft"), ("72 × 48", "6×4 ft"),
        ("60x44in", "60×44 in"), ("180x120cm", "180×120 cm"), ("1,8 x 1,2 m", "180×120 cm"), ("6x44", "72×44 in"),
    ],
)  # fmt: skip
def test_table_sizes(text, label):
    assert parse_table(text).label == label


@pytest.mark.parametrize("text", ["6", "6x4x2", "0x4", "-6x4", "9000x48", "axb"])
def test_impossible_tables_are_refused(text):
    with pytest.raises(TerrainError):
        parse_table(text)
