"""The roll against Fear, who must make it, and the panic that may follow (C3, C4)."""

from collections.abc import Iterable

from msgspec.structs import replace

from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Command
from escarmouche.engine.modifiers import Modifier
from escarmouche.engine.sheets import GM
from escarmouche.engine.steps import Ask, Question
from escarmouche.messages import say
from escarmouche.rulesets.common.gm import OnFighter
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import Stats
from escarmouche.rulesets.l5r.status.checks import Check
from escarmouche.rulesets.l5r.status.fear import FEAR, frighten
from escarmouche.rulesets.l5r.turn.commands import run_away

PANIC_MARGIN = 15


def is_fearless(fighter: L5rFighter) -> bool:
    return "fearless" in fighter.sheet.all_tags


def inspires_fear(fighters: Iterable[L5rFighter]) -> bool:
    return any(fighter.sheet.fear for fighter in fighters)


def against_fear(context: Context, rank: int) -> Context:
    """A check's context, made that of a roll against Fear."""
    honor = int(context.roller.character.honor)
    tn = (Modifier("l5r.part.base", "C3", 5, rank=5), Modifier("l5r.part.fear", "C3", 5 * rank))
    return replace(context, extra=(Modifier("l5r.part.honor", "C3", honor),), tn=tn, against=FEAR)


def succumb(fight: L5rFight, fighter: L5rFighter, rank: int, margin: int, *, called: bool) -> None:
    frighten(fight, fighter, rank, called=called)
    if margin >= PANIC_MARGIN:
        fight.then(AskPanic(fighter.id, margin))


class FearCheck(Check, frozen=True, kw_only=True, tag="fear_check"):
    """Against a foe's Fear."""

    rank: int

    for_everyone = True

    def rollers(self, fight: L5rFight) -> list[L5rFighter]:
        """The GM may have removed the source while they were making up their minds."""
        facing = (one for one in super().rollers(fight) if one.fear_faced < self.rank)
        return [one for one in facing if any(foe.sheet.fear >= self.rank for foe in fight.foes_of(one))]

    def context(self, stats: Stats) -> Context:
        return against_fear(super().context(stats), self.rank)

    def has_rolled(self, fighter: L5rFighter) -> None:
        fighter.fear_faced = self.rank

    def befall(self, fight: L5rFight, fighter: L5rFighter, margin: int) -> None:
        succumb(fight, fighter, self.rank, margin, called=False)


def face_fear(fight: L5rFight) -> bool:
    """Plan the roll of those who face a higher Fear than they have yet. Return whether there are any."""
    fighting = fight.fighting()
    sources = [one for one in fighting if one.sheet.fear and not one.sheet.hidden]
    facing: dict[str, list[str]] = {}
    for fighter in fighting if sources else ():
        source = max((one for one in sources if one.side != fighter.side), key=lambda one: one.sheet.fear, default=None)
        if source and source.sheet.fear > fighter.fear_faced and not is_fearless(fighter):
            facing.setdefault(source.id, []).append(fighter.id)
    for who, foes in facing.items():  # One source at a time: the others come once its rolls are made.
        rank = fight.fighters[who].sheet.fear
        fight.tell("l5r.fact.fearsome", who, fear=rank)
        FearCheck(who=tuple(foes), trait="willpower", kind=FEAR, rank=rank).plan(fight)
        return True
    return False


class AskPanic(Ask, frozen=True, tag="ask_panic"):
    target: str
    margin: int

    def stands(self, fight: L5rFight) -> bool:
        return fight.fighters[self.target].status == "fighting" and not fight.over

    def questions(self, fight: L5rFight) -> list[Question]:
        prompt = say("l5r.ask.panic", who=fight.fighters[self.target].name, margin=self.margin)
        return [Question(GM, "panic", prompt, optional=True)]

    def takes(self, command: Command) -> bool:
        return isinstance(command, _Panic) and command.target == self.target

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        return _Panic(who=GM, target=self.target)


class _Panic(OnFighter, frozen=True, kw_only=True, tag="panic"):
    """What the GM's yes stands for. Nobody can give it otherwise."""

    def perform(self, fight: L5rFight) -> None:
        assert isinstance(head_step(fight), AskPanic)
        fight.agenda.pop()
        run_away(fight, fight.fighters[self.target], "l5r.fact.panics")
