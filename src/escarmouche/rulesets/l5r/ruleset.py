"""The L5R rules, as the engine takes them."""

from operator import attrgetter

from escarmouche.engine.commands import ENGINE_COMMANDS
from escarmouche.engine.ruleset import Ruleset
from escarmouche.rulesets.common.gm import Finish, Remove
from escarmouche.rulesets.l5r import (
    attack,
    board,
    boosts,
    conditions,
    contests,
    gm,
    hands,
    movement,
    order,
    rounds,
    shortcuts,
    skills,
    spells,
    stances,
    turn_commands,
    void,
    wounds,
)
from escarmouche.rulesets.l5r.handouts import HANDOUTS
from escarmouche.rulesets.l5r.options import Options, Setting
from escarmouche.rulesets.l5r.sheet import CONDITIONS, NUMBER_TARGETS, POOL_TARGETS, L5rSheet
from escarmouche.rulesets.l5r.state import L5rFight
from escarmouche.rulesets.l5r.tactics.coach import COACH
from escarmouche.rulesets.l5r.tactics.plain import plain
from escarmouche.rulesets.l5r.tactics.sharp import sharp

L5R = Ruleset(
    name="l5r",
    sheet=L5rSheet,
    options=Options,
    setting=Setting,
    fight=L5rFight,
    commands=(
        *(turn_commands.TakeStance, attack.Attack, spells.Cast, movement.Move, movement.Guard, movement.Stand),
        *(skills.BreakFree, hands.Draw, hands.PickUp, hands.Drop, movement.Mount, movement.Dismount),
        *(skills.UseSkill, skills.Act, void.SpendVoid, boosts.Boost, turn_commands.Delay, turn_commands.Resume),
        *(turn_commands.End, turn_commands.Yield, turn_commands.Flee),
        *(gm.Damage, gm.Heal, gm.SetCondition, gm.LayEffect, gm.Dispel, gm.Add, gm.Set, gm.Order, contests.Break),
        *(Remove, Finish, *ENGINE_COMMANDS),
    ),
    steps=(
        *(rounds.StartRound, turn_commands.ChooseStances, stances.RollEvasion, order.RollInitiative),
        *(attack.RollToHit, attack.RollDamage, void.Hit, void.OfferVoid, attack.StartContest, contests.RollContest),
        *(contests.AskBreak, attack.SecondAttack, boosts.OfferBoost, skills.RollSkill, skills.RollBreakFree),
        *(spells.RollSpell, spells.RollSpellAmount, spells.LaySpell, wounds.RollConcentration),
        *(rounds.Reactions, conditions.ShakeOff, conditions.RollRecovery),
    ),
    roll_kinds=boosts.ROLL_KINDS,
    open=rounds.open_fight,
    proceed=rounds.proceed,
    turn_questions=rounds.turn_questions,
    settle=rounds.settle,
    closing=shortcuts.closing,
    turn_is_spent=shortcuts.turn_is_spent,
    tactics={"plain": plain, "sharp": sharp},
    coach=COACH,
    standing_answer=shortcuts.standing_answer,
    standing_orders=shortcuts.StandingOrders,
    upcoming=board.upcoming,
    waiting=board.waiting,
    phase=board.phase,
    looks=board.looks,
    numbers=board.numbers,
    report=board.report,
    effect_terms={"modifiers": POOL_TARGETS + NUMBER_TARGETS, "conditions": CONDITIONS},
    public_keys=board.PUBLIC_KEYS,
    harm=attrgetter("wounds"),
    current_sheet=board.current_sheet,
    lasting_keys=board.LASTING_KEYS,
    summary=board.summary,
    handouts=HANDOUTS,
)
