#!/usr/bin/env python3
"""Time a warm question with `--model` beside the same pairs in PyTorch, on this CPU.

    pip install torch transformers
    tools/benches/model.py [--binary PATH] [--model NAME] [--query TEXT] [--rounds N] TEXT_FILE

Our time is what each further record adds to a run, so it leaves out the loading of the model and
includes the built-in ranking. PyTorch's is for tokenizing and scoring, at its best batch size.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

# Imported by name, so that the type checker does not need them installed.
torch, transformers = import_module("torch"), import_module("transformers")

ROOT = Path(__file__).resolve().parents[2]
# As in `src/query/encoder/rerank.rs`.
CANDIDATES = 24
FURTHER_QUESTIONS = 8
BATCH_SIZES = (8, 16, 2 * CANDIDATES)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(command: list[str], text: str, records: int) -> bytes:
    lines = (json.dumps({"text": text}) + "\n").encode() * records
    command = [*command, "--from", "jsonl"]
    return subprocess.run(command, input=lines, stdout=subprocess.PIPE, check=True).stdout


def passages(command: list[str], text: str) -> list[str]:
    """What the model is given: each candidate alone, and after the span before it."""
    spans: list[dict[str, Any]] = json.loads(run([*command, "--all"], text, 1))["sentences"]
    spans.sort(key=lambda span: span["start"])
    ranked = sorted((span["rank"], place) for place, span in enumerate(spans) if span.get("rank"))
    best = [place for _, place in ranked[:CANDIDATES]]
    alone = [spans[place]["text"] for place in best]
    return alone + [f"{spans[at - 1]['text']} {spans[at]['text']}" for at in best if at > 0]


def torch_scorer(name: str, query: str, texts: list[str]) -> Callable[[int], None]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name).eval()
    # Texts of like length need the least padding.
    texts = sorted(texts, key=len)

    def score(batch_size: int) -> None:
        with torch.inference_mode():
            for start in range(0, len(texts), batch_size):
                batch = texts[start : start + batch_size]
                queries = [query] * len(batch)
                pairs = tokenizer(
                    queries, batch, padding=True, truncation=True, return_tensors="pt"
                )
                model(**pairs)

    score(BATCH_SIZES[0])
    return score


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--binary", default=str(ROOT / "target/release/summarize"))
    parser.add_argument("--model", default="cross-encoder/ms-marco-MiniLM-L6-v2")
    parser.add_argument("--query", default="When does the licence end?")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    text = options.path.read_text(encoding="utf-8")
    command = [options.binary, "--brief", "--query", options.query]
    texts = passages([*command, "--model", ""], text)
    ask = partial(run, [*command, "--model", options.model], text)
    score = torch_scorer(options.model, options.query, texts)
    ask(1)

    ours: list[float] = []
    theirs: dict[int, list[float]] = {size: [] for size in BATCH_SIZES}
    for _ in range(options.rounds):
        many, one = seconds(partial(ask, 1 + FURTHER_QUESTIONS)), seconds(partial(ask, 1))
        ours.append((many - one) / FURTHER_QUESTIONS)
        for size, times in theirs.items():
            times.append(seconds(partial(score, size)))
    own, best = median(ours), min(map(median, theirs.values()))
    print(f"{len(texts)} pairs: summarize {1000 * own:.0f} ms, PyTorch {1000 * best:.0f} ms")
    print(f"summarize takes {own / best:.2f} times as long as PyTorch")


if __name__ == "__main__":
    main()
