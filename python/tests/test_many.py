"""`summarize_many`: order, bad items, and a query for each."""

from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import pytest
from harness import OWLS, SAMPLE

import summarize

BAD_ITEMS = [None, float("nan"), 7, "\ud800", b"\xff", SAMPLE.with_name("absent")]


@pytest.mark.parametrize("jobs", [None, 1, 3])
def test_results_keep_their_order_across_batches(jobs: int | None) -> None:
    texts = [f"Owl {number} hunts." for number in range(2100)]
    assert list(map(str, summarize.summarize_many(iter(texts), jobs=jobs))) == texts


def test_no_sources_give_no_results() -> None:
    assert summarize.summarize_many([]) == []


@pytest.mark.parametrize(
    "sources", [OWLS, b"Owls.", SAMPLE, {"text": [OWLS]}, memoryview(b"a").cast("B", [1, 1])]
)
def test_what_is_no_list_of_sources_is_a_type_error(sources: Any) -> None:
    with pytest.raises(TypeError, match="sources must be a list"):
        summarize.summarize_many(sources)


def test_a_bad_item_stops_an_endless_run_and_gives_its_position() -> None:
    with pytest.raises(summarize.InputTypeError, match='^item 1: .* not NaN .*errors="none"'):
        summarize.summarize_many(chain([OWLS, float("nan")], repeat(OWLS)))


def test_bad_items_may_give_none_and_one_warning() -> None:
    with pytest.warns(summarize.OmissionWarning, match="^6 of 7 .* item 0: .* not None$") as caught:
        results = summarize.summarize_many([*BAD_ITEMS, OWLS], errors="none")
    assert results == [*[None] * 6, summarize.summarize(OWLS)]
    assert len(caught) == 1


def test_bad_items_may_give_their_errors() -> None:
    results = summarize.summarize_many([*BAD_ITEMS, OWLS], errors="keep")
    assert [type(result).__name__ for result in results] == [
        *["InputTypeError"] * 3,
        *["EncodingError"] * 2,
        *["MissingFileError", "Summary"],
    ]


def test_each_source_may_have_its_query() -> None:
    queries = ["hunt", "flood", None]
    results = summarize.summarize_many([OWLS] * 3, queries=queries, sentences=1, errors="keep")
    expected = ["Owls hunt.", "Rivers flood.", "expected a str as the query, not None"]
    assert list(map(str, results)) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"queries": []}, "fewer queries"),
        ({"queries": ["a", "b"]}, "more queries"),
        ({"queries": ["a"], "query": "b"}, "leave one out"),
        ({"errors": "ignore"}, "not 'ignore'"),
    ],
)
def test_arguments_that_do_not_fit_are_refused(options: dict[str, Any], message: str) -> None:
    with pytest.raises(summarize.OptionError, match=message):
        summarize.summarize_many([OWLS], **options)


def test_each_source_may_be_a_merge() -> None:
    groups = [["A choir sang. The dam burst.", "The dam burst. Roads closed."], "Owls hunt."]
    results = summarize.summarize_many(groups, merge=True, sentences=1)
    assert list(map(str, results)) == ["The dam burst.", "Owls hunt."]


def test_a_buffer_that_a_generator_fills_again_is_read_as_it_was() -> None:
    def texts() -> Iterator[bytearray]:
        buffer = bytearray()
        for text in b"Owls hunt.", b"Bats sleep.":
            buffer[:] = text
            yield buffer

    assert list(map(str, summarize.summarize_many(texts()))) == ["Owls hunt.", "Bats sleep."]
    assert str(summarize.summarize(texts(), merge=True, sentences=2)) == "Owls hunt.\nBats sleep."


def test_a_path_that_no_file_can_have_is_one_bad_item() -> None:
    bad, good = summarize.summarize_many([Path("\ud800.txt"), "Owls hunt."], errors="keep")
    assert isinstance(bad, summarize.EncodingError)
    assert str(good) == "Owls hunt."


def test_a_mapping_is_a_merge_of_named_texts() -> None:
    chunks = {"kb-1": "Parcels ship on Monday.", "kb-2": "Refunds take five days."}
    summary = summarize.summarize(chunks, query="How long do refunds take?", sentences=1)
    (best,) = summary.sentences
    assert (best.source, best.text) == ("kb-2", "Refunds take five days.")
    assert best.relevance is not None and 0.5 < best.relevance <= 1
    assert chunks["kb-2"][best.start : best.end] == best.text
