"""The Shīdo rules, as the engine takes them."""

from operator import attrgetter

from escarmouche.engine.commands import ENGINE_COMMANDS
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.tactics import legal
from escarmouche.rulesets.common.gm import Finish, Remove
from escarmouche.rulesets.shido import actions, attack, board, clash, gm, order, reactions, rounds, shortcuts
from escarmouche.rulesets.shido.handouts import HANDOUTS
from escarmouche.rulesets.shido.options import Options, Setting
from escarmouche.rulesets.shido.rolls import ROLL_KINDS
from escarmouche.rulesets.shido.sheet import TRAITS, ShidoSheet
from escarmouche.rulesets.shido.state import ShidoFight
from escarmouche.rulesets.shido.tactics.coach import COACH
from escarmouche.rulesets.shido.tactics.plain import plain
from escarmouche.rulesets.shido.tactics.sharp import sharp, sharp_habit

SHIDO = Ruleset(
    name="shido",
    sheet=ShidoSheet,
    options=Options,
    setting=Setting,
    fight=ShidoFight,
    commands=(
        *(attack.Attack, reactions.React, actions.DeclareCombo, actions.Act, actions.Equip, actions.Unequip),
        *(actions.End, actions.Yield, actions.Flee),
        *(gm.Damage, gm.Heal, gm.LayEffect, gm.Dispel, gm.Add, gm.Set, gm.Order, Remove, Finish, *ENGINE_COMMANDS),
    ),
    steps=(
        *(rounds.StartRound, order.RollTiebreaks, order.DrawOrder, rounds.AgeEffects),
        *(reactions.ChooseReaction, clash.RollClash, actions.RollCheck, actions.RollOpposedCheck),
    ),
    roll_kinds=ROLL_KINDS,
    open=rounds.open_fight,
    proceed=rounds.proceed,
    turn_questions=rounds.turn_questions,
    settle=rounds.settle,
    closing=lambda fight: None,  # Every action ends itself.
    turn_is_spent=lambda fight: False,
    tactics={"plain": legal(plain), "sharp": legal(sharp, sharp_habit)},
    coach=COACH,
    standing_answer=shortcuts.standing_answer,
    standing_orders=shortcuts.StandingOrders,
    upcoming=board.upcoming,
    waiting=lambda fight: [],
    phase=board.phase,
    looks=board.looks,
    numbers=board.numbers,
    report=board.report,
    effect_terms={"bonus": TRAITS},
    public_keys=board.PUBLIC_KEYS,
    harm=attrgetter("damage"),
    current_sheet=board.current_sheet,
    summary=board.summary,
    handouts=HANDOUTS,
)
