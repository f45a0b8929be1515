"""Rolls, and what happened: ids and numbers, to be put into words for each viewer."""

from msgspec import Struct

from escarmouche.dice.rolling import Throw
from escarmouche.engine.modifiers import Modifier, Pool, Tally

Value = str | int | float | bool | None


class RollRequest(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll that the rules need. Its TN is one of `target`'s numbers. A `secret` one is for the GM's eyes.

    A `partner` adds numbers of its own to the pool.
    A viewer who may not know the TN gets `own_tn_parts` in its place: what the roller itself adds to it.
    One that `heals` is of the same kind as damage. Only a roll that is still to be made says so.
    One that is `reviewed` may be changed by an ability of its roller's, once the dice have fallen.
    """

    who: str
    kind: str
    pool: Pool
    tn: Tally | None = None
    target: str | None = None
    secret: bool = False
    partner: str | None = None
    own_tn_parts: tuple[Modifier, ...] = ()
    heals: bool = False
    reviewed: bool = False

    @property
    def purpose(self) -> str:
        """Its word in the catalogue's `common.roll`."""
        return "healing" if self.heals else self.kind


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """One that is `repeated` was told already, before an ability had it made again or added to.

    If an ability changed its dice, `fell` is how they first fell.
    """

    request: RollRequest
    throw: Throw
    total: int
    typed: bool = False
    repeated: bool = False
    fell: Throw | None = None

    @property
    def succeeds(self) -> bool:
        return meets(self.request, self.total)


def meets(request: RollRequest, total: int) -> bool:
    return request.tn is None or total >= request.tn.total


class Fact(Struct, frozen=True, omit_defaults=True):
    """One sentence of the log.

    Who may know each of its parts is declared under its key, in `rulesets/facts.py`.
    `targets` are those it bears on, when there may be several: a viewer is told of those that it sees.
    `source` is whoever caused it, and is never named. `harm` is the wounds or damage that `who` takes by it.
    A `secret` one is for the GM alone. `unseen` holds those that it names who were hidden when it happened.
    An effect that its bearer's `show` kept secret is `known_to` the players who were then on its side.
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
    targets: tuple[str, ...] = ()
    known_to: tuple[str, ...] | None = None

    @property
    def named(self) -> tuple[str, ...]:
        """The fighters that its sentence can name."""
        return tuple(who for who in (self.who, self.target, self.partner, *self.targets) if who)
