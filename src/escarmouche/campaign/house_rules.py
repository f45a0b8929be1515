"""What follows when a campaign's house rules change, or a prepared fight goes to another campaign."""

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.library.campaigns import Campaign
from escarmouche.library.house_rules import remember_options, usual_setting
from escarmouche.library.prepared import Prepared, prepared_fights, save_prepared
from escarmouche.reader.encounter import plain_data
from escarmouche.storage.store import Store


def change_house_rules(store: Store, campaign: Campaign, options: Struct) -> None:
    old = usual_setting(store, campaign).options
    changed = [name for name in options.__struct_fields__ if getattr(options, name) != getattr(old, name)]
    with store.writing():
        remember_options(store, campaign, options, changed)
        for prepared, _ in prepared_fights(store, campaign):
            if not prepared.one_off and (now := under_rules(prepared, old, options)).setting != prepared.setting:
                save_prepared(store, now)


def under_rules(prepared: Prepared, old: Struct, new: Struct) -> Prepared:
    """It follows the new house rules, but for one that it had set otherwise than the old."""
    own = prepared.setting.options
    following = {name: getattr(new, name) for name in own.__struct_fields__ if getattr(own, name) == getattr(old, name)}
    return replace(prepared, setting_data=prepared.setting_data | {"options": plain_data(replace(own, **following))})
