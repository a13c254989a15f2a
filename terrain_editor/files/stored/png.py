"""Carries a layout or a stamp inside a PNG, in a text chunk that picture viewers ignore.

It also writes a very large picture a strip at a time, which Qt can do only in one long call.
"""

import struct
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from terrain_editor.files.disk import check_size
from terrain_editor.files.picture_formats import AS_A_CARD, OnlyAPictureError
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_KEYWORD = b"terrain-editor-layout\0\0"
_STAMP = b"tEXtterrain-editor-stamp\0"
_AFTER_HEADER = len(SIGNATURE) + 25
_MOST_CHUNKS = 100_000
_RGBA = 6  # The format's number for that type of colour.
_FROM_ABOVE = 2  # Its number for a row that is stored as the difference from the row above.


def with_layout(png: bytes, layout: bytes) -> bytes:
    """Returns a PNG file with the contents of a layout file added to it."""
    return _with_chunk(png, b"zTXt" + _KEYWORD + zlib.compress(layout))


def with_stamp(png: bytes, stamp: str) -> bytes:
    """Returns a PNG file with a short ASCII text by which the editor knows it again."""
    return _with_chunk(png, _STAMP + stamp.encode("ascii"))


def split_stamp(png: bytes) -> tuple[bytes, str]:
    """Returns a file as it was before `with_stamp`, and its stamp, which is empty if it has none."""
    start = _AFTER_HEADER + 4
    if not png.startswith(_STAMP, start):
        return png, ""
    end = start + 4 + struct.unpack_from(">I", png, _AFTER_HEADER)[0]
    stamp = png[start + len(_STAMP) : end].decode("ascii", "replace")
    return png[:_AFTER_HEADER] + png[end + 4 :], stamp


def _with_chunk(png: bytes, chunk: bytes) -> bytes:
    """Returns a PNG file with one more chunk, which is given as its type and its data."""
    return png[:_AFTER_HEADER] + _frame(chunk) + png[_AFTER_HEADER:]


def _frame(chunk: bytes) -> bytes:
    """Returns a chunk's type and data between its length and its checksum."""
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))


def png_from_strips(
    width: int, height: int, dots_to_a_metre: int, strips: Iterable[NDArray[np.uint8]]
) -> bytes:
    """Returns a lightly compressed PNG of some strips, from the top down. Each is rows of RGBA bytes."""
    chunks = [
        b"IHDR" + struct.pack(">II5B", width, height, 8, _RGBA, 0, 0, 0),
        b"pHYs" + struct.pack(">IIB", dots_to_a_metre, dots_to_a_metre, 1),
    ]
    deflater, above = zlib.compressobj(1), np.zeros((1, 4 * width), np.uint8)
    for strip in strips:
        rows = np.full((len(strip), 1 + 4 * width), _FROM_ABOVE, np.uint8)
        rows[:, 1:] = np.diff(strip, axis=0, prepend=above)
        above = strip[-1:].copy()
        chunks.append(b"IDAT" + deflater.compress(rows.data))
    chunks += [b"IDAT" + deflater.flush(), b"IEND"]
    return b"".join([SIGNATURE, *map(_frame, chunks)])


def extract_layout(png: bytes) -> bytes:
    """Returns the layout file that a PNG carries, or raises if it has none."""
    at = len(SIGNATURE)
    for _ in range(_MOST_CHUNKS):
        if at + 8 > len(png):
            break
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"zTXt" and png.startswith(_KEYWORD, at + 8):
            return _decompress(png[at + 8 + len(_KEYWORD) : at + 8 + length])
        at += length + 12
    raise OnlyAPictureError(
        "This picture carries no layout, as a sheet or a map from the editor would. " + AS_A_CARD
    )


def _decompress(packed: bytes) -> bytes:
    """Unpacks a chunk's text, or raises if it is damaged or larger than a layout file may be."""
    inflater = zlib.decompressobj()
    try:
        data = check_size(inflater.decompress(packed, limits.FILE_BYTES + 1), limits.FILE_BYTES)
    except zlib.error:
        data = b""
    if not inflater.eof:
        raise TerrainError("The layout in this picture is damaged.")
    return data
