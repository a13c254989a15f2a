"""Carries a layout inside a PNG, in a text chunk that picture viewers ignore."""

import struct
import zlib

from terrain_editor.files.disk import check_size
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_KEYWORD = b"terrain-editor-layout\0\0"
_AFTER_HEADER = len(SIGNATURE) + 25
_MOST_CHUNKS = 100_000


def with_layout(png: bytes, layout: bytes) -> bytes:
    """Returns a PNG file with the contents of a layout file added to it."""
    chunk = b"zTXt" + _KEYWORD + zlib.compress(layout)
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
    raise TerrainError(
        "This picture carries no layout. Only a sheet or a map from the editor does."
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
