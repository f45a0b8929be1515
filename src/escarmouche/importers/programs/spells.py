"""Programs keep a spell as its player copied it out, where the compendium may have all of it."""

from escarmouche.importers.common.json_field import JsonField
from escarmouche.importers.common.l5r_draft import L5rDraft
from escarmouche.importers.powers.carrying import entry_called


def is_in_compendium(draft: L5rDraft, name: JsonField, damage: str | None) -> bool:
    """Whether the compendium's takes its place."""
    if not entry_called(name.text(), "spells"):
        return False
    draft.mention("spells", [name])
    if damage and draft.with_powers:
        draft.warn("spell_replaced", spell=name.text(), damage=damage)
    return draft.with_powers
