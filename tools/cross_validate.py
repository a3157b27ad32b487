"""Scores briefs and answers on marked documents that the models were not fitted on.

    cross_validate.py split FOLDER FOLD MARKED.jsonl.gz...
    cross_validate.py briefs|answers BINARY FOLDER...

`split` writes every fourth record, from number FOLD on, as a file in FOLDER/held, and the others as
sets of the same names in FOLDER/sets. Fit the models on those into FOLDER. The other two run a
binary that was built with the feature `training` on each FOLDER's weights, and print percentages as
docs/quality.md defines them.
"""

import gzip
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

FOLDS = 4
BRIEF_WORDS, ANSWER_WORDS = 150, 80
EXTENSIONS = {"markdown": "md", "email": "mbox", "subtitles": "vtt", "text": "txt"}
# Another splitter cut the marked sentences, so one counts as said if either of its ends is.
COMPARED_LETTERS = 40
Record = dict[str, Any]
Outcomes = defaultdict[str, list[float]]


def split(folder: Path, fold: int, sets: Iterable[Path]) -> None:
    (folder / "held").mkdir(parents=True, exist_ok=True)
    (folder / "sets").mkdir(exist_ok=True)
    held: dict[str, Record] = {}
    for path in sets:
        lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
        kept = (line for number, line in enumerate(lines) if number % FOLDS != fold)
        (folder / "sets" / path.name).write_bytes(gzip.compress(b"".join(kept)))
        for record in map(json.loads, lines[fold::FOLDS]):
            name = f"{len(held)}.{EXTENSIONS.get(record['format'], record['format'])}"
            (folder / "held" / name).write_text(record.pop("text"), encoding="utf-8")
            held[name] = record
    (folder / "marks.json").write_text(json.dumps(held))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def says(text: str, marks: Iterable[str]) -> bool:
    said = letters(text)
    whole = filter(None, map(letters, marks))
    return any(
        mark[:COMPARED_LETTERS] in said or mark[-COMPARED_LETTERS:] in said for mark in whole
    )


def run(binary: str, folder: Path, *arguments: str) -> list[Record]:
    environment = {**os.environ, "SUMMARIZE_WEIGHTS": str(folder)}
    command = [binary, "--brief", "--format=json", *arguments]
    printed = subprocess.run(command, capture_output=True, env=environment, check=False).stdout
    return [json.loads(line) for line in printed.splitlines()]


def score_briefs(binary: str, folder: Path, marks: dict[str, Record], found: Outcomes) -> None:
    for brief in run(binary, folder, f"--words={BRIEF_WORDS}", "--all", str(folder / "held")):
        record, summary = marks[Path(brief["source"]).name], brief["summary"]
        found["points"].append(
            sum(says(summary, [key]) for key in record["key"]) / len(record["key"])
        )
        junk, wanted = (set(map(letters, record[kind])) for kind in ("junk", "key"))
        for sentence in (each for each in brief["sentences"] if each["status"] != "heading"):
            text, is_aside = letters(sentence["text"]), sentence["status"] == "aside"
            found["junk"] += [text in junk] * sentence["selected"]
            found["junk set aside"] += [is_aside] * (text in junk)
            found["key set aside"] += [is_aside] * (text in wanted)
        if record.get("outcome"):
            found["outcomes"].append(says(summary, record["outcome"]))
        if "traps" in record:
            sprung = (trap for trap in record["traps"] if says(summary, [trap["claim"]]))
            found["misleading"].append(any(not says(summary, trap["unless"]) for trap in sprung))


def score_answers(binary: str, folder: Path, marks: dict[str, Record], found: Outcomes) -> None:
    def ask(job: tuple[str, Record]) -> list[Record]:
        options = f"--words={ANSWER_WORDS}", f"--query={job[1]['query']}"
        return run(binary, folder, *options, str(folder / "held" / job[0]))

    jobs = [(name, each) for name, record in marks.items() for each in record.get("questions", [])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (_, question), replies in zip(jobs, pool.map(ask, jobs), strict=True):
            for reply in replies:
                is_right = says(reply["summary"], question["answers"])
                is_sure = not reply.get("weak_match", False)
                found["answers"] += [is_right] * bool(question["answers"])
                found["trusted"] += [is_right and is_sure] * bool(question["answers"])
                found["unwarned"].append(is_sure and not is_right)


def main() -> None:
    match sys.argv[1:]:
        case ["split", folder, fold, *sets]:
            split(Path(folder), int(fold), map(Path, sets))
        case [("briefs" | "answers") as task, binary, *folders]:
            found: Outcomes = defaultdict(list)
            for path in map(Path, folders):
                score = score_briefs if task == "briefs" else score_answers
                score(binary, path, json.loads((path / "marks.json").read_bytes()), found)
            print({name: round(100 * sum(each) / len(each), 1) for name, each in found.items()})
        case _:
            raise SystemExit(__doc__)


if __name__ == "__main__":
    main()
