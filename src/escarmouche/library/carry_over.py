"""What a fight leaves on its characters, until they rest."""

from collections.abc import Iterable

from msgspec.structs import replace

from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_NAME_LENGTH
from escarmouche.engine.sheets import CharacterState, Placement
from escarmouche.library.characters import SavedCharacter, characters, save_character, wear
from escarmouche.play.session import Session
from escarmouche.storage.store import Store


def carry_over(session: Session) -> list[str]:
    """Save how the players' fighters, and any other that the library has, stand now. Return their names."""
    store, rules, fight = session.journal.store, session.rules, session.state
    saved = {fold(one.sheet.name): one for one in characters(store, rules)}
    carried: dict[str, str] = {}
    with store.writing():
        # Players first: a foe who bears the name of one must not pass its wounds on.
        for fighter in sorted(fight.fighters.values(), key=lambda one: not one.sheet.player):
            name = fighter.name[:MAX_NAME_LENGTH]  # In a group it has gained a number.
            known = saved.get(fold(name))
            if fold(name) in carried or not (known or fighter.sheet.player):
                continue
            sheet = known.sheet if known else replace(fighter.sheet, name=name).without(Placement, "stance")
            worn = replace(sheet.without(CharacterState), **wear(rules, rules.current_sheet(fight, fighter)))
            save_character(store, rules, worn, known.id if known else None)
            carried[fold(name)] = name
    return list(carried.values())


def rest(store: Store, resting: Iterable[SavedCharacter]) -> None:
    with store.writing():
        for id, rules, sheet in resting:
            save_character(store, rules, sheet.without(CharacterState), id)
