"""What results can do."""

import pickle
import re
from dataclasses import fields

import pytest
from harness import OWLS, PDF, ROOT, TEXT

import summarize


def results(text: str) -> list[object]:
    summary = summarize.summarize(text, outline=True)
    found, scores = summarize.keywords(text), summarize.rouge(summary, TEXT)
    return [summary, summary.sentences[0], found, found[0], scores, scores.rougeL]


def test_results_compare_hash_and_pickle() -> None:
    for own, same, other in zip(results(TEXT), results(TEXT), results(OWLS), strict=True):
        assert pickle.loads(pickle.dumps(own)) == same != other
        assert hash(own) == hash(same)


def test_a_result_reads_as_its_content() -> None:
    summary = summarize.summarize(OWLS, sentences=1)
    assert (summary.language, summary.sentence_count, summary.weak_match) == ("en", 3, False)
    assert repr(summary) == "<Summary 'Owls watch rivers.'>"
    assert summarize.summarize(OWLS, query="zebras").weak_match
    assert summarize.summarize(PDF, cite=True, pages=2).sentences[0].citation == "p. 2"
    found = summarize.keywords("Solar panels cut bills. We clean the solar panel.", count=1)
    assert (repr(found), len(found), found[0].count) == ("<Keywords ['solar panel']>", 1, 2)
    scores = summarize.rouge(
        "dogs guard homes\ncats chase mice", "cats chase mice\ndogs guard homes"
    )
    named = (scores.rouge1, scores.rouge2, scores.rougeL, scores.rougeLsum)
    assert [score.recall for score in named] == [1.0, 0.8, 0.5, 1.0]
    assert repr(scores).startswith("<Rouge F1: rouge1 1.0000, rouge2 0.8000")


def test_changing_a_dict_leaves_the_result_alone() -> None:
    summary = summarize.summarize(OWLS, sentences=1)
    summary.to_dict()["sentences"].clear()
    assert len(summary.to_dict()["sentences"]) == len(summary.sentences) == 1


@pytest.mark.parametrize("kind", [summarize.Sentence, summarize.Section])
def test_a_part_has_every_field_of_the_json(kind: type) -> None:
    rust = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/report/*.rs"))
    source = rust.split(f"pub struct {kind.__name__}")[1].split("}")[0]
    assert {own.name for own in fields(kind)} == set(re.findall(r"pub (\w+):", source))


def test_a_notebook_marks_the_chosen_sentences_and_text_stays_text() -> None:
    text = "Owls 🦉 <script>hunt</script> & eat. Rivers <b>flood</b>."
    html = summarize.summarize(text, method="lead", sentences=1, all=True)._repr_html_()
    marked = "<mark>Owls 🦉 &lt;script&gt;hunt&lt;/script&gt; &amp; eat.</mark>"
    assert html.endswith(f">{marked} Rivers &lt;b&gt;flood&lt;/b&gt;.</div>")
    assert "<mark>AT&amp;T</mark>" in summarize.keywords("We pay AT&T.")._repr_html_()


def test_a_notebook_shows_only_a_part_of_a_book() -> None:
    book = " ".join(f"Owl {number} hunts." for number in range(9000))
    short = summarize.summarize(book, method="lead", sentences=1)._repr_html_()
    assert "[…]" in short and len(short) < 1000
    assert "more sentences]" in summarize.summarize(book, method="lead", ratio=1)._repr_html_()
