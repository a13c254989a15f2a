"""Checks plain data against a type, and says which value is at fault and what it should be.

msgspec only tells that the data does not fit. The culprit is found by trying its members in turn.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec

from terrain_editor.forms.expectations import describe_mismatch
from terrain_editor.model import TerrainError
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.errors import quote_input

T = TypeVar("T")
Step = str | int
"""A key of a record, or an index into a list."""
KeyPath = tuple[Step, ...]


class BadValueError(TerrainError):
    """A fault in a file's data, with the keys and indices that lead to it."""

    def __init__(self, path: KeyPath, cause: str) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, cause

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        place = shorten("".join(steps).removeprefix("."), 120)
        return f"At {place}: {self.cause}" if place else self.cause


def convert(data: object, annotation: type[T], *place: Step, strict: bool = True) -> T:
    """Returns plain data as a value of this type, or raises a `BadValueError` under `place`.

    Unless `strict`, 4.0 is a whole number and "4" is a number. Values of the model are read by
    `conversion.from_stored` instead, which knows their keys.
    """
    try:
        return msgspec.convert(data, annotation, strict=strict, str_keys=True)
    except msgspec.ValidationError:
        raise _find_fault(data, annotation, place, strict) from None


def is_struct(annotation: Any) -> bool:
    """Returns whether a type annotation is a msgspec struct's class."""
    return isinstance(annotation, type) and issubclass(annotation, msgspec.Struct)


def _find_fault(data: object, annotation: Any, path: KeyPath, strict: bool) -> BadValueError:
    """Returns the error for the innermost value that keeps `data` from fitting its type."""
    container = _container_type(data, annotation)
    if is_struct(container) and (fault := _find_wrong_key(data, container, path)):
        return fault
    for step, member, member_type in _suspect_members(data, container, strict):
        if not _fits(member, member_type, strict):
            return _find_fault(member, member_type, (*path, step), strict)
    return BadValueError(path, describe_mismatch(data, annotation))


def _fits(data: object, annotation: Any, strict: bool) -> bool:
    """Returns whether msgspec can convert `data` to this type."""
    try:
        msgspec.convert(data, annotation, strict=strict, str_keys=True)
    except msgspec.ValidationError:
        return False
    return True


def _container_type(data: object, annotation: Any) -> Any:
    """Returns the struct, mapping or sequence type that `data` is meant as, or `None`.

    That is the type without its bounds; of a union, it is the option with the shape of `data`.
    """
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _container_type(data, arguments[0])
    if origin in (Union, UnionType):
        return next(filter(None, (_container_type(data, option) for option in arguments)), None)
    if not isinstance(data, dict):
        return annotation if isinstance(data, list | tuple) and origin in (list, tuple) else None
    if is_struct(annotation):
        config = annotation.__struct_config__
        return annotation if data.get(config.tag_field) == config.tag else None
    return annotation if origin in (dict, Mapping) else None


def _find_wrong_key(data: Any, struct: Any, path: KeyPath) -> BadValueError | None:
    """Returns the error for a key that a struct does not allow, or needs and lacks, if any."""
    fields = {field.encode_name: field for field in msgspec.structs.fields(struct)}
    for key in data if struct.__struct_config__.forbid_unknown_fields else ():
        if key not in fields:
            close = get_close_matches(key[:60].lower(), fields, n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            return BadValueError(
                (*path, key), f"There is an unknown field, {quote_input(key)}.{hint}"
            )
    for key, field in fields.items():
        if field.required and key not in data:
            return BadValueError(path, f"The required field {quote_input(key)} is missing.")
    return None


def _suspect_members(data: Any, container: Any, strict: bool) -> Iterator[tuple[Step, object, Any]]:
    """Yields the key or index, the value and the type of each member that may be at fault."""
    arguments = get_args(container)
    if is_struct(container):
        for field in msgspec.structs.fields(container):
            if field.encode_name in data:
                yield field.encode_name, data[field.encode_name], field.type
    elif get_origin(container) is tuple and ... not in arguments:
        if len(data) == len(arguments):
            yield from zip(range(len(data)), data, arguments, strict=True)
    elif container:
        is_mapping = isinstance(data, dict)
        steps = list(data) if is_mapping else range(len(data))
        values, member_type = (
            (list(data.values()), arguments[1]) if is_mapping else (data, arguments[0])
        )
        if (index := _first_misfit(values, member_type, strict)) < len(values):
            yield steps[index], values[index], member_type


def _first_misfit(values: list[Any], annotation: Any, strict: bool) -> int:
    """Returns the index of the first value that does not fit a type, or the length if all do.

    It halves the list, since trying a million values one by one would take a minute.
    """

    def has_misfit_up_to(index: int) -> bool:
        """Returns whether the value at `index`, or any before it, does not fit."""
        return not _fits(values[: index + 1], list[annotation], strict)

    return bisect_left(range(len(values)), True, key=has_misfit_up_to)
