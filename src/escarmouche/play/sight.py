"""What one viewer may know of a fight. Every view is built up from this, never made by deleting secrets."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.modifiers import Modifier, Pool, Tally
from escarmouche.engine.secrecy import GM_ONLY, NUMBERS, UNTOLD, Secret
from escarmouche.engine.state import Fight
from escarmouche.play.past_effects import SecretEffects, secret_effects
from escarmouche.play.viewers import Viewer
from escarmouche.rulesets.facts import FACTS, TARGET_TN_PARTS
from escarmouche.storage.records import Record

Withheld = Literal["nothing", "breakdown", "numbers", "all"]
N = TypeVar("N", Pool, Tally)


class Sight:
    """`known` fighters exist for the viewer.

    It may know the health of the `gauged`, the numbers and effects of the `open`, and the sheets of its `friends`.
    Effects that came and went in secret are found in the `history`, and stay secret.
    """

    def __init__(self, fight: Fight[Any], viewer: Viewer, history: Iterable[Record] = ()) -> None:
        self.viewer = viewer
        self._fight, self._history = fight, history
        self.known = viewer.known_in(fight)
        seen = [fight.fighters[who] for who in self.known]
        # A link with no fighter of its own sits with the players.
        own_sides = {one.side for one in seen if (one.id in viewer.fighters if viewer.fighters else one.sheet.player)}
        self.friends = {one.id for one in seen if viewer.is_gm or one.side in own_sides}
        self.open = self.friends | {one.id for one in seen if one.sheet.show == "numbers"}
        self.gauged = self.open | {one.id for one in seen if one.sheet.show == "health"}
        self.sides = {one.side for one in seen}
        self._allowed = {"health": self.gauged, "numbers": self.open, "sheet": self.friends}

    def fact(self, fact: Fact) -> Fact | None:
        """The fact as this viewer may know it, if at all."""
        if self.viewer.is_gm:
            return fact
        secrecy = FACTS.get(fact.key, UNTOLD)
        in_sight = all(self._saw(fact, who) for who in (fact.who, fact.target, fact.partner) if who)
        if fact.secret or not in_sight or not self._may_know(secrecy.event, fact):
            return None
        if fact.known_to is not None and id(fact) in self._secret_effects.facts:
            return None
        fact = self._without_secret_effects(fact)
        given = fact.args or {}
        args = {key: one for key, one in given.items() if self._may_know(secrecy.args.get(key, GM_ONLY), fact, one)}
        source = fact.source if fact.source and self._saw(fact, fact.source) else None
        if len(args) == len(given) and (fact.roll is None or self._may_know(secrecy.roll, fact)):
            return Fact(
                *(fact.key, fact.who, fact.target, args),
                roll=fact.roll and self.roll(fact.roll),
                tally=fact.tally if self._may_know(secrecy.breakdown, fact) else None,
                partner=fact.partner,
                source=source,
                harm=fact.harm if self._may_know(NUMBERS, fact) else 0,
                targets=tuple(who for who in fact.targets if self._saw(fact, who)),
            )
        veil = secrecy.instead
        if veil is None or not all(key in args for key in veil.args):
            return None
        kept = {key: args[key] for key in veil.args}
        return Fact(veil.key, fact.who, fact.target, kept, partner=fact.partner, source=source)

    @property
    def outlook(self) -> Hashable:
        """With `hindsight`, all that decides what `fact` gives. It stays the same through most changes of a fight."""
        sets = (self.known, self.friends, self.open, self.gauged, self.sides)
        return self.viewer.is_gm, self.viewer.fighters, *map(frozenset, sets)

    def hindsight(self, fact: Fact) -> Hashable:
        """What the rest of the history says of this fact: an effect is known to have been secret only once it ends."""
        if self.viewer.is_gm or (fact.known_to is None and not _has_named_part(fact)):
            return None
        return id(fact) in self._secret_effects.facts, frozenset(self._secret_effects.bearers.get(id(fact), ()))

    def withheld(self, fact: Fact) -> Withheld:
        """How much of the fact this viewer does not get."""
        shown = self.fact(fact)
        if shown is None:
            return "all"
        if shown.key != fact.key or (fact.roll and shown.roll and fact.roll.request.tn != shown.roll.request.tn):
            return "numbers"
        return "breakdown" if fact.tally and len(fact.tally.parts) > 1 and not shown.tally else "nothing"

    def roll(self, roll: Roll) -> Roll:
        return Roll(self.request(roll.request), roll.throw, roll.total, roll.typed, roll.repeated)

    def request(self, request: RollRequest) -> RollRequest:
        """A roll of someone whose numbers are open. Those of its target and of its partner may not be."""
        who, kind, pool, tn, target = request.who, request.kind, request.pool, request.tn, request.target
        if request.partner and request.partner not in self.open:
            pool = Pool(pool.dice, 0, ())
        if target is None and not self.viewer.is_gm and any(part.theirs for part in pool.parts):
            pool = replace(pool, parts=tuple(map(_unnamed, pool.parts)))  # One roll for several: any may be a foe.
        if target is None or target in self.open:
            return RollRequest(who, kind, pool, tn, target, heals=request.heals)
        own = tuple(part for part in tn.parts if not part.theirs and part.key not in TARGET_TN_PARTS) if tn else ()
        if any(part.theirs for part in pool.parts):
            pool = replace(pool, parts=tuple(map(_unnamed, pool.parts)))
        named = target if target in self.known else None
        return RollRequest(who, kind, pool, None, named, own_tn_parts=own, heals=request.heals)

    @cached_property
    def _secret_effects(self) -> SecretEffects:
        players = {who for who in self.friends if self._fight.fighters[who].sheet.player}

        def was_open(fact: Fact) -> bool:
            if fact.known_to is None or fact.who in self.viewer.fighters:
                return True
            return not players.isdisjoint(fact.known_to) if players else fact.who in self.friends

        return secret_effects([fact for record in self._history for fact in record.facts], was_open)

    def _without_secret_effects(self, fact: Fact) -> Fact:
        """Any named part of a bearer's may come from one. It keeps its figure, so that the sum holds."""
        if not _has_named_part(fact) or not (bearers := self._secret_effects.bearers.get(id(fact))):
            return fact
        request = fact.roll and fact.roll.request
        if fact.tally and bearers & {fact.who, fact.source, fact.partner}:
            fact = replace(fact, tally=_nameless(fact.tally, own=True))
        if fact.roll and request and bearers & {request.who, request.partner, request.target}:
            own = bool(bearers & {request.who, request.partner})
            tn = request.tn and _nameless(request.tn, own=own)
            request = replace(request, pool=_nameless(request.pool, own=own), tn=tn)
            fact = replace(fact, roll=replace(fact.roll, request=request))
        return fact

    def _may_know(self, secret: Secret, fact: Fact, value: Value = None) -> bool:
        match secret.reveals:
            case "nothing":
                return True
            case "gm":
                return False
            case "side":
                return value in self.sides
            case "targets":
                return any(self._saw(fact, who) for who in fact.targets)
        owners = filter(None, (getattr(fact, role) for role in secret.of))
        return all(who in self._allowed[secret.reveals] and self._saw(fact, who) for who in owners)

    def _saw(self, fact: Fact, who: str) -> bool:
        return who in self.known and (who not in fact.unseen or who in self.viewer.fighters)


def players_sight(fight: Fight[Any], history: Iterable[Record] = ()) -> Sight:
    """What the players know between them."""
    players = tuple(one.id for one in fight.fighters.values() if one.sheet.player)
    return Sight(fight, Viewer("players", players), history)


def _has_named_part(fact: Fact) -> bool:
    if not fact.roll and not fact.tally:
        return False
    numbers = (fact.tally, fact.roll.request.pool, fact.roll.request.tn) if fact.roll else (fact.tally,)
    return any(part.name for number in numbers if number for part in number.parts)


def _nameless(number: N, *, own: bool) -> N:
    """Less the names of the parts that come from the fighter being faced and, with `own`, of the others."""
    parts = (_anonymous(part) if part.name and (own or part.theirs) else part for part in number.parts)
    return replace(number, parts=tuple(parts))


def _unnamed(part: Modifier) -> Modifier:
    """The roller sees what a foe's ability does to its dice, but not which ability that is."""
    return _anonymous(part) if part.theirs else part


def _anonymous(part: Modifier) -> Modifier:
    return replace(part, key="common.part.modifier", rule="", name="")
