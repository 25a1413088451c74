"""A report or a PDF replaces only what we wrote and no one has changed."""

import pytest

import quickplay_sim as qp
from quickplay_sim.api import report
from tests.files.helpers import contents


@pytest.fixture
def write_report(example, monkeypatch):
    """Return a call that writes a report from stand-ins, as a real page and its parts take seconds to draw."""

    def files(findings, markdown):
        pages = {"index.html": b"page"} | ({"README.md": b"readme"} if markdown else {})
        tables = {"report-rounds.csv": str(findings.asked.seed).encode()}
        if findings.asked.seed == 1:
            tables["report-odds.csv"] = b"odds"
        return pages, dict(zip(pages, (tables, {"holes.png": b"ours"})))

    monkeypatch.setattr(report, "report_files", files)
    monkeypatch.setattr(report._Questions, "findings", lambda self, _: report.Findings(self.asked, {}, None, None, ()))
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
