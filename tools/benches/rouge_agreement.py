#!/usr/bin/env python3
"""Compare `summarize eval` with Google's rouge-score, in results and in time.

    tools/benches/rouge_agreement.py BINARY SET.jsonl...

Each record's opening sentences are scored against its references. Needs `pip install rouge-score`.
"""

import importlib
import json
import subprocess
import sys
import time
from statistics import mean

MEASURES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
OPTIONS = ["--method", "lead", "--words", "150", "--language", "en", "--format", "json", "-j", "1"]


def output(command: list[str], stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def compare(binary: str, path: str) -> None:
    scorer = importlib.import_module("rouge_score.rouge_scorer").RougeScorer(MEASURES, True)
    # The texts are cut to their openings first, so that the time is that of the scoring.
    pairs = output([binary, path, "--keep", "references", *OPTIONS])
    options = ["--from", "jsonl", "--text-field", "summary", *OPTIONS]
    references = [json.loads(line)["references"] for line in pairs.splitlines()]
    summaries = [
        json.loads(line)["summary"] for line in output([binary, *options], pairs).splitlines()
    ]

    start = time.perf_counter()
    rows = json.loads(output([binary, "eval", *options], pairs))["rows"]
    middle = time.perf_counter()
    theirs = [[scorer.score(r, s) for r in rs] for s, rs in zip(summaries, references, strict=True)]
    ratio = (time.perf_counter() - middle) / (middle - start)

    difference = max(
        abs(row[measure][part] - mean(scores[measure][index] for scores in expected))
        for row, expected in zip(rows, theirs, strict=True)
        for measure in MEASURES
        for index, part in enumerate(["precision", "recall", "f1"])
    )
    print(
        f"{path}: {len(rows)} documents, differing by {difference:.1e}, {ratio:.0f} times as fast"
    )


if __name__ == "__main__":
    for argument in sys.argv[2:]:
        compare(sys.argv[1], argument)
