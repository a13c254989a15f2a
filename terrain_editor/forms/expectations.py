"""Puts into words what a type allows, for the message about a value that does not fit it."""

from typing import Any

from msgspec import inspect

from terrain_editor.model.base.english import count_text, join_words, shorten
from terrain_editor.model.base.errors import quote_input


def describe_mismatch(value: object, annotation: Any) -> str:
    """Returns a sentence or two that say what was expected in place of a value from a file."""
    expected = inspect.type_info(annotation)
    options = expected.types if isinstance(expected, inspect.UnionType) else (expected,)
    if isinstance(value, str) and (choices := _choices_of(options[0])):
        return f"Unknown value {shorten(value, 40)!r}. Choose from {', '.join(choices)}."
    wanted = (_describe_type(option) for option in options if option != inspect.NoneType())
    return f"Expected {join_words(wanted, 'or')}, not {_describe_value(value)}."


def _choices_of(expected: inspect.Type) -> list[str]:
    """Returns the values that an enumeration or a literal type allows; none for any other type."""
    if isinstance(expected, inspect.EnumType):
        return [member.value for member in expected.cls]
    if isinstance(expected, inspect.LiteralType):
        return [str(value) for value in expected.values if value != ""]
    return []


def _describe_type(expected: inspect.Type) -> str:
    """Returns a phrase such as "a number from 0 to 48"."""
    match expected:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType():
            return f"a whole number{_describe_range(expected)}"
        case inspect.FloatType():
            return f"a number{_describe_range(expected)}"
        case inspect.StrType(pattern=str()):  # Only colours have a pattern.
            return "a colour such as #8fa968"
        case inspect.StrType():
            return f"text{_describe_length(expected, 'character')}"
        case inspect.BytesType():
            return "text in Base64"
        case inspect.TupleType():
            return f"a list of {count_text(len(expected.item_types), 'value')}"
        case inspect.CollectionType():
            return f"a list{_describe_length(expected, 'value')}"
        case inspect.StructType(tag=str()):
            return f"a {expected.tag}"
        case inspect.DictType() if keys := _choices_of(expected.key_type):
            return f"named values called {join_words(keys, 'or')}"
        case inspect.DictType():
            return f"a record{_describe_length(expected, 'named value')}"
        case inspect.StructType():
            return "a record of named values"
    return join_words(_choices_of(expected), "or")


def _describe_range(number: inspect.IntType | inspect.FloatType) -> str:
    """Returns a number's bounds as the end of a phrase, or "" if it has none."""
    bounds = {"from": number.ge, "above": number.gt, "up to": number.le}
    return "".join(f" {word} {bound:.16g}" for word, bound in bounds.items() if bound is not None)


def _describe_length(sized: Any, noun: str) -> str:
    """Returns the bounds on a type's length as the end of a phrase, or "" if it has none."""
    least, most = sized.min_length, sized.max_length
    if most is None:
        return f" of at least {count_text(least, noun)}" if least else ""
    if least == most:
        return f" of {most} {noun}s"
    return f" of {least} to {most} {noun}s" if least else f" of at most {most} {noun}s"


def _describe_value(value: object) -> str:
    """Returns a value from a file in a few words, however large it is."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "one so large"
        case int() | float():
            return str(value)
        case dict():
            return f"a record of {count_text(len(value), 'named value')}"
        case list() | tuple():
            return f"a list of {count_text(len(value), 'value')}"
    return quote_input(value)
