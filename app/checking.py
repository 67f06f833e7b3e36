"""Reading data from outside as a declared type, and saying in plain words what is wrong with it."""

import difflib
import functools
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as kinds

from .errors import CenoteError

T = TypeVar("T")

_UNSEEN: Any = object()
_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bytes": "base64 text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}
_EXAMPLES = {"#2f8fe0": "a colour", "?.?###?#?": "a pattern", "cave_size": "a short word"}


def checked(value: object, kind: type[T], *, strict: bool = True) -> T:
    """Plain data as `kind`. 10.0 will do for a whole number and, unless `strict`, so will "10"."""
    try:
        try:
            return msgspec.convert(value, kind, strict=strict)
        except msgspec.ValidationError as error:
            if "got `float`" not in str(error):
                raise
        return msgspec.convert(_made_whole(value, _info(cast(Any, kind))), kind, strict=strict)
    except (msgspec.ValidationError, RecursionError) as error:
        raise CenoteError(explain(error, kind, value)) from error


def parsed(text: str | bytes) -> Any:
    """JSON as plain data."""
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError) as error:
        raise CenoteError(f"not valid JSON: {explain(error)}") from error


def explain(error: Exception, kind: object = Any, value: object = _UNSEEN) -> str:
    """What msgspec raised while it read `value` as `kind`, for a user."""
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if isinstance(error, UnicodeError) or str(error).startswith("Invalid UTF-8"):
        return "it is not UTF-8 text"
    if not isinstance(error, msgspec.ValidationError):
        place = re.search(r"\(byte (\d+)\)", str(error))
        return f"there is a mistake at character {int(place[1]) + 1:,}" if place else "it ends too soon"
    complaint, path = re.fullmatch(r"(.*?)(?: - at (?:`key` in )?`\$([^`]*)`)?", str(error), re.S).groups("")  # type: ignore[union-attr]
    info, value = _follow(path, _info(kind), value)
    where, cause = path.replace("[...]", "").lstrip("."), _cause(complaint, info, value)
    return f"{where}: {cause}" if where else cause


def hint(wrong: str, names: Iterable[str]) -> str:
    close = difflib.get_close_matches(wrong[:80].lower(), list(names), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


@functools.cache
def _info(kind: Any) -> kinds.Type:
    return kinds.type_info(kind)


def _options(info: kinds.Type) -> list[kinds.Type]:
    if isinstance(info, kinds.Metadata):
        return _options(info.type)
    if isinstance(info, kinds.UnionType):
        return [
            one for member in info.types for one in _options(member) if not isinstance(one, kinds.NoneType)
        ]
    return [info]


def _inside(info: kinds.Type, step: str | int) -> kinds.Type:
    """The type of a key or an item."""
    for one in _options(info):
        if isinstance(one, kinds.StructType | kinds.NamedTupleType):
            for place, field in enumerate(one.fields):
                if step in (place, field.encode_name):
                    return field.type
        elif isinstance(step, str):
            if isinstance(one, kinds.DictType):
                return one.value_type
        elif isinstance(one, kinds.CollectionType):
            return one.item_type
        elif isinstance(one, kinds.TupleType) and step < len(one.item_types):
            return one.item_types[step]
    return kinds.AnyType()


def _made_whole(value: object, info: kinds.Type) -> object:
    if isinstance(value, float) and value.is_integer():
        options = {type(one) for one in _options(info)}
        return value if options & {kinds.FloatType, kinds.AnyType} else int(value)
    if isinstance(value, Mapping):
        return {key: _made_whole(item, _inside(info, key)) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_made_whole(item, _inside(info, place)) for place, item in enumerate(value)]
    return value


def _follow(path: str, info: kinds.Type, value: Any) -> tuple[kinds.Type, object]:
    for key, place in re.findall(r"\.([^.\[]+)|\[(\d+|\.\.\.)\]", path):
        step = int(place) if place.isdecimal() else key or place
        info = _inside(info, step)
        try:
            value = value[step]
        except (LookupError, TypeError):
            value = _UNSEEN
    return info, value


def _cause(complaint: str, info: kinds.Type, value: object) -> str:
    options = _options(info)
    if found := re.fullmatch(r"Object missing required field `(.*)`", complaint, re.S):
        return f"needs the key `{found[1]}`"
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", complaint, re.S):
        keys = [field.encode_name for one in options for field in getattr(one, "fields", ())]
        others = f"; the keys here are {', '.join(keys)}" if keys else ""
        return f"unknown key `{found[1][:80]}`{hint(found[1], keys) or others}"
    if found := re.fullmatch(r"Invalid (?:enum )?value (.*)", complaint, re.S):
        choices = ", ".join(str(choice) for one in options for choice in getattr(one, "values", ()))
        return f"cannot be {found[1][:80]}" + (f"; choose from {choices}" if choices else "")
    if found := re.fullmatch(r"Expected `([\w |]+)`, got `(\w+)`", complaint):
        wanted = (_WORDS.get(name, name) for name in found[1].split(" | ") if name != "null")
        got = "a decimal number" if found[2] == "float" else _WORDS.get(found[2], found[2])
        return f"expected {' or '.join(wanted) or 'nothing'}, got {got}"
    if found := re.match(r"Expected `(\w+)`(.*)", complaint):
        noun = _WORDS.get(found[1], "a value")
        known = _bounded(
            next((one for one in options if isinstance(one, kinds.StrType) == (found[1] == "str")), info)
        )
        bound = found[2].replace(">=", "at least").replace("<=", "at most").replace("of length", "of")
        return f"expected {known or noun + re.sub('^ at', ' that is at', bound)}{_got(value)}"
    if complaint.startswith("Invalid base64"):
        return "expected base64 text"
    if complaint.endswith("out of range"):
        return "the number is too large"
    return complaint  # A type's own check, which is worded for users.


def _bounded(info: kinds.Type) -> str | None:
    if isinstance(info, kinds.IntType | kinds.FloatType):
        noun = _WORDS["int" if isinstance(info, kinds.IntType) else "float"]
        if info.ge is not None and info.le is not None:
            return f"{noun} from {_figure(info.ge)} to {_figure(info.le)}"
        bounds = {"at least": info.ge, "more than": info.gt, "at most": info.le, "less than": info.lt}
        given = (f"{words} {_figure(bound)}" for words, bound in bounds.items() if bound is not None)
        return f"{noun} that is {' and '.join(given)}"
    if isinstance(info, kinds.TupleType):
        return f"a list of {len(info.item_types)}"
    if isinstance(info, kinds.StrType) and info.pattern:
        fitting = (
            f'{noun} such as "{text}"' for text, noun in _EXAMPLES.items() if re.match(info.pattern, text)
        )
        return next(fitting, "text of another form")
    if isinstance(info, kinds.StrType | kinds.CollectionType | kinds.DictType):
        least, most = info.min_length or 0, info.max_length
        count = (
            f"at least {least:,}"
            if most is None
            else f"{least:,} to {most:,}"
            if least
            else f"at most {most:,}"
        )
        if isinstance(info, kinds.StrType):
            return f"text of {count} characters"
        return f"{_WORDS['object' if isinstance(info, kinds.DictType) else 'array']} of {count}"
    return None


def _got(value: object) -> str:
    if isinstance(value, list | tuple | dict) or (isinstance(value, str) and len(value) > 40):
        return f", got {len(value):,}"
    if isinstance(value, int | float):
        return f", got {_figure(value)}"
    return f", got {value!r}" if isinstance(value, str) else ""


def _figure(number: float) -> str:
    return f"{number:,}".removesuffix(".0")[:40]
