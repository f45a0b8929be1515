"""A duel as reports and screens show it. What has happened is read from the viewer's own log, which has no secret."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, get_args

from escarmouche.engine.facts import Fact, RollRequest
from escarmouche.engine.scenes import Act, Part, Remark, Scene
from escarmouche.messages import say
from escarmouche.rulesets.l5r.duel.course import duel_of, is_on
from escarmouche.rulesets.l5r.duel.stages import assessment_request, focus_request
from escarmouche.rulesets.l5r.model.duel import Stage
from escarmouche.rulesets.l5r.model.state import L5rFight

_STAGES: tuple[Stage, ...] = get_args(Stage)
_ACTS = _STAGES[1:-1]
_CLOSING = ("duel_won", "duel_undecided")
_OPENERS: dict[str, Stage] = {"assesses": "assessment", "misjudges": "assessment", "focuses": "focus"}
_OPEN_FOCUS = "l5r.fact.focuses"
"""Its total says all. The veiled one has a remark in its place."""
_LEADS = ("duel_edge", "strikes_first")
_ROLLS = {"assessment": ("assesses", "misjudges"), "focus": ("focuses",), "strike": ("hits", "misses", "damage")}
_TONES: dict[str, dict[str, Literal["plain", "good", "bad", "aside"]]] = {
    "assessment": {
        "assesses": "good",
        "misjudges": "plain",
        "duel_edge": "good",
        "concedes": "bad",
        "may_learn": "aside",
    },
    "focus": {"focuses": "plain", "strikes_first": "good", "duel_raises": "good", "strike_together": "plain"},
    "strike": {"hits": "good", "misses": "plain", "cannot_strike": "plain", "wounded": "bad", "unhurt": "plain"},
}


def duel_report(fight: L5rFight, known: Collection[str]) -> dict[str, Any]:
    duel = fight.duel
    named = {"first": duel.first, "winner": duel.winner} if duel else None
    return {"duel": named and {key: who if who in known else None for key, who in named.items()}}


def duel_scene(fight: L5rFight, entries: Iterator[Sequence[Fact]]) -> Scene | None:
    """One that is over stays in sight until the viewer is told of something else."""
    duel = fight.duel
    facts = _story(entries, duel.stage == "over") if duel and not fight.finished else []
    if not duel or not facts:
        return None
    told = _by_stage(facts)
    names = {who: fight.fighters[who].name for who in duel.fighters}
    outcome = say("l5r.duel.won", who=names[duel.winner]) if duel.winner else say("l5r.duel.undecided")
    return Scene(
        say("l5r.do.duel"),
        say(f"l5r.duel.to.{duel.to}"),
        duel.fighters,
        tuple(_act(fight, stage, told[stage]) for stage in _ACTS),
        *((outcome, duel.winner) if duel.stage == "over" else (None, None)),
    )


def _kind(fact: Fact) -> str:
    return fact.key.removeprefix("l5r.fact.").removesuffix("_veiled").removeprefix("pulled_")


def _story(entries: Iterator[Sequence[Fact]], is_over: bool) -> list[Fact]:
    """From its opening to its close, oldest first."""
    story: list[Fact] = []
    for entry in entries:
        for fact in reversed(entry):
            if story or not is_over or _kind(fact) in _CLOSING:
                story.append(fact)
            if story and _kind(fact) == "duel_opens":
                return story[::-1]
        if not story:
            break
    return []


def _by_stage(facts: Sequence[Fact]) -> dict[Stage, list[Fact]]:
    told: dict[Stage, list[Fact]] = {stage: [] for stage in _STAGES}
    stage: Stage = "called"
    for fact in facts:
        kind = _kind(fact)
        stage = _OPENERS.get(
            kind, "strike" if stage == "focus" and kind in ("hits", "misses", "cannot_strike") else stage
        )
        told[stage].append(fact)
    return told


def _act(fight: L5rFight, stage: Stage, facts: Sequence[Fact]) -> Act:
    duel = duel_of(fight)
    state: Literal["done", "now", "later", "skipped"] = "done" if facts else "skipped"
    if _STAGES.index(duel.stage) <= _STAGES.index(stage):
        state = "now" if duel.stage == stage else "later"
    parts = tuple(_part(fight, stage, who, facts) for who in duel.fighters)
    return Act(say(f"l5r.duel.act.{stage}"), f"l5r.rule.{stage}", state, parts)


def _part(fight: L5rFight, stage: Stage, who: str, facts: Sequence[Fact]) -> Part:
    own = [fact for fact in facts if fact.who == who or _kind(fact) == "strike_together"]
    return Part(
        tuple(fact.roll for fact in own if fact.roll and _kind(fact) in _ROLLS[stage]),
        None if facts else _to_roll(fight, stage, who),
        tuple(_remark(fight, stage, fact) for fact in own if _kind(fact) in _TONES[stage] and fact.key != _OPEN_FOCUS),
        any(_kind(fact) in _LEADS for fact in own),
    )


def _remark(fight: L5rFight, stage: Stage, fact: Fact) -> Remark:
    kind, args = _kind(fact), fact.args or {}
    key = "wounded_veiled" if kind == "wounded" and not args else kind
    return Remark(say(f"l5r.duel.remark.{key}", **args), _TONES[stage][kind])


def _to_roll(fight: L5rFight, stage: Stage, who: str) -> RollRequest | None:
    """A Strike's roll depends on what is declared with it."""
    if stage == "strike" or duel_of(fight).stage in ("called", "over") or not is_on(fight):
        return None
    return (assessment_request if stage == "assessment" else focus_request)(fight, fight.fighters[who])
