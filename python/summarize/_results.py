"""Results that are a line of the command's JSON, which is parsed only when it is looked at."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, cast, overload

from ._notebook import frame


class Result:
    def __init__(self, line: bytes) -> None:
        self._json = line

    @property
    def _line(self) -> bytes:
        return self._json

    def to_dict(self) -> dict[str, Any]:
        """A new copy of what the command prints with `--format json`."""
        return cast("dict[str, Any]", json.loads(self._line))

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return cast("dict[str, Any]", json.loads(self._line))

    @property
    def language(self) -> str:
        """The ISO 639-1 code of the language that the text was read in."""
        return cast("str", self._fields["language"])

    def _arguments(self) -> tuple[object, ...]:
        return (self._line,)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), self._arguments()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._line)


@dataclass(frozen=True, slots=True)
class Keyword:
    """A key phrase as the text spells it, its score, and how often it occurs."""

    text: str
    score: float
    count: int

    def __str__(self) -> str:
        return self.text


class Keywords(Result, Sequence[Keyword]):
    """A sequence of key phrases, the best first."""

    @cached_property
    def _phrases(self) -> list[Keyword]:
        return [Keyword(**phrase) for phrase in self._fields["keywords"]]

    @overload
    def __getitem__(self, index: int) -> Keyword: ...
    @overload
    def __getitem__(self, index: slice) -> list[Keyword]: ...
    def __getitem__(self, index: int | slice) -> Keyword | list[Keyword]:
        return self._phrases[index]

    def __len__(self) -> int:
        return len(self._phrases)

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Keywords {[phrase.text for phrase in self]}>"

    def _repr_html_(self) -> str:
        return frame(" · ".join(f"<mark>{escape(phrase.text)}</mark>" for phrase in self))


@dataclass(frozen=True, slots=True)
class Score:
    """Precision, recall and their harmonic mean, each from 0 to 1."""

    precision: float
    recall: float
    f1: float


class Rouge(Result):
    """The ROUGE scores of one summary, under the names that `rouge-score` gives them."""

    @property
    def rouge1(self) -> Score:
        """Shared tokens."""
        return Score(**self._fields["rouge1"])

    @property
    def rouge2(self) -> Score:
        """Shared pairs of tokens."""
        return Score(**self._fields["rouge2"])

    @property
    def rougeL(self) -> Score:
        """The longest common subsequence of the whole texts."""
        return Score(**self._fields["rougeL"])

    @property
    def rougeLsum(self) -> Score:
        """The union of the longest common subsequences of their lines."""
        return Score(**self._fields["rougeLsum"])

    def __repr__(self) -> str:
        names = [name for name in self._fields if name.startswith("rouge")]
        return f"<Rouge F1: {', '.join(f'{n} {getattr(self, n).f1:.4f}' for n in names)}>"
