"""Worked cases: reading them, and playing one in process.

`cases/RULES.yaml` is a cast of fighters, and `cases/RULES/CHAPTER.yaml` a list of cases. A case has a `name`, its
`fighters` from the cast (each with keys to override), and may have `with` (top-level keys of the encounter), `script`
and `dice`. Its `expect` is a part of the report, in which:

- `rolls` lists all the rolls of one "fighter.kind";
- `refused` is a line's number, and `code` the refusal's;
- `unreadable` is the code of the fault that keeps the encounter from being played at all;
- `told` lists facts that the log must hold, and `untold` those that it must not, by the last word of their key.

In a script, `{end: [ren, bandit], times: 2}` stands for those fighters' `end` lines, here four.
"""

from pathlib import Path

import yaml

from escarmouche.play.scripts import open_encounter
from escarmouche.reader.encounter import read_encounter
from escarmouche.text.catalogue import Translator
from escarmouche.visibility.report import report
from escarmouche.visibility.views import View

FOLDER = Path(__file__).parent / "cases"


def _load(path):
    return yaml.load(path.read_text(encoding="utf-8"), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


CASTS = {path.stem: _load(path) for path in FOLDER.glob("*.yaml")}
CASES = [{"rules": path.parent.name, **case} for path in sorted(FOLDER.glob("*/*.yaml")) for case in _load(path)]


def _commands(line):
    if "end" not in line:
        return [line]
    return [{"who": who, "do": "end"} for who in line["end"] * line.get("times", 1)]


def encounter_of(case):
    cast = CASTS[case["rules"]]
    sheets = {
        who: {"id": who, "name": who.title(), **cast[who], **(own or {})} for who, own in case["fighters"].items()
    }
    dice = {who: sheet.pop("dice", {}) for who, sheet in sheets.items()}
    for who, rolls in case.get("dice", {}).items():
        dice[who] = dice.get(who, {}) | rolls
    return {
        "rules": case["rules"],
        "fighters": list(sheets.values()),
        "script": [command for line in case.get("script", []) for command in _commands(line)],
        "dice": {who: rolls for who, rolls in dice.items() if rolls},
        **case.get("with", {}),
    }


def played(encounter, seed=1):
    return open_encounter(read_encounter(encounter), seed)


def report_of(session):
    return report(View(session), Translator("en"), session.refused)


def outcome(session, expect):
    """The report, in the shape that `expect` is written in."""
    found = report_of(session)
    rolls = {key: [] for key in expect.get("rolls", ())}
    for roll in found["rolls"]:
        rolls.setdefault(f"{roll['who']}.{roll['kind']}", []).append(roll)
    log = {fact.key.rpartition(".")[2] for fact in View(session).facts()}
    refusal = found["refused"] or {}
    return found | {
        "rolls": rolls,
        "refused": refusal.get("line"),
        "code": refusal.get("code"),
        "told": [key for key in expect.get("told", ()) if key in log],
        "untold": [key for key in expect.get("untold", ()) if key not in log],
    }


def part(found, like):
    """As much of `found` as `like` speaks of, so that the two can be compared."""
    if isinstance(like, dict) and isinstance(found, dict):
        return {key: part(found[key], value) for key, value in like.items() if key in found}
    if isinstance(like, list) and isinstance(found, list) and len(like) == len(found):
        return list(map(part, found, like))
    return found
