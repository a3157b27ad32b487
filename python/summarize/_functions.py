"""The public functions."""

from __future__ import annotations

import os
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Literal, TypeAlias, cast, overload

from ._analysis import Analysis
from ._native import Named
from ._options import (
    AnalysisOptions,
    FindOptions,
    FormatOptions,
    KeywordOptions,
    ReadingOptions,
    SummaryOptions,
    task,
)
from ._quotations import Quotations
from ._results import Keywords, Rouge
from ._summary import Summary
from .errors import InputError, OmissionWarning, OptionError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import Pending, Task, _Job, _Output

Input: TypeAlias = str | bytes | bytearray | os.PathLike[str] | os.PathLike[bytes] | Analysis
Sources: TypeAlias = Iterable[Input] | Mapping[str, Input]
SINGLE_INPUTS = (str, bytes, bytearray, os.PathLike, Analysis)

# The first batch is small, so that the threads start at once. Each is twice the one before.
SMALLEST_BATCH, LARGEST_BATCH = 32, 1024


def read(source: Input | Sources, /, **options: Unpack[AnalysisOptions]) -> Analysis:
    """`source`, read once for any number of later calls. Several sources are merged.

    What a call works out is kept, so a second question or length takes a fraction of the first
    one's time. The options hold for each later call that does not set them itself.
    """
    inputs = several(source)
    checked = task("read", AnalysisOptions, options, merge=not is_single(source))
    output = output_of(checked.answer(job(inputs)))
    return Analysis(output[0], documents_of(inputs, output))


def summarize(source: Input | Sources, /, **options: Unpack[SummaryOptions]) -> Summary:
    """The sentences of `source` that matter. By default they are the top 40%.

    `source` is a text, a path object, a file's content or what `read` gave; with `merge=True`,
    several of them. A mapping of names to sources is always a merge.
    The options are the command's, such as `brief=True`, `words=100` or `query="Who pays?"`.

    Raises `InputError` if the source cannot be read, and `OptionError` for a bad option.
    """
    query = take_query(options)
    checked = task("summarize", SummaryOptions, options, asks=bool(query))
    inputs = inputs_of(source, options)
    return summary_of(inputs, output_of(checked.answer(job(inputs, query))))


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
    asks = bool(query) or queries is not None
    checked = task("summarize_many", SummaryOptions, options, asks=asks)
    each_inputs = (inputs_of(source, options) for source in column(sources, "sources"))
    if queries is None:
        jobs: Iterator[_Job] = ((inputs, query) for inputs in each_inputs)
    else:
        jobs = with_queries(each_inputs, column(queries, "queries"))

    results: list[Summary | InputError | None] = []
    failures, first_failure = 0, ""
    with closing(replies(checked, jobs)) as answered:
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


def keywords(source: Input | Sources, /, **options: Unpack[KeywordOptions]) -> Keywords:
    """The key phrases of `source`, the best first. `count` is 10 by default."""
    checked = task("keywords", KeywordOptions, options)
    return Keywords(output_of(checked.answer(job(inputs_of(source, options))))[0])


def extract(source: Input, /, **options: Unpack[ReadingOptions]) -> str:
    """The text of `source` that would be summarized, with its asides."""
    checked = task("extract", ReadingOptions, options)
    return cast("str", output_of(checked.answer(job((source,))))[0])


def find(quote: str, source: Input | Sources, /, **options: Unpack[FindOptions]) -> Quotations:
    """Each place where `quote` stands in `source`. It is empty, and so false, if there is none.

    Only typography and line ends may differ, and `...` skips text within a paragraph.
    """
    inputs = inputs_of(source, options)
    output = output_of(task("find", FindOptions, options).answer(job(inputs, (quote,))))
    return Quotations(output[0], documents_of(inputs, output))


def rouge(
    summary: Summary | Input,
    references: Input | Iterable[Input],
    /,
    **options: Unpack[FormatOptions],
) -> Rouge:
    """The ROUGE scores of `summary` against one reference, or their mean over several.

    For ROUGE-Lsum, each line is a sentence.
    """
    checked = task("rouge", FormatOptions, options)
    inputs = (str(summary) if isinstance(summary, Summary) else summary, *several(references))
    return Rouge(output_of(checked.answer(job(inputs)))[0])


def take_query(options: SummaryOptions) -> tuple[str, ...]:
    query = options.pop("query", None)
    return () if query is None else (query,)


def is_single(source: object) -> bool:
    """Whether it is no list of sources. A table would give only the names of its columns."""
    is_table = getattr(source, "ndim", 1) != 1
    return isinstance(source, SINGLE_INPUTS) or is_table or not isinstance(source, Iterable)


def several(source: object) -> tuple[object, ...]:
    if isinstance(source, Mapping):
        return tuple(Named(str(name), native(frozen(each))) for name, each in source.items())
    sources = (source,) if is_single(source) else cast("Iterable[object]", source)
    return tuple(map(frozen, sources))


def frozen(source: object) -> object:
    """A generator may fill the same buffer again before its content is read."""
    return bytes(source) if isinstance(source, bytearray) else source


def job(inputs: Sequence[object], query: Sequence[object] = ()) -> _Job:
    return list(map(native, inputs)), query


def native(source: object) -> object:
    return source._native if isinstance(source, Analysis) else source


def inputs_of(source: object, options: Mapping[str, object]) -> tuple[object, ...]:
    is_merge = options.get("merge") or isinstance(source, Mapping)
    return several(source) if is_merge else (frozen(source),)


def column(values: Iterable[object], name: str) -> Iterable[object]:
    """Refuses what iterates over something else than was meant: letters, keys or column names."""
    if is_single(values) or isinstance(values, Mapping):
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
    checked: Task, jobs: Iterator[_Job]
) -> Generator[tuple[_Job, _Output | BaseException], None, None]:
    """Each job with its reply. One batch is gathered while the one before is worked on."""
    started: deque[tuple[list[_Job], Pending]] = deque()
    size = SMALLEST_BATCH
    try:
        while (batch := list(islice(jobs, size))) or started:
            if batch:
                started.append((batch, checked.start([job(*each) for each in batch])))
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


def documents_of(inputs: Sequence[object], output: _Output) -> Iterable[str]:
    """The texts that offsets index. Those that Python has already are not copied."""
    if not output[1]:
        return cast("Analysis", inputs[0]).documents
    given = [each.source if isinstance(each, Named) else each for each in inputs]
    return [cast("str", given[text]) if isinstance(text, int) else text for text in output[1]]


def summary_of(inputs: Sequence[object], output: _Output) -> Summary:
    return Summary(output[0], documents_of(inputs, output))
