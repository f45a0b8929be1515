"""A Foundry actor's school, Honor, Fear and Taint, and the items and effects that the compendium has."""

import html
import re

from escarmouche.importers.common.json_field import JsonField
from escarmouche.importers.common.l5r_draft import L5rDraft, Mention
from escarmouche.importers.powers.carrying import entry_called, is_all_powers
from escarmouche.importers.powers.lists import labelled

_KINDS = {
    **{"technique": "techniques", "kata": "kata", "kiho": "kata", "tattoo": "tattoos"},
    **{"advantage": "perks", "disadvantage": "perks"},
}
_POINTS_A_RANK = 10
_LONGEST_NOTES = 20_000


def read(draft: L5rDraft, root: JsonField, system: JsonField, *, is_creature: bool) -> None:
    items = root["items"].items()
    draft.mention("school", [item["name"] for item in items if item["type"].word() == "school"] or [system["school"]])
    for item in items:
        if kind := _KINDS.get(item["type"].word()):
            draft.mention(kind, [item["name"]])
    for kind, key in (("honor", "honor"), ("fear", "fear"), ("taint", "shadowTaint")):
        if figure := _rank(system[key], with_points=kind == "honor"):
            draft.mentions.append(Mention(kind, f"{figure:g}", system[key].node.line, is_one=True))
    draft.mention("abilities", [effect["name"] for effect in root["effects"].items() if is_a_power(effect, root)])
    if is_creature and isinstance(notes := system["notes"].node.value, str):
        for line in _lines(notes[:_LONGEST_NOTES]):
            if labelled(line)[0] == "abilities" or is_all_powers(line):
                draft.mentions.append(Mention("abilities", line, system["notes"].node.line))


def is_carried(item: JsonField) -> bool:
    """Its effects are then the compendium's to give."""
    kind = _KINDS.get(item["type"].word())
    return kind is not None and entry_called(item["name"].text(), kind) is not None


def is_a_power(effect: JsonField, root: JsonField) -> bool:
    """A creature's special ability may be an effect. On a character, one called Fear is what it suffers."""
    return root["type"].word() == "npc" and not effect["disabled"].flag() and is_all_powers(effect["name"].text())


def _lines(notes: str) -> list[str]:
    broken = re.sub(r"(?i)<(?:/p|/li|/div|/h\d|br ?/?)>", "\n", notes)
    return [" ".join(html.unescape(line).split()) for line in re.sub(r"<[^<>]*+>", "", broken).splitlines()]


def _rank(field: JsonField, *, with_points: bool) -> float:
    if not isinstance(field.node.value, tuple):
        return field.figure() or 0
    return (field["rank"].figure() or 0) + ((field["points"].figure() or 0) / _POINTS_A_RANK if with_points else 0)
