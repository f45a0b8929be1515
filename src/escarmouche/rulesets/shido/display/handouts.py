"""A Shīdo fighter's card, worked out by the rules themselves, and the plan of the rules aid."""

from escarmouche.engine.handouts import Cell, Grid, Handouts, Reminder
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.abilities import stats_of
from escarmouche.rulesets.shido.blows import MANOEUVRES
from escarmouche.rulesets.shido.descriptions import about_ability, about_technique
from escarmouche.rulesets.shido.display.board import alone
from escarmouche.rulesets.shido.options import Setting
from escarmouche.rulesets.shido.rolls import REACTION_TRAITS, Context, pool_of, trait
from escarmouche.rulesets.shido.sheet import HELPS, TRAITS, ShidoSheet, Technique
from escarmouche.rulesets.shido.techniques import UNNAMED, cost_of


def card(setting: Setting, sheet: ShidoSheet) -> list[Grid]:
    fight, fighter = alone(setting, sheet)
    stats = stats_of(fight, fighter)

    def rolls(reaction: str, technique: Technique | None = None) -> list[Message]:
        """Its attack and its defence, against nobody in particular."""
        pools = (pool_of((Context(stats, technique, kind),)) for kind in ("", reaction))
        return [say("exports.card.d20", bonus=pool.flat) for pool in pools]

    def stopped(reaction: str) -> int:
        return trait(fight, fighter, "endurance", reaction).total

    headings = ("deed", "in_attack", "in_defence", "cost", "stops")
    rows: list[tuple[Cell, ...]] = [
        tuple(say(f"exports.card.{heading}") for heading in headings),
        (say("shido.do.physical"), rolls("counter")[0], None, None, None),
        *(
            (say(f"shido.reaction.{reaction}"), None, rolls(reaction)[1], None, stopped(reaction))
            for reaction in REACTION_TRAITS
            if reaction != "technique"
        ),
    ]
    for technique in sheet.techniques or (UNNAMED,):
        key = "exports.card.no_dodge" if technique.no_dodge else "common.verbatim"
        label = say(key, text=technique.name) if technique.name else say("shido.reaction.technique")
        attack, defence = rolls("technique", technique)
        cost = cost_of(fight, fighter, technique)
        rows.append((label, None if technique.targets in HELPS else attack, defence, cost, stopped("technique")))
    basics: tuple[tuple[Cell, ...], ...] = (
        (say("shido.key.health"), say("shido.key.reserve"), *(say(f"shido.trait.{name}") for name in TRAITS)),
        (sheet.full_health, sheet.full_reserve, *(trait(fight, fighter, name).total for name in TRAITS)),
    )
    worded: list[tuple[Cell, ...]] = [
        (say("common.verbatim", text=one.name), about_technique(one))
        for one in sheet.techniques
        if one.text or one.uses or not one.is_a_plain_blow
    ]
    worded += [(say("common.verbatim", text=one.shown), about_ability(one)) for one in sheet.own_abilities]
    if sheet.bonus_actions:
        worded.append((say("shido.key.bonus_actions"), say("shido.about.bonus_actions", count=sheet.bonus_actions)))
    about = Grid(((say("shido.key.techniques"), say("shido.about.heading")), *worded), in_words=True)
    return [Grid(basics, labelled=False), Grid(tuple(rows)), *[about] * bool(worded)]


def _basic(name: str, *options: str) -> Reminder:
    return Reminder(f"exports.shido.label.{name}", f"exports.shido.rule.{name}", options)


HANDOUTS = Handouts(
    card=card,
    aid={
        "exports.aid.round": (
            _basic("order", "agility_tie"),
            _basic("speed", "extra_actions", "exact_multiple", "max_actions"),
            _basic("bonus_actions"),
            Reminder("shido.do.act", "shido.rule.actions"),
            Reminder("shido.key.equipment", "shido.rule.equipment"),
        ),
        "exports.aid.attacking": (
            Reminder("shido.do.attack", "shido.rule.attacking", ("tie",)),
            _basic("critical", "critical", "critical_always_hits"),
            _basic("reserve", "technique_cost"),
            Reminder("shido.do.combo", "shido.rule.combo", ("combo_bonus", "combo_declared")),
        ),
        "exports.aid.manoeuvres": (
            *(Reminder(f"shido.arg.{name}", f"shido.rule.{name}") for name in MANOEUVRES),
            Reminder("shido.do.prepare", "shido.rule.prepare", ("prepare_bonus",)),
        ),
        "shido.key.techniques": (_basic("helps"), _basic("several"), _basic("effects")),
        "exports.aid.reactions": tuple(
            Reminder(f"shido.reaction.{name}", f"shido.rule.{name}", ("counter_damage",) * (name == "counter"))
            for name in (*REACTION_TRAITS, "none")
        ),
    },
)
