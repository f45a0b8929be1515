"""The state of an L5R fight. These fields are stored: see docs/architecture.md before changing one."""

from functools import cached_property
from math import dist
from typing import Literal

from msgspec import Struct

from escarmouche.abilities.language import Lasts, Rule, subjects_of
from escarmouche.abilities.uses import Use
from escarmouche.engine.names import fold
from escarmouche.engine.state import Fight, Fighter
from escarmouche.rulesets.common.activations import Bound
from escarmouche.rulesets.common.effects import Timed
from escarmouche.rulesets.l5r.model.duel import Duel
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.powers import Power, names_of
from escarmouche.rulesets.l5r.model.sheet import Condition, L5rSheet, SheetModifier, Spell, Stance

SIMPLE_ACTIONS_A_TURN = 2
DISTRACTION = 5
PRESENT = ("fighting", "out", "yielded")
"""The statuses of those whom a spell or an ability can still bear on."""
CLOSE = 1.5
"""Metres: the range of a Guard, of picking something up, and of a point-blank shot."""
SLACK = 1e-6
"""Metres: rounding must not put a distance of exactly 1.5 out of reach."""

Place = tuple[float, float]
Cost = Literal["free", "simple", "complex"]
COSTS: dict[Cost, int] = {"free": 0, "simple": 1, "complex": SIMPLE_ACTIONS_A_TURN}
"""In Simple Actions."""


class Cause(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """An ability at work, for `who`. `name` is what it is shown as, and `tags` are a spell's keywords.

    What a `passive` one lays is not listed in reports. `source` laid the effect that this one comes from, if it does.
    The bearer of its effect gains the entry that it `grants`.
    """

    who: str
    ability: str
    name: str
    values: Bound = ()
    passive: bool = False
    tags: tuple[str, ...] = ()
    group: str | None = None
    sustained: bool = False
    source: str | None = None
    grants: Power | None = None


class Escape(Struct, frozen=True):
    """The roll that ends an effect."""

    by: Literal["recovery", "break_free"]
    trait: str
    tn: int


class Effect(Timed, frozen=True, kw_only=True, dict=True):
    """`conditions` are those that end with it. One with no `cause` is the GM's, or a written-out spell's.

    Its rules hold only `against` that fighter and with that `weapon`, if it names them. It may have `conjured` it.
    `turns` counts those of its bearer that it has still to last. Its rules are `dormant` in the turn that laid it, if
    that is its bearer's and it is for the next.
    """

    modifiers: tuple[SheetModifier, ...] = ()
    conditions: tuple[Condition, ...] = ()
    cause: Cause | None = None
    rules: tuple[Rule, ...] = ()
    lasts: Lasts | Literal["sustained"] | None = None
    turns: int = 0
    dormant: bool = False
    stacks: int = 1
    against: str | None = None
    weapon: Weapon | None = None
    conjured: bool = False
    escape: Escape | None = None

    @property
    def ability(self) -> str:
        return self.cause.ability if self.cause else ""

    @cached_property
    def subjects(self) -> frozenset[str]:
        """Those of its rules, of its modifiers and of the entry that it lends: see `may_have`."""
        modified = [one.to for one in self.modifiers]
        modified += ["initiative_score"] * ("initiative" in modified)
        return subjects_of(self.rules).union(
            modified, self.cause.grants.subjects if self.cause and self.cause.grants else ()
        )

    @property
    def names(self) -> tuple[str, ...]:
        others = ["peur"] if self.ability == "fear" else names_of(self.ability)
        return tuple(map(fold, (self.name, *others)))


class Sustained(Struct, frozen=True):
    """A spell that lasts while it is kept up. `round` is when it last was."""

    spell: str
    mastery: int
    targets: tuple[str, ...]
    round: int


class Note(Struct, frozen=True, gc=False):
    """Something that a fighter's abilities may need to remember of another."""

    what: Literal["attacked", "engaged", "attacker", "ward_attacker", "provoker", "paid_void"]
    who: str = ""


class Blow(Struct, frozen=True, omit_defaults=True):
    """What damage is dealt with: a spell is a weapon with the tag `spell`. Only an `attack` has `ticks`.

    `distraction` is what P3's roll for its wounds starts from.
    """

    weapon: Weapon
    ticks: tuple[str, ...] = ()
    attack: bool = True
    distraction: int = DISTRACTION


class Hold(Struct, frozen=True):
    """One end of a grapple. `contested` is the round in which control was rolled for before this one's turn."""

    other: str
    control: bool
    contested: int = 0


class Casting(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A spell whose roll has succeeded, and that needs more actions. `round` is when it was last carried on.

    One that is not written out has its `entry`, and the `values` that it was cast with. Maho has no `slot`.
    """

    spell: Spell
    targets: tuple[str, ...]
    actions_left: int
    slot: str
    round: int
    entry: Power | None = None
    values: Bound = ()


class Dropped(Struct, frozen=True, kw_only=True):
    weapon: Weapon
    owner: str
    at: Place | None
    far: bool = False


class L5rFighter(Fighter, kw_only=True):
    sheet: L5rSheet
    stance: Stance = "attack"
    at: Place | None = None
    carried: tuple[Weapon, ...] = ()
    held: Weapon | None = None
    off_hand: Weapon | None = None
    grappling: Hold | None = None

    wounds: int = 0
    level: str = "healthy"
    level_penalty: int = 0
    conditions: tuple[Condition, ...] = ()
    failed_recoveries: tuple[Condition, ...] = ()
    recovery_tns: tuple[tuple[Condition, int], ...] = ()
    """The first TN of each condition whose cause gave it one."""
    effects: tuple[Effect, ...] = ()
    soak: int = 0
    """Wounds still to come that it will not take."""
    uses: tuple[Use, ...] = ()
    notes: tuple[Note, ...] = ()
    ward_bonus: int | None = None
    """What its Guard gives, if an ability said."""
    guard_turns: int = 0
    """The further turns through which its Guard holds."""
    fear_faced: int = 0
    """The highest Fear of a foe that it has rolled against."""

    score: int | None = None
    last_turn: int = 0
    """The last round in which it began a turn."""
    evasion: int | None = None
    """The total of its Esquive roll."""

    void_points: int = 0
    void_spent: bool = False
    """It has spent all that V1 allows in this round."""
    void_count: int = 0
    void_armor: bool = False
    centering: bool = False
    """It ended this round's turn in Centre."""
    centered: bool = False
    """It did so last round."""
    center_ready: bool = False
    boosts: tuple[str, ...] = ()
    """`center` and `void`, as declared for its next roll."""

    slots_spent: tuple[str, ...] = ()
    casting: Casting | None = None
    sustained: tuple[Sustained, ...] = ()


class L5rFight(Fight[L5rFighter], kw_only=True):
    setting: Setting
    to_act: tuple[str, ...] = ()
    delaying: tuple[str, ...] = ()
    resumed: str | None = None
    mark: tuple[int, int, int] | None = None
    """The precedence of the last turn begun or delayed in the normal order."""
    passed_over: tuple[str, ...] = ()
    """Those who joined this round after their place in it had gone by."""
    round_begun: bool = False
    """A turn has begun in this round."""
    guards: tuple[tuple[str, str], ...] = ()
    """Each guard, with its ward."""
    ground: tuple[Dropped, ...] = ()
    activated: tuple[str, ...] = ()
    """The entries that have been ticked, used or cast. Only the simulator keeps count."""
    first_to_act: str | None = None
    fearsome: bool = False
    """Some fighter has, or has had, Fear. Until then, nobody is looked for who must face it."""
    duel: Duel | None = None
    """The one under way, or else the last."""
    lasting: bool = False
    """An effect has been laid that ends with something other than a round. Until then, none is looked for."""
    set_off: tuple[str, ...] = ()
    """The owner of each ability that has answered an event in the action under way."""

    # The turn under way, and what it has used.
    active: str | None = None
    simple_left: int = SIMPLE_ACTIONS_A_TURN
    free_used: tuple[str, ...] = ()
    moved: float = 0.0
    offensive: bool = False
    attacked: bool = False
    last_action: str = ""
    last_cost: int = 0
    """In Simple Actions."""
    overreached: bool = False
    """A move has been longer than its Water alone allows."""
    strained: bool = False
    """A Void Point lets it act though Down."""


def distance(first: Place | None, second: Place | None) -> float | None:
    """None in a fight without positions."""
    return None if first is None or second is None else dist(first, second)


def within(first: Place | None, second: Place | None, metres: float) -> bool:
    """Without positions, everyone is within reach (A5)."""
    return first is None or second is None or dist(first, second) <= metres + SLACK
