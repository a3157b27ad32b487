"""A summary and its parts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from ._native import Deferred
from ._notebook import frame, highlighted
from ._offsets import count_in_characters
from ._results import Result

LONGEST_REPR = 70


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, an aside or a heading, with the fields that it has in the command's JSON.

    `start` and `end` index its document in `Summary.documents`. `text` is that slice with its
    white space folded and its broken words mended.
    """

    index: int
    text: str
    start: int
    end: int
    score: float
    rank: int | None
    status: str
    selected: bool
    relevance: float | None = None
    source: str | None = None
    kind: str | None = None
    duplicate_of: int | None = None
    document: int = 0
    section: str | None = None
    speaker: str | None = None
    line: int | None = None
    page: int | None = None
    slide: int | None = None
    time: float | None = None
    truncated: bool = False
    context: bool = False
    citation: str | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Section:
    """A heading of an outline. `sentences` has the `index` of each sentence under it."""

    heading: str
    level: int
    kind: str
    start: int
    words: int
    sentences: tuple[int, ...]
    document: int = 0
    page: int | None = None


class Summary(Result):
    """A summary. `str()` gives its text, and a notebook shows it highlighted in its source."""

    def __init__(self, result: bytes | Deferred, documents: Iterable[str]) -> None:
        self._result = result
        self._documents = tuple(documents)

    @property
    def _line(self) -> bytes:
        if isinstance(result := self._result, Deferred):
            self._result = result = result.line()
        return result

    def to_dict(self) -> dict[str, Any]:
        """A new copy of what the command prints with `--format json`, with Python's offsets."""
        fields = super().to_dict()
        count_in_characters([*fields["sentences"], *fields.get("outline", ())], self._documents)
        return fields

    @property
    def text(self) -> str:
        """The summary: one sentence a line, or as the option `format` asks."""
        if isinstance(result := self._result, Deferred):
            return result.text
        return cast("str", self._fields["summary"])

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """The chosen sentences or, with `all=True`, every sentence, aside and heading."""
        return tuple(Sentence(**fields) for fields in self.to_dict()["sentences"])

    @cached_property
    def outline(self) -> tuple[Section, ...]:
        """The headings, with `outline=True`."""
        sections = self.to_dict().get("outline", ())
        return tuple(Section(**each | {"sentences": tuple(each["sentences"])}) for each in sections)

    @property
    def documents(self) -> tuple[str, ...]:
        """The texts that offsets index: each `str` as it was given, or what a file was read as."""
        return self._documents

    @property
    def method(self) -> str:
        """The method that scored the sentences."""
        return cast("str", self._fields["method"])

    @property
    def title(self) -> str | None:
        """The heading that opens the document, or a mail's subject."""
        return self._fields.get("title")

    @property
    def sentence_count(self) -> int:
        """How many sentences the text has, without headings and asides."""
        return cast("int", self._fields["sentence_count"])

    @property
    def weak_match(self) -> bool:
        """Whether the text may not answer the query."""
        return "weak_match" in self._fields

    @property
    def omissions(self) -> tuple[str, ...]:
        """The parts of the source that could not be read, such as scanned pages."""
        return tuple(self._fields.get("omissions", ()))

    def _arguments(self) -> tuple[object, ...]:
        return self._line, self._documents

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        start = self.text[:LONGEST_REPR] + "…" * (len(self.text) > LONGEST_REPR)
        return f"<Summary {start!r}>"

    def _repr_html_(self) -> str:
        chosen: list[list[tuple[int, int]]] = [[] for _ in self._documents]
        for sentence in self.sentences:
            if sentence.selected:
                chosen[sentence.document].append((sentence.start, sentence.end))
        return frame("<hr>".join(map(highlighted, self._documents, chosen)))
