import re
from pathlib import Path

import pytest

from commlab.methods import all_methods

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(examples(page)), page.name, "exec"), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_table_of_methods_matches_their_records():
    rows = (ROOT / "docs/python.md").read_text(encoding="utf-8").splitlines()
    for method in all_methods():
        row = next(row for row in rows if row.startswith(f"| `{method.key}` | {method.title}"))
        assert re.findall(r"`(\w+)`", row.split("|")[4]) == [each.name for each in method.parameters]
