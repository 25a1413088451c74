"""The seal by which a report or a PDF is known to be ours, and unchanged since we wrote it."""

import hashlib
import re

_LABEL = "quickplay-sim seal "
BLANK_CHECKSUM = _LABEL + "0" * 32  # a file is made with this in it, and then with_checksum
_SEAL = re.compile(_LABEL.encode() + rb"([0-9a-f]{32})")


def digest(data: bytes) -> str:
    """The same after git has changed a file's line endings."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def with_checksum(data: bytes) -> bytes:
    before, _, after = data.rpartition(BLANK_CHECKSUM.encode())
    return before + (_LABEL + digest(data)).encode() + after


def has_checksum(data: bytes) -> bool:
    return bool(_SEAL.search(data))


def is_unchanged(data: bytes) -> bool:
    return any(
        digest(data.replace(seal[0], BLANK_CHECKSUM.encode())) == seal[1].decode() for seal in _SEAL.finditer(data)
    )
