"""An L5R fighter's card, worked out by the rules themselves, and the plan of the rules aid."""

from collections.abc import Iterator

from msgspec.structs import replace

from escarmouche.engine.cards import Chapter, Item
from escarmouche.engine.handouts import Cell, Grid, Handouts, Reminder
from escarmouche.engine.modifiers import Pool
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.actions.movement import stride
from escarmouche.rulesets.l5r.combat.attack import Attack
from escarmouche.rulesets.l5r.display.board import alone, notation
from escarmouche.rulesets.l5r.display.chapters import ability_chapters, spell_chapter
from escarmouche.rulesets.l5r.magic.casting import RollSpell
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import CONDITIONS, RINGS, STANCES, L5rSheet, Spell, Stance, spell_of
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, damage_context, evasion_context, initiative_context
from escarmouche.rulesets.l5r.rolls.defenses import armor_tn, reduction
from escarmouche.rulesets.l5r.rolls.numbers import pool_of, roll_numbers
from escarmouche.rulesets.l5r.rolls.weapons import ready_weapons, styled
from escarmouche.rulesets.l5r.status.slots import ANY_RING, slots_left
from escarmouche.rulesets.l5r.status.wounds import felt_track
from escarmouche.rulesets.l5r.turn.stances import unless_may_take
from escarmouche.rulesets.l5r.turn.turns import unless_allowed

_MOST_BOXES = 10


def card(setting: Setting, sheet: L5rSheet) -> list[Grid]:
    """Unhurt, and in the saddle if that is how it starts."""
    fight, fighter = alone(setting, sheet)
    fighter.conditions = ("mounted",) if "mounted" in sheet.conditions else ()
    track = felt_track(fight, fighter)
    wounds: tuple[tuple[Cell, ...], ...] = (
        (say("l5r.key.wounds"), *(say(f"l5r.level.{band.key}") for band in track)),
        (say("exports.card.up_to"), *(band.up_to for band in track)),
        (
            say("l5r.stat.wound_penalty"),
            *(say("exports.card.signed", value=band.penalty) if band.penalty else None for band in track),
        ),
    )
    basics = Grid(tuple(zip(*_basics(fight, fighter), strict=True)), labelled=False)
    columns = [list(_in_stance(fight, fighter, stance)) for stance in STANCES]
    rows = [(cells[0][0], *(value for _, value in cells)) for cells in zip(*columns, strict=True)]
    header = (say("l5r.key.stance"), *(say(f"l5r.stance.{stance}") for stance in STANCES))
    told = [*ability_chapters(fight, fighter), spell_chapter(fighter)]
    return [basics, Grid((header, *rows)), Grid(wounds), *_slots(fighter), *map(_in_words, filter(_has_items, told))]


def _has_items(chapter: Chapter) -> bool:
    return bool(chapter.items)


def _in_words(chapter: Chapter) -> Grid:
    header = (chapter.title, say("exports.card.effect"))
    return Grid((header, *((_with_boxes(item), item.about) for item in chapter.items)), in_words=True)


def _with_boxes(item: Item) -> Message:
    name = item.name if item.value is None else say("exports.card.valued", name=item.name, value=item.value)
    return say("exports.card.boxed", name=name, boxes=_boxes(item.uses.most)) if item.uses else name


def _boxes(count: int) -> Message:
    return say("common.verbatim", text="☐" * count if count <= _MOST_BOXES else f"☐ × {count}")


def _slots(fighter: L5rFighter) -> list[Grid]:
    rested = replace(fighter, slots_spent=())
    slots = (*RINGS, ANY_RING)
    header = (say("l5r.key.spells"), *(say(f"l5r.slot.{slot}") for slot in slots))
    boxes = (say("exports.card.slots"), *(_boxes(slots_left(rested, slot)) for slot in slots))
    return [Grid((header, boxes))] if fighter.sheet.known_spells else []


def _basics(fight: L5rFight, fighter: L5rFighter) -> Iterator[tuple[Message, Cell]]:
    stats = stats_of(fight, fighter)
    if not fighter.sheet.is_stat_block:
        yield from ((say(f"l5r.ring.{ring}"), fighter.sheet.ranks[ring]) for ring in RINGS)
    yield say("l5r.trait.strength"), fighter.sheet.ranks["strength"]
    yield say("l5r.key.initiative"), _dice(pool_of(initiative_context(stats)))
    yield say("l5r.key.reduction"), reduction(stats).total
    for key in ("honor", "fear"):
        if value := getattr(fighter.sheet, key):
            yield say(f"l5r.key.{key}"), say("common.verbatim", text=value)
    free, simple = (stride(fight, fighter, span) for span in ("free", "simple"))
    yield say("exports.card.moves"), say("exports.card.metres", free=free, simple=simple)


def _in_stance(fight: L5rFight, fighter: L5rFighter, stance: Stance) -> Iterator[tuple[Message, Cell]]:
    fighter.stance = stance
    allowed = not unless_may_take(fight, fighter, stance)
    for label, value in _numbers(fight, fighter):
        yield label, value if allowed else None


def _numbers(fight: L5rFight, fighter: L5rFighter) -> Iterator[tuple[Message, Cell]]:
    defence: Cell = armor_tn(fight, fighter).total
    if fighter.stance == "full_defense":
        roll = _dice(pool_of(evasion_context(stats_of(fight, fighter))))
        defence = say(f"exports.card.evasion_{fight.setting.options.full_defense}", tn=defence, roll=roll)
    yield say("l5r.key.armor_tn"), defence
    in_hand = fighter.held
    for weapon in dict.fromkeys((*ready_weapons(fighter), *fighter.carried)):
        if weapon == fighter.off_hand != in_hand:
            continue
        fighter.held = weapon if weapon in fighter.carried else in_hand
        attack, damage = _strike(fight, fighter, weapon)
        yield say("l5r.stat.attack", weapon=weapon.name), attack
        yield say("l5r.stat.damage", weapon=weapon.name), damage
    fighter.held = in_hand
    if fighter.off_hand:
        attack, damage = _strike(fight, fighter, styled(fighter.off_hand, "off_hand"))
        yield say("exports.card.off_hand_attack", weapon=fighter.off_hand.name), attack
        yield say("exports.card.off_hand_damage", weapon=fighter.off_hand.name), damage
    for spell in fighter.sheet.written_spells:
        yield _spell_label(spell), _casting(fight, fighter, RollSpell(fighter.id, spell, ()))
    for entry in fighter.sheet.spell_entries.values():
        spell = spell_of(entry)
        label = say("exports.card.spell", name=entry.title, ring=spell.ring, mastery=spell.mastery)
        yield label, _casting(fight, fighter, RollSpell(fighter.id, spell, (), entry=entry))


def _strike(fight: L5rFight, fighter: L5rFighter, weapon: Weapon) -> tuple[Cell, Cell]:
    fighter.at = None
    attack_with = Attack(who=fighter.id, target=fighter.id, weapon=weapon.name, off_hand="off_hand" in weapon.style)
    if attack_with.forbidden(fight):
        return None, None
    stats = stats_of(fight, fighter)
    pool, tn = roll_numbers(attack_context(stats, weapon))
    penalty = tn.total if tn else 0
    attack = say("exports.card.with_tn_shift", roll=_dice(pool), shift=penalty) if penalty else _dice(pool)
    return attack, _dice(pool_of(damage_context(stats, weapon)))


def _spell_label(spell: Spell) -> Message:
    kind = "harming_spell" if spell.damage else "healing_spell" if spell.heal else "spell"
    amount = spell.damage or spell.heal
    return say(f"exports.card.{kind}", name=spell.name, ring=spell.ring, mastery=spell.mastery, amount=amount)


def _casting(fight: L5rFight, fighter: L5rFighter, roll: RollSpell) -> Cell:
    if unless_allowed(fight, fighter, "complex", "cast", offensive=True):
        return None
    (request,) = roll.requests(fight)
    assert request.tn
    return say("exports.card.with_tn", roll=_dice(request.pool), tn=request.tn.total)


def _dice(pool: Pool) -> Message:
    return say("exports.card.dice" if pool.dice.explode else "exports.card.tame_dice", dice=notation(pool))


def _rule(label: str, name: str, *options: str) -> Reminder:
    return Reminder(label, f"l5r.rule.{name}", options)


def _basic(name: str, *options: str) -> Reminder:
    return Reminder(f"exports.l5r.label.{name}", f"exports.l5r.rule.{name}", options)


_STANCE_OPTIONS = {"defense": ("defense_attack",), "full_defense": ("full_defense",)}

HANDOUTS = Handouts(
    card=card,
    aid={
        "exports.aid.rolling": (
            _basic("dice", "odd_die"),
            _basic("raises", "raise_cap"),
            _basic("contest", "contest_tie"),
            _rule("l5r.key.void_points", "void"),
            _rule("l5r.form.check", "check"),
            _rule("l5r.form.fear", "fear"),
        ),
        "exports.aid.round": (
            _basic("initiative"),
            _rule("exports.aid.actions", "actions"),
            _rule("l5r.do.move", "move"),
            _rule("l5r.do.delay", "delay"),
        ),
        "exports.aid.stances": tuple(
            _rule(f"l5r.stance.{stance}", stance, *_STANCE_OPTIONS.get(stance, ())) for stance in STANCES
        ),
        "exports.aid.attacking": (
            _rule("l5r.do.attack", "attacking", "reduction", "masteries"),
            _basic("wounds", "wound_multiplier"),
            _rule("l5r.form.rest", "rest"),
            _rule("l5r.key.spells", "spells"),
        ),
        "exports.aid.manoeuvres": (
            _rule("l5r.do.guard", "guard"),
            _rule("l5r.do.grapple", "grapple"),
            _rule("l5r.form.control", "control"),
            _rule("l5r.arg.increased_damage", "increased_damage"),
            _rule("l5r.arg.feint", "feint", "feint_margin"),
            *(_rule(f"l5r.arg.{name}", name) for name in ("knockdown", "disarm", "throw_far", "extra_attack", "pull")),
        ),
        "l5r.key.conditions": tuple(_rule(f"l5r.condition.{name}", name) for name in CONDITIONS),
    },
)
