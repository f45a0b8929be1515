"""The choices open to a fighter, ranked, each with its exact odds and what it exposes the fighter to."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.analysis.odds import ActionOdds, action_odds, odds_message, shown_chance
from escarmouche.analysis.rehearsal import rehearsed
from escarmouche.analysis.results import Estimate
from escarmouche.analysis.simulation import simulate
from escarmouche.engine.coach import Candidate
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import named_fighters, perform, questions, why_not
from escarmouche.engine.outcomes import Outcome, TooManyWays, begun, outcomes
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.messages import Message, Refused, say

USUAL_CHOICES = 6
USUAL_PLAYOUTS = 400
_GRAVE = 0.05
_NEXT_TO_NONE = 0.005
_UNLIKELY = 1e-6
_LONG_SHOT = 0.1
"""Of the chance of the likeliest attack."""


class Exposure(Struct, frozen=True, kw_only=True):
    """The odds of a plain attack by the most dangerous foe, as that foe stands now."""

    foe: str
    foe_name: str
    name: str
    hit: float
    mean_damage: float
    takes_out: float


class Advice(Struct, frozen=True, kw_only=True):
    """Send the `commands` in order. `win` is its side's chance of winning the fight, once it has been played out."""

    commands: tuple[Command, ...]
    label: Message
    odds: ActionOdds | None
    cost: Message | None
    exposure: Exposure | None
    win: Estimate | None = None

    @property
    def message(self) -> Message:
        """All of it, in one sentence."""
        win = self.win
        return say(
            "analysis.advice.sentence",
            label=self.label,
            odds=say("analysis.advice.odds", odds=odds_message(self.odds)) if self.odds else "",
            cost=say("analysis.advice.cost", cost=self.cost) if self.cost else "",
            exposure=_exposure_message(self.exposure) if self.exposure else "",
            win=say("analysis.advice.win", share=win.share, low=win.low, high=win.high) if win else "",
        )


def advise(
    rules: Ruleset,
    fight: Fight[Any],
    who: str | None = None,
    *,
    known: Collection[str] | None = None,
    limit: int = USUAL_CHOICES,
) -> list[Advice]:
    """The best first, and none if it has nothing to choose. With no `who`, it is for the fighter who must choose.

    Only `known` fighters are named or weighed: by default, all but the hidden of other sides.
    """
    if fight.over:
        raise Refused(say("common.refusal.fight_over"))
    who = who or questions(rules, fight)[0].who
    if who == GM:
        raise Refused(say("analysis.refusal.gm_decides"))
    if who not in fight.fighters:
        raise Refused(say("common.refusal.unknown_fighter", name=who))
    me = fight.fighters[who]
    if me.status != "fighting":
        return []
    if known is None:
        known = {one.id for one in fight.fighters.values() if one.side == me.side or not one.sheet.hidden}
    ranked = sorted(_without_long_shots(rules.coach.candidates(fight, me, known)), key=lambda one: -one.worth)
    listed = _varied(rules, fight, ranked, max(limit, USUAL_CHOICES))
    tried = [one for one, _ in listed[:USUAL_CHOICES]]
    listed[: len(tried)] = [listed[place] for place in rehearsed(rules, _among(fight, known), who, tried)]
    exposures: dict[object, Exposure | None] = {}
    advice = []
    for candidate, ready in listed[:limit]:
        stage, deed = candidate.sequel or (ready, candidate.commands[-1])
        odds = action_odds(rules, stage, deed)
        # What an attack exposes its maker to comes of its stance, not of its raises.
        key = candidate.commands[:-1] if odds and not candidate.sequel else candidate.commands
        if key not in exposures:
            ends = [Outcome(1, stage)] if odds else _ends(rules, stage, deed)
            exposures[key] = None if candidate.withdraws else _exposure(rules, ends, who, known)
        advice.append(
            Advice(
                commands=candidate.commands,
                label=candidate.label,
                odds=odds,
                cost=candidate.cost,
                exposure=exposures[key],
            )
        )
    return advice


def played_out(
    rules: Ruleset,
    fight: Fight[Any],
    advice: Sequence[Advice],
    fights: int = USUAL_PLAYOUTS,
    *,
    best: int = 3,
    known: Collection[str] | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> list[Advice]:
    """The same advice, the `best` few with their `win` and ranked by it. Fighters not `known` take no part."""
    start = fight if known is None else _among(fight, known)
    tried = []
    for one in advice[:best]:
        result = simulate(rules, start, fights, seed=seed, jobs=jobs, opening=one.commands)
        tried.append(replace(one, win=result.sides[fight.fighters[one.commands[0].who].side].wins))
    return [*sorted(tried, key=lambda one: -one.win.share if one.win else 0), *advice[best:]]


def _among(fight: Fight[Any], known: Collection[str]) -> Fight[Any]:
    """A copy that the others have left."""
    left = fight.copy()
    for fighter in left.fighters.values():
        if fighter.id not in known:
            fighter.status = "fled"
    return left


def _without_long_shots(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The list has a place for each target, which would otherwise go to one that can hardly be hit."""
    least = _LONG_SHOT * max((one.chance or 0 for one in candidates), default=0)
    return [one for one in candidates if one.chance is None or one.chance >= least]


def _varied(
    rules: Ruleset, fight: Fight[Any], ranked: Sequence[Candidate], limit: int
) -> list[tuple[Candidate, Fight[Any]]]:
    """The very best for half the list, then the best of each other kind, so that it is not one attack six ways."""
    chosen: dict[int, tuple[Candidate, Fight[Any]]] = {}

    def allowed(new_kinds: bool) -> Iterator[tuple[int, tuple[Candidate, Fight[Any]]]]:
        for rank, candidate in enumerate(ranked):
            repeats = new_kinds and any(_kind(candidate) == _kind(other) for other, _ in chosen.values())
            if rank not in chosen and not repeats and (ready := _prepared(rules, fight, candidate)):
                yield rank, (candidate, ready)

    for size, new_kinds in (((limit + 1) // 2, False), (limit, True), (limit, False)):
        for rank, entry in islice(allowed(new_kinds), size - len(chosen)):
            chosen[rank] = entry
    return [chosen[rank] for rank in sorted(chosen)]


def _kind(candidate: Candidate) -> object:
    deed = candidate.commands[-1]
    # Deeds that name nobody, such as two stances, differ only in their words.
    return candidate.commands[:-1], deed.do, tuple(named_fighters(deed)) or candidate.label.key


def _prepared(rules: Ruleset, fight: Fight[Any], candidate: Candidate) -> Fight[Any] | None:
    """The fight just before the deed, if every command is allowed."""
    ready = fight.copy()
    for command in candidate.commands[:-1]:
        if why_not(ready, command):
            return None
        perform(rules, ready, command)
    return None if why_not(ready, candidate.commands[-1]) else ready


def _ends(rules: Ruleset, fight: Fight[Any], command: Command) -> list[Outcome]:
    try:
        return outcomes(rules, begun(rules, fight, command))
    except TooManyWays:
        return [Outcome(1, fight)]


def _exposure(rules: Ruleset, ends: Sequence[Outcome], who: str, known: Collection[str]) -> Exposure | None:
    means = dict.fromkeys(("hit", "mean_damage", "takes_out"), 0.0)
    for chance, fight in (end for end in ends if end.chance > _UNLIKELY):
        threat = rules.coach.threat(fight, fight.fighters[who], known)
        if threat is None or why_not(*threat) or not (odds := action_odds(rules, *threat)):
            return None
        for name in means:
            means[name] += chance * getattr(odds, name)
        foe = fight.fighters[threat[1].who]
    return Exposure(foe=foe.id, foe_name=foe.name, name=fight.fighters[who].name, **means)


def _exposure_message(exposure: Exposure) -> Message:
    if exposure.hit < _NEXT_TO_NONE:
        return say("analysis.advice.no_exposure", foe=exposure.foe_name)
    return say(
        f"analysis.advice.{'grave_exposure' if exposure.takes_out >= _GRAVE else 'exposure'}",
        foe=exposure.foe_name,
        who=exposure.name,
        hit=shown_chance(exposure.hit),
        amount=round(exposure.mean_damage, 1),
        takes_out=shown_chance(exposure.takes_out),
    )
