"""Converts between the model's values and the plain data that files hold, by their forms.

A struct from outside the model, such as a rule set's state, is its own form: every field is
written, under its `msgspec.field(name=...)` if it has one. Model values inside it follow theirs.
"""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from terrain_editor.forms import boards, games, terrain
from terrain_editor.forms.faults import Step, convert, is_struct
from terrain_editor.forms.keys import REQUIRED, Key

T = TypeVar("T")
Data = dict[str, Any]
"""A record as a file holds it."""
FORMS = terrain.FORMS | games.FORMS | boards.FORMS


class _KeyField(NamedTuple):
    """One key of a form, with the field that it stands for."""

    name: str
    key: Key
    field: msgspec.structs.FieldInfo
    holds_records: bool


def to_stored(record: Struct) -> Data:
    """Returns a value as new plain data, without the keys that are at their defaults."""
    data: Data = {}
    for name, key, field, holds_records in _key_fields_of(type(record)):
        value = getattr(record, field.name)
        if holds_records:
            value = _members_to_stored(value)
        if key.is_stored and (value != key.default or key.is_always_written):
            holder = data.setdefault(key.among, {}) if key.among else data
            holder[name] = value if holds_records else msgspec.to_builtins(value)
    return data


def from_stored(data: object, annotation: type[T], *place: Step, strict: bool = True) -> T:
    """Returns the value of this type that plain data from a file stands for.

    If it is faulty, a `BadValueError` names the stored key, under `place`. Unless `strict`, 4.0 is
    a whole number and "4" is a number.
    """
    stored = convert(data, _stored_type(annotation), *place, strict=strict)
    return msgspec.convert(stored, annotation, from_attributes=True)


def stored_defaults(record_type: type[Struct]) -> Data:
    """Returns each key that a record of this type may have, with its default or `REQUIRED`."""
    return {
        link.name: link.key.default for link in _key_fields_of(record_type) if link.key.stands_alone
    }


def field_of(record_type: type[Struct], name: str) -> str:
    """Returns the name of the model's field that is stored under the key `name`."""
    return next(link.field.name for link in _key_fields_of(record_type) if link.name == name)


def _members_to_stored(value: object) -> object:
    """Returns a record, or a tuple or a mapping of records, as plain data."""
    if isinstance(value, Struct):
        return to_stored(value)
    if isinstance(value, tuple | list):
        return tuple(map(_members_to_stored, value))
    if isinstance(value, Mapping):
        return {name: _members_to_stored(member) for name, member in value.items()}
    return value


@cache
def _key_fields_of(record_type: type[Struct]) -> list[_KeyField]:
    """Pairs each key of a struct's form with its field, and raises unless they match one to one."""
    fields = {field.name: field for field in msgspec.structs.fields(record_type)}
    if record_type.__module__.startswith("terrain_editor.model."):
        entries = FORMS[record_type].items()
        keys = {name: key if isinstance(key, Key) else Key(key) for name, key in entries}
    else:
        keys = {field.encode_name: _own_key(field) for field in fields.values()}
    names = [key.field or name for name, key in keys.items()]
    if unmatched := fields.keys() ^ names:
        raise TypeError(f"The form of {record_type.__name__} does not match it in {unmatched}.")
    return [
        _KeyField(name, key, fields[field], _holds_records(fields[field].type))
        for (name, key), field in zip(keys.items(), names, strict=True)
    ]


def _own_key(field: msgspec.structs.FieldInfo) -> Key:
    """Returns the key of a field whose struct is its own form."""
    default = REQUIRED if field.required else field.default
    if field.default_factory is not msgspec.NODEFAULT:
        default = field.default_factory()
    return Key(default, field.name, is_always_written=True)


@cache
def _holds_records(annotation: Any) -> bool:
    """Returns whether a type is a struct, or has one anywhere among its arguments."""
    return is_struct(annotation) or any(map(_holds_records, get_args(annotation)))


def _stored_type(annotation: Any) -> Any:
    """Returns a type with every struct in it replaced by the struct that reads its stored form."""
    if is_struct(annotation):
        return _stored_struct(annotation)
    if not _holds_records(annotation):
        return annotation
    origin: Any = Union if get_origin(annotation) is UnionType else get_origin(annotation)
    return origin[tuple(map(_stored_type, get_args(annotation)))]


@cache
def _stored_struct(record_type: type[Struct]) -> type[Struct]:
    """Makes a struct that is read by a form's keys and defaults, and has the model's attributes.

    msgspec checks a file against it, and then copies it into the model's class by attribute.
    """
    links = _key_fields_of(record_type)
    attributes = {link.field.name: link.key.default for link in links if not link.key.stands_alone}
    nullable = {link.field.name: link.key.default for link in links if link.key.may_be_null}

    def replace_nulls(stored: Struct) -> None:
        """Gives the default to each field that the file states as null, where it may."""
        for field, default in nullable.items():
            if getattr(stored, field) is None:
                msgspec.structs.force_setattr(stored, field, default)

    return msgspec.defstruct(
        record_type.__name__,
        [_stored_field(link) for link in links if link.key.stands_alone],
        namespace=attributes | ({"__post_init__": replace_nulls} if nullable else {}),
        frozen=True,
        kw_only=True,
        forbid_unknown_fields=record_type.__struct_config__.forbid_unknown_fields,
    )


def _stored_field(link: _KeyField) -> tuple[str, Any, Any]:
    """Returns the name, the type and the default with which `defstruct` declares one key."""
    name, key, field, holds_records = link
    annotation = _stored_type(field.type | None if key.may_be_null else field.type)
    if key.default is REQUIRED:
        return field.name, annotation, msgspec.field(name=name)
    default = key.default
    if holds_records and isinstance(default, dict):  # The record's own form must fill it in.
        default = msgspec.convert(default, annotation)
    return field.name, annotation, msgspec.field(name=name, default=default)
