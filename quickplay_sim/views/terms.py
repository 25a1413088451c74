"""How each door names its arguments and calls, for advice that a user can follow where they are."""

from typing import Protocol


class Terms(Protocol):
    @property
    def no_conditions(self) -> str: ...

    @property
    def condition_arguments(self) -> str: ...

    @property
    def whole_table(self) -> str:
        """The way to a table that is too long to show."""

    def argument(self, name: str) -> str: ...

    def switch(self, name: str) -> str:
        """An argument that is turned on."""

    def setting(self, name: str, value: str) -> str: ...

    def call(self, name: str) -> str: ...

    def track(self, lengths: tuple[int, ...]) -> str: ...


class CommandTerms:
    no_conditions = "--no-conditions"
    condition_arguments = "--course-condition, --wind and --rough"
    whole_table = "--format csv"

    def argument(self, name: str) -> str:
        return "--hand" if name == "hands" else f"--{name.replace('_', '-')}"

    def switch(self, name: str) -> str:
        return self.argument(name)

    def setting(self, name: str, value: str) -> str:
        return f"{self.argument(name)} {value}"

    def call(self, name: str) -> str:
        return f"`quickplay {name}`"

    def track(self, lengths: tuple[int, ...]) -> str:
        return f"--track {','.join(map(str, lengths))}"


class PythonTerms:
    no_conditions = "`conditions=NO_CONDITIONS`"
    condition_arguments = "`conditions=Conditions(...)`"
    whole_table = "`to_frame()`"

    def argument(self, name: str) -> str:
        return f"`{name}=`"

    def switch(self, name: str) -> str:
        return f"`{name}=True`"

    def setting(self, name: str, value: str) -> str:
        return f'`{name}="{value}"`'

    def call(self, name: str) -> str:
        return f"`{name}()`"

    def track(self, lengths: tuple[int, ...]) -> str:
        return f"`rules=BettingRules({lengths})`"


COMMAND: Terms = CommandTerms()
PYTHON: Terms = PythonTerms()
