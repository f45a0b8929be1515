"""How a fighter is played when nobody plays it: by which tactic, and until when."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from escarmouche.engine.answers import Decline
from escarmouche.engine.codec import command_union
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.engine.ruleset import Ruleset, Tactic
from escarmouche.engine.sheets import Foes, Sheet
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Question
from escarmouche.messages import Message, say

TACTICS: dict[Foes, str] = {"careless": "plain", "cunning": "sharp"}
AT_THE_TABLE: Foes = "careless"
IN_SIMULATIONS: Foes = "cunning"
"""Where the encounter does not say."""
Break = Literal["level", "leader", "half"]


def party_of(fight: Fight[Any]) -> str:
    """The players' side, or with no player, the first."""
    side: str = min(fight.fighters.values(), key=lambda fighter: not fighter.sheet.player).side
    return side


def foes_in(fight: Fight[Any]) -> list[Any]:
    """Those who stand with no player."""
    friends = {one.side for one in fight.fighters.values() if one.sheet.player} or {party_of(fight)}
    return [one for one in fight.fighters.values() if one.side not in friends]


def at_the_table(setting: Any) -> Any:
    """The setting, saying how the table would play the foes."""
    return replace(setting, foes=setting.foes or AT_THE_TABLE)


def with_foes(fight: Fight[Any], foes: Foes) -> Fight[Any]:
    changed = fight.copy()
    changed.setting = replace(fight.setting, foes=foes)
    return changed


def tactic_name(fight: Fight[Any], who: str, default: str) -> str:
    """Its own, or else the encounter's if it is a foe."""
    fighter, foes = fight.fighters[who], fight.setting.foes
    if fighter.sheet.tactics or not foes or TACTICS[foes] == default:
        return fighter.sheet.tactics or default
    return TACTICS[foes] if any(one is fighter for one in foes_in(fight)) else default


def tactic_for(rules: Ruleset, fight: Fight[Any], who: str, default: str) -> Tactic:
    tactic, morale = rules.tactics[tactic_name(fight, who, default)], fight.fighters[who].sheet.morale
    if morale is None:
        return tactic
    leaving: Command = msgspec.convert({"who": who, "do": morale.then}, command_union(rules))

    def until_it_breaks(fight: Fight[Any], question: Question) -> Command:
        gives_up = question.kind == "turn" and broken_by(rules, fight, fight.fighters[who])
        return leaving if gives_up and not why_not(fight, leaving) else tactic(fight, question)

    return until_it_breaks


def opener(rules: Ruleset, fight: Fight[Any], tactic_of: Callable[[str], Tactic | None]) -> Command | None:
    """What a fighter that has a tactic would do before the fight's first turn, though nobody asks it."""
    if fight.round != 1 or fight.agenda or fight.over:
        return None
    for question in rules.coach.openers(fight):
        if (tactic := tactic_of(question.who)) and not isinstance(command := tactic(fight, question), Decline):
            return command
    return None


def broken_by(rules: Ruleset, fight: Fight[Any], fighter: Any) -> Break | None:
    """What has broken its morale, if anything. Whoever has left or cannot fight back counts as fallen."""
    if (morale := fighter.sheet.morale) is None:
        return None
    if morale.level in rules.levels and rules.level(fighter) in rules.levels[rules.levels.index(morale.level) :]:
        return "level"
    side = [one for one in fight.fighters.values() if one.side == fighter.side and one.status != "due"]
    standing = [one for one in side if one.status == "fighting" and not rules.is_helpless(one)]
    if morale.leader and any(one.sheet.leader for one in side) and not any(one.sheet.leader for one in standing):
        return "leader"
    return "half" if morale.half and 2 * len(standing) <= len(side) else None


def giving_up(rules: Ruleset, fight: Fight[Any], fighter: Any) -> Message | None:
    """For whoever plays by hand a fighter whose morale is broken."""
    if not (cause := broken_by(rules, fight, fighter)):
        return None
    morale = fighter.sheet.morale
    why = say(f"temper.cause.{cause}", level=say(f"{rules.name}.level.{morale.level}"))
    return say(f"temper.broken.{morale.then}", cause=why)


def leaderless(sheets: Sequence[Sheet]) -> list[Message]:
    led = {sheet.side for sheet in sheets if sheet.leader and sheet.side}
    names = [sheet.name for sheet in sheets if sheet.morale and sheet.morale.leader and sheet.side not in led]
    return [say("temper.leaderless", names=list(dict.fromkeys(names)))] if names else []
