"""What became of a queued action, a group order or a request, in words for whoever gave it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from escarmouche.engine.loop import named_fighters
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.messages import Message, say
from escarmouche.storage.records import Data, Notice, Reason, stored_command
from escarmouche.text.catalogue import Translator, blanks

OUT_OF_SIGHT = say("table.reason.out_of_sight")
_catalogue = Translator("en")


def notice(kind: str, commands: Sequence[Data], reason: Message | None = None) -> Notice:
    return Notice(kind, tuple(commands), _stored(reason) if reason else None)


def notice_message(rules: Ruleset, fight: Fight[Any], who: str, stored: Notice) -> Message:
    """It names nobody whom the players cannot see. `again`, in no sentence, is the command to send once more."""
    names = {one.id: one.name for one in fight.fighters.values() if not one.unseen or one.id == who}
    commands = [stored_command(rules, data) for data in stored.commands]
    open_to_all = all(name in names for command in commands for name in named_fighters(command))
    reason = _message(stored.reason) if stored.reason else None
    if not reason or not (open_to_all or reason == OUT_OF_SIGHT):
        reason = say("table.reason.not_allowed")
    actions = [
        _action(rules, data, [names.get(name, "?") for name in named_fighters(command)])
        for data, command in zip(stored.commands, commands, strict=True)
    ]
    again = None
    if stored.kind in ("refused", "unwilling") and open_to_all:
        again = {key: value for key, value in stored.commands[0].items() if key not in commands[0].gm_arguments}
    return say(f"table.notice.{stored.kind}", action=actions, reason=reason, again=again)


def _action(rules: Ruleset, data: Data, targets: list[str]) -> Message:
    keys = (f"{rules.name}.do.{data['do']}", f"{rules.name}.verb.{data['do']}", "table.action.any")
    verb = next(say(key) for key in keys if (template := _catalogue.template(key)) and not blanks(template))
    details: list[Message | str] = [say(f"{rules.name}.stance.{data['stance']}")] if "stance" in data else []
    for key in ("spell", "technique", "item", "text"):
        text = data[key].get("name") if isinstance(data.get(key), dict) else data.get(key)
        if text and isinstance(text, str):
            details.append(say("table.action.quoted", text=text))
    details += targets
    return say("table.action.detailed", verb=verb, details=details) if details else verb


def _stored(message: Message) -> Reason:
    parts = {key: _stored(value) for key, value in message.args.items() if isinstance(value, Message)}
    args = {key: value for key, value in message.args.items() if key not in parts}
    return Reason(message.key, msgspec.json.decode(msgspec.json.encode(args)), parts)


def _message(reason: Reason) -> Message | None:
    """None if this release words it otherwise: the keys of refusals are not promised to last."""
    parts = {key: message for key, part in reason.parts.items() if (message := _message(part))}
    template, args = _catalogue.template(reason.key), reason.args | parts
    return Message(reason.key, args) if template and blanks(template) <= args.keys() else None
