"""A fighter's whole sheet, to read during a fight."""

from collections.abc import Iterator

from msgspec.structs import asdict

from escarmouche.abilities.evaluation import WORDS
from escarmouche.engine.cards import Chapter, Item, Uses
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.powers import KINDS, RINGS, Owned, owned
from escarmouche.rulesets.l5r.model.sheet import TRAITS, SheetModifier, Spell, When
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.wording import about
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.status.slots import ANY_RING, slots_left
from escarmouche.rulesets.l5r.status.uses import most_uses, owned_by, uses_left


def chapters(fight: L5rFight, fighter: L5rFighter) -> list[Chapter]:
    sheet, ranks = fighter.sheet, stats_of(fight, fighter).ranks
    # A stat block's Traits that it does not give are only the usual ones.
    traits = [trait for trait in TRAITS if trait in sheet.traits or not sheet.is_stat_block]
    rings = () if sheet.is_stat_block else RINGS
    found = [
        Chapter(say("l5r.chapter.identity"), tuple(_identity(fighter))),
        Chapter(say("l5r.chapter.rings"), tuple(Item(say(f"l5r.ring.{ring}"), ranks[ring]) for ring in rings)),
        Chapter(say("l5r.key.traits"), tuple(Item(say(f"l5r.trait.{trait}"), ranks[trait]) for trait in traits)),
        Chapter(
            say("l5r.key.skills"),
            tuple(Item(say("l5r.chapter.skill", skill=skill), rank) for skill, rank in sheet.skills.items()),
        ),
        *ability_chapters(fight, fighter),
        Chapter(say("l5r.key.modifiers"), tuple(map(modifier_item, sheet.modifiers))),
        Chapter(say("l5r.key.slots"), tuple(_slots(fighter)) if sheet.known_spells else ()),
        spell_chapter(fighter),
    ]
    return [chapter for chapter in found if chapter.items]


def _identity(fighter: L5rFighter) -> Iterator[Item]:
    sheet = fighter.sheet
    if sheet.school:
        yield Item(say("l5r.chapter.school", school=sheet.school), say("l5r.chapter.rank", rank=sheet.school_level))
    if not sheet.school or sheet.rank != sheet.school_level:
        yield Item(say("l5r.key.rank"), sheet.rank)
    if sheet.honor:
        yield Item(say("l5r.key.honor"), say("common.verbatim", text=sheet.honor))
    if sheet.fear:
        yield Item(say("l5r.key.fear"), sheet.fear)
    for key, ring in (("affinity", sheet.leaning.affinity), ("deficiency", sheet.leaning.deficiency)):
        if ring:
            yield Item(say(f"l5r.key.{key}"), say(f"l5r.ring.{ring}"))
    if isinstance(sheet.armor, str) and sheet.armor != "none":
        yield Item(say(f"l5r.armor.{sheet.armor}"))
    if sheet.emphases:
        yield Item(say("l5r.key.emphases"), say("l5r.named_weapon", weapon=sheet.emphases))
    if sheet.tags:
        yield Item(say("l5r.key.tags"), say("l5r.chapter.tags", tags=sheet.tags))


def ability_chapters(fight: L5rFight, fighter: L5rFighter) -> Iterator[Chapter]:
    """One for each kind. What a spell lends it comes last, with those of no kind."""
    kinds: dict[str, list[Item]] = {kind: [] for kind in (*KINDS, "other")}
    for one in owned_by(fighter).values():
        entry, most = one.entry, most_uses(fight, fighter, one)
        counted = most is not None and entry.counts != "each_target"
        uses = Uses(uses_left(fight, fighter, one) or 0, most or 0, say(f"describe.per.{entry.per}"))
        item = Item(entry.title, _value(one), about(one), uses if counted else None, entry.reminder_text)
        kinds[entry.kind if entry.kind in kinds and not entry.spell else "other"].append(item)
    return (Chapter(say(f"l5r.kinds.{kind}"), tuple(items)) for kind, items in kinds.items() if items)


def _value(one: Owned) -> Message | int | None:
    if words := one.values.get(WORDS):
        return say(
            "l5r.chapter.words", words=[say("l5r_words.term." + w + "|l5r.chapter.skill", skill=w) for w in words]
        )
    return one.values["value"] if one.entry.takes == "number" else None


def modifier_item(modifier: SheetModifier) -> Item:
    name = say("common.verbatim", text=modifier.name) if modifier.name else say("l5r.part.modifier")
    what = say("l5r.chapter.modifier", to=modifier.to, amount=modifier.add)
    terms = [say(f"l5r.chapter.when_{key}", value=one) for key, one in asdict(modifier.when or When()).items() if one]
    return Item(name, say("l5r.chapter.only_when", what=what, terms=terms) if terms else what)


def _slots(fighter: L5rFighter) -> Iterator[Item]:
    for slot in (*RINGS, ANY_RING):
        most = fighter.sheet.ranks["void" if slot == ANY_RING else slot]
        yield Item(say(f"l5r.slot.{slot}"), uses=Uses(slots_left(fighter, slot), most))


def spell_chapter(fighter: L5rFighter) -> Chapter:
    sheet = fighter.sheet
    items = [Item(entry.title, about=about(owned(entry))) for entry in sheet.spell_entries.values()]
    items += [Item(say("common.verbatim", text=spell.name), about=_written(spell)) for spell in sheet.written_spells]
    return Chapter(say("l5r.key.spells"), tuple(items))


def _written(spell: Spell) -> Message:
    parts = [say("l5r_words.spell.kind", ring=spell.ring, mastery=spell.mastery)]
    for key, amount in (("damage", spell.damage), ("heal", spell.heal)):
        parts += [say(f"l5r.chapter.{key}", amount=amount)] if amount else []
    parts += [say("l5r.chapter.modifier", to=one.to, amount=one.add) for one in spell.modifiers]
    parts += [say(f"l5r.condition.{condition}") for condition in spell.conditions]
    parts += [say("describe.count.rounds", count=spell.rounds)] if spell.rounds else []
    return say("describe.sentence", text=parts)
