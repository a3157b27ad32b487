#!/usr/bin/env python3
"""Time `summarize` beside the fastest peers, as whole processes that take turns.

    tools/benches/compare.py [--options='-m salience'] [--alone] PATH...

A PATH is a text file, or a folder of them that is summarized in one run.
"""

import argparse
import shlex
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[2]
SECONDS = 8.0


def build_peer() -> str:
    folder = ROOT / "target/peers"
    shutil.copytree(ROOT / "tools/benches/peers", folder, dirs_exist_ok=True)
    if not (folder / "Cargo.lock").exists():
        pin = ["cargo", "update", "--quiet", "console", "--precise", "0.15.11"]
        subprocess.run(pin, cwd=folder, check=True)
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=folder, check=True)
    return str(folder / "target/release/peer")


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare(ours: list[str], others: dict[str, list[str]]) -> str:
    """Our median time, and the median of each other's time over ours in the same round."""
    rounds: list[list[float]] = []
    while len(rounds) < 5 or sum(map(sum, rounds)) < SECONDS:
        rounds.append([seconds(command) for command in [ours, *others.values()]])
    report = f"{1000 * median(times[0] for times in rounds):.2f} ms"
    for column, name in enumerate(others, 1):
        report += f", {name} {median(times[column] / times[0] for times in rounds):.2f}x"
    return report


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--options", default="", help="arguments for summarize")
    parser.add_argument("--alone", action="store_true", help="leave the peers out")
    arguments = parser.parse_args()

    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    ours = [str(ROOT / "target/release/summarize"), *shlex.split(arguments.options)]
    peer = None if arguments.alone else build_peer()
    for path in arguments.paths:
        files = sorted(map(str, path.rglob("*.txt"))) if path.is_dir() else [str(path)]
        others = {}
        if peer:
            others = {name: [peer, name, *files] for name in ("pithy", "summary")}
            others["bare process"] = [peer]
        print(f"{path}: {compare([*ours, str(path)], others)}")


if __name__ == "__main__":
    main()
