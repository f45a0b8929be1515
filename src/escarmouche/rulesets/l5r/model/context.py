"""The roll context: who rolls, at whom, with what, how far, and what was declared."""

from msgspec import Struct
from msgspec.structs import astuple

from escarmouche.engine.modifiers import Modifier
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import Cost
from escarmouche.rulesets.l5r.model.stats import Stats


class Manoeuvres(Struct, frozen=True, cache_hash=True):
    """The raises declared for each. The `plain` ones buy what the GM grants."""

    increased_damage: int = 0
    feint: int = 0
    knockdown: int = 0
    disarm: int = 0
    throw_far: int = 0
    extra_attack: int = 0
    plain: int = 0

    @property
    def raises(self) -> int:
        return sum(astuple(self))


class Defense(Struct, frozen=True, cache_hash=True):
    """What this round has done to a fighter's Armor TN. `evasion` is the total of its Full Defense roll.

    `guards` is what another's Guard gives it, and what its own costs it.
    """

    evasion: int | None = None
    void_point: bool = False
    guards: tuple[Modifier, ...] = ()


NO_MANOEUVRES = Manoeuvres()
NO_DEFENSE = Defense()


class Context(Struct, frozen=True, cache_hash=True, gc=False):
    """All that a roll's numbers depend on, and so their key in the caches.

    `kind` is the kind of roll. The rules that bear on an action or on a stat read the same context, of that kind.
    """

    roller: Stats
    kind: str
    target: Stats | None = None
    defense: Defense = NO_DEFENSE
    """The target's."""
    weapon: Weapon | None = None
    skill: str = ""
    trait: str = ""
    band: int = 0
    """How far the target is: see `range_band`."""
    manoeuvres: Manoeuvres = NO_MANOEUVRES
    offensive: bool = False
    pull: bool = False
    boosts: tuple[str, ...] = ()
    extra: tuple[Modifier, ...] = ()
    """What the moment adds to the pool: a Feint's bonus, the GM's, a spell's own dice."""
    tn: tuple[Modifier, ...] | None = None
    """What the moment puts in the TN, if there is one: its base, plain raises, cover."""
    free_raises: int = 0
    """Those that the moment gives. For damage: those that its attack had."""
    spell: tuple[str, ...] = ()
    """The Ring and the keywords of the spell being cast."""
    against: str = ""
    """What the roll resists: an ability, or a manoeuvre."""
    their_trait: str = ""
    """In an opposed roll: what the target rolls, if it is not the same."""

    cost: Cost | None = None
    new_stance: Stance | None = None
    turn: tuple[str, ...] = ()
    """What has happened in the turn under way, in the words of the term `turn`."""
    armor: int = 0
    """For an Armor TN: what the armour is worth against this weapon."""

    @property
    def kinds(self) -> tuple[str, ...]:
        """A check or an opposed roll that is made with a skill is a skill roll too."""
        return (self.kind, "skill") if self.skill and self.kind in ("check", "contest") else (self.kind,)
