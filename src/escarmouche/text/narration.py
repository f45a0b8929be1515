"""Facts as sentences."""

from collections.abc import Callable, Mapping
from typing import Any

from escarmouche.engine.facts import Fact
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import detail, roll_text

ROUND_FACT = "common.fact.round"


class Narrator:
    """Tells facts in one language. `names` gives each fighter's name by its id."""

    def __init__(self, language: str, names: Mapping[str, str], escape: Callable[[str], str] = str) -> None:
        self.t = Translator(language, escape)
        self.names = names

    def line(self, fact: Fact) -> str:
        before, after = self.around_roll(fact)
        return before + (roll_text(self.t, fact.roll) if fact.roll else "") + after

    def around_roll(self, fact: Fact) -> tuple[str, str]:
        """The sentence in two halves, for a page that draws the dice between them."""
        before, _, after = self._sentence(fact).partition("{roll}") if fact.roll else (self._sentence(fact), "", "")
        values = self._values(fact)
        if "{detail}" not in before:
            return self.t.fill(before, values), self.t.fill(after, values)
        # The breakdown is already in words, and must not be escaped a second time.
        start, end = (self.t.fill(half, values) for half in before.split("{detail}"))
        return start + detail(self.t, fact.tally) + end, self.t.fill(after, values)

    def _sentence(self, fact: Fact) -> str:
        """A fact with targets takes its `_on` sentence, if it has one."""
        aimed = self.t.template(f"{fact.key}_on") if fact.targets else None
        return aimed or self.t.template(self.t.preferred(fact.key)) or fact.key

    def _values(self, fact: Fact) -> dict[str, Any]:
        values: dict[str, Any] = dict(fact.args or {})
        for role, who in (("who", fact.who), ("target", fact.target), ("partner", fact.partner)):
            values[role] = self.names.get(who, who) if who else ""
        values["targets"] = [self.names.get(who, who) for who in fact.targets]
        if isinstance(values.get("value"), bool):
            values["value"] = self.t.term("common.bool", values["value"])
        if "key" in values:
            values["key"] = key_label(self.t, str(values["key"]))
        return values


def key_label(t: Translator, key: str) -> str:
    """What a key of a sheet is called."""
    sections = filter(None, ("common", t.rules, "l5r", "shido"))
    labels = (t.template(t.preferred(f"{section}.key.{key}")) for section in sections)
    return next(filter(None, labels), key)


def argument_label(t: Translator, rules: str, name: str) -> str:
    """What an argument of a command is called."""
    return t.template(f"{rules}.arg.{name}") or t.template(f"common.arg.{name}") or key_label(t, name)
