"""A fighter's whole sheet, to read during a fight."""

from msgspec.structs import replace

from escarmouche.abilities.describing import description
from escarmouche.abilities.entries import Entry
from escarmouche.engine.cards import Chapter, Item, Uses
from escarmouche.messages import say
from escarmouche.rulesets.shido.descriptions import about_technique
from escarmouche.rulesets.shido.powers.terms import ability_uses_left
from escarmouche.rulesets.shido.sheet import Technique
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import cost_of, uses_left
from escarmouche.rulesets.shido.vocabulary import VOCABULARY


def chapters(fight: ShidoFight, fighter: ShidoFighter) -> list[Chapter]:
    """Its characteristics are on its card already."""
    sheet = fighter.sheet
    parts = {
        "techniques": [_technique(fight, fighter, one) for one in sheet.techniques],
        "own_abilities": [_ability(fight, fighter, entry) for entry in sheet.own_abilities],
        "equipment": [Item(say("common.verbatim", text=one.name)) for one in sheet.equipment if one.name],
    }
    return [Chapter(say(f"shido.key.{key}"), tuple(items)) for key, items in parts.items() if items]


def _technique(fight: ShidoFight, fighter: ShidoFighter, technique: Technique) -> Item:
    uses = Uses(uses_left(fighter.used, technique) or 0, technique.uses or 0, say("describe.per.fight"))
    price = say("shido.tag.price", price=cost_of(fight, fighter, technique))
    return Item(
        say("common.verbatim", text=technique.name), price, about_technique(technique), uses if uses.most else None
    )


def _ability(fight: ShidoFight, fighter: ShidoFighter, entry: Entry) -> Item:
    left, most = (ability_uses_left(fight, one, entry) for one in (fighter, replace(fighter, uses=())))
    uses = None if most is None else Uses(left or 0, most, say(f"describe.per.{entry.per}"))
    return Item(entry.title, None, description(entry, VOCABULARY), uses, entry.reminder_text)
