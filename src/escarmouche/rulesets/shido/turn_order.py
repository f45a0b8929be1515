"""The order of a round, from Agility (O1 to O5), and where combos stand in it (B2, B4)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from escarmouche.abilities.queries import adjusted
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.schema import MAX_CHARACTERISTIC
from escarmouche.engine.steps import Chance, Consequence
from escarmouche.rulesets.shido.abilities import Live, shared_stats, stats_of, vitals_of
from escarmouche.rulesets.shido.options import Options
from escarmouche.rulesets.shido.rolls import d20_plus
from escarmouche.rulesets.shido.sheet import ShidoSheet
from escarmouche.rulesets.shido.state import Combo, Effect, ShidoFight, ShidoFighter, Slot
from escarmouche.rulesets.shido.stats import Situation, Stats, scope_of, trait_of

Lineup = tuple[tuple[str, int, bool, str], ...]
"""Each fighter in the fight: its id, its Agility, whether it is hidden, and its side."""


def lineup_of(fight: ShidoFight) -> Lineup:
    lineup, gifted = [], fight.gifted
    for one in fight.fighters.values():
        if one.status == "fighting":
            lineup.append(_entry(one.id, one.side, one.sheet, one.worn, one.effects, gifted and vitals_of(fight, one)))
    return tuple(lineup)


@lru_cache(maxsize=4096)
def _entry(
    who: str, side: str, sheet: ShidoSheet, worn: tuple[int, ...], effects: tuple[Effect, ...], live: Live
) -> tuple[str, int, bool, str]:
    return who, trait_of(shared_stats(sheet, worn, effects, live), "agility").total, sheet.hidden, side


def _pace(agility: int) -> int:
    """O5."""
    return agility if agility > 1 else 1


@lru_cache(maxsize=4096)
def _slots(lineup: Lineup, options: Options) -> tuple[Slot, ...]:
    """Those of equal Agility go in the order of the `lineup`."""
    # The hidden set nobody's pace: extra actions would reveal them.
    in_sight = [entry for entry in lineup if not entry[2]] or list(lineup)
    slowest = min((_pace(agility) for _, agility, _, _ in in_sight), default=1)
    faster = options.exact_multiple == "faster"
    actions = []
    for listed, (who, agility, _, side) in enumerate(lineup):
        bar, speed = slowest, _pace(agility)
        if options.extra_actions == "fastest_foe":
            bar = max((_pace(other) for _, other, _, camp in in_sight if camp != side), default=speed)
        count = max(speed // bar if faster else (speed - 1) // bar, 1)
        for nth in range(1, min(count, options.max_actions or count) + 1):
            actions.append((-speed / nth, -nth if faster else nth, listed, Slot(who, nth)))
    return tuple(action[-1] for action in sorted(actions))


@lru_cache(maxsize=4096)
def actions_by_agility(lineup: Lineup, options: Options) -> Counter[str]:
    return Counter(slot.who for slot in _slots(lineup, options))


def bonus_actions_of(fight: ShidoFight, fighter: ShidoFighter) -> int:
    return bonus_actions_with(stats_of(fight, fighter)) if fight.gifted else fighter.sheet.bonus_actions


@lru_cache(maxsize=4096)
def bonus_actions_with(stats: Stats) -> int:
    count = adjusted(scope_of(stats, Situation()), "bonus_actions", stats.character.bonus_actions)
    return min(max(int(count), 0), MAX_CHARACTERISTIC)


@lru_cache(maxsize=4096)
def _bonus_slots(slots: tuple[Slot, ...], counts: tuple[tuple[str, int], ...]) -> tuple[Slot, ...]:
    """M6. First actions come by Agility, so these follow their order."""
    bonus_actions = dict(counts)
    usual = Counter(slot.who for slot in slots if slot.who in bonus_actions)
    turns = range(1, max(bonus_actions.values()) + 1)
    return tuple(Slot(who, had + n, extra=True) for n in turns for who, had in usual.items() if n <= bonus_actions[who])


def _untied(fight: ShidoFight, lineup: Lineup) -> Lineup:
    """In the order that settles ties of Agility (O4). It is by Agility first, so that fewer orders are remembered."""
    fighters, chosen, rolled = fight.fighters, fight.gm_order, fight.setting.options.agility_tie == "d20"
    ranked = []
    for listed, entry in enumerate(lineup):
        who = entry[0]
        key = -(fighters[who].tiebreak or 0) if rolled else chosen.index(who) if who in chosen else len(chosen)
        ranked.append((_pace(entry[1]), key, listed, entry))
    ranked.sort()
    return tuple([entry for _, _, _, entry in ranked])


def with_combo(slots: tuple[Slot, ...], combo: Combo) -> tuple[Slot, ...]:
    """The combo takes the later of the two first actions. Whatever else the faster had before it comes right after."""
    faster, before, put_off = None, [], []
    for place, slot in enumerate(slots):
        who = slot.who
        if who != combo.first and who != combo.second:
            before.append(slot)
        elif faster is None:
            faster = who
        elif who == faster:
            put_off.append(slot)
        else:
            return (*before, Slot(who, 1, faster, combo.bonus), *put_off, *slots[place + 1 :])
    return slots


def still_held(fight: ShidoFight, slot: Slot) -> Slot | None:
    """What is left of an action once those who have left the fight are taken out of it."""
    holds = fight.fighters[slot.who].status == "fighting"
    if slot.partner is None:
        return slot if holds else None
    if fight.fighters[slot.partner].status != "fighting":
        return Slot(slot.who) if holds else None
    return slot if holds else Slot(slot.partner)


def prune(fight: ShidoFight) -> None:
    fighters, held = fight.fighters, []
    for slot in fight.slots:
        if slot.partner is None:
            if fighters[slot.who].status == "fighting":
                held.append(slot)
        elif left := still_held(fight, slot):
            held.append(left)
    fight.slots = tuple(held)


def plan_order(fight: ShidoFight) -> None:
    fight.agenda.append(DrawOrder())
    if _unrolled(fight):
        fight.agenda.append(RollTiebreaks())


def _unrolled(fight: ShidoFight) -> tuple[str, ...]:
    unrolled: tuple[str, ...] = ()
    for one in fight.fighters.values():
        if one.tiebreak is None and one.status == "fighting":
            unrolled += (one.id,)
    return unrolled


class RollTiebreaks(Chance, frozen=True, tag="roll_tiebreaks"):
    for_everyone = True

    def stands(self, fight: ShidoFight) -> bool:
        return fight.setting.options.agility_tie == "d20" and bool(self.requests(fight))

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        return _tiebreak_requests(lineup_of(fight), _unrolled(fight))

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        for roll in rolls:
            fight.fighters[roll.request.who].tiebreak = roll.total
            if not fight.silent:
                fight.facts.append(Fact("shido.fact.tiebreak", roll.request.who, roll=roll, secret=roll.request.secret))


@lru_cache(maxsize=1024)
def _tiebreak_requests(lineup: Lineup, unrolled: tuple[str, ...]) -> tuple[RollRequest, ...]:
    everyone = Counter(_pace(agility) for _, agility, _, _ in lineup)
    in_sight = Counter(_pace(agility) for _, agility, hidden, _ in lineup if not hidden)
    return tuple(
        # A tie with nobody in sight would reveal a hidden fighter.
        RollRequest(who, "tiebreak", d20_plus([]), secret=in_sight[_pace(agility)] < 2)
        for who, agility, _, _ in lineup
        if who in unrolled and everyone[_pace(agility)] > 1
    )


class DrawOrder(Consequence, frozen=True, tag="draw_order"):
    def run(self, fight: ShidoFight) -> None:
        lineup = fight.drawn_for = lineup_of(fight)
        fight.slots = _slots(_untied(fight, lineup), fight.setting.options)
        counts: tuple[tuple[str, int], ...] = ()
        for one in fight.fighters.values():
            if one.sheet.bonus_actions or fight.gifted:
                counts += ((one.id, bonus_actions_of(fight, one)),)
        if counts:
            fight.slots += _bonus_slots(fight.slots, counts)
        for who in fight.stumbled:
            fight.fighters[who].thrown = fight.round
        fight.stumbled = ()
        if fight.combos:
            present = {entry[0] for entry in lineup}
            fight.combos = tuple(combo for combo in fight.combos if {combo.first, combo.second} <= present)
            for combo in fight.combos:
                fight.slots = with_combo(fight.slots, combo)
