"""A file has each photo once, in a list, and all that show it have its place in that list."""

from collections.abc import Iterator
from typing import Any

from terrain_editor.files.stored.forms import Data
from terrain_editor.files.text import convert
from terrain_editor.model import TerrainError

_FIELDS = ("photo", "jpeg", "mat")
_POINTS = ("outline", "holes", "path", "bends")  # Most of a file, and they hold no photo.


def with_photos_listed(data: Data) -> Data:
    """It changes `data`."""
    places: dict[str, int] = {}
    for record, field in _photo_fields(data, str):
        if record[field]:
            record[field] = places.setdefault(record[field], len(places))
    return data | {"photos": list(places)} if places else data


def with_photos_in_place(data: Data) -> Data:
    """It changes `data`."""
    if photos := convert(data.pop("photos", []), list[str], "photos"):
        for record, field in _photo_fields(data, int):
            if not 0 <= record[field] < len(photos):
                raise TerrainError("It shows a photo that it does not have.")
            record[field] = photos[record[field]]
    return data


def without_photos(data: Data) -> Data:
    for record, field in _photo_fields(data, str):
        del record[field]
    return data


def _photo_fields(data: Data, sort: type) -> Iterator[tuple[Data, str]]:
    waiting: list[Any] = [data]
    while waiting:
        if isinstance(each := waiting.pop(), dict):
            yield from ((each, field) for field in _FIELDS if type(each.get(field)) is sort)
            waiting += [value for key, value in each.items() if key not in _POINTS]
        elif isinstance(each, list | tuple):
            waiting += each
