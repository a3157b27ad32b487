"""What the tests share. They run against the installed wheel."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "data/sample.txt"
PDF = ROOT / "tests/fixtures/pdf/libreoffice.pdf"
TEXT = SAMPLE.read_text(encoding="utf-8")
OWLS = "Owls hunt. Rivers flood. Owls watch rivers."
COMMAND = str(Path(sysconfig.get_path("scripts")) / "summarize")
# Only a test that hangs gets here.
PATIENCE_SECONDS = 120


def run(*arguments: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [COMMAND, *arguments], input=stdin, capture_output=True, encoding="utf-8", check=False
    )


def command_json(*arguments: str | Path, stdin: str = "") -> Any:
    return json.loads(run(*arguments, "--format=json", stdin=stdin).stdout)


def run_script(code: str) -> str:
    """The output of `code` in a Python of its own."""
    return subprocess.check_output(
        [sys.executable, "-c", code], encoding="utf-8", timeout=PATIENCE_SECONDS
    )
