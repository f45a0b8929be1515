"""The Shīdo rules, as the engine takes them."""

from operator import attrgetter

from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.table_commands import ENGINE_COMMANDS
from escarmouche.engine.tactics import legal
from escarmouche.rulesets.common.gm import Finish, Remove
from escarmouche.rulesets.common.temper import SetFoes, with_morale
from escarmouche.rulesets.shido import (
    actions,
    answering,
    attack,
    clash,
    events,
    gm,
    helps,
    reactions,
    rounds,
    shortcuts,
    sweeps,
    turn_order,
)
from escarmouche.rulesets.shido.combos import DeclareCombo
from escarmouche.rulesets.shido.display import board
from escarmouche.rulesets.shido.display.chapters import chapters
from escarmouche.rulesets.shido.display.handouts import HANDOUTS
from escarmouche.rulesets.shido.display.sheet_form import FORMS
from escarmouche.rulesets.shido.gear import Equip, Unequip
from escarmouche.rulesets.shido.options import Options, Setting
from escarmouche.rulesets.shido.powers import outcomes
from escarmouche.rulesets.shido.rest import RESTING
from escarmouche.rulesets.shido.rolls import ROLL_KINDS
from escarmouche.rulesets.shido.sheet import ShidoSheet
from escarmouche.rulesets.shido.state import ShidoFight
from escarmouche.rulesets.shido.tactics.coach import COACH
from escarmouche.rulesets.shido.tactics.plain import plain
from escarmouche.rulesets.shido.tactics.sharp import sharp, sharp_habit
from escarmouche.rulesets.shido.vocabulary import VOCABULARY

SHIDO = Ruleset(
    name="shido",
    sheet=ShidoSheet,
    options=Options,
    setting=Setting,
    fight=ShidoFight,
    commands=(
        *(attack.Attack, helps.Use, reactions.React, helps.Prepare, DeclareCombo, actions.Act, Equip, Unequip),
        *(actions.End, actions.Yield, actions.Flee),
        *(
            gm.Damage,
            gm.Heal,
            gm.LayEffect,
            gm.Dispel,
            gm.Add,
            gm.Set,
            gm.Reorder,
            SetFoes,
            Remove,
            Finish,
            *ENGINE_COMMANDS,
        ),
    ),
    steps=(
        *(rounds.StartRound, turn_order.RollTiebreaks, turn_order.DrawOrder, rounds.AgeEffects),
        *(reactions.ChooseReaction, clash.RollClash, actions.RollCheck, actions.RollOpposedCheck),
        *(reactions.ChooseReactions, sweeps.RollSweep, helps.RollHeal, rounds.EndRound),
        *(events.Happening, outcomes.Apply, answering.AskAbility),
    ),
    roll_kinds=ROLL_KINDS,
    vocabulary=VOCABULARY,
    on_event=answering.on_event,
    open=rounds.open_fight,
    proceed=rounds.proceed,
    turn_questions=rounds.turn_questions,
    settle=rounds.settle,
    closing=lambda fight: None,  # Every action ends itself.
    turn_is_spent=lambda fight: False,
    levels=("scratched", "wounded", "badly_wounded", "failing"),
    level=board.health_word,
    tactics={"plain": legal(plain), "sharp": legal(sharp, sharp_habit)},
    coach=COACH,
    standing_answer=shortcuts.standing_answer,
    standing_orders=shortcuts.StandingOrders,
    standing_fields=shortcuts.standing_fields,
    resting=RESTING,
    unwritten={"traits": 0},
    sheet_terms={
        "traits": "shido.trait",
        "bonus": "shido.trait",
        "type": "shido.equipment",
        "targets": "shido.targets",
    },
    upcoming=board.upcoming,
    waiting=lambda fight: [],
    phase=board.phase,
    looks=board.looks,
    numbers=board.numbers,
    chapters=with_morale(chapters, "shido"),
    report=board.report,
    public_keys=board.PUBLIC_KEYS,
    harm=attrgetter("damage"),
    current_sheet=board.current_sheet,
    summary=board.summary,
    handouts=HANDOUTS,
    forms=FORMS,
)
