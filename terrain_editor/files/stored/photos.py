"""Stores each photo once, in a list, and its index wherever it is shown."""

from collections.abc import Iterator
from typing import Any

from terrain_editor.forms.conversion import Data
from terrain_editor.forms.faults import convert
from terrain_editor.model import TerrainError

_PHOTO_KEYS = ("photo", "jpeg", "mat")
_POINT_KEYS = ("outline", "holes", "path", "bends")  # Most of a file, and they hold no photo.


def index_photos(data: Data) -> Data:
    """Replaces each photo in `data` by an index, and returns it with the list as its "photos"."""
    indices: dict[str, int] = {}
    for record, key in _find_photos(data, str):
        if record[key]:
            record[key] = indices.setdefault(record[key], len(indices))
    return data | {"photos": list(indices)} if indices else data


def resolve_photos(data: Data) -> Data:
    """Takes the list of "photos" out of `data`, puts each where its index was, and returns `data`."""
    if photos := convert(data.pop("photos", []), list[str], "photos"):
        for record, key in _find_photos(data, int):
            if not 0 <= record[key] < len(photos):
                raise TerrainError("It shows a photo that it does not have.")
            record[key] = photos[record[key]]
    return data


def remove_photos(data: Data) -> Data:
    """Deletes every photo from `data`, and returns it."""
    for record, key in _find_photos(data, str):
        del record[key]
    return data


def _find_photos(data: Data, value_type: type) -> Iterator[tuple[Data, str]]:
    """Yields the record and the key of each photo in `data`: as text, or as an `int` index."""
    waiting: list[Any] = [data]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            yield from ((value, key) for key in _PHOTO_KEYS if type(value.get(key)) is value_type)
            waiting += [member for key, member in value.items() if key not in _POINT_KEYS]
        elif isinstance(value, list | tuple):
            waiting += value
