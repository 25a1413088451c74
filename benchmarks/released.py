"""Release 1.0.0, unpacked from this repository's history, to be run beside today's code."""

import compileall
import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMIT = "53e895b"


def compile_package(tree: Path) -> None:
    """As an install does."""
    compileall.compile_dir(tree / "quickplay_sim", quiet=1)


@contextmanager
def release_1_0_0() -> Iterator[Path]:
    archive = ["git", "archive", "--format=zip", COMMIT, "quickplay_sim", "cards"]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True, check=False)
    if packed.returncode:
        sys.exit(f"This needs a clone that holds commit {COMMIT}: {packed.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(folder)
        for tree in (Path(folder), ROOT):
            compile_package(tree)
        yield Path(folder)


_TIMER = """
import sys, time
import quickplay_sim as qp
print(qp.__version__, flush=True)
for line in sys.stdin:
    start = time.perf_counter()
    exec(line)
    print(time.perf_counter() - start, flush=True)
"""


@contextmanager
def interpreter(tree: Path, version: str) -> Iterator[Callable[[str], float]]:
    """That tree's package as `qp`, in a process that stays warm. It gives the seconds that a line of Python takes."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", _TIMER], cwd=tree, text=True, **pipes) as process:
        if process.stdout.readline().strip() != version:
            sys.exit(f"The code in {tree} is not what runs.")

        def seconds(line: str) -> float:
            print(line, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield seconds


def quickplay(tree: Path, *arguments: str) -> str:
    """Run that tree's command as a whole process. `python -m` looks in its own folder before the installed package."""
    command = [sys.executable, "-m", "quickplay_sim", *arguments]
    return subprocess.run(command, cwd=tree, capture_output=True, check=True, encoding="utf-8").stdout
