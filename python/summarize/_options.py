"""Keyword options as the library's, which alone checks their values."""

import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, TypedDict

from ._native import Model, Task
from .errors import OptionError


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


class AnalysisOptions(ReadingOptions, total=False):
    """The options of `read`."""

    with_asides: bool


class FindOptions(ReadingOptions, total=False):
    """The options of `find`."""

    merge: bool


class KeywordOptions(ReadingOptions, total=False):
    """The options of `keywords`."""

    count: int | None
    max_words: int | None
    pos: str | Iterable[str] | None
    window: int | None
    merge: bool


class SummaryOptions(AnalysisOptions, total=False):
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
    llm: Callable[[str], str] | None
    timeout: int | None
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


def task(
    function: str, known: type, options: Mapping[str, Any], *, asks: bool = False, **more: object
) -> Task:
    """`function` with `options`, which it takes if the TypedDict `known` has them.

    `asks` tells whether there will be a query, without which no model is loaded.
    """
    spelled: dict[str, object] = {"format": "json", **more}
    for name, value in options.items():
        kind = known.__annotations__.get(name)
        if kind is None:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
        if value is not None and name not in ("model", "llm"):
            spelled[name.rstrip("_")] = bool(value) if kind is bool else as_json(name, value)
    try:
        checked = Task(function, json.dumps(spelled, allow_nan=False, default=as_number))
    except (TypeError, ValueError) as error:
        raise OptionError(str(error)) from None
    if (llm := options.get("llm")) is not None:
        if not callable(llm):
            raise OptionError("llm is a function from the prompt to the reply")
        checked = checked.with_llm(llm)
    model = options.get("model")
    name = os.fspath(os.environ.get("SUMMARIZE_MODEL", "") if model is None else model)
    return checked.with_model(loaded_model(name, checked.timeout)) if asks and name else checked


def as_json(name: str, value: object) -> object:
    """Some options take one value or several."""
    if name not in ("section", "pages", "pos"):
        return value
    values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    # An empty list would ask for everything, where a blank is refused.
    words = [str(each) for each in values] or [""]
    if name == "section":
        return words
    return ",".join(words) if name == "pages" else ",".join(words).split(",")


def as_number(value: Any) -> float:
    """A number of another library, such as NumPy."""
    return operator.index(value) if hasattr(value, "__index__") else float(value)


@lru_cache(maxsize=2)
def loaded_model(name: str, timeout: int) -> Model:
    return Model(name, timeout)
