"""What every fight holds, whatever its rules."""

from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar

from msgspec import UNSET, Struct, UnsetType

from escarmouche.dice.rolling import Dice, Throw
from escarmouche.engine.facts import Fact, Value
from escarmouche.engine.sheets import Sheet

Status = Literal["fighting", "out", "dead", "fled", "yielded", "due"]


class Fighter(Struct, kw_only=True, omit_defaults=True):
    """A fighter in play. Every field holds an immutable value, so a shallow copy is a snapshot."""

    id: str
    name: str
    side: str
    sheet: Sheet
    group: str | None = None
    status: Status = "due"
    yielded: bool = False

    @property
    def unseen(self) -> bool:
        """Whether the players know nothing of it."""
        return self.sheet.hidden or self.status == "due"


class TypedDice(Struct, frozen=True):
    """An answer to a call for real dice, held until all that roll together have one. No throw: roll for me."""

    who: str
    dice: Dice
    throw: Throw | None


F = TypeVar("F", bound=Fighter)


class Fight(Struct, Generic[F], kw_only=True):
    """A whole fight at one moment, the middle of an attack included.

    Rules change it in place, but only ever get a private `copy()`: a fight that anyone else holds never changes.
    `agenda` is a stack of steps, the next one last. `facts` gathers what has happened since the copy was made.
    """

    fighters: dict[str, F] = {}
    round: int = 0
    agenda: list[Any] = []
    typed: tuple[TypedDice, ...] = ()
    over: bool = False
    finished: bool = False
    winner: str | None = None
    facts: list[Fact] = []
    silent: bool | UnsetType = UNSET
    """Nobody will read its facts, so the commonest are not made. Only the simulator sets it, and it is not stored."""
    intent: Any = UNSET
    """In a silent fight, the command that a tactic has chosen to follow its last one."""
    if TYPE_CHECKING:
        setting: Any  # Each rule set declares and stores its own, which has `options`.

    def copy(self) -> Self:
        twin: Self = self.__copy__()  # type: ignore[attr-defined]
        twin.fighters = {key: fighter.__copy__() for key, fighter in self.fighters.items()}  # type: ignore[attr-defined]
        twin.agenda = self.agenda.copy()
        twin.facts = []
        return twin

    def then(self, *steps: object) -> None:
        """Do these next, in this order, before whatever was already planned."""
        self.agenda += steps[::-1]

    def tell(self, key: str, who: str | None = None, target: str | None = None, /, **args: Value) -> None:
        if not self.silent:
            self.facts.append(Fact(key, who, target, args or None))

    def fighting(self) -> list[F]:
        return [fighter for fighter in self.fighters.values() if fighter.status == "fighting"]

    def foes_of(self, fighter: Fighter) -> list[F]:
        return [other for other in self.fighters.values() if other.status == "fighting" and other.side != fighter.side]
