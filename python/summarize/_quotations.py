"""Where a quotation stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, overload

from ._offsets import count_in_characters
from ._results import Result


@dataclass(frozen=True, slots=True)
class Quotation:
    """The source's own sentences at one place. `start` and `end` index the quotation itself."""

    text: str
    start: int
    end: int
    citation: str
    document: int = 0
    speaker: str | None = None

    def __str__(self) -> str:
        return f"{self.text} [{self.citation}]"


class Quotations(Result, Sequence[Quotation]):
    """A sequence of the places where a quotation stands."""

    def __init__(self, line: bytes, documents: Iterable[str]) -> None:
        super().__init__(line)
        self._documents = tuple(documents)

    def to_dict(self) -> dict[str, Any]:
        """A new copy of what the command prints with `--format json`, with Python's offsets."""
        fields = super().to_dict()
        nearest = [fields["nearest"]] if "nearest" in fields else []
        count_in_characters(fields["matches"] + nearest, self._documents)
        return fields

    @cached_property
    def _places(self) -> list[Quotation]:
        return [Quotation(**place) for place in self.to_dict()["matches"]]

    @property
    def nearest(self) -> Quotation | None:
        """If it stands nowhere, the sentence that has most of its words."""
        place = self.to_dict().get("nearest")
        return None if place is None else Quotation(**place)

    @property
    def documents(self) -> tuple[str, ...]:
        """The texts that offsets index."""
        return self._documents

    def _arguments(self) -> tuple[object, ...]:
        return self._line, self._documents

    @overload
    def __getitem__(self, index: int) -> Quotation: ...
    @overload
    def __getitem__(self, index: slice) -> list[Quotation]: ...
    def __getitem__(self, index: int | slice) -> Quotation | list[Quotation]:
        return self._places[index]

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return f"<Quotations {[place.citation for place in self]}>"
