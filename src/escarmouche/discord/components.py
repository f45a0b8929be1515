"""Screens as discord.py's components, within Discord's limits. A private one is kept, to outlive a restart."""

from collections.abc import Sequence
from typing import Any

import discord
from msgspec import Struct

from escarmouche.discord import limits
from escarmouche.discord.limits import shortened
from escarmouche.discord.records import Record
from escarmouche.discord.screens import Act, Button, Place, Popup, Screen, Select
from escarmouche.service.preparing import Store

_MENUS_KEPT = 12
"""For each user. An older one's controls open the present menu."""
PRIVATE = "menu:"


class Kept(Struct):
    """A private menu. The id of each control, and the value of each option, ends with its place among the `acts`."""

    id: str
    place: Place
    acts: list[Act | Popup | None] = []
    edits: str | None = None
    """The menu that this one is, with a field changed."""


class _Menus(Struct):
    menus: list[Kept] = []


def keep(store: Store, user: int, kept: Kept) -> None:
    with Record(store, _Menus, "menus", user).changing() as known:
        known.menus = [*known.menus[1 - _MENUS_KEPT :], kept]


def recall(store: Store, user: int, control: str) -> tuple[Kept, Act | Popup | None] | None:
    id, _, number = control.removeprefix(PRIVATE).partition(":")
    kept = next((one for one in Record(store, _Menus, "menus", user).read().menus if one.id == id), None)
    return (kept, kept.acts[int(number)]) if kept else None


def as_edited(store: Store, user: int, kept: Kept) -> Kept:
    """Discord lets a user pick a target and press the button before the menu is redrawn. The pick must count."""
    for later in Record(store, _Menus, "menus", user).read().menus:
        if later.edits == kept.id and later.place.is_same_menu(kept.place):
            kept = later
    return kept


def view_of(screen: Screen, kept: Kept | None = None) -> discord.ui.View:
    """The acts of a private screen are added to `kept`."""

    def number(act: Act | Popup | None) -> str:
        assert kept
        kept.acts.append(act)
        return str(len(kept.acts) - 1)

    def id_of(act: Act | Popup | str | None) -> str:
        return act if isinstance(act, str) else f"{PRIVATE}{kept and kept.id}:{number(act)}"

    view = discord.ui.View(timeout=None)
    for place, row in enumerate(screen.rows):
        if isinstance(row, Select):
            view.add_item(_select(row, id_of(row.ticks), [number(option.act) for option in row.options], place))
        else:
            for button in row:
                view.add_item(_button(button, id_of(button.act), place))
    view.stop()  # Or the library would keep it in memory: the bot answers from the ids alone.
    return view


def _button(button: Button, id: str, row: int) -> discord.ui.Button[Any]:
    label, style = shortened(button.label, limits.BUTTON_LABEL), discord.ButtonStyle[button.style]
    return discord.ui.Button(label=label, style=style, custom_id=id, disabled=button.disabled, row=row)


def _select(select: Select, id: str, values: Sequence[str], row: int) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=shortened(option.label, limits.OPTION_LABEL),
            value=value,
            description=shortened(option.note, limits.OPTION_LABEL, keep_end=False) if option.note else None,
            default=option.picked,
        )
        for option, value in zip(select.options, values, strict=True)
    ]
    return discord.ui.Select(
        custom_id=id,
        placeholder=shortened(select.placeholder, limits.PLACEHOLDER),
        options=options,
        min_values=0 if select.ticks else 1,
        required=not select.ticks,
        max_values=len(options) if select.ticks else 1,
        row=row,
    )


def modal_of(popup: Popup, id: str) -> discord.ui.Modal:
    """It has the id of the button that opened it."""
    modal = discord.ui.Modal(title=shortened(popup.title, limits.POPUP_LABEL), custom_id=id)
    for number, box in enumerate(popup.boxes):
        text: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=str(number),
            style=discord.TextStyle.paragraph if box.is_long else discord.TextStyle.short,
            default=box.text[: limits.POPUP_TEXT] or None,
            placeholder=shortened(box.hint, limits.OPTION_LABEL) if box.hint else None,
            required=False,
        )
        modal.add_item(discord.ui.Label(text=shortened(box.label, limits.POPUP_LABEL), component=text))
    modal.stop()
    return modal


def typed_in(popup: Popup, components: Sequence[Any]) -> dict[str, str]:
    boxes = (label["component"] for label in components)
    return {popup.boxes[int(box["custom_id"])].key: box.get("value") or "" for box in boxes}
