"""The public functions."""

from __future__ import annotations

import json
import os
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Literal, TypeAlias, cast, overload

from ._options import FormatOptions, KeywordOptions, ReadingOptions, SummaryOptions, command
from ._results import Keywords, Rouge
from ._summary import Summary
from .errors import InputError, OmissionWarning, OptionError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import Command, Pending, _Job, _Output

Input: TypeAlias = str | bytes | bytearray | os.PathLike[str] | os.PathLike[bytes]
SINGLE_INPUTS = (str, bytes, bytearray, os.PathLike)

# The first batch is small, so that the threads start at once. Each is twice the one before.
SMALLEST_BATCH, LARGEST_BATCH = 32, 1024
# A query travels with its job, so that a new one needs no parsing. The parser learns that it comes.
QUERY_FLAG = "--query="


def summarize(source: Input | Iterable[Input], /, **options: Unpack[SummaryOptions]) -> Summary:
    """The sentences of `source` that matter. By default they are the top 40%.

    `source` is a text, a path object or a file's content; with `merge=True`, several of them.
    The options are the command's, such as `brief=True`, `words=100` or `query="Who pays?"`.

    Raises `InputError` if the source cannot be read, and `OptionError` for a bad option.
    """
    query = take_query(options)
    flags = (QUERY_FLAG,) if query else ()
    resolved = command("summarize", SummaryOptions, options, *flags)
    inputs = inputs_of(source, options)
    return summary_of(inputs, output_of(resolved.answer((inputs, query))))


@overload
def summarize_many(
    sources: Iterable[object],
    /,
    *,
    queries: Iterable[object] | None = None,
    errors: Literal["raise"] = "raise",
    **options: Unpack[SummaryOptions],
) -> list[Summary]: ...
@overload
def summarize_many(
    sources: Iterable[object],
    /,
    *,
    queries: Iterable[object] | None = None,
    errors: Literal["none"],
    **options: Unpack[SummaryOptions],
) -> list[Summary | None]: ...
@overload
def summarize_many(
    sources: Iterable[object],
    /,
    *,
    queries: Iterable[object] | None = None,
    errors: Literal["keep"],
    **options: Unpack[SummaryOptions],
) -> list[Summary | InputError]: ...
def summarize_many(
    sources: Iterable[object],
    /,
    *,
    queries: Iterable[object] | None = None,
    errors: str = "raise",
    **options: Unpack[SummaryOptions],
) -> Sequence[Summary | InputError | None]:
    """A summary of each source, in order, made on all cores or on `jobs` threads.

    Each source is as for `summarize`. `queries` gives each a query of its own.

    `errors` says what a source does that cannot be read, or that is `None` or NaN:
    "raise" stops with its `InputError`, "none" puts `None` in its place and warns once,
    and "keep" puts the `InputError` in its place.
    """
    if errors not in ("raise", "none", "keep"):
        raise OptionError(f'errors is "raise", "none" or "keep", not {errors!r}')
    query = take_query(options)
    if query and queries is not None:
        raise OptionError("query is for all sources and queries for each; leave one out")
    flags = (QUERY_FLAG,) if query or queries is not None else ()
    resolved = command("summarize_many", SummaryOptions, options, *flags)
    each_inputs = (inputs_of(source, options) for source in column(sources, "sources"))
    if queries is None:
        jobs: Iterator[_Job] = ((inputs, query) for inputs in each_inputs)
    else:
        jobs = with_queries(each_inputs, column(queries, "queries"))

    results: list[Summary | InputError | None] = []
    failures, first_failure = 0, ""
    with closing(replies(resolved, jobs)) as answered:
        for (inputs, _), reply in answered:
            if not isinstance(reply, InputError):
                results.append(summary_of(inputs, output_of(reply)))
                continue
            failures += 1
            first_failure = first_failure or f"item {len(results)}: {reply}"
            if errors == "raise":
                raise type(reply)(f'{first_failure} (errors="none" goes on past a bad item)')
            results.append(reply if errors == "keep" else None)
    if failures and errors == "none":
        message = f"{failures} of {len(results)} items gave None; the first was {first_failure}"
        warnings.warn(message, OmissionWarning, stacklevel=2)
    return results


def keywords(source: Input | Iterable[Input], /, **options: Unpack[KeywordOptions]) -> Keywords:
    """The key phrases of `source`, the best first. `count` is 10 by default."""
    resolved = command("keywords", KeywordOptions, options, "keywords")
    return Keywords(output_of(resolved.answer((inputs_of(source, options), ())))[0])


def extract(source: Input, /, **options: Unpack[ReadingOptions]) -> str:
    """The text of `source` that would be summarized, with its asides."""
    resolved = command("extract", ReadingOptions, options, "extract")
    line = output_of(resolved.answer(((source,), ())))[0]
    return cast("str", json.loads(line)["text"])


def rouge(
    summary: Summary | Input,
    references: Input | Iterable[Input],
    /,
    **options: Unpack[FormatOptions],
) -> Rouge:
    """The ROUGE scores of `summary` against one reference, or their mean over several.

    For ROUGE-Lsum, each line is a sentence.
    """
    resolved = command("rouge", FormatOptions, options, "eval", "--reference=-")
    inputs = (str(summary) if isinstance(summary, Summary) else summary, *several(references))
    return Rouge(output_of(resolved.answer((inputs, ())))[0])


def take_query(options: SummaryOptions) -> tuple[str, ...]:
    query = options.pop("query", None)
    return () if query is None else (query,)


def several(source: object) -> tuple[object, ...]:
    if isinstance(source, SINGLE_INPUTS) or not isinstance(source, Iterable):
        return (source,)
    return tuple(source)


def inputs_of(source: object, options: Mapping[str, object]) -> tuple[object, ...]:
    return several(source) if options.get("merge") else (source,)


def column(values: Iterable[object], name: str) -> Iterable[object]:
    """Refuses what iterates over something else than was meant: letters, keys or column names."""
    is_table = getattr(values, "ndim", 1) != 1
    if isinstance(values, (*SINGLE_INPUTS, Mapping)) or is_table:
        raise TypeError(f"{name} must be a list, a column or the like, not {type(values).__name__}")
    return values


def with_queries(
    each_inputs: Iterator[tuple[object, ...]], queries: Iterable[object]
) -> Iterator[_Job]:
    left, end = iter(queries), object()
    for inputs in each_inputs:
        query = next(left, end)
        if query is end:
            raise OptionError("there are fewer queries than sources")
        yield inputs, (query,)
    if next(left, end) is not end:
        raise OptionError("there are more queries than sources")


def replies(
    resolved: Command, jobs: Iterator[_Job]
) -> Generator[tuple[_Job, _Output | BaseException], None, None]:
    """Each job with its reply. One batch is gathered while the one before is worked on."""
    started: deque[tuple[list[_Job], Pending]] = deque()
    size = SMALLEST_BATCH
    try:
        while (batch := list(islice(jobs, size))) or started:
            if batch:
                started.append((batch, resolved.start(batch)))
                size = min(2 * size, LARGEST_BATCH)
            if not batch or len(started) > 1:
                yield from zip(started[0][0], started[0][1].wait(), strict=True)
                started.popleft()
    finally:
        for _, pending in started:
            pending.cancel()


def output_of(reply: _Output | BaseException) -> _Output:
    if isinstance(reply, BaseException):
        raise reply
    for omission in reply[2]:
        warnings.warn(omission, OmissionWarning, stacklevel=3)
    return reply


def summary_of(inputs: Sequence[object], output: _Output) -> Summary:
    line, texts, _ = output
    documents = [given if text is None else text for given, text in zip(inputs, texts, strict=True)]
    return Summary(line, cast("list[str]", documents))
