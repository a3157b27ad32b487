"""The examples of the manual and of the docstrings."""

import doctest
import importlib.util
import re
import shutil
from pathlib import Path

import pytest
from harness import PDF, ROOT, run_script

import summarize

PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")
SCRIPTS = re.findall(r"(?s)```python\n(.*?)```", PAGE)


@pytest.fixture(autouse=True)
def example_files(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    shutil.copy(PDF, "report.pdf")


def test_the_examples_give_what_they_show() -> None:
    examples = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", PAGE))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    for outcome in (doctest.DocTestRunner().run(test), doctest.testmod(summarize)):
        assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("script", SCRIPTS, ids=range(len(SCRIPTS)))
def test_a_recipe_summarizes_a_table_with_a_gap(script: str) -> None:
    if "pyspark" in script and not importlib.util.find_spec("pyspark"):
        pytest.skip("pyspark is not installed")
    setup = """
import pandas
texts = ["Owls hunt. Rivers flood. Owls watch rivers.", None, "Bakers knead."]
pandas.DataFrame({"id": [1, 2, 3], "text": texts}).to_parquet("articles.parquet")
"""
    check = """
import pandas
table = pandas.read_parquet("summaries.parquet").sort_values("id")
print(table["summary"].fillna("missing").tolist())
"""
    last_line = run_script(setup + script + check).splitlines()[-1]
    assert last_line == str(["Owls hunt.\nOwls watch rivers.", "missing", "Bakers knead."])
