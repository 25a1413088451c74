"""Release 1.0.0, unpacked from this repository's history, to be run beside today's code."""

import compileall
import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMIT = "53e895b"


@contextmanager
def release_1_0_0() -> Iterator[Path]:
    archive = ["git", "archive", "--format=zip", COMMIT, "quickplay_sim", "cards"]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True, check=False)
    if packed.returncode:
        sys.exit(f"This needs a clone that holds commit {COMMIT}: {packed.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(folder)
        for tree in (Path(folder), ROOT):  # as an install does
            compileall.compile_dir(tree / "quickplay_sim", quiet=1)
        yield Path(folder)


def quickplay(tree: Path, *arguments: str) -> str:
    """Run that tree's command as a whole process. `python -m` looks in its own folder before the installed package."""
    command = [sys.executable, "-m", "quickplay_sim", *arguments]
    return subprocess.run(command, cwd=tree, capture_output=True, check=True, encoding="utf-8").stdout
