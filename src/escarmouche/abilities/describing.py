"""An entry's description, made from its data: short sentences for someone who does not program.

It knows no game. Each key below is looked for in the section that `Vocabulary.section` names, and then in `describe`,
so a game adds its own words there and may reword any shared sentence. `l5r_words.toml` is a whole example.

| key | words | blanks |
|---|---|---|
| `stat.NAME`, `term.NAME` | a stat, and a number of a formula: a noun with no article | |
| `rule.STAT.CHANGE` | optional: a whole clause, where "stat +2" would read badly | `amount`, `signed` |
| `rule_for_side.STAT.CHANGE` | optional: the same, where `other` is its allies or its foes | `him` |
| `is.TERM`, `other_is.TERM` | a test, as a phrase that can follow "except" | `who`, `words:TABLE` |
| `phrase.is.TERM.WORD`, `phrase.other_is.TERM.WORD` | optional: the same for one word; `this` is the entry | `who` |
| `phrase_not.is.TERM.WORD` | optional: its opposite, where "except" would read badly | |
| `compare.TERM.at_least` | optional: a phrase for `TERM >= N` | `right` |
| `reaches.AMOUNT.TERM` | optional: the same, where it is the event's amount that brings it to N | `right` |
| `action.NAME`, `ignorable.NAME` | what is forbidden, and what is ignored | |
| `allow.NAME` | a permission, as a whole clause | |
| `event.NAME`, `term.amount_NAME` | "when it hits", and what `amount` then is | `who`, `other` |
| `outcome.DO`; `outcome_of.DO.WHAT`, `outcome_of.DO.amount` | a clause; for one `what`, or with an amount | many |
| `detail.DO_KEY`, `detail.KEY` | an outcome's `at_most`, `tn`, `attack`, `reach` or `within`, in brackets | `amount` |
| `what.NAME`, `state.NAME`, `tag.NAME` | an outcome's `what`, an effect's condition, an outcome's tag | |
| `ticked.COMMAND`, `cost.NAME`, `price` | "an attack", "Simple Action", "1 Void Point" | `price` |
| `any.TABLE` | for a word that a table lacks: `any.term = "{word:l5r.trait}"` | `word` |
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from escarmouche.abilities.condensing import by_choice, side_of, terms_of, without_side
from escarmouche.abilities.entries import Activation, Entry, Way
from escarmouche.abilities.evaluation import WORDS, Values
from escarmouche.abilities.formulas import OTHER, Name, Number, Operation, Tree
from escarmouche.abilities.language import Outcome, Rule, listed
from escarmouche.abilities.vocabulary import Vocabulary
from escarmouche.abilities.voice import Voice
from escarmouche.engine.names import fold
from escarmouche.messages import AllOf, AnyOf, Message

Value = int | str | Sequence[str] | Mapping[str, object] | None
_ENDLESS = 100
"""More stacks than a fight can reach."""
_PLAIN: Mapping[str, Tree] = {"stacks": Number(1)}


def describe(entry: Entry, vocabulary: Vocabulary, value: Value = None) -> list[Message]:
    """Whole sentences, the reminder last. `value` is what a sheet gives the entry, or the values made of that.

    Raises `Unreadable` for a formula that cannot be parsed, so check the entry first.
    """
    voice = _voice(entry, vocabulary, value)
    clauses = vocabulary.describe_more(entry, voice) + rule_clauses(voice, entry.rules)
    counted = {"tick", "ask"} if entry.tick or entry.ask else {"use"}
    for how, activation in (("use", entry.use), ("tick", entry.tick), ("ask", entry.ask)):
        if activation:
            clauses += _activation(voice, how, activation, _limit(voice, entry) if how in counted else None)
    if not (entry.tick or entry.ask or entry.use) and (limit := _limit(voice, entry)):
        clauses.append(limit)
    if entry.takes == "number" and "value" not in voice.known and clauses:
        clauses.append(voice.say("takes_number"))
    sentences = [voice.say("sentence", text=clause) for clause in clauses]
    if reminder := entry.reminder_text:
        sentences.append(voice.say("reminder", text=reminder))
    return sentences or [voice.say("nothing")]


def description(entry: Entry, vocabulary: Vocabulary, value: Value = None) -> Message:
    """The same, as one paragraph."""
    return Voice(vocabulary.section, entry.key).joined("space", describe(entry, vocabulary, value))


def rules_description(key: str, rules: Sequence[Rule], vocabulary: Vocabulary, values: Values) -> Message:
    """The rules of an effect in force, with the figures that it was laid with."""
    known = {name: Number(one) for name, one in values.items() if isinstance(one, int | float)}
    voice = Voice(vocabulary.section, key, known={**_PLAIN, **known}, words=values.get(WORDS, ()))
    return voice.joined("space", [voice.say("sentence", text=clause) for clause in rule_clauses(voice, rules)])


def endings(key: str, rules: Sequence[Rule], vocabulary: Vocabulary) -> list[Message]:
    """The moments at which an effect with these rules ends itself."""
    voice = Voice(vocabulary.section, key)
    return [
        _given(voice, _given(voice, _event(voice, rule.event), rule.when), outcome.when)
        for rule in rules
        for outcome in rule.then
        if rule.event and outcome.do == "end"
    ]


def describe_test(entry: Entry, vocabulary: Vocabulary, test: str, value: Value = None) -> Message:
    """One of its terms, as a clause that starts with "if"."""
    return _voice(entry, vocabulary, value).test(test)


def _voice(entry: Entry, vocabulary: Vocabulary, value: Value) -> Voice:
    numbers: dict[str, object] = {f"value.{name}": one for name, one in entry.values.items()}
    words: object = ()
    if entry.takes != "number":
        numbers["value"] = entry.value
    if isinstance(value, Mapping):
        numbers |= {name if name.startswith("value") else f"value.{fold(name)}": one for name, one in value.items()}
        words = value.get(WORDS, ())
    elif isinstance(value, int):
        numbers["value"] = value
    elif value and entry.takes:
        words = tuple(map(fold, (value,) if isinstance(value, str) else value))
    known = {name: Number(one) for name, one in numbers.items() if isinstance(one, int)}
    return Voice(
        vocabulary.section, entry.key, known={**_PLAIN, **known}, words=words if isinstance(words, tuple) else ()
    )


def _limit(voice: Voice, entry: Entry) -> Message | None:
    if entry.uses is None:
        return None
    count = voice.counted("targets" if entry.counts == "targets" else "times", entry.uses)
    return voice.say(f"limit.{entry.counts}", count=count, per=voice.named("per", entry.per))


def _activation(voice: Voice, how: str, activation: Activation, limit: Message | None) -> list[Message]:
    voice = facing_targets(voice, activation) if how == "tick" or activation.target else voice
    voice = replace(voice, choices=tuple(way.name for way in activation.ways))
    if activation.event:
        voice = _at_event(voice, activation.event)
        opening = voice.say("how.ask", event=_event(voice, activation.event))
    elif how == "tick":
        rolls = AnyOf(voice.named("ticked", roll) for roll in listed(activation.rolls) or ("attack",))
        opening = voice.say("how.tick", rolls=rolls)
    else:
        opening = voice.say("how.round_start" if activation.round_start else "how.use")
    terms = [*_costs(voice, activation), *aim(voice, activation), *filter(None, [limit])]
    terms += [voice.say("ruling")] * activation.ruling + [voice.say("slot")] * activation.slot
    if activation.choices:
        terms.append(voice.say("choices", ways=AnyOf(_way(voice, way) for way in activation.ways)))
    if activation.group:
        terms.append(voice.named("group", activation.group))
    head = voice.say("list", items=[_given(voice, opening, activation.when), *terms])
    if how == "tick":
        at_once = [voice.say("before_roll", what=clauses) for clauses in _then(voice, activation.then)]
        body = [*rule_clauses(voice, activation.rules), *at_once]
    else:
        body = outcome_clauses(voice, activation.outcomes)
    # One sentence cannot hold several effects that each have several rules.
    if not body or (how != "tick" and sum(len(one.rules) > 1 for one in activation.outcomes) > 1):
        return [head, *body]
    return [voice.joined("colon", [head, voice.joined("clauses", body)])]


def facing_targets(voice: Voice, activation: Activation) -> Voice:
    return replace(voice, other="each_target" if activation.is_area else "target")


def _costs(voice: Voice, terms: Activation | Way) -> Iterator[Message]:
    if terms.action:
        yield voice.named("cost", terms.action)
    if terms.price:
        yield voice.say("price", price=terms.price)


def _way(voice: Voice, way: Way) -> Message:
    terms = list(_costs(voice, way))
    if way.tn is not None:
        dice = [voice.named("term", fold(word)) for word in (way.skill, way.trait) if word]
        terms.append(voice.say("roll_first", roll=voice.joined("slash", dice), tn=voice.amount(way.tn)))
    if terms:  # What it costs says more than its name.
        return _given(voice, voice.joined("plus", terms), way.when)
    return _given(voice, voice.named("choice", way.name), way.when)


def aim(voice: Voice, activation: Activation) -> list[Message]:
    """On whom, and how far."""
    reach = None if activation.range is None else voice.counted("metres", activation.range)
    if not activation.target or activation.target == "self":
        return [voice.say("aim.range", range=reach)] if reach else []
    whom = voice.named("everyone" if activation.is_area else "target", activation.target)
    if activation.radius is not None:
        key = "aim.burst" if reach else "aim.around"
        return [voice.say(key, whom=whom, range=reach, radius=voice.counted("metres", activation.radius))]
    if activation.area:
        return [voice.say("aim.area" if reach else "aim.on", whom=whom, range=reach)]
    several = (
        [] if activation.targets == 1 else [voice.say("aim.up_to", count=voice.counted("targets", activation.targets))]
    )
    return [voice.say("aim.within" if reach else "aim.on", whom=whom, range=reach), *several]


def rule_clauses(voice: Voice, rules: Sequence[Rule]) -> list[Message]:
    """Rules in a row that have the same terms share a clause, which starts with those."""
    clauses = []
    sided = [without_side(rule) for rule in by_choice(rules, voice.choices)]
    for test, run in groupby(sided, lambda pair: None if pair[0].event else pair[0].when):
        alike, speaking = list(run), voice.under(test)
        voices = [replace(speaking, other=f"its_{side}") if side else speaking for _, side in alike]
        if test and (len(alike) > 1 or alike[0][1]):
            parts = [part for one, (rule, _) in zip(voices, alike, strict=True) for part in _parts(one, rule)]
            clauses.append(voice.joined("comma", [speaking.test(test), voice.say("list", items=AllOf(parts))]))
        else:
            clauses += [_rule(one, rule) for one, (rule, _) in zip(voices, alike, strict=True)]
    return clauses


def _rule(voice: Voice, rule: Rule) -> Message:
    voice = voice.under(rule.when)
    if rule.event:
        voice = _at_event(voice, rule.event)
        head = _given(voice, _event(voice, rule.event), rule.when)
        return voice.joined("comma", [head, *_then(voice, rule.then)])
    return _given(voice, voice.say("list", items=_parts(voice, rule)), rule.when)


def _parts(voice: Voice, rule: Rule) -> list[Message]:
    parts = [voice.named("allow", word) for word in listed(rule.allow)]
    for change, text in rule.changes():
        stats, key = listed(rule.to), "change." + change
        tables = ["rule_for_side", "rule"] if voice.other.startswith("its_") else ["rule"]
        own = [f"{table}.{stats[0].replace(OTHER, 'other_')}.{change}" for table in tables if len(stats) == 1]
        named = AllOf(_either_party(voice, "stat", stat) for stat in stats)
        him = voice.named("pronoun", voice.me)
        amounts = {"amount": voice.amount(text), "signed": voice.signed(text)}
        parts.append(voice.say(*own, key, stat=named, other=voice.party("other"), him=him, **amounts))
    if ignored := listed(rule.ignore):
        parts.append(voice.say("ignores", what=AllOf(_either_party(voice, "ignorable", word) for word in ignored)))
    for word in listed(rule.forbid):
        key = "other_forbidden" if word.startswith(OTHER) else "forbidden"
        parts.append(voice.say(key, who=voice.party("other"), action=voice.named("action", word.removeprefix(OTHER))))
    return parts


def _either_party(voice: Voice, table: str, word: str) -> Message:
    named = voice.named(table, word.removeprefix(OTHER))
    return voice.say("of_other", what=named, who=voice.party("other")) if word.startswith(OTHER) else named


def _given(voice: Voice, clause: Message, test: str | None) -> Message:
    return clause if test is None else voice.joined("space", [clause, voice.test(test)])


def _at_event(voice: Voice, event: str) -> Voice:
    return voice.knowing({"amount": Name(f"amount_{event}")})


def _event(voice: Voice, event: str) -> Message:
    return voice.say(f"event.{event}", "any.word", word=event, who=voice.subject("self"), other=voice.party("other"))


def _then(voice: Voice, outcomes: Sequence[Outcome]) -> list[Message]:
    return [voice.joined("clauses", clauses)] if (clauses := outcome_clauses(voice, outcomes)) else []


def outcome_clauses(voice: Voice, outcomes: Sequence[Outcome]) -> list[Message]:
    return [_effect(voice, one) if one.do == "effect" else _outcome(voice, one) for one in outcomes]


def _outcome(voice: Voice, outcome: Outcome) -> Message:
    do, is_roll = outcome.do, outcome.do in ("check", "contest")
    several = outcome.who not in ("self", "other") or voice.other == "each_target"
    after = replace(voice, other="target") if several else voice
    then = _then(after if is_roll else after.knowing({"amount": Name("amount_before")}), outcome.then)
    naming = after if is_roll and outcome.when else voice
    clause = voice.say(
        *([f"outcome_of.{do}.{fold(outcome.what)}"] if outcome.what else []),
        *([f"outcome_of.{do}.amount"] if outcome.amount is not None else []),
        f"outcome.{do}",
        "any.word",
        word=do,
        who=naming.party(outcome.who),
        subject=naming.subject(outcome.who),
        me=voice.party("self"),
        amount=voice.amount(outcome.amount or 0),
        signed=voice.signed(outcome.amount or 0),
        wounds=voice.counted("wounds", outcome.amount or 0),
        what=voice.named("what", outcome.what or "none"),
        trait=_rolled(voice, outcome.skill, outcome.trait),
        against=_rolled(voice, *outcome.opposing),
        tn=voice.amount(outcome.tn or 0),
        then=then,
    )
    details = [*_details(voice, outcome), *_duration(voice, outcome)]
    clause = voice.say("detailed", text=clause, details=details) if details else clause
    if not is_roll:
        return voice.joined("then", [_given(voice.having_named(outcome.who), clause, outcome.when), *then])
    return voice.joined("comma", [after.test(outcome.when), clause]) if outcome.when else clause


def _rolled(voice: Voice, skill: str | None, trait: str | None) -> Message:
    return voice.joined("slash", [voice.named("term", fold(word)) for word in (skill, trait or "none") if word])


def _details(voice: Voice, outcome: Outcome) -> Iterator[Message]:
    for key in ("attack", "reach", "within", "at_most", "tn"):
        if (text := getattr(outcome, key)) is not None and (key != "tn" or outcome.do not in ("check", "effect")):
            yield voice.say(f"detail.{outcome.do}_{key}", f"detail.{key}", amount=voice.amount(text))
    if outcome.do != "effect":
        yield from (voice.named("tag", fold(tag)) for tag in listed(outcome.tags))


def _duration(voice: Voice, outcome: Outcome) -> Iterator[Message]:
    if outcome.lasts == "next_turn" and voice.tree(outcome.rounds or 1) != Number(1):
        yield voice.say("lasts.turns", count=voice.counted("turns", outcome.rounds or 1))
    elif outcome.lasts:
        yield voice.say(f"lasts.{outcome.lasts}", who=voice.party("self"))
    elif outcome.rounds is not None:
        yield voice.say("lasts.rounds", count=voice.counted("rounds", outcome.rounds))


def _effect(voice: Voice, outcome: Outcome) -> Message:
    """Its rules speak as its bearer."""
    bearer = {"self": voice.me, "other": "target" if voice.other == "each_target" else voice.other}.get(
        outcome.who, "target"
    )
    against = {"self": voice.me, "other": voice.other, None: "foe" if bearer != "foe" else "other"}[outcome.against]
    inner = replace(voice.having_named(outcome.who), me=bearer, other=against)
    if outcome.value is not None:
        value = voice.tree(outcome.value)
        if isinstance(value, Name) and value.other and outcome.who != "self":  # The bearer's own, as it is laid.
            value = Operation("at_first", (Name(value.name),))
        inner = inner.knowing({"value": value})
    body = [voice.named("state", word) for word in listed(outcome.conditions)] + rule_clauses(inner, outcome.rules)
    lead = _bearers(voice, outcome)
    terms = [voice.say("effect.against", who=voice.party(outcome.against))] if outcome.against else []
    terms += [voice.say("effect.on_weapon")] * outcome.on_weapon + [*_details(voice, outcome)]
    terms += [] if outcome.on_weapon and outcome.lasts == "held" else _duration(voice, outcome)
    if outcome.ends_by:
        trait, tn = voice.named("term", outcome.trait or "none"), voice.amount(outcome.tn or 0)
        terms.append(voice.say(f"effect.{outcome.ends_by}", trait=trait, tn=tn))
    if outcome.stacks is not None:
        most = voice.tree(outcome.stacks)
        endless = isinstance(most, Number) and most.value >= _ENDLESS
        terms.append(
            voice.say(
                "effect.stacks" if endless else "effect.stacks_up_to", count=voice.counted("times", outcome.stacks)
            )
        )
    if not body:
        return voice.say("effect.marked", terms=lead + terms) if lead or terms else voice.say("effect.bare")
    if len(body) == 1 and terms:
        return voice.joined("comma", [*lead, voice.say("detailed", text=body[0], details=terms)])
    return voice.joined("comma", [*lead, *terms, voice.joined("clauses", body)])


def _bearers(voice: Voice, outcome: Outcome) -> list[Message]:
    """On whom an effect is laid, and on what terms."""
    terms = terms_of(outcome.when)
    if (outcome.who, voice.other, len(terms)) == ("other", "target", 1) and (side := side_of(terms[0])):
        return [voice.say("aim.on", whom=voice.party(f"{side}_target"))]
    lead = [] if outcome.who == "self" else [voice.say("effect.on", who=voice.party(outcome.who))]
    return [*lead, voice.having_named(outcome.who).test(outcome.when)] if outcome.when else lead
