"""The manual's examples and the notebooks run, and print what the manual says.

A `console` block is commands, each followed by lines that its output must hold. A `csv NAME` block is a file.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(console|python|csv) ?(\S*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for kind, name, text in blocks(page):
        if kind == "csv":
            Path(name).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(text, names)
        for example in re.split(r"^\$ ", text, flags=re.M)[1:] if kind == "console" else ():
            command, *shown = example.splitlines()
            done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", check=False)
            assert done.returncode in ((0, 1) if " check" in command else (0,)), done.stderr
            assert "Traceback" not in done.stderr
            printed = " ".join((done.stderr + done.stdout).split())
            assert [line for line in shown if line != "..." and " ".join(line.split()) not in printed] == [], (
                done.stdout
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.name)
def test_notebooks(path, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = NotebookClient(nbformat.read(path, 4), timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert [output for output in outputs if output.get("name") == "stderr"] == []
