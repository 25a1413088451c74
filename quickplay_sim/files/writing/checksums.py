"""The checksum by which a report or a PDF is known to be ours, and unchanged since we wrote it."""

import hashlib
import re

LABEL = "quickplay-sim seal "  # stored in users' files, so it cannot be reworded
BLANK_CHECKSUM = LABEL + "0" * 32  # a document is made with this in it, which `with_checksum` then fills in
CHECKSUM = re.compile(LABEL.encode() + rb"([0-9a-f]{32})")


def digest(data: bytes) -> str:
    """Return a hash that stays the same if git changes a file's line endings."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def with_checksum(data: bytes) -> bytes:
    before, _, after = data.rpartition(BLANK_CHECKSUM.encode())
    return before + (LABEL + digest(data)).encode() + after


def matches_checksum(data: bytes) -> bool:
    blank = BLANK_CHECKSUM.encode()
    return any(digest(data.replace(found[0], blank)) == found[1].decode() for found in CHECKSUM.finditer(data))
