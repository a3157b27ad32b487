"""Options mean what the command's flags mean."""

import re
from pathlib import Path
from typing import Any

import numpy
import pytest
from harness import OWLS, PDF, SAMPLE, TEXT, command_json, run

import summarize

# In Python, the whole text is a string that can be sliced.
FLAGS_OF_PAGING = {"chars", "cite", "start", "tokens", "words"}
# They name inputs and outputs, or the fields of records.
FLAGS_OF_THE_SHELL = {
    *("help", "version", "generate", "glob", "text-field", "query-field", "keep"),
    *("output-dir", "resume", "with-name", "no-name"),
}


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"brief": True, "words": 50}, "-b -w 50"),
        ({"brief": False, "ratio": "25%", "query": None}, "-r 0.25"),
        ({"method": "lexrank", "sentences": 2, "order": "rank"}, "-m lexrank -n 2 --order rank"),
        ({"query": "-salmon", "context": 1, "cite": True}, "--query=-salmon -C 1 --cite"),
        ({"query": "zebras"}, "-q zebras"),
        ({"outline": True, "all": True, "with_asides": True}, "--outline --all --with-asides"),
        ({"chars": 20, "language": "german", "damping": 0.5}, "--chars 20 -l de --damping 0.5"),
        ({"tokens": 60, "from_": "lines", "jobs": 1}, "--tokens 60 --from lines"),
    ],
)
def test_a_summary_is_the_commands_json(options: dict[str, Any], flags: str) -> None:
    text = TEXT.encode("ascii", "ignore").decode()
    expected = command_json(*flags.split(), stdin=text)
    assert summarize.summarize(text, **options).to_dict() == expected
    assert summarize.summarize(text.encode(), **options).to_dict() == expected
    assert summarize.summarize_many([text], **options)[0].to_dict() == expected


@pytest.mark.parametrize("name", ["text", "markdown", "highlight", "html", "dot"])
def test_the_text_is_in_the_format_that_was_asked_for(name: Any) -> None:
    summary = summarize.summarize(SAMPLE, words=60, format=name)
    assert f"{summary}\n" == run(SAMPLE, "-w", "60", "-f", name).stdout.rstrip("\n") + "\n"


def test_the_other_commands_give_their_json(tmp_path: Path) -> None:
    found = summarize.keywords(SAMPLE, count=3, pos=["noun", "verb"], max_words=1)
    flags = ["-n", "3", "--pos", "noun,verb", "--max-words", "1"]
    assert found.to_dict() == command_json("keywords", SAMPLE, *flags)
    assert summarize.extract(PDF, pages=range(1, 3)) == run("extract", PDF, "--pages=1-2").stdout
    (reference := tmp_path / "reference.txt").write_text("Owls hunt mice.")
    expected = command_json("eval", "--reference", reference, "--reference", SAMPLE, stdin=OWLS)
    assert summarize.rouge(OWLS, ["Owls hunt mice.", SAMPLE]).to_dict() == expected


@pytest.mark.parametrize(
    ("subcommand", "options", "absent"),
    [
        ([], summarize.SummaryOptions, set()),
        (["keywords"], summarize.KeywordOptions, {"format", "timeout"}),
        (["extract"], summarize.ReadingOptions, {"format", "timeout", *FLAGS_OF_PAGING}),
    ],
)
def test_every_flag_is_an_option(subcommand: list[str], options: type, absent: set[str]) -> None:
    flags = re.findall(r"(?m)^ {2}(?:-\w,| {3}) --([\w-]+)", run(*subcommand, "--help").stdout)
    names = {name.rstrip("_").replace("_", "-") for name in options.__annotations__}
    assert set(flags) - FLAGS_OF_THE_SHELL - absent == names


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"sentences": 0}, "-n 0"),
        ({"sentences": 1, "words": 5}, "-n 1 -w 5"),
        ({"ratio": 25}, "-r 25"),
        ({"damping": 2}, "--damping 2"),
        ({"section": " "}, "--section="),
        ({"outline": True, "order": "rank"}, "--outline --order rank"),
        ({"cite": True, "format": "dot"}, "--cite -f dot"),
    ],
)
def test_a_bad_value_has_the_commands_message(options: dict[str, Any], flags: str) -> None:
    with pytest.raises(summarize.OptionError) as caught:
        summarize.summarize(OWLS, **options)
    assert f"summarize: {caught.value}\n" == run(*flags.split(), stdin=OWLS).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sentences": True}, "^sentences: invalid type: boolean"),
        ({"words": -1}, "^words: invalid value"),
        ({"jobs": 0}, "^jobs: invalid value"),
        ({"method": "best"}, '^method: unknown method "best"; it is one of improved-pagerank'),
        ({"pages": []}, "^pages: expected pages from 1"),
        ({"damping": float("nan")}, "float"),
        ({"words": object()}, "object"),
    ],
)
def test_a_value_of_the_wrong_kind_is_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises(summarize.OptionError, match=message):
        summarize.summarize(OWLS, **options)


def test_numpy_numbers_are_numbers() -> None:
    options: dict[str, Any] = {"sentences": numpy.int64(1), "damping": numpy.float32(0.5)}
    assert summarize.summarize(OWLS, **options) == summarize.summarize(
        OWLS, sentences=1, damping=0.5
    )


@pytest.mark.parametrize("name", ["sentence", "output_dir", "help", "count"])
def test_an_unknown_keyword_is_a_type_error(name: str) -> None:
    options: dict[str, Any] = {name: None}
    with pytest.raises(TypeError, match=f"unexpected keyword argument '{name}'"):
        summarize.summarize(OWLS, **options)


def test_the_environment_counts_at_each_call(monkeypatch: pytest.MonkeyPatch) -> None:
    assert summarize.summarize(OWLS).method == "improved-pagerank"
    monkeypatch.setenv("SUMMARIZE_METHOD", "lead")
    monkeypatch.setenv("SUMMARIZE_MODEL", "./absent")
    assert summarize.summarize(OWLS).method == "lead"
    assert summarize.summarize(OWLS, brief=True).method == "salience"
    with pytest.raises(summarize.ModelError, match="^the model ./absent: no such folder"):
        summarize.summarize(OWLS, query="Who hunts?")
