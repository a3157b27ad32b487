"""The command's offsets count bytes of UTF-8, and Python's count characters."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any


def count_in_characters(entries: Iterable[dict[str, Any]], documents: Sequence[str]) -> None:
    """Rewrites the `start` and `end` of each entry, in one pass over its document."""
    places: defaultdict[int, list[tuple[dict[str, Any], str]]] = defaultdict(list)
    for entry in entries:
        number = entry.get("document", 0)
        if not documents[number].isascii():
            places[number] += [(entry, key) for key in ("start", "end") if key in entry]
    for number, offsets in places.items():
        encoded, passed, characters = documents[number].encode(), 0, 0
        for entry, key in sorted(offsets, key=lambda place: place[0][place[1]]):
            characters += len(encoded[passed : entry[key]].decode())
            passed, entry[key] = entry[key], characters
