"""`llm=` and `find`."""

import pytest
from harness import OWLS

import summarize


def test_a_function_chooses_the_sentences() -> None:
    def choose(prompt: str) -> str:
        assert "[2] (2) Rivers flood." in prompt
        return "2"

    summary = summarize.summarize(OWLS, llm=choose)
    assert (summary.text, summary.method) == ("Rivers flood.", "llm")
    many = summarize.summarize_many([OWLS] * 3, llm=choose, jobs=2)
    assert [each.text for each in many] == ["Rivers flood."] * 3


def test_a_function_that_fails_or_babbles_is_an_error() -> None:
    def fail(prompt: str) -> str:
        raise ConnectionError("no credit left")

    with pytest.raises(summarize.LlmError, match="no credit left"):
        summarize.summarize(OWLS, llm=fail)
    with pytest.raises(summarize.LlmError, match="no number"):
        summarize.summarize(OWLS, llm=lambda prompt: "Owls are wise.")


def test_a_quotation_has_offsets_in_characters() -> None:
    text = "Café Zoë opens at nine. It doesn\u2019t close."
    (place,) = summarize.find("doesn't close", text)
    assert text[place.start : place.end] == "doesn\u2019t close"
    missing = summarize.find("opens at ten", summarize.read(text))
    assert not missing and missing.nearest and missing.nearest.text == "Café Zoë opens at nine."
