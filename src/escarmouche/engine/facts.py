"""Rolls, and what happened: ids and numbers, to be put into words for each viewer."""

from msgspec import Struct

from escarmouche.dice.rolling import Throw
from escarmouche.engine.modifiers import Pool, Tally

Value = str | int | float | bool | None


class RollRequest(Struct, frozen=True, omit_defaults=True):
    """A roll that the rules need. Its TN is one of `target`'s numbers. A `secret` one is for the GM's eyes."""

    who: str
    kind: str
    pool: Pool
    tn: Tally | None = None
    target: str | None = None
    secret: bool = False


class Roll(Struct, frozen=True, omit_defaults=True):
    request: RollRequest
    throw: Throw
    total: int
    typed: bool = False

    @property
    def succeeds(self) -> bool:
        return meets(self.request, self.total)


def meets(request: RollRequest, total: int) -> bool:
    return request.tn is None or total >= request.tn.total


class Fact(Struct, frozen=True, omit_defaults=True):
    """One sentence of the log.

    Its numbers and its roll belong to `who`, and are shown only to those who may know that fighter's numbers.
    `source` is whoever caused it, and is never named. `harm` is the wounds or damage that `who` takes by it.
    A `secret` one is for the GM alone. `unseen` holds those that it names who were hidden when it happened.
    """

    key: str
    who: str | None = None
    target: str | None = None
    args: dict[str, Value] | None = None
    roll: Roll | None = None
    tally: Tally | None = None
    partner: str | None = None
    source: str | None = None
    harm: int = 0
    secret: bool = False
    unseen: tuple[str, ...] = ()
