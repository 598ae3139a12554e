"""Turns the library's JSON into the dataclasses that name its fields."""

import dataclasses
import functools
import json
import typing
from collections.abc import Sequence
from types import UnionType
from typing import Any, TypeVar

from outflank._core import Game, Position

T = TypeVar("T")

_hints = functools.cache(typing.get_type_hints)


def load(kind: type[T], text: str) -> T:
    return typing.cast(T, _convert(kind, json.loads(text)))


def _convert(kind: Any, value: Any) -> Any:
    if value is None:
        return None
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        hints = _hints(kind).items()
        return kind(**{name: _convert(hint, value[name]) for name, hint in hints if name in value})
    if typing.get_origin(kind) in (list, Sequence):
        return [_convert(typing.get_args(kind)[0], item) for item in value]
    if typing.get_origin(kind) in (UnionType, typing.Union):
        return _convert(typing.get_args(kind)[0], value)
    return kind(value) if kind in (float, Game, Position) else value
