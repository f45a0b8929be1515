"""The L5R rules, as the engine takes them."""

from operator import attrgetter

from escarmouche.engine.events import Event, Rolled
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.table_commands import ENGINE_COMMANDS
from escarmouche.engine.tactics import legal
from escarmouche.rulesets.common.gm import Finish, Remove
from escarmouche.rulesets.common.temper import SetFoes, with_morale
from escarmouche.rulesets.l5r import gm, gm_checks, initiative, rest, shortcuts
from escarmouche.rulesets.l5r.actions import movement, skills
from escarmouche.rulesets.l5r.combat import attack, contests, grapple, hands, void
from escarmouche.rulesets.l5r.combat.damage import Hit
from escarmouche.rulesets.l5r.combat.guard import Guard
from escarmouche.rulesets.l5r.combat.holding import LeaveAtFeet
from escarmouche.rulesets.l5r.display import board
from escarmouche.rulesets.l5r.display.chapters import chapters
from escarmouche.rulesets.l5r.display.handouts import HANDOUTS
from escarmouche.rulesets.l5r.display.sheet_form import FORMS
from escarmouche.rulesets.l5r.duel import course, opening, stages, strike
from escarmouche.rulesets.l5r.duel.scene import duel_report, duel_scene
from escarmouche.rulesets.l5r.magic import casting, spells
from escarmouche.rulesets.l5r.magic.stakes import loss_by
from escarmouche.rulesets.l5r.model.options import Options, Setting
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.l5r.model.state import L5rFight
from escarmouche.rulesets.l5r.outcomes import applying, rerolls, use
from escarmouche.rulesets.l5r.outcomes.events import on_event
from escarmouche.rulesets.l5r.powers.ticks import RollToTick
from escarmouche.rulesets.l5r.rolls import boosts
from escarmouche.rulesets.l5r.rolls.events import Happening
from escarmouche.rulesets.l5r.rolls.vocabulary import ROLL_KINDS, VOCABULARY
from escarmouche.rulesets.l5r.status import conditions, effects, wounds
from escarmouche.rulesets.l5r.tactics.coach import COACH
from escarmouche.rulesets.l5r.tactics.plain import plain
from escarmouche.rulesets.l5r.tactics.sharp import sharp, sharp_habit
from escarmouche.rulesets.l5r.turn import commands as turn_commands
from escarmouche.rulesets.l5r.turn import control, fear, rounds, stances

L5R = Ruleset(
    name="l5r",
    sheet=L5rSheet,
    options=Options,
    setting=Setting,
    fight=L5rFight,
    commands=(
        *(turn_commands.TakeStance, attack.Attack, spells.Cast, use.UseAbility, movement.Move, Guard, movement.Stand),
        *(skills.BreakFree, hands.Draw, hands.PickUp, hands.Drop, movement.Mount, movement.Dismount),
        *(skills.UseSkill, skills.Act, void.SpendVoid, boosts.Boost, turn_commands.Delay, turn_commands.Resume),
        *(turn_commands.End, turn_commands.Yield, turn_commands.Flee),
        grapple.Grapple,
        *(gm.Damage, gm.Heal, gm.SetCondition, gm.LayEffect, gm.Dispel, gm.Add, gm.Set, gm.Reorder, contests.Break),
        *(gm_checks.CallCheck, rest.Rest),
        opening.OpenDuel,
        *(SetFoes, Remove, Finish, *ENGINE_COMMANDS),
    ),
    steps=(
        *(rounds.StartRound, turn_commands.ChooseStances, stances.RollEvasion, initiative.RollInitiative),
        *(attack.RollToHit, attack.RollDamage, Hit, void.OfferVoid, attack.StartContest, contests.RollContest),
        *(contests.AskBreak, attack.SecondAttack, boosts.OfferBoost, skills.RollSkill, skills.RollBreakFree),
        *(casting.RollSpell, casting.RollSpellAmount, casting.LaySpell, wounds.RollConcentration),
        *(grapple.RollToSeize, control.RollControl),
        *(fear.FearCheck, fear.AskPanic, gm_checks.CalledCheck, gm_checks.Harm, gm_checks.RollHarm, gm_checks.PutBack),
        *(
            Event,
            Rolled,
            rounds.Reactions,
            rounds.EndEffects,
            conditions.ShakeOff,
            conditions.RollRecovery,
        ),
        *(attack.WarnTarget, LeaveAtFeet, RollToTick, wounds.RollToSustain, effects.Tidy, effects.RollToEscape),
        *(opening.BeginDuel, stages.OfferDuelBoost, stages.RollAssessment, stages.AskConcede, stages.BeginFocus),
        *(stages.RollFocus, stages.BeginStrikes, strike.CallStrike, strike.AskStrike, strike.MakeStrikes),
        *(strike.RollStrike, strike.RollStrikeDamage, course.EndDuel),
        *(applying.Apply, applying.RollAmount, applying.AbilityCheck, rerolls.RollAgain),
        *(use.AskAbility, use.TakeEffect, use.RollToUse, Happening, rounds.RoundEnds),
    ),
    roll_kinds=ROLL_KINDS,
    vocabulary=VOCABULARY,
    open=rounds.open_fight,
    proceed=rounds.proceed,
    on_event=on_event,
    turn_questions=rounds.turn_questions,
    settle=rounds.settle,
    closing=shortcuts.closing,
    turn_is_spent=shortcuts.turn_is_spent,
    is_helpless=lambda fighter: fighter.level == "down",
    levels=("nicked", "grazed", "hurt", "injured", "crippled", "down"),
    level=attrgetter("level"),
    tactics={"plain": legal(plain), "sharp": legal(sharp, sharp_habit)},
    coach=COACH,
    standing_answer=shortcuts.standing_answer,
    standing_orders=shortcuts.StandingOrders,
    standing_fields=shortcuts.standing_fields,
    loss_by=loss_by,
    resting=rest.RESTING,
    unwritten={"traits": 2, "skills": 0},
    sheet_terms={
        **{key: f"l5r.{key}" for key in ("armor", "stance", "terrain", "size")},
        **{f"{key}s": f"l5r.{key}" for key in ("weapon", "condition", "slot", "arrow")},
        **dict.fromkeys(("abilities", "spells", "spent"), "powers.name"),
        **dict.fromkeys(("affinity", "deficiency", "ring"), "l5r.ring"),
        **dict.fromkeys(("skills", "skill"), "skills"),
        **dict.fromkeys(("emphases", "off_hand"), "l5r.weapon"),
        "traits": "l5r.trait|l5r.ring",
        "school": "powers.school",
        "attack_action": "l5r.cost",
        "to": "l5r.modifier",
        "tags": "prepare.tag",
    },
    upcoming=board.upcoming,
    waiting=board.waiting,
    phase=board.phase,
    looks=board.looks,
    numbers=board.numbers,
    chapters=with_morale(chapters, "l5r"),
    report=board.report,
    scene=duel_scene,
    fight_report=duel_report,
    public_keys=board.PUBLIC_KEYS,
    harm=attrgetter("wounds"),
    current_sheet=board.current_sheet,
    summary=board.summary,
    handouts=HANDOUTS,
    forms=FORMS,
)
