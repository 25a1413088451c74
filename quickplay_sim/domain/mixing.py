"""Several sets of golfers as one, with namesakes told apart."""

import re
from collections.abc import Sequence
from dataclasses import replace

from quickplay_sim.domain import limits, typed
from quickplay_sim.domain.errors import InputError
from quickplay_sim.domain.golfers import WORST_READING, GolferCard, Golfers
from quickplay_sim.domain.names import Namesakes, first_name_first, name_key
from quickplay_sim.domain.notices import Code, Notice
from quickplay_sim.domain.text import fold, grouped, without_folders

SETS_NAMED = 3  # in the name of a mixed set


def _with_folder(name: str) -> str:
    folders = [part for part in re.split(r"[/\\]", name.rstrip("/\\"))[:-1] if part.strip(".")]
    return " ".join([*folders[-1:], without_folders(name)])


def _labels(names: Sequence[str]) -> list[str]:
    """Return a short label for each set. Files of one name are told apart by their folders, or else by number."""

    def is_shared(label: str, labels: list[str]) -> bool:
        return sum(fold(each) == fold(label) for each in labels) > 1

    stems = list(map(without_folders, names))
    longer = [_with_folder(name) if is_shared(stem, stems) else stem for name, stem in zip(names, stems)]
    return [f"{label} {number}" if is_shared(label, longer) else label for number, label in enumerate(longer, 1)]


def mixed_name(names: Sequence[str]) -> str:
    """Return a short name for these sets together."""
    labels = _labels(names)
    if len(labels) > SETS_NAMED:
        labels = [*labels[: SETS_NAMED - 1], f"{len(labels) - SETS_NAMED + 1} more"]
    return " + ".join(labels)


def _is_same_card(first: GolferCard, second: GolferCard) -> bool:
    return replace(first, name=second.name) == second


def _told_apart(sets: Sequence[Golfers], labels: Sequence[str]) -> list[GolferCard]:
    """Return each card once. One whose name is also on another set's card gets its own set's label."""
    labelled = [(label, card) for label, golfers in zip(labels, sets) for card in golfers]
    of_earlier_mixing = Namesakes(card.name for _, card in labelled if card.name.endswith(")"))

    def key_of(name: str) -> str:
        is_told_apart = name in of_earlier_mixing.of(name.rpartition(" (")[0])
        return fold(name) if is_told_apart else name_key(name)

    by_name = grouped(labelled, lambda each: key_of(each[1].name))
    cards: dict[str, GolferCard] = {}
    for label, card in labelled:
        others = [(theirs, other) for theirs, other in by_name[key_of(card.name)] if theirs != label]
        same = [theirs for theirs, other in others if _is_same_card(card, other)]
        if any(labels.index(theirs) < labels.index(label) for theirs in same):
            continue
        if len(same) < len(others) or of_earlier_mixing.of(card.name):
            card = replace(card, name=typed.name(f"{first_name_first(card.name)} ({label})"))
        if not _is_same_card(cards.setdefault(fold(card.name), card), card):
            raise InputError(f"two different cards would both be named {card.name}: rename one of them")
    return list(cards.values())


def mixed(sets: Sequence[Golfers]) -> Golfers:
    """Return the sets together, in their order. The very same card in two of them is one golfer."""
    different = [each for place, each in enumerate(sets) if each not in sets[:place]]
    if len(different) == 1:
        return different[0]
    names = [each.name for each in different]
    cards = _told_apart(different, _labels(names))
    name = mixed_name(names)
    if len(cards) > limits.GOLFERS:
        raise InputError(f"{name} has {len(cards):,} golfers in all, which is over the limit of {limits.GOLFERS:,}")
    return Golfers(name, tuple(cards), mixed_from=tuple(source for each in different for source in each.sources))


def mixed_scales(golfers: Golfers) -> list[Notice]:
    """Name the cards that stand beside ours, and are plainly on another scale."""
    others = [card for card in golfers if not card.marked]
    if len(others) == len(golfers):
        return []
    names = [
        card.name for card in others if min(map(min, card.columns)) < 1 or max(map(max, card.columns)) > WORST_READING
    ]
    return [Notice(Code.MIXED_SCALES, golfers=names)] if names else []
