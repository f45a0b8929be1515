"""The state of a Shīdo fight. These fields are stored: see docs/architecture.md before changing one."""

from msgspec import UNSET, Struct, UnsetType

from escarmouche.abilities.language import Lasts, Rule
from escarmouche.abilities.uses import Use
from escarmouche.engine.state import Fight, Fighter
from escarmouche.rulesets.common.activations import Bound
from escarmouche.rulesets.common.effects import Timed
from escarmouche.rulesets.shido.options import Setting
from escarmouche.rulesets.shido.sheet import Item, ShidoSheet


class Effect(Timed, frozen=True, kw_only=True, cache_hash=True):
    """`absorbs` is what it can still take. `source` is the fighter who laid it: the GM's have none."""

    bonus: tuple[tuple[str, int], ...] = ()
    no_dodge: bool = False
    damage: int = 0
    heal: int = 0
    loses_actions: bool = False
    absorbs: int = 0
    source: str | None = None
    shove: bool = False
    # One that an ability lays.
    ability: str = ""
    rules: tuple[Rule, ...] = ()
    values: Bound = ()
    stacks: int = 1
    against: str | None = None
    lasts: Lasts | None = None
    turns: int = 0


class Combo(Struct, frozen=True, gc=False):
    first: str
    second: str
    bonus: int


class Slot(Struct, frozen=True, omit_defaults=True, cache_hash=True, gc=False):
    """A fighter's `nth` action of the round. A combo's is the slower partner's, and names the other.

    An `extra` one is a bonus action (M6).
    """

    who: str
    nth: int = 1
    partner: str | None = None
    bonus: int = 0
    extra: bool = False


class ShidoFighter(Fighter, kw_only=True, gc=False):
    sheet: ShidoSheet
    damage: int = 0
    spent: int = 0
    worn: tuple[int, ...] = ()
    """The items in use, by their place on the sheet."""
    effects: tuple[Effect, ...] = ()
    tiebreak: int | None = None
    last_action: int = 0
    """The last round in which it acted or passed."""
    used: tuple[str, ...] = ()
    """The folded name of a technique that has a limit, once for each use."""
    uses: tuple[Use, ...] = ()
    """Those of its own abilities."""
    prepared: int = 0
    thrown: int = 0
    """The round in which it was thrown, until it has lost an action for it."""
    disarmed: bool = False
    """It has not taken up a weapon since it lost one."""

    @property
    def health(self) -> int:
        left = self.sheet.full_health - self.damage
        return left if left > 0 else 0

    @property
    def reserve(self) -> int:
        left = self.sheet.full_reserve - self.spent
        return left if left > 0 else 0

    @property
    def in_use(self) -> list[Item]:
        return [self.sheet.equipment[index] for index in self.worn]

    @property
    def weapon(self) -> int | None:
        """The place on the sheet of the one in use."""
        for index in self.worn:
            if self.sheet.equipment[index].type == "weapon":
                return index
        return None


class ShidoFight(Fight[ShidoFighter], kw_only=True, gc=False):
    setting: Setting
    slots: tuple[Slot, ...] = ()
    acting: Slot | None = None
    """The action being resolved. It has left `slots`."""
    round_begun: bool = False
    """Someone has acted or passed in this round."""
    round_ended: bool = False
    """What happens at the end of this round has happened."""
    stumbled: tuple[str, ...] = ()
    """Those whom a throw has cost an action of this order. If it is drawn up again, they lose one of the new."""
    combos: tuple[Combo, ...] = ()
    drawn_for: tuple[tuple[str, int, bool, str], ...] = ()
    """Who was fighting when the order was drawn up, and how: a change to this draws it up again."""
    gm_order: tuple[str, ...] = ()
    """How the GM has settled ties of Agility."""
    gifted: bool = False
    """Someone has had abilities of its own. Until then, nothing looks for their rules or tells them of events."""
    begun: tuple[tuple[str, int], ...] = ()
    """The actions of this round whose beginning abilities have been told of."""
    set_off: tuple[str, ...] = ()
    """For each event that abilities have answered since the agenda was last empty, their owner."""
    contested: bool | UnsetType = UNSET
    """Nobody has left since the fight was last found to be undecided. Only the simulator keeps it."""
    tried: tuple[str, ...] | UnsetType = UNSET
    """The techniques and abilities that have been used. Only the simulator keeps it, and it is not stored."""
