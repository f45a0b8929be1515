"""Whole seeded fights as text, free of wording, so that any change of behaviour shows as a diff.

`tactics/` holds fights played by each tactic. `rules/` holds fights of random commands, the GM's and forced ones among
them, which are replayed from the file itself. After a change that is meant: `python -m tests.transcripts.writing`.
"""

import json
from pathlib import Path
from random import Random

from escarmouche.messages import Refused
from escarmouche.play.orders import play_to_the_end, submit
from escarmouche.play.scripts import open_at_table
from escarmouche.reader.encounter import plain_data, read_command, read_encounter
from escarmouche.storage.store import Store
from tests import playing
from tests.analysis import helpers as cast

FOLDER = Path(__file__).parent
RIDER = cast.SAMURAI | {"conditions": ["mounted"], "armor": "riding"}
SIDES = {
    "l5r-duel": ([cast.SAMURAI], [cast.MASTER]),
    "l5r-melee": ([cast.SAMURAI, cast.NOVICE, cast.SHUGENJA], [cast.OGRE, cast.BANDIT, cast.BANDIT]),
    "l5r-map": (
        [cast.ARCHER | {"at": [0, 0]}, RIDER | {"at": [0, 2]}],
        [cast.BANDIT | {"at": [14, 0]}, cast.SAMURAI | {"at": [20, 3]}],
    ),
    "shido-duel": ([cast.ADEPT], [cast.BRUTE]),
    "shido-melee": ([cast.ADEPT, cast.MYSTIC], [cast.BRUTE, cast.ADEPT]),
}
TACTIC_FIGHTS = [f"{name}-{tactic}" for name in SIDES for tactic in ("plain", "sharp")]
RULE_FIGHTS = [f"{rules}-{seed:02}" for rules, count in (("l5r", 16), ("shido", 6)) for seed in range(count)]


def compact(data):
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def breakdown(parts):
    def amount(part):
        return (f"{part.rolled:+}k{part.kept}" if part.rolled or part.kept else "") + f"{part.flat:+}" * bool(part.flat)

    return "[" + " ".join(sorted(f"{part.name or part.key.rpartition('.')[2]}{amount(part)}" for part in parts)) + "]"


def fact_line(fact):
    words = [fact.key, *filter(None, (fact.who, fact.partner, fact.target and f"> {fact.target}"))]
    words += [f"{key}={value}" for key, value in (fact.args or {}).items()]
    if fact.roll:
        pool, tn = fact.roll.request.pool, fact.roll.request.tn
        words += [f"{pool.dice}x{pool.dice.explode}", breakdown(pool.parts), f"= {fact.roll.total}"]
        words += [f"against {tn.total}", breakdown(tn.parts)] if tn else []
    if fact.tally:
        words.append(breakdown(fact.tally.parts))
    return "  " + " ".join(words)


def tactic_transcript(name):
    fight, _, tactic = name.rpartition("-")
    fighters = [
        sheet | {"name": f"{side} {number}", "side": side, "tactics": tactic}
        for side, sheets in zip(("red", "blue"), SIDES[fight], strict=True)
        for number, sheet in enumerate(sheets, start=1)
    ]
    session = open_at_table(read_encounter({"rules": name.split("-")[0], "fighters": fighters}), 1, store=Store())
    play_to_the_end(session)
    commands = [f"> {compact(command)}" for record in session.records for command in record.commands]
    facts = [fact_line(fact) for record in session.records for fact in record.facts]
    return "\n".join([*commands, *facts, ""])


def _opened(encounter):
    return open_at_table(read_encounter(encounter), 1, store=Store(), auto_end=False)


def _played(session, command):
    before = len(session.records)
    try:
        submit(session, [read_command(session.rules, command)])
    except Refused as refusal:
        return [f"> {compact(command)}", f"  refused {refusal.code}"]
    return [f"> {compact(command)}", *(fact_line(fact) for record in session.records[before:] for fact in record.facts)]


def rule_transcript(written):
    """The first line of a transcript is its encounter, and its commands follow `>`."""
    first, *rest = written.splitlines()
    session = _opened(json.loads(first))
    lines = [first, *map(fact_line, session.records[0].facts)]
    for line in rest:
        if line.startswith(">"):
            lines += _played(session, json.loads(line[1:]))
    return "\n".join([*lines, ""])


def random_commands(name, steps=70):
    """A new transcript, with commands only. No tactic, real dice or undo: it pins the rules alone."""

    def by_hand(data):
        return {key: value for key, value in data.items() if key not in ("auto", "real_dice")}

    rules, random = name.split("-")[0], Random(name)
    encounter = playing.random_encounter(rules, random)
    encounter["fighters"] = list(map(by_hand, encounter["fighters"]))
    session, lines = _opened(encounter), [compact(encounter)]
    while len(lines) <= steps and not session.state.finished:
        command = by_hand(plain_data(playing.next_command(session, random)))
        if "fighter" in command:
            command["fighter"] = by_hand(command["fighter"])
        if command["do"] not in ("undo", "redo"):
            lines.append(_played(session, command)[0])
    return "\n".join(lines)


if __name__ == "__main__":
    for name in TACTIC_FIGHTS:
        (FOLDER / "tactics" / f"{name}.txt").write_text(tactic_transcript(name), encoding="utf-8")
    for name in RULE_FIGHTS:
        path = FOLDER / "rules" / f"{name}.txt"
        written = path.read_text(encoding="utf-8") if path.exists() else random_commands(name)
        path.write_text(rule_transcript(written), encoding="utf-8")
