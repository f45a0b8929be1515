"""The state of an L5R fight. These fields are stored: see docs/architecture.md before changing one."""

from math import dist
from typing import Literal

from msgspec import Struct

from escarmouche.engine.state import Fight, Fighter
from escarmouche.rulesets.common.effects import Timed
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import Condition, L5rSheet, SheetModifier, Spell, Stance

SIMPLE_ACTIONS_A_TURN = 2
CLOSE = 1.5
"""Metres: the range of a Guard, of picking something up, and of a point-blank shot."""
SLACK = 1e-6
"""Metres: rounding must not put a distance of exactly 1.5 out of reach."""

Place = tuple[float, float]
Cost = Literal["free", "simple", "complex"]
COSTS: dict[Cost, int] = {"free": 0, "simple": 1, "complex": SIMPLE_ACTIONS_A_TURN}
"""In Simple Actions."""


class Effect(Timed, frozen=True, kw_only=True):
    """`conditions` are those that end with it."""

    modifiers: tuple[SheetModifier, ...] = ()
    conditions: tuple[Condition, ...] = ()


class Casting(Struct, frozen=True, kw_only=True):
    """A spell whose roll has succeeded, and that needs more actions. `round` is when it was last carried on."""

    spell: Spell
    targets: tuple[str, ...]
    actions_left: int
    slot: str
    round: int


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

    wounds: int = 0
    level: str = "healthy"
    level_penalty: int = 0
    conditions: tuple[Condition, ...] = ()
    failed_recoveries: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...] = ()

    score: int | None = None
    last_turn: int = 0
    """The last round in which it began a turn."""
    evasion: int | None = None
    """The total of its Esquive roll."""

    void_points: int = 0
    void_spent: bool = False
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

    # The turn under way, and what it has used.
    active: str | None = None
    simple_left: int = SIMPLE_ACTIONS_A_TURN
    free_used: tuple[str, ...] = ()
    moved: float = 0.0
    offensive: bool = False
    attacked: bool = False
    strained: bool = False
    """A Void Point lets it act though Down."""


def distance(first: Place | None, second: Place | None) -> float | None:
    """None in a fight without positions."""
    return None if first is None or second is None else dist(first, second)


def within(first: Place | None, second: Place | None, metres: float) -> bool:
    """Without positions, everyone is within reach (A5)."""
    return first is None or second is None or dist(first, second) <= metres + SLACK
