"""The files that a call wrote."""

from collections.abc import Sequence
from pathlib import Path

from quickplay_sim.domain.results import Written
from quickplay_sim.views.blocks import Block
from quickplay_sim.views.terms import Terms

FILES_NAMED = 6


def wrote(files: Sequence[Path]) -> str:
    if len(files) > FILES_NAMED:
        return f"Wrote {files[0]} and {len(files) - 1} files beside it."
    if len(files) == 2 and files[1].name.startswith(f"{files[0].name}.bak"):
        return f"Wrote {files[0]}. It may have lost pictures or newer features, so it is kept as it was in {files[1]}."
    return f"Wrote {', '.join(map(str, files))}." if files else ""


def blocks(result: Written, terms: Terms) -> list[Block]:
    return [wrote(result.files)]
