"""What today's code stores and reads, as text: `python -m tests.storage.snapshot` writes it under snapshots/.

Each format has a folder. `shape.txt` has its tables and fields, `ids.txt` the catalogue keys that its rows can hold,
with the blanks of their sentences, and `words.txt` what files may say. A folder in `RELEASED` is never changed.
"""

import hashlib
import json
import re
import sys
from pathlib import Path

from escarmouche.campaign import proposals
from escarmouche.campaign.changes import Change
from escarmouche.engine.codec import command_union
from escarmouche.exports import bundle
from escarmouche.importers.fields.entries import keys_of
from escarmouche.library import campaigns
from escarmouche.library.history import History
from escarmouche.library.prepared import Prepared
from escarmouche.reader.synonyms import SYNONYMS
from escarmouche.reader.words import labels
from escarmouche.rulesets.l5r.model.powers import NAMES
from escarmouche.rulesets.registry import RULESETS
from escarmouche.storage.formats import SCHEMA_STEPS, row_version
from escarmouche.storage.records import Opening, Record, TableState
from escarmouche.text.catalogue import blanks, section, sections
from escarmouche.text.skills import SKILL_SPELLINGS, SUBJECT_SPELLINGS
from tests.storage.shapes import places, shape

SNAPSHOTS = Path(__file__).with_name("snapshots")
RELEASED = {1: "3b8c9d690c1c02fca428", 2: "66c9345e57f756e7af7e"}
"""The `digest` of each format that has been released."""

# Facts, the parts of breakdowns, the terms in facts' arguments, and notices with their reasons.
STORED_KEY = re.compile(
    r"(l5r|shido|common)\.(fact|part|refusal|rule|arg|key|trait)\..+"
    r"|l5r\.(armor|arrow|condition|cost|level|ring|skill|stance|terrain|weapon)\..+"
    r"|l5r\.step\..+|powers\.(name|school)\..+"
    r"|shido\.(kind|reaction)\..+"
    r"|common\.(gm|(roll|show|status|tactics)\..+)"
    r"|table\.(notice|reason)\..+"
    r"|(storage\.log|skills)\..+"
)


def stored_shape():
    roots = {"record": Record, "desk": TableState, "opening": Opening, "encounter": Prepared}
    roots |= {"campaign": campaigns.Stored, "history": History, "change": Change, "proposal": proposals.Stored}
    roots |= {"file": bundle._File, "file.history": bundle._History}
    for name, rules in sorted(RULESETS.items()):
        roots |= {
            f"{name}.sheet": rules.sheet,
            f"{name}.setting": rules.setting,
            f"{name}.state": rules.fight,
            f"{name}.standing": rules.standing_orders,
            f"{name}.command": list(rules.commands),
            f"{name}.step": list(rules.steps),
        }
    return [" ".join(statement.split()) for step in SCHEMA_STEPS for statement in step] + shape(roots)


def stored_ids():
    texts = {key: text for name in sections() for key, text in section("en", name).items() if STORED_KEY.fullmatch(key)}
    return [" ".join((key, *sorted(blanks(text)))) for key, text in sorted(texts.items())]


def accepted_words():
    kinds = {"synonym": SYNONYMS, "label": labels()["labels"], "later": labels()["later"]}
    kinds |= {"skill": SKILL_SPELLINGS, "subject": SUBJECT_SPELLINGS}
    kinds |= {"compendium": compendium_names(), "language": language_words()}
    rows = [(kind, term, list(words)) for kind, table in kinds.items() for term, words in sorted(table.items())]
    rows += [("place", "", list(place)) for place in word_places()]
    return [json.dumps(row, ensure_ascii=False) for row in rows]


def compendium_names():
    return {id: names for section in NAMES.values() for id, names in section.items()}


def language_words():
    """What a stored ability may say, by game and by the place of the word."""
    words = {}
    for name, rules in RULESETS.items():
        vocabulary = rules.vocabulary
        for place in ("terms", "stats", "actions", "ignorable", "permissions", "outcomes", "events", "values"):
            words[f"{name} {place}"] = sorted(getattr(vocabulary, place))
        words |= {f"{name} {term} is": sorted(one.words) for term, one in vocabulary.terms.items() if one.words}
    return words


def word_places():
    """Each group of keys or terms between which the readers choose."""
    systems = RULESETS.values()
    roots = [root for one in systems for root in (one.sheet, one.setting, command_union(one), one.standing_orders)]
    return [*places(roots), *map(keys_of, systems), *(one.roll_kinds for one in systems)]


def lines_of(version, name):
    return (SNAPSHOTS / f"format-{version}" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def digest(version):
    lines = [line for name in ("shape", "ids", "words") for line in lines_of(version, name)]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:20]


def main():
    version = row_version()
    if version in RELEASED:
        sys.exit(f"Format {version} is released. Add a migration to storage/migrations.py first.")
    folder = SNAPSHOTS / f"format-{version}"
    folder.mkdir(exist_ok=True)
    for name, lines in {"shape": stored_shape(), "ids": stored_ids(), "words": accepted_words()}.items():
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f'Wrote {folder.name}. To release it, add {version}: "{digest(version)}" to RELEASED.')


if __name__ == "__main__":
    main()
