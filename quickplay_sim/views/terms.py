"""How each door names its arguments and calls, for advice that a user can follow where they are."""

import json
import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Sequence

from quickplay_sim.domain.errors import Pick, Redesign
from quickplay_sim.domain.text import without_folders

_APP_LABELS = {
    "against": "Reference",
    "best": "Best readings",
    "build golfers": "Make the cards",
    "independent": "Rounds share no weather",
    "least_rounds": "Fewest rounds",
    "like": "Like the course",
    "mend": "Accept these edits",
    "rows": "Most rows",
}


class Terms(ABC):
    no_conditions: str
    condition_arguments: str
    whole_table: str  # the way to a table that is too long to show
    streaming: str  # the way to rounds that are too many to hold
    own_reference: str  # what to do with recorded rounds

    @abstractmethod
    def argument(self, name: str) -> str: ...

    def switch(self, name: str) -> str:
        """Name an argument that is turned on."""
        return self.argument(name)

    def setting(self, name: str, value: str) -> str:
        return f"{self.argument(name)} {value}"

    @abstractmethod
    def call(self, name: str) -> str: ...

    @abstractmethod
    def track(self, lengths: tuple[int, ...]) -> str: ...

    @abstractmethod
    def picks(self, picks: Sequence[Pick]) -> str:
        """Write settings of `column` and `where`, ready to paste."""

    @abstractmethod
    def design(self, wanted: Redesign) -> str:
        """Write the way to design a course for other golfers, ready to paste."""


def _is_from_frames(name: str) -> bool:
    return name.endswith((" from a frame", " from frames"))


def _folder_for(wanted: Redesign) -> str:
    course, *sets = (
        name.split()[0] if _is_from_frames(name) else without_folders(name) for name in (wanted.course, *wanted.golfers)
    )
    return f"{course.strip('.') or 'course'}-for-{'-and-'.join(dict.fromkeys(sets))}"


def _for_a_shell(word: str) -> str:
    """Quote a word, with double quotes where they are safe, since Windows knows no others."""
    if re.fullmatch(r"[\w=+./:-]+", word.replace("!=", "=")):  # no shell takes != for its history
        return word
    return shlex.quote(word) if re.search(r'["$`\\]|!(?!=)', word) else f'"{word}"'


def command_line(*words: str) -> str:
    """Write a command, ready to paste."""
    return " ".join(map(_for_a_shell, ["quickplay", *words]))


class CommandTerms(Terms):
    no_conditions = "--no-conditions"
    condition_arguments = "--course-condition, --wind and --rough"
    whole_table = "--format csv"
    streaming = "--out FILE or --format csv"
    own_reference = "give them to `check` or `calibrate` with --against"

    def argument(self, name: str) -> str:
        return "--hand" if name == "hands" else f"--{name.replace('_', '-')}"

    def call(self, name: str) -> str:
        return f"`quickplay {name}`"

    def track(self, lengths: tuple[int, ...]) -> str:
        return f"--track {','.join(map(str, lengths))}"

    def picks(self, picks: Sequence[Pick]) -> str:
        return " ".join(self.setting(name, _for_a_shell(f"{heading}={value}")) for name, heading, value in picks)

    def design(self, wanted: Redesign) -> str:
        flags = [word for name in wanted.golfers for word in ("--golfers", name)]
        return command_line("design", wanted.course, *flags, "--out", _folder_for(wanted))


class PythonTerms(Terms):
    no_conditions = "`conditions=NO_CONDITIONS`"
    condition_arguments = "`conditions=Conditions(...)`"
    whole_table = "`to_frame()`"
    streaming = '`out="rounds.csv"`'
    own_reference = "give them to `check` or `calibrate` with `against=`"

    def argument(self, name: str) -> str:
        return f"`{name}=`"

    def switch(self, name: str) -> str:
        return f"`{name}=True`"

    def setting(self, name: str, value: str) -> str:
        return f'`{name}="{value}"`'

    def call(self, name: str) -> str:
        return f"`{name.replace(' ', '_')}()`"

    def track(self, lengths: tuple[int, ...]) -> str:
        return f"`rules=BettingRules({lengths})`"

    def picks(self, picks: Sequence[Pick]) -> str:
        if any(pick.argument == "where" and pick.leaves_out for pick in picks):
            texts = [f"{heading}={value}" for _, heading, value in picks]
            return f"`where={json.dumps(texts[0] if len(texts) == 1 else texts, ensure_ascii=False)}`"
        by_argument: dict[str, dict[str, str]] = {}
        for name, heading, value in picks:
            by_argument.setdefault(name, {})[heading] = value
        return f"`{', '.join(f'{name}={json.dumps(each, ensure_ascii=False)}' for name, each in by_argument.items())}`"

    def design(self, wanted: Redesign) -> str:
        course, out, *sets = (
            json.dumps(name, ensure_ascii=False) for name in (wanted.course, _folder_for(wanted), *wanted.golfers)
        )
        golfers = sets[0] if len(sets) == 1 else f"[{', '.join(sets)}]"
        if _is_from_frames(wanted.course):
            course = "course"
        if any(map(_is_from_frames, wanted.golfers)):
            golfers = "golfers"
        return f"`qp.design({course}, {golfers}, out={out})`"


def _in_words(pick: Pick) -> str:
    if pick.argument == "column":
        return f"leave out {pick.title}" if pick.leaves_out else f"read {pick.title} as {pick.value}"
    return f"{'leave out' if pick.leaves_out else 'keep only'} {pick.title} {pick.value or 'blank'}"


class AppTerms(Terms):
    """The app's controls, by their labels."""

    no_conditions = "“No letters in effect”"
    condition_arguments = "the settings"
    whole_table = "“Export the table”"
    streaming = "the command"
    own_reference = "drop their file on the home page, and choose it as the reference"

    def argument(self, name: str) -> str:
        return f"“{_APP_LABELS.get(name, name.replace('_', ' ').capitalize())}”"

    def setting(self, name: str, value: str) -> str:
        if (name, value) == ("against", "shots"):
            return "“Our shot-by-shot game, for any golfers”"
        return super().setting(name, value)

    def call(self, name: str) -> str:
        return self.argument(name)

    def track(self, lengths: tuple[int, ...]) -> str:
        return f"the tracks {','.join(map(str, lengths))}"

    def picks(self, picks: Sequence[Pick]) -> str:
        return f"this choice on the file's page: {', and '.join(map(_in_words, picks))}"

    def design(self, wanted: Redesign) -> str:
        return f"“Design a course”, with {wanted.course} as the scorecard and {' and '.join(wanted.golfers)} as golfers"


COMMAND: Terms = CommandTerms()
PYTHON: Terms = PythonTerms()
APP: Terms = AppTerms()
