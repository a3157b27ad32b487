"""Keyword options to the command's flags. Their values are checked by its parser alone."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, TypedDict

from ._native import Command

# What the parser reads beside the flags.
VARIABLES = ("SUMMARIZE_METHOD", "SUMMARIZE_MODEL")


class FormatOptions(TypedDict, total=False):
    """How inputs are decoded. `from_` is the command's `--from`."""

    language: str | None
    from_: str | None
    encoding: str | None
    jobs: int | None


class ReadingOptions(FormatOptions, total=False):
    """The options of `extract`."""

    section: str | Iterable[str] | None
    pages: str | int | Iterable[int | str] | None


class KeywordOptions(ReadingOptions, total=False):
    """The options of `keywords`."""

    count: int | None
    max_words: int | None
    pos: str | Iterable[str] | None
    window: int | None
    merge: bool


class SummaryOptions(ReadingOptions, total=False):
    """The options of `summarize` and `summarize_many`."""

    ratio: float | str | None
    sentences: int | None
    words: int | None
    chars: int | None
    tokens: int | None
    brief: bool
    method: str | None
    query: str | None
    model: str | os.PathLike[str] | None
    timeout: int | None
    with_asides: bool
    merge: bool
    min_similarity: float | None
    max_similarity: float | None
    damping: float | None
    outline: bool
    cite: bool
    context: int | None
    format: Literal["text", "json", "markdown", "highlight", "html", "dot"] | None
    order: Literal["document", "rank"] | None
    all: bool


def command(
    function: str, known: type, options: Mapping[str, object], *first_flags: str
) -> Command:
    """The command for `options`, which `function` takes if the TypedDict `known` has them."""
    flags = list(first_flags)
    for name, value in options.items():
        kind = known.__annotations__.get(name)
        if kind is None:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
        flag = "--" + name.rstrip("_").replace("_", "-")
        if kind is bool:
            flags += [flag] if value else []
        elif value is not None:
            flags += [f"{flag}={word}" for word in words(value)]
    return resolved(tuple(flags), tuple(map(os.environ.get, VARIABLES)))


def words(value: object) -> list[str]:
    if isinstance(value, str | int | float):
        return [str(value)]
    if isinstance(value, bytes | os.PathLike):
        return [os.fsdecode(value)]
    if isinstance(value, Iterable):
        # Without a flag, an empty list of pages would ask for all. The parser refuses a blank.
        return [str(each) for each in value] or [""]
    return [str(value)]


@lru_cache(maxsize=256)
def resolved(flags: tuple[str, ...], _variables: tuple[str | None, ...]) -> Command:
    return Command(flags)
