"""The GM's menu: every command of the GM's, at any moment."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from escarmouche.cli.terminal.forms import filled_in
from escarmouche.cli.terminal.prompts import Entry
from escarmouche.cli.terminal.screen import Action, Screen
from escarmouche.engine.commands import Offer
from escarmouche.engine.sheets import GM, CharacterState
from escarmouche.exports.telling import standing
from escarmouche.importers.characters import load_characters
from escarmouche.play.orders import play_to_the_end
from escarmouche.reader.documents import parse_document
from escarmouche.reader.encounter import plain_data
from escarmouche.rulesets.l5r.model.sheet import POOL_TARGETS
from escarmouche.storage.saved_items import kept
from escarmouche.text.narration import key_label

_SWITCHES = ("auto", "real_dice", "prompts", "hidden")
_FREE_TEXT = ("name", "side", "notes")


def gm_menu(screen: Screen) -> None:
    t = screen.t
    general: dict[str, tuple[str, Callable[[Screen], object]]] = {
        "a": ("common.do.add", _add),
        "o": ("common.do.order", _order),
        "d": ("play.gm.roll", _roll),
        "c": ("play.gm.command", _written_out),
        "t": ("play.gm.play_out", lambda screen: play_to_the_end(screen.session)),
        "f": ("common.do.finish", _finish),
    }
    entries: list[Entry[Action]] = [
        Entry(label, partial(_fighter_menu, screen, label, targets), note) for label, targets, note in _targets(screen)
    ]
    entries += [Entry(t(label), partial(action, screen), key=key) for key, (label, action) in general.items()]
    screen.menu(t("play.gm.title"), entries)


def _targets(screen: Screen) -> list[tuple[str, list[str], str]]:
    """Each fighter, then each group as one."""
    fighters = screen.session.state.fighters.values()
    groups: dict[str, list[str]] = {}
    for fighter in fighters:
        if fighter.group:
            groups.setdefault(fighter.group, []).append(fighter.id)
    alone = [(screen.name(one.id), [one.id], standing(screen.view.card(one.id), screen.t)) for one in fighters]
    return alone + [(group_name(screen, members), members, "") for members in groups.values()]


def group_name(screen: Screen, members: Sequence[str]) -> str:
    return f"{screen.t.escape(screen.session.state.fighters[members[0]].sheet.name)} × {len(members)}"


def _fighter_menu(screen: Screen, title: str, targets: list[str]) -> None:
    t, sheet = screen.t, screen.session.state.fighters[targets[0]].sheet

    def offered(offer: Offer) -> None:
        command = filled_in(screen, offer)
        screen.send(*(replace(command, target=target) for target in targets))

    entries: list[Entry[Action]] = [
        Entry(t(one.label), partial(offered, one), t(one.refusal) if one.refusal else "", greyed=bool(one.refusal))
        for one in screen.view.gm_offers(targets[0])
    ]
    entries.append(Entry(t("common.do.effect"), partial(screen.until_understood, partial(_effect, screen, targets))))
    entries.append(Entry(t("common.do.set"), partial(_set, screen, targets)))
    for key in _SWITCHES:
        value = sheet.is_prompted if key == "prompts" else getattr(sheet, key)
        label = key_label(t, key) + t("common.colon") + t.term("common.bool", value)
        entries.append(Entry(label, partial(_on_each, screen, targets, {"do": "set", key: not value})))
    screen.menu(title, entries)


def _on_each(screen: Screen, targets: Sequence[str], data: dict[str, Any]) -> None:
    screen.send(*(screen.command({"who": GM, "target": target, **data}) for target in targets))


def _give(screen: Screen, do: str, **arguments: Any) -> None:
    screen.send(screen.command({"who": GM, "do": do, **arguments}))


def _effect(screen: Screen, targets: Sequence[str]) -> None:
    t, terms = screen.t, screen.session.rules.effect_terms
    data: dict[str, Any] = {"do": "effect", "name": screen.typed(t("play.gm.effect_name"))}
    if rounds := screen.prompter.text(t("play.gm.effect_rounds")):
        data["rounds"] = rounds
    if "modifiers" in terms:
        amounts = _amounts(screen, {key: t(f"l5r.modifier.{key}") for key in terms["modifiers"]})
        data["modifiers"] = [{"to": key, "add": amount} for key, amount in amounts.items()]
    else:
        traits = {key: t(f"shido.trait.{key}") for key in terms["bonus"]}
        amounts = _amounts(screen, traits | {"no_dodge": t("shido.arg.no_dodge")})
        data |= {"no_dodge": bool(amounts.pop("no_dodge", "")), "bonus": amounts}
    _on_each(screen, targets, data)


def _amounts(screen: Screen, labels: dict[str, str]) -> dict[str, str]:
    """What an effect adds to each of the things that the GM picks, as typed."""
    t = screen.t
    amounts: dict[str, str] = {}
    while True:
        entries = [Entry(text, key, t.escape(amounts.get(key, ""))) for key, text in labels.items()]
        key = screen.prompter.choose(t("play.gm.effect_on"), [Entry(t("play.done"), ""), *entries])
        if not key:
            return {key: amount for key, amount in amounts.items() if amount}
        how_much = t("play.gm.effect_dice" if key in POOL_TARGETS else "play.gm.effect_number")
        amounts[key] = t("common.bool.true") if key == "no_dodge" else screen.prompter.text(how_much)


def _set(screen: Screen, targets: Sequence[str]) -> None:
    t, rules, fight = screen.t, screen.session.rules, screen.session.state
    kind = next(kind for kind in rules.commands if kind.__struct_config__.tag == "set")
    sheet = plain_data(rules.current_sheet(fight, fight.fighters[targets[0]]))
    keys = [key for key in kind.__struct_fields__ if key not in ("who", "force", "target", *_SWITCHES)]
    keys.sort(
        key=lambda key: (key not in rules.sheet.keys_of(CharacterState), key not in ("stance", "score", "at", "status"))
    )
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
    t, session = screen.t, screen.session

    def join(*sheets: Any) -> None:
        sides = dict.fromkeys(fighter.side for fighter in session.state.fighters.values())
        entries = [*(Entry(t.escape(side), side) for side in sides), Entry(t("play.gm.own_side"), "")]
        usual = next((index for index, entry in enumerate(entries) if entry.value == sheets[0].get("side")), 0)
        side = screen.prompter.choose(t("common.key.side"), entries, usual)
        bare = [{key: value for key, value in one.items() if key not in ("id", "side", "arrives")} for one in sheets]
        newcomers = [one | ({"side": side} if side else {}) for one in bare]
        screen.send(*(screen.command({"who": GM, "do": "add", "fighter": one}) for one in newcomers))

    def from_file() -> None:
        imported = load_characters(Path(screen.typed(t("play.gm.file_path")).strip("'\"")), rules=session.rules)
        join(*map(plain_data, imported.sheets))
        screen.notices += map(t, imported.warnings)

    def written_out() -> None:
        _give(screen, "add", fighter=_mapping(screen.typed(t("play.gm.fighter_text"))))

    present = dict.fromkeys(fighter.sheet for fighter in session.state.fighters.values() if not fighter.sheet.player)
    copies = {sheet.name: plain_data(replace(sheet, count=None)) for sheet in present}
    library = [one for one in kept(session.journal.store, "character") if one.rules == session.rules.name]
    entries: list[Entry[Action]] = [
        *(Entry[Action](t("play.gm.another", name=name), partial(join, sheet)) for name, sheet in copies.items()),
        *(Entry[Action](t("play.gm.from_library", name=one.name), partial(join, one.data)) for one in library),
        Entry(t("play.gm.from_file"), partial(screen.until_understood, from_file), key="f"),
        Entry(t("play.gm.written_out"), partial(screen.until_understood, written_out), key="c"),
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


def _written_out(screen: Screen) -> None:
    screen.until_understood(
        lambda: screen.send(screen.command(_mapping(screen.typed(screen.t("play.gm.command_text")))))
    )


def _mapping(text: str) -> object:
    return parse_document(text if text.startswith("{") else f"{{{text}}}")


def _finish(screen: Screen) -> None:
    t = screen.t
    sides = dict.fromkeys(fighter.side for fighter in screen.session.state.fighters.values())
    entries = [Entry(t("common.none"), ""), *(Entry(t.escape(side), side) for side in sides)]
    winner = screen.prompter.choose(t("common.arg.winner"), entries)
    _give(screen, "finish", **({"winner": winner} if winner else {}))
