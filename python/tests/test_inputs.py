"""Texts, paths and bytes; their offsets and their errors."""

import gzip
import pickle
from pathlib import Path
from typing import Any

import pytest
from harness import OWLS, PDF, SAMPLE, TEXT, command_json, run

import summarize

WITH_ATTACHMENT = (
    b"From: Ana <ana@example.org>\nSubject: Pump\nMIME-Version: 1.0\n"
    b"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain\n\n"
    b"The pump is broken.\n--b\nContent-Type: application/pdf; name=bill.pdf\n\nx\n--b--\n"
)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("from_", [None, "text", "lines"])
def test_offsets_index_the_string_that_was_given(mark: str, from_: str | None) -> None:
    sentences = ["Owls 🦉 hunt at the café.", "Rivers flood 𝒶 lot.", "Owls watch rivers."]
    text = mark + "\r\n\r\n".join(sentences) + "\r\n"
    summary = summarize.summarize(text, ratio=1, from_=from_, encoding="latin1")
    assert [text[own.start : own.end] for own in summary.sentences] == sentences
    assert summary.documents[0] is text


def test_offsets_index_each_document_of_a_merge_and_an_outline() -> None:
    texts = ["Cafés 🦉\n\nThe café shut early.\n\nÉtangs\n\nThe pond froze.", "Ünïcode is wide."]
    summary = summarize.summarize(texts, merge=True, outline=True, ratio=1)
    assert {own.document for own in summary.sentences} == {0, 1}
    for own in summary.sentences:
        assert texts[own.document][own.start : own.end] == own.text
    assert [own.start for own in summary.outline if own.heading == "Étangs"] == [31]


def test_the_offsets_of_markup_and_files_index_what_was_read() -> None:
    page = '<meta charset="latin1"><p>The caf&eacute; <b>shut</b> tôt.</p><p>Owls hunt.</p>'
    summary = summarize.summarize(page, from_="html", ratio=1)
    assert summary.documents == ("The café shut tôt.\n\nOwls hunt.\n",)
    assert [(own.start, own.end) for own in summary.sentences] == [(0, 18), (20, 30)]
    assert summarize.summarize(PDF).documents == (summarize.extract(PDF),)


@pytest.mark.parametrize("text", [str(SAMPLE), "http://127.0.0.1:9/", '{"text": "a"}', "<p>Hi</p>"])
def test_a_string_is_always_text(text: str) -> None:
    assert summarize.extract(text) == text


def test_a_path_is_always_a_file(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("-").write_text(OWLS)
    assert summarize.extract(Path("-")) == OWLS


def test_files_and_bytes_are_unpacked_and_detected(tmp_path: Path) -> None:
    (packed := tmp_path / "notes.md.gz").write_bytes(gzip.compress(b"Oil it *weekly*."))
    assert summarize.extract(packed) == "Oil it weekly.\n"
    assert summarize.extract(gzip.compress(PDF.read_bytes())) == summarize.extract(PDF)
    assert summarize.extract(bytearray(b"Caf\xe9."), encoding="windows-1252") == "Café."


def test_a_merge_of_files_is_the_commands(tmp_path: Path) -> None:
    paths = [tmp_path / "a.txt", tmp_path / "b.md"]
    for path in paths:
        path.write_text(f"{OWLS} Herons read {path.suffix} files.")
    merged = summarize.summarize(paths, merge=True, cite=True)
    assert merged.to_dict() == command_json("--merge", "--cite", *paths)
    found = summarize.keywords(iter(paths), merge=True)
    assert found.to_dict() == command_json("keywords", "--merge", *paths)


def test_blank_text_gives_an_empty_summary() -> None:
    summary = summarize.summarize(" \n")
    assert (str(summary), summary.sentences, bool(summary)) == ("", (), True)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (None, FileNotFoundError),
        (b"Caf\xe9 au lait.", summarize.EncodingError),
        (b"\x89PNG\r\n\0", summarize.UnsupportedError),
        (b"%PDF-1.7 and no more", summarize.DamagedError),
        (gzip.compress(TEXT.encode())[:99], summarize.DamagedError),
        (b"{\\rtf1" + b"{" * 600, summarize.LimitError),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16le"), summarize.EncryptedError),
    ],
    ids=range(7),
)
def test_a_bad_file_has_a_type_and_the_commands_message(
    tmp_path: Path, content: bytes | None, error: type[Exception]
) -> None:
    path = tmp_path / "bad.txt"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(error) as caught:
        summarize.summarize(path)
    assert isinstance(caught.value, summarize.InputError)
    assert f"summarize: {pickle.loads(pickle.dumps(caught.value))}\n" == run(path).stderr


@pytest.mark.parametrize(
    ("source", "options", "error", "message"),
    [
        ("Owls \ud83e hunt.", {}, summarize.EncodingError, "lone surrogate at index 5"),
        ("Owls\0hunt.", {}, summarize.EncodingError, "^binary data"),
        (None, {}, TypeError, "not None$"),
        ([OWLS], {}, TypeError, "not list; several need merge=True"),
        (OWLS, {"query": 3}, TypeError, "a str as the query, not int"),
        (OWLS, {"section": "Rent"}, summarize.NoSuchPartError, "heading"),
        ([OWLS, "\0"], {"merge": True}, summarize.EncodingError, "^text 2: binary"),
        ([], {"merge": True}, summarize.InputError, "there is no input"),
        (SAMPLE.parent, {}, summarize.FileError, "directory"),
        (SAMPLE.with_name("sample-set.jsonl"), {}, summarize.UnsupportedError, "holds records"),
    ],
    ids=range(10),
)
def test_a_bad_source_is_named(
    source: Any, options: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        summarize.summarize(source, **options)


def test_a_string_has_the_limit_of_a_document() -> None:
    with pytest.raises(summarize.LimitError, match="over the limit of 1 GiB"):
        summarize.summarize("a" * (2**30 + 1))


def test_an_unread_part_is_a_warning_at_the_callers_line() -> None:
    with pytest.warns(summarize.OmissionWarning, match="bill.pdf") as caught:
        summary = summarize.summarize(WITH_ATTACHMENT)
    assert caught[0].filename == __file__
    assert summary.omissions == ('attachment "bill.pdf": attachments are not read',)
    assert (summary.title, summary.sentences[0].speaker) == ("Pump", "Ana")


@pytest.mark.parametrize(
    ("references", "message"), [([], "there is no reference"), (["A.", " "], "reference 2: the")]
)
def test_rouge_needs_references_with_text(references: list[str], message: str) -> None:
    with pytest.raises(summarize.InputError, match=message):
        summarize.rouge(OWLS, references)


def test_a_str_of_mail_or_rtf_is_not_decoded_again() -> None:
    head = "From: a@example.org\nSubject: Menu\nContent-Type: text/plain; charset=iso-8859-1\n"
    for body in (
        "\nThe café opens.",
        "Content-Transfer-Encoding: quoted-printable\n\nThe caf=E9 opens.",
    ):
        assert "The café opens." in summarize.extract(head + body, from_="email")
    rtf = r"{\rtf1\ansi\ansicpg1252 The café of Zo\'eb opens.}"
    assert summarize.extract(rtf, from_="rtf") == "The café of Zoë opens.\n"
