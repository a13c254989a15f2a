"""Pictures as phones and cameras save them."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QImage

from terrain_editor.drawing.images.photos import read_image
from terrain_editor.drawing.images.underlay import lay_picture
from terrain_editor.files.stored.png import png_from_strips
from terrain_editor.model import Table, TerrainError

HEIC = (Path(__file__).parents[1] / "samples" / "exchange" / "photo.heic").read_bytes()


def as_underlay(path):
    return QImage.fromData(lay_picture(read_image(path), Table(72, 48)).picture)


@pytest.mark.parametrize("read", [read_image, as_underlay])
@pytest.mark.parametrize(
    ("name", "data", "called"),
    [
        ("photo.heic", HEIC, "HEIC"),
        ("renamed.jpg", HEIC, "HEIC"),
        ("photo.heif", b"\0\0\0\x14ftypmif1\0\0\0\0mif1", "HEIC"),
        ("photo.avif", b"\0\0\0\x18ftypmif1\0\0\0\0mif1avif", "AVIF"),
        ("photo.cr3", b"\0\0\0\x14ftypcrx \0\0\0\x01isom", "RAW"),
        ("photo.jxl", b"\xff\x0a\xfa\x1f", "JPEG XL"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_cannot_be_read_is_named_with_the_way_out(tmp_path, read, name, data, called):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(TerrainError, match=f"It is .*{called}.*Share it as JPEG"):
        read(tmp_path / name)


@pytest.mark.parametrize("read", [read_image, as_underlay])
@pytest.mark.parametrize("size", [(8160, 6144), (12000, 9000)], ids=["50 MP", "108 MP"])
@pytest.mark.long_cases("108")
def test_a_phones_largest_photo_is_taken_and_scaled_down(tmp_path, read, size):
    photo = QImage(*size, QImage.Format.Format_Grayscale8)
    photo.fill(200)
    assert photo.save(str(tmp_path / "photo.jpg"))
    image = read(tmp_path / "photo.jpg")
    assert (image.width(), image.height()) == (2400, 2400 * size[1] // size[0])
    assert image.pixelColor(100, 100).red() == pytest.approx(200, abs=2)


def test_a_picture_past_the_limit_is_refused_by_its_header(tmp_path):
    (tmp_path / "vast.pgm").write_bytes(b"P5 20000 20000 255\n" + bytes(100))
    with pytest.raises(TerrainError, match="more than 270 million pixels"):
        read_image(tmp_path / "vast.pgm")


def test_a_picture_written_in_strips_is_read_back_to_the_last_bit():
    pixels = np.random.default_rng(1).integers(0, 256, (11, 4 * 7), np.uint8)
    image = QImage.fromData(png_from_strips(7, 11, 3937, np.split(pixels, [4, 8])))
    assert (image.size().toTuple(), image.dotsPerMeterY()) == ((7, 11), 3937)
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    assert bytes(plain.constBits()) == pixels.tobytes()
