"""Things to say, not yet in any language, and the errors that carry them."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Message(NamedTuple):
    """A catalogue key, and the values for its blanks."""

    key: str
    args: Mapping[str, Any]

    @property
    def code(self) -> str:
        return self.key.rpartition(".")[2]


def say(key: str, /, **args: Any) -> Message:
    return Message(key, args)


class AllOf(tuple[Any, ...]):
    """A list for a blank, whose last two items are joined by "and"."""


class AnyOf(tuple[Any, ...]):
    """The same, with "or"."""


class Fault(NamedTuple):
    """One thing wrong with some input, and where it is, as far as that is known."""

    message: Message
    source: str = ""
    line: int | None = None
    field: str = ""


class EscarmoucheError(Exception):
    """Any error that the user can put right."""


class Unreadable(EscarmoucheError):
    """A file, a command or an expression cannot be read. It holds every fault found."""

    def __init__(self, *faults: Fault | Message) -> None:
        super().__init__(*faults)
        self.faults = [fault if isinstance(fault, Fault) else Fault(fault) for fault in faults]


class StorageError(EscarmoucheError):
    """The database cannot be read or written. What it held before is whole."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Refused(EscarmoucheError):
    """A command was understood, but is not allowed now. Nothing has changed."""

    def __init__(self, message: Message, forceable: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.code = message.code
        self.forceable = forceable
