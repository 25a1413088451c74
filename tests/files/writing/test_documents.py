"""A report or a PDF replaces only what we wrote and no one has changed."""

import pytest

import quickplay_sim as qp
from quickplay_sim.api import report
from quickplay_sim.views.report.opening import Findings
from quickplay_sim.views.report.page import Document
from tests.files.helpers import contents


@pytest.fixture
def write_report(example, monkeypatch):
    """Return a call that writes a report from stand-ins, as a real page and its parts take seconds to draw."""

    def documents(page, markdown):
        tables = {"report-rounds.csv": str(page.inputs["Seed"]).encode()}
        if page.inputs["Seed"] == 1:
            tables["report-odds.csv"] = b"odds"
        readme = {"README.md": Document(b"readme", {"holes.png": b"ours"})} if markdown else {}
        return {"index.html": Document(b"page", tables)} | readme

    monkeypatch.setattr(report, "documents", documents)
    monkeypatch.setattr(report.Questions, "findings", lambda self, *_: Findings(self.asked, {}, None))
    return lambda folder, seed=1, **more: qp.write_report(folder, *example, seed=seed, **more)


def test_a_report_neither_replaces_nor_removes_the_users_pictures(write_report, tmp_path):
    write_report(tmp_path)
    for name in ("holes.png", "scoring.png"):
        (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(qp.InputError, match=r"holes\.png: already exists"):
        write_report(tmp_path, markdown=True)
    assert contents(tmp_path) == before
    write_report(tmp_path, markdown=True, force=True)
    assert (contents(tmp_path)["holes.png"], contents(tmp_path)["scoring.png"]) == (b"ours", b"mine")


def test_a_report_replaces_and_removes_its_own_files_while_they_are_unchanged(write_report, tmp_path):
    write_report(tmp_path, markdown=True)
    write_report(tmp_path, seed=2, markdown=True)
    assert set(contents(tmp_path)) == {"index.html", "README.md", "report-rounds.csv", "holes.png"}
    assert contents(tmp_path)["report-rounds.csv"] == b"2"
    for name in ("report-rounds.csv", "README.md"):
        (tmp_path / name).write_bytes(contents(tmp_path)[name] + b"my note")
        with pytest.raises(qp.InputError, match=name):
            write_report(tmp_path, seed=2, markdown=True)


@pytest.mark.parametrize("note", [b"", b"my note"])
def test_a_run_with_no_markdown_removes_the_earlier_readme_unless_it_was_changed(write_report, tmp_path, note):
    write_report(tmp_path, markdown=True)
    (tmp_path / "README.md").write_bytes(contents(tmp_path)["README.md"] + note)
    write_report(tmp_path, seed=2)
    kept = {"README.md", "holes.png"} if note else set()
    assert set(contents(tmp_path)) == {"index.html", "report-rounds.csv", *kept}


def test_a_readme_that_only_speaks_of_reports_is_the_users(write_report, tmp_path):
    (tmp_path / "README.md").write_text("I ran quickplay-sim report, which begins <!-- quickplay-sim report -->\n")
    with pytest.raises(qp.InputError, match=r"README\.md: already exists"):
        write_report(tmp_path, markdown=True)


def test_a_report_with_no_checksum_is_replaced_only_by_force(write_report, tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html>\n<meta name="generator" content="quickplay-sim report">')
    with pytest.raises(qp.InputError, match=r"index\.html: already exists"):
        write_report(tmp_path)
    write_report(tmp_path, force=True)
    write_report(tmp_path)


def test_a_pdf_that_was_written_on_is_the_users(tmp_path, example):
    path = tmp_path / "cards.pdf"
    for _ in range(2):
        qp.print_cards(path, *example, only="conditions")
    path.write_bytes(path.read_bytes() + b"% an annotation\n%%EOF\n")
    with pytest.raises(qp.InputError, match="has been changed since we wrote it"):
        qp.print_cards(path, *example, only="conditions")
