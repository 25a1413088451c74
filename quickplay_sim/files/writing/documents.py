"""Saving a report or a PDF over an earlier one. Only what we wrote, and no one has changed, is replaced unasked."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from quickplay_sim.domain.errors import Advice, Fault, InputError
from quickplay_sim.files.reading.sheets import read_bytes
from quickplay_sim.files.writing import checksums
from quickplay_sim.files.writing.files import check_writable, save_files
from quickplay_sim.files.writing.output import Output

# A report's page ends with its checksum, and the name and digest of each file that was written with it.
_RECORD = re.compile(rb"<!-- %s\w+((?: \w[\w.-]*=\w+)*) -->" % checksums.LABEL.encode())


def _content(path: Path) -> bytes:
    try:
        return read_bytes(path) if path.is_file() else b""
    except (InputError, OSError):
        return b""


def _recorded(page: Path) -> dict[Path, str]:
    """Return the files that were written with a page, each with the digest that it had."""
    records = _RECORD.findall(_content(page))
    pairs = (pair.split("=") for pair in records[-1].decode().split()) if records else ()
    return {page.parent / name: digest for name, digest in pairs}


def _written_with(page: Path) -> set[Path]:
    """Return the files that were written with a page, and are unchanged."""
    return {path for path, digest in _recorded(page).items() if checksums.digest(_content(path)) == digest}


def _changed(path: Path) -> InputError:
    return InputError(Fault("has been changed since we wrote it", str(path)), advice=Advice.FORCE)


def check_replaceable(paths: Iterable[Path], *, force: bool) -> None:
    """Refuse, unless forced, to replace a page or a PDF that does not match its own checksum."""
    for path in paths:
        data = _content(path)
        may_replace = force or checksums.matches_checksum(data)
        if not may_replace and checksums.CHECKSUM.search(data):
            raise _changed(path)
        check_writable([path], force=may_replace)


def save_pdf(out: Output, pdf: bytes) -> list[Path]:
    check_replaceable([out.path], force=out.force)
    return save_files({out.path: checksums.with_checksum(pdf)}, force=True, seen=out)


def check_parts(out: Output, pages: Iterable[str], parts: Iterable[str]) -> None:
    """Refuse, unless forced, to replace a file that was not written with one of the pages, or has been changed."""
    recorded = {path: digest for name in pages for path, digest in _recorded(out.path / name).items()}
    for path in (out.path / name for name in parts):
        may_replace = out.force or checksums.digest(_content(path)) == recorded.get(path)
        if not may_replace and path in recorded and path.is_file():
            raise _changed(path)
        check_writable([path], force=may_replace)


def save_report(
    out: Output, pages: Mapping[str, bytes], parts: Mapping[str, Mapping[str, bytes]], outdated: Iterable[str] = ()
) -> list[Path]:
    """Save each page with its `parts`, and remove the earlier pages' parts that are no longer needed.

    The `outdated` pages are removed too, with their parts, if they are ours and unchanged.
    """
    check_replaceable([out.path / name for name in pages], force=out.force)
    check_parts(out, pages, [name for page_parts in parts.values() for name in page_parts])
    ours: set[Path] = set()
    for path in (out.path / name for name in outdated):
        if checksums.matches_checksum(_content(path)):
            ours |= {path, *_written_with(path)}
    files: dict[Path, bytes | None] = {}
    for name, page in pages.items():
        ours |= _written_with(out.path / name)
        record = "".join(f" {part}={checksums.digest(data)}" for part, data in parts[name].items())
        ending = f"\n<!-- {checksums.BLANK_CHECKSUM}{record} -->\n"
        files[out.path / name] = checksums.with_checksum(page + ending.encode())
    for page_parts in parts.values():
        files |= {out.path / name: data for name, data in page_parts.items()}
    unneeded = dict.fromkeys(sorted(ours - set(files)))
    return save_files(files | unneeded, force=True, seen=out)
