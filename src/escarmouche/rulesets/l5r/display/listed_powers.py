"""A sheet's school, abilities and spells by name, for checking what an import understood."""

from escarmouche.abilities.evaluation import WORDS
from escarmouche.abilities.language import listed
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.powers import Owned
from escarmouche.rulesets.l5r.model.sheet import L5rSheet


def listed_powers(sheet: L5rSheet) -> dict[str, list[Message]]:
    """By the key of the sheet, where there are any."""
    school = [say("imports.school_rank", school=sheet.school, rank=sheet.school_level)] if sheet.school else []
    simple = [one.name for one in sheet.attacks if (one.action or sheet.attack_action) == "simple"]
    found = {
        "school": school,
        **{key: [say("imports.value", value=value)] for key in ("honor", "fear") if (value := getattr(sheet, key))},
        "abilities": list(map(_named, sheet.powers.values())),
        "spells": [say("powers.named", ability=spell.name) for spell in sheet.known_spells],
        "tags": [say("imports.tag_name", tag=tag) for tag in sorted(sheet.all_tags)],
        "off_hand": [say("imports.weapon", weapon=sheet.off_hand)] if sheet.off_hand else [],
        "simple": [say("imports.weapon", weapon=name) for name in simple],
    }
    return {key: names for key, names in found.items() if names}


def _named(one: Owned) -> Message:
    entry, values = one.entry, []
    if one.running:
        values = [say("imports.active")]
    elif entry.takes == "number":
        values = [say("imports.value", value=one.values["value"])]
    elif entry.takes == "numbers":
        values = [say("imports.figure", key=key, value=one.values[f"value.{key}"]) for key in entry.values]
    elif entry.takes:
        values = [say(f"imports.{entry.takes}", value=word) for word in listed(one.values.get(WORDS, ()))]
    return (
        say("imports.valued", ability=entry.shown, values=values)
        if values
        else say("powers.named", ability=entry.shown)
    )
