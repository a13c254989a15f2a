"""Carries a layout or a stamp inside a PNG, in a text chunk that picture viewers ignore."""

import struct
import zlib

from terrain_editor.files.disk import check_size
from terrain_editor.files.picture_formats import AS_A_CARD, OnlyAPictureError
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_KEYWORD = b"terrain-editor-layout\0\0"
_STAMP = b"tEXtterrain-editor-stamp\0"
_AFTER_HEADER = len(SIGNATURE) + 25
_MOST_CHUNKS = 100_000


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
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_AFTER_HEADER] + framed + png[_AFTER_HEADER:]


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
