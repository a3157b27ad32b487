"""Documents that are read once, and asked many times."""

from collections.abc import Iterable

from . import _native


class Analysis:
    """What `read` gives. Every function takes it as a source, and threads may share it."""

    def __init__(self, native: _native.Analysis, documents: Iterable[str]) -> None:
        self._native = native
        self._documents = tuple(documents)

    @property
    def documents(self) -> tuple[str, ...]:
        """The texts that offsets index: each `str` as it was given, or what a file was read as."""
        return self._documents

    def __repr__(self) -> str:
        return f"<Analysis of {sum(map(len, self._documents)):,} characters>"
