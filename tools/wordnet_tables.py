#!/usr/bin/env python3
"""Generate data/english/words.txt and irregular.txt from WordNet 3.0.

    tools/wordnet_tables.py [WORDNET_FOLDER]

The default folder is where Debian's `wordnet-base` puts the database.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

OUTPUT = Path(__file__).resolve().parents[1] / "data/english"
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSE_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# WordNet lists no plural for these.
COMPOUND_MAN = (
    "(.*wo|business|chair|country|crafts|fire|fisher|gentle|gun|horse|police|sales|sea|spokes"
    "|states|work)man"
)

Uses = dict[str, Counter[str]]


def is_word(text: str) -> bool:
    return re.fullmatch("[a-z]{2,}", text) is not None


def read_uses(folder: Path) -> Uses:
    """How often each word is each part of speech: its tagged uses plus its senses."""
    uses: Uses = defaultdict(Counter)
    for part, name in FILES.items():
        for line in (folder / f"index.{name}").read_text().splitlines():
            fields = line.split()
            if not line.startswith(" ") and is_word(fields[0]):
                uses[fields[0]][part] += int(fields[2])
    for line in (folder / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, sense = key.split("%")
        if word in uses and SENSE_TYPES[sense[0]] in uses[word]:
            uses[word][SENSE_TYPES[sense[0]]] += int(count)
    return dict(uses)


def read_exceptions(folder: Path, uses: Uses) -> list[tuple[str, str, str]]:
    """Each irregular noun or verb form, with its lemma and part of speech."""
    return [
        (form, lemma, part)
        for part in "vn"
        for line in (folder / f"{FILES[part]}.exc").read_text().splitlines()
        for form, lemma in [line.split()[:2]]
        if is_word(form) and form != lemma and part in uses.get(lemma, ())
    ] + [(w[:-2] + "en", w, "n") for w in uses if re.fullmatch(COMPOUND_MAN, w)]


def regular_forms(word: str) -> tuple[str, str, str]:
    """The -s, -ed and -ing forms."""
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies", word[:-1] + "ied", word + "ing"
    plural = word + ("es" if re.search("(s|x|z|ch|sh)$", word) else "s")
    stem = word.removesuffix("e")
    return plural, stem + "ed", (word if word.endswith("ee") else stem) + "ing"


def inflect(uses: Uses, exceptions: list[tuple[str, str, str]]) -> Uses:
    """Add the inflected forms, each with a share of its lemma's uses."""
    forms: Uses = defaultdict(Counter, {word: parts.copy() for word, parts in uses.items()})
    doubled = {lemma for form, lemma, _ in exceptions if form == lemma + lemma[-1] + "ing"}
    for word, parts in uses.items():
        plural, past, gerund = regular_forms(word)
        if "n" in parts and len(word) > 2:
            forms[plural]["n"] += parts["n"]
        if "v" in parts:
            for form in (plural,) if word in doubled else (plural, past, gerund):
                forms[form]["v"] += 1 + parts["v"] // 3
    for form, lemma, part in exceptions:
        forms[form][part] += 1 + uses[lemma][part] // 3
    return forms


def describe(parts: Counter[str]) -> str:
    """The parts of speech that are not rare for a word, the usual one first."""
    ranked = sorted(parts, key=lambda part: (-parts[part], "nvar".index(part)))
    return "".join(part for part in ranked if parts[part] * 40 >= parts.total())


def guesses() -> list[tuple[str, str]]:
    lines = (OUTPUT / "endings.txt").read_text().splitlines()
    return [(f[0], f[1]) for line in lines if (f := line.split()) and f[0] != "#"]


def lemmas(uses: Uses, exceptions: list[tuple[str, str, str]]) -> dict[str, str]:
    """The forms that a stemmer cannot reduce, unless they are mostly words of their own."""
    found: dict[str, str] = {}
    for form, lemma, part in exceptions:
        is_regular = form in regular_forms(lemma) or form in regular_forms(lemma + lemma[-1])
        if not is_regular and uses.get(form, Counter()).total() * 3 <= uses[lemma][part] + 3:
            found.setdefault(form, lemma)
    return found


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    uses = read_uses(folder)
    exceptions = read_exceptions(folder, uses)
    irregular, endings = lemmas(uses, exceptions), guesses()
    plausible = uses.keys() | {
        form for word, parts in uses.items() if parts.total() > 2 for form in regular_forms(word)
    }
    rows = []
    for word, parts in sorted(inflect(uses, exceptions).items()):
        guess = next((guess for ending, guess in endings if word.endswith(ending)), "n")
        is_common = parts.total() > 1 and word in plausible
        if is_common or word in irregular or describe(parts) != guess:
            rows.append(f"{word} {describe(parts)}\n")
    (OUTPUT / "words.txt").write_text("".join(rows))
    (OUTPUT / "irregular.txt").write_text(
        "".join(f"{form} {lemma}\n" for form, lemma in sorted(irregular.items()))
    )


if __name__ == "__main__":
    main()
