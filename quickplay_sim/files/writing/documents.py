"""Saving a report or a PDF over an earlier one. Only what we wrote, and no one has changed, is replaced unasked.

A report's page ends in a record of the files that were written with it. Pages and PDFs from before that record are
known by the exact marks that they were given, and a page's files are then those that it links to.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.files.reading.sheets import read_bytes
from quickplay_sim.files.writing.checksums import BLANK_CHECKSUM, digest, has_checksum, is_unchanged, with_checksum
from quickplay_sim.files.writing.files import check_writable, save_files
from quickplay_sim.files.writing.output import Output

_RECORD = re.compile(rb"<!-- quickplay-sim seal \w+((?: \w[\w.-]*=\w+)*) -->")
_UNSEALED_PAGE = re.compile(
    rb"<!-- quickplay-sim report -->\s|"
    rb'<!doctype html>[^!]{0,300}<meta name="generator" content="quickplay-sim report">',
    re.I,
)
_LINK = re.compile(rb'<a href="(report-\w+\.csv)">|^!\[[^]]*]\((\w+\.png)\)', re.M)


def _content(path: Path) -> bytes:
    try:
        return read_bytes(path) if path.is_file() else b""
    except (InputError, OSError):
        return b""


def _is_ours(data: bytes) -> bool:
    if has_checksum(data):
        return is_unchanged(data)
    is_our_pdf = data.startswith(b"%PDF") and b"/Creator (quickplay-sim print)" in data and data.count(b"%%EOF") == 1
    return is_our_pdf or bool(_UNSEALED_PAGE.match(data))


def _written_with(page: Path) -> set[Path]:
    """The files that came with a page, and are still as they were."""
    data = _content(page)
    if record := _RECORD.search(data):
        pairs = (pair.split("=") for pair in record[1].decode().split())
        return {page.parent / name for name, known in pairs if digest(_content(page.parent / name)) == known}
    links = _LINK.finditer(data) if _is_ours(data) else ()
    return {page.parent / (link[1] or link[2]).decode() for link in links}


def check_remakeable(paths: Iterable[Path], *, force: bool) -> None:
    """For pages and PDFs, which hold their own seals."""
    for path in paths:
        data = _content(path)
        if not force and has_checksum(data) and not _is_ours(data):
            raise InputError(Fault("has been changed since we wrote it", str(path)), advice=Advice.FORCE)
        check_writable([path], force=force or _is_ours(data))


def save_pdf(out: Output, pdf: bytes) -> list[Path]:
    check_remakeable([out.path], force=out.force)
    return save_files({out.path: with_checksum(pdf)}, force=True, seen=out)


def save_report(out: Output, pages: Mapping[str, bytes], parts: Mapping[str, Mapping[str, bytes]]) -> list[Path]:
    """`parts` has each page's own files. Those of the earlier page that this one lacks are removed."""
    folder, force = out.path, out.force
    check_remakeable([folder / name for name in pages], force=force)
    ours = set().union(*(_written_with(folder / name) for name in pages))
    files: dict[Path, bytes | None] = {}
    for name, page in pages.items():
        record = "".join(f" {part}={digest(data)}" for part, data in parts[name].items())
        files[folder / name] = with_checksum(page + f"\n<!-- {BLANK_CHECKSUM}{record} -->\n".encode())
    for name, data in (pair for some in parts.values() for pair in some.items()):
        check_writable([folder / name], force=force or folder / name in ours)
        files[folder / name] = data
    return save_files(files | dict.fromkeys(sorted(ours - set(files))), force=True, seen=out)
