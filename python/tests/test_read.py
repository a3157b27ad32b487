"""What `read` gives is a source like any other."""

import pickle
import warnings
from pathlib import Path
from typing import Any

import pytest
from harness import OWLS, PDF, SAMPLE, TEXT, run_script
from test_inputs import WITH_ATTACHMENT

import summarize

LEASE = "# Lease\n\n## Rent\n\nThe tenant pays monthly.\n\n## Pets\n\nCats may stay.\n"
CALLS: list[dict[str, Any]] = [
    {"query": "How much will the council save?", "brief": True},
    {},
    {"words": 40, "method": "lexrank", "cite": True},
    {"query": "salmon", "sentences": 2, "all": True},
    {"outline": True, "format": "markdown"},
    {"language": "de", "with_asides": True, "format": "html"},
    {"brief": True},
]


@pytest.mark.parametrize("source", [SAMPLE, TEXT, PDF.read_bytes()], ids=["path", "str", "bytes"])
def test_each_result_is_the_sources_whatever_was_asked_before(source: Any) -> None:
    analysis = summarize.read(source)
    for options in CALLS * 2:
        found = summarize.summarize(analysis, **options)
        expected = summarize.summarize(source, **options)
        assert found.text == expected.text
        assert pickle.loads(pickle.dumps(found)) == found == expected
    assert summarize.keywords(analysis) == summarize.keywords(source)
    assert summarize.extract(analysis) == summarize.extract(source) == analysis.documents[0]
    assert summarize.rouge(OWLS, analysis) == summarize.rouge(OWLS, source)


def test_a_list_is_a_merge_and_may_hold_an_analysis() -> None:
    sources: list[summarize.Input] = [OWLS, SAMPLE, "Herons wade."]
    expected = summarize.summarize(sources, merge=True, cite=True)
    assert summarize.summarize(summarize.read(sources), cite=True) == expected
    assert summarize.summarize(summarize.read(sources), merge=True, cite=True) == expected
    nested: list[summarize.Input] = [OWLS, summarize.read(sources[1:])]
    assert summarize.summarize(nested, merge=True, cite=True) == expected


def test_sections_are_picked_without_the_file(tmp_path: Path) -> None:
    (path := tmp_path / "lease.md").write_text(LEASE)
    whole, rent = summarize.read(path), summarize.read(path, section="Rent")
    path.unlink()
    assert summarize.summarize(whole, section="pets").text == "Cats may stay."
    assert summarize.summarize(rent, ratio=1).text == "The tenant pays monthly."
    assert summarize.summarize(rent, section="pets").text == "Cats may stay."
    with pytest.raises(summarize.NoSuchPartError, match="lease.md: no heading holds"):
        summarize.read(whole, section="Repairs")


def test_only_reading_warns_of_an_unread_part() -> None:
    with pytest.warns(summarize.OmissionWarning, match="bill.pdf") as caught:
        mail = summarize.read(WITH_ATTACHMENT)
    assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(summarize.summarize(mail).omissions) == 1


def test_threads_may_ask_a_long_text_that_is_not_yet_analysed() -> None:
    code = """
import summarize
book = summarize.read("\\n\\n".join(f"Owl {n} hunts mouse {n % 97}." for n in range(9000)))
queries = [f"Which mouse does owl {n} hunt?" for n in range(100, 108)]
found = summarize.summarize_many([book] * 8, queries=queries, sentences=1)
print([each.text for each in found] == [f"Owl {n} hunts mouse {n % 97}." for n in range(100, 108)])
"""
    assert run_script(code) == "True\n"
