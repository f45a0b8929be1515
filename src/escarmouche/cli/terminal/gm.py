"""The GM's menu: every command of the GM's, at any moment."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from escarmouche.cli.terminal.blank_forms import written_out
from escarmouche.cli.terminal.forms import filled_in
from escarmouche.cli.terminal.prompts import Entry
from escarmouche.cli.terminal.screen import Action, Screen
from escarmouche.engine.commands import BlankForm, Offer
from escarmouche.engine.sheets import GM, CharacterState
from escarmouche.exports.telling import standing
from escarmouche.importers.characters import load_characters
from escarmouche.reader.documents import parse_document
from escarmouche.reader.encounter import plain_data
from escarmouche.text.narration import key_label

_SWITCHES = ("auto", "real_dice", "prompts", "hidden")
_FREE_TEXT = ("name", "side", "notes")
_GROUP_KEYS = "gpvrwxy"
"""Letters, so that they stay the same however many fighters there are."""


def gm_menu(screen: Screen) -> None:
    t = screen.t
    general: dict[str, tuple[str, Callable[[Screen], object]]] = {
        "a": ("common.do.add", _add),
        "o": ("common.do.order", _order),
        "d": ("play.gm.roll", _roll),
        "c": ("play.gm.command", _typed_command),
        "t": ("play.gm.play_out", lambda screen: screen.table.play_to_the_end()),
        "f": ("common.do.finish", _finish),
    }
    entries: list[Entry[Action]] = [
        Entry(label, partial(_fighter_menu, screen, label, targets), note) for label, targets, note in _targets(screen)
    ]
    entries += [
        Entry(t(form.label), partial(screen.until_understood, partial(_for_group, screen, form)), key=key)
        for form, key in zip(screen.view.group_forms(), _GROUP_KEYS, strict=False)
    ]
    entries += [Entry(t(label), partial(action, screen), key=key) for key, (label, action) in general.items()]
    screen.menu(t("play.gm.title"), entries)


def _for_group(screen: Screen, form: BlankForm) -> None:
    screen.send(screen.table.read(written_out(screen, form)))


def _targets(screen: Screen) -> list[tuple[str, list[str], str]]:
    """Each fighter, then each group as one."""
    view, groups = screen.view, dict[str, list[str]]()
    for who in view.names:
        groups.setdefault(view.group_of(who), []).append(who)
    alone = [(screen.name(who), [who], standing(view.card(who), screen.t)) for who in view.names]
    return alone + [(group_name(screen, members), members, "") for members in groups.values() if len(members) > 1]


def group_name(screen: Screen, members: Sequence[str]) -> str:
    return f"{screen.t.escape(screen.view.sheet(members[0]).name)} × {len(members)}"


def _fighter_menu(screen: Screen, title: str, targets: list[str]) -> None:
    t, sheet = screen.t, screen.view.sheet(targets[0])

    def offered(offer: Offer) -> None:
        command = filled_in(screen, offer)
        screen.send(*(replace(command, target=target) for target in targets))

    def write(form: BlankForm) -> None:
        _on_each(screen, targets, written_out(screen, form))

    entries: list[Entry[Action]] = [
        Entry(t(one.label), partial(offered, one), t(one.refusal) if one.refusal else "", greyed=bool(one.refusal))
        for one in screen.view.gm_offers(targets[0])
    ]
    forms = [form for form in screen.view.gm_forms(targets[0]) if form.place != "row"]
    entries += [Entry(t(form.label), partial(screen.until_understood, partial(write, form))) for form in forms]
    entries.append(Entry(t("common.do.set"), partial(_set, screen, targets)))
    for key in _SWITCHES:
        value = sheet.is_prompted if key == "prompts" else getattr(sheet, key)
        label = key_label(t, key) + t("common.colon") + t.term("common.bool", value)
        entries.append(Entry(label, partial(_on_each, screen, targets, {"do": "set", key: not value})))
    screen.menu(title, entries)


def _on_each(screen: Screen, targets: Sequence[str], data: dict[str, Any]) -> None:
    screen.send(*(screen.table.read({"who": GM, **data, "target": target}) for target in targets))


def _give(screen: Screen, do: str, **arguments: Any) -> None:
    screen.send(screen.table.read({"who": GM, "do": do, **arguments}))


def _set(screen: Screen, targets: Sequence[str]) -> None:
    t, rules = screen.t, screen.view.rules
    kind = next(kind for kind in rules.commands if kind.__struct_config__.tag == "set")
    sheet = plain_data(screen.view.current_sheet(targets[0]))
    keys = [key for key in kind.__struct_fields__ if key not in ("who", "force", "target", *_SWITCHES)]
    lasting = rules.sheet.keys_of(CharacterState)
    corrections = [form.fields[0].name for form in screen.view.gm_forms(targets[0]) if form.place == "row"]
    keys.sort(key=lambda key: 0 if key in lasting else 1 if key in (*corrections, "at", "status") else 2)
    entries = [Entry(key_label(t, key), key, t.escape(_as_typed(sheet.get(key, "")))) for key in keys]
    key = screen.prompter.choose(t("common.do.set"), entries)

    def ask() -> None:
        text = screen.typed(t("play.gm.new_value", label=key_label(t, key), now=_as_typed(sheet.get(key, "—"))))
        _on_each(screen, targets, {"do": "set", key: text if key in _FREE_TEXT else parse_document(text)})

    screen.until_understood(ask)


def _as_typed(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_as_typed(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(_as_typed, value)) + "]" if isinstance(value, list) else str(value)


def _add(screen: Screen) -> None:
    t, view = screen.t, screen.view

    def join(*sheets: Any) -> None:
        entries = [*(Entry(t.escape(side), side) for side in screen.view.sides), Entry(t("play.gm.own_side"), "")]
        usual = next((index for index, entry in enumerate(entries) if entry.value == sheets[0].get("side")), 0)
        side = screen.prompter.choose(t("common.key.side"), entries, usual)
        bare = [{key: value for key, value in one.items() if key not in ("id", "side", "arrives")} for one in sheets]
        newcomers = [one | ({"side": side} if side else {}) for one in bare]
        screen.send(*(screen.table.read({"who": GM, "do": "add", "fighter": one}) for one in newcomers))

    def from_file() -> None:
        imported = load_characters(Path(screen.typed(t("play.gm.file_path")).strip("'\"")), rules=view.rules)
        join(*map(plain_data, imported.sheets))
        screen.notices += map(t, imported.warnings)

    def typed_in() -> None:
        _give(screen, "add", fighter=_mapping(screen.typed(t("play.gm.fighter_text"))))

    present = [sheet for sheet in map(view.sheet, view.names) if not sheet.player]
    copies = {sheet.name: plain_data(replace(sheet, count=None)) for sheet in present}
    library = screen.table.sheets.saved()
    entries: list[Entry[Action]] = [
        *(Entry[Action](t("play.gm.another", name=name), partial(join, sheet)) for name, sheet in copies.items()),
        *(Entry[Action](t("play.gm.from_library", name=one["name"]), partial(join, one)) for one in library),
        Entry(t("play.gm.from_file"), partial(screen.until_understood, from_file), key="f"),
        Entry(t("play.gm.written_out"), partial(screen.until_understood, typed_in), key="c"),
    ]
    screen.menu(t("common.do.add"), entries)


def _order(screen: Screen) -> None:
    t = screen.t
    left, first = [*(turn.who for turn in screen.view.upcoming), *screen.view.waiting], list[str]()
    while left:
        done = [Entry(t("play.done"), "", ", ".join(map(screen.name, first)))] if first else []
        who = screen.prompter.choose(t("play.gm.who_next"), [*done, *(Entry(screen.name(one), one) for one in left)])
        if not who:
            break
        left.remove(who)
        first.append(who)
    if first:
        _give(screen, "order", fighters=first)


def _roll(screen: Screen) -> None:
    t = screen.t
    secret = screen.prompter.choose(
        t("play.gm.roll"), [Entry(t("play.gm.openly"), False), Entry(t("play.gm.secretly"), True)]
    )
    screen.until_understood(lambda: _give(screen, "roll", dice=screen.typed(t("play.gm.dice")), secret=secret))


def _typed_command(screen: Screen) -> None:
    screen.until_understood(
        lambda: screen.send(screen.table.read(_mapping(screen.typed(screen.t("play.gm.command_text")))))
    )


def _mapping(text: str) -> object:
    return parse_document(text if text.startswith("{") else f"{{{text}}}")


def _finish(screen: Screen) -> None:
    t = screen.t
    entries = [Entry(t("common.none"), ""), *(Entry(t.escape(side), side) for side in screen.view.sides)]
    winner = screen.prompter.choose(t("common.arg.winner"), entries)
    _give(screen, "finish", **({"winner": winner} if winner else {}))
