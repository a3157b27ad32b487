#!/usr/bin/env python3
"""Time the Python module beside the command and sumy's LexRank, on a set of records.

    tools/benches/python_speed.py [--records N] [--sumy-records N] BINARY SET.jsonl

Each picks three sentences from every record's "text". The module and the command take turns.
Needs `pip install . sumy numpy`.
"""

import argparse
import importlib
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import summarize

SENTENCES = 3


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def sumy_tokenizer() -> Any:
    """sumy's own if NLTK's data is installed, or else the same code with an untrained Punkt."""
    tokenizer = importlib.import_module("sumy.nlp.tokenizers").Tokenizer
    try:
        trained = tokenizer("english")
        trained.to_words("A test.")
        return trained
    except LookupError:
        print("NLTK's punkt_tab is not installed, so sumy splits with an untrained Punkt")
    nltk = importlib.import_module("nltk.tokenize")
    tokenizer.SPECIAL_SENTENCE_TOKENIZERS["english"] = nltk.PunktSentenceTokenizer()
    tokenizer.SPECIAL_WORD_TOKENIZERS["english"] = nltk.NLTKWordTokenizer()
    return tokenizer("english")


def sumy_lexrank() -> Callable[[str], object]:
    """LexRank with a stemmer and stop words, as sumy's own command sets it up."""
    module, tokenizer = importlib.import_module, sumy_tokenizer()
    parser = module("sumy.parsers.plaintext").PlaintextParser
    stemmer = module("sumy.nlp.stemmers").Stemmer("english")
    lexrank = module("sumy.summarizers.lex_rank").LexRankSummarizer(stemmer)
    lexrank.stop_words = module("sumy.utils").get_stop_words("english")
    return lambda text: lexrank(parser.from_string(text, tokenizer).document, SENTENCES)


def contenders(binary: str, records: Path, texts: list[str]) -> dict[str, Callable[[], object]]:
    command = [binary, str(records), "-n", str(SENTENCES)]

    def many(method: str | None = None, jobs: int | None = None) -> list[summarize.Summary]:
        return summarize.summarize_many(texts, sentences=SENTENCES, method=method, jobs=jobs)

    return {
        "the command": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        "summarize_many": many,
        "summarize_many, then each text": lambda: [summary.text for summary in many()],
        "summarize_many, lexrank": lambda: many(method="lexrank"),
        "summarize_many, one thread": lambda: many(jobs=1),
        "summarize in a loop": lambda: [
            summarize.summarize(text, sentences=SENTENCES) for text in texts
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("binary")
    parser.add_argument("set", type=Path)
    parser.add_argument("--records", type=int, help="use only the first N")
    parser.add_argument("--sumy-records", type=int, help="time sumy on the first N, and scale up")
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()

    lines = arguments.set.read_bytes().splitlines()[: arguments.records]
    texts = [json.loads(line)["text"] for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        # The command should not have to read fields that the others never see.
        records = Path(folder) / "records.jsonl"
        bare = (json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
        records.write_text("".join(bare), encoding="utf-8")
        works = contenders(arguments.binary, records, texts)
        rounds = [[seconds(work) for work in works.values()] for _ in range(arguments.rounds)]
    times = {name: median(row[column] for row in rounds) for column, name in enumerate(works)}

    lexrank, sample = sumy_lexrank(), texts[: arguments.sumy_records]
    sumy = seconds(lambda: [lexrank(text) for text in sample]) * len(texts) / len(sample)
    print(f"{len(texts)} records; sumy's LexRank on {len(sample)}")
    for name, taken in (times | {"sumy's LexRank": sumy}).items():
        each = 1e6 * taken / len(texts)
        print(f"{name:32}{1000 * taken:10.1f} ms{each:10.0f} µs each{sumy / taken:8.0f}x sumy")


if __name__ == "__main__":
    main()
