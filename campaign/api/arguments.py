"""Hold each call of a public method to the policy, and each argument to its annotation.

So a method that the policy does not grant is closed to players, and a wrong type is a refusal and never a guess.
"""

import datetime
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, wraps
from numbers import Number
from types import FunctionType, NoneType, SimpleNamespace, UnionType
from typing import Any, TypeVar, Union, Unpack, get_args, get_origin, get_type_hints

from campaign.play import policy
from combat.refusal import Refusal, listing

C = TypeVar("C", bound=type)
# The name of the public method that is running.
CALLED: ContextVar[str] = ContextVar("method")
_WORDS: dict[Any, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    NoneType: "None",
    os.PathLike: "a path",
    datetime.date: "a date",
    Callable: "a function",
    Mapping: "a dictionary",
}


class _WrongType(Exception):
    pass


def checked_arguments(cls: C) -> C:
    """Wrap every public method that a class defines."""
    for name, member in list(vars(cls).items()):
        if name == "__init__" or not name.startswith("_"):
            if isinstance(member, FunctionType):
                setattr(cls, name, _checked(member))
            elif isinstance(member, classmethod | staticmethod):
                setattr(cls, name, type(member)(_checked(member.__func__)))
    return cls


def _checked(method: Callable[..., Any]) -> Callable[..., Any]:
    signature = cache(lambda: _signature(method))

    @wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            bound = signature().bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{method.__name__}(): {error}") from None
        for name, value in bound.arguments.items():
            bound.arguments[name] = _argument(signature().parameters[name], value)
        policy.check_call(method.__name__, bound.arguments, getattr(bound.arguments.get("self"), "_viewer", None))
        outer = CALLED.set(method.__name__)
        try:
            return method(*bound.args, **bound.kwargs)
        finally:
            CALLED.reset(outer)

    return call


def _signature(method: Callable[..., Any]) -> inspect.Signature:
    """With its parameters' annotations evaluated. That of its result is left alone, since it would load them all."""
    signature = inspect.signature(method)
    written = {
        name: each.annotation for name, each in signature.parameters.items() if each.annotation is not each.empty
    }
    kinds = get_type_hints(SimpleNamespace(__annotations__=written), inspect.unwrap(method).__globals__)
    parameters = (each.replace(annotation=kinds.get(name, each.empty)) for name, each in signature.parameters.items())
    return signature.replace(parameters=list(parameters))


def _argument(parameter: inspect.Parameter, value: Any) -> Any:
    kind, name = parameter.annotation, parameter.name
    if kind is parameter.empty:
        return value
    if parameter.kind is parameter.VAR_POSITIONAL:
        return tuple(_value(name, kind, item) for item in value)
    if parameter.kind is parameter.VAR_KEYWORD:
        kinds = _keyword_types(get_args(kind)[0]) if get_origin(kind) is Unpack else dict.fromkeys(value, kind)
        if unknown := value.keys() - kinds.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        return {key: _value(key, kinds[key], item) for key, item in value.items() if item is not None}
    if value is None and parameter.default in (None, (), False) and kind not in (int, float):
        return parameter.default  # None for a switch or a list says the same as leaving it out
    return _value(name, kind, value)


_keyword_types = cache(get_type_hints)


def _value(name: str, kind: Any, value: Any) -> Any:
    try:
        return _as(kind, value)
    except _WrongType:
        given = f"{value!r:.60}" if isinstance(value, str | bool | float | NoneType) else f"this {type(value).__name__}"
        raise Refusal(
            f"`{name}` must be {_wanted(kind)}, not {given}.", "Nothing was stored.", code="invalid_argument"
        ) from None


def _as(kind: Any, value: Any) -> Any:
    """The value as that type, if it means the same as one: 1 is True, and 2.0 is 2."""
    if type(value) is kind:
        return value
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        for part in parts:
            with suppress(_WrongType):
                return _as(part, value)
    elif origin in (bool, int, float):
        return _number(origin, value)
    elif origin is Mapping:
        if isinstance(value, Mapping):
            return {_as(parts[0], key): _as(parts[1], item) for key, item in value.items()}
    elif origin is not str and issubclass(origin, Iterable):
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            return [_as(parts[0], item) for item in value]
    elif isinstance(value, origin):
        return value
    raise _WrongType


def _number(kind: type, value: Any) -> Any:
    if type(value) is int and kind is float:
        return value
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(value, Number) and (kind is float or kind(value) == value):
            return kind(value)
    raise _WrongType


def _wanted(kind: Any) -> str:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return listing(map(_wanted, parts), "or")
    if origin is Mapping:
        return f"a dictionary from {_wanted(parts[0])} to {_wanted(parts[1])}"
    return _WORDS.get(origin) or f"a list in which each is {_wanted(parts[0])}"
